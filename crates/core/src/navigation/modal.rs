//! What lies on top of a screen: a menu, a question, a prompt or a job in progress.

use super::Prompt;
use crate::learn::rewards::Reward;
use crate::play::{Record, Score};
use crate::ports::files::Purpose;
use crate::ports::storage::{Failure, ImportReport};
use shashka_protocol::HomeworkId;
use shashka_rules::Move;
use shashka_rules::any::{PdnGame, Side, Variant};
use shashka_tournament::Board;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Modal {
    Prompt(Prompt),
    Lock(LockDialog),
    Variants(VariantUse),
    Game(GameDialog),
    HouseRules,
    /// Asks whether this new game may end the open one.
    ReplaceGame(Box<Record>),
    LessonEnd,
    RoundEnd,
    /// Celebrates what has just been earned.
    Reward(Reward),
    /// Asks who plays this side.
    Seat(Side),
    Picture,
    /// Asks whether the guest's stars and these games are the new profile's.
    Claim(Vec<(Record, Score, i64)>),
    DeleteProfile,
    Filter,
    HistoryMenu,
    DeleteGames,
    StudyMenu,
    ReviewMenu,
    /// Edits the names, event, date and result of the game in view.
    GameTags,
    List(ListUse),
    /// Offers to play on from the position in view, as this side.
    PlayFrom(Side),
    /// Offers the files of one folder, where there is no file dialog.
    Files {
        purpose: Purpose,
        folder: PathBuf,
        files: Vec<PathBuf>,
    },
    Working {
        work: Work,
        percent: u8,
    },
    Imported(ImportReport),
    Failed(Failure),
    /// Asks before restoring the backup of this name.
    Restore(Backup, String),
    RestorePoints,
    OfferBackup,
    NewCertificate,
    DeleteAccount,
    OtherServer,
    /// Shows a code that signs another device in, and for how many minutes it will.
    SignInCode(String, u32),
    Club(ClubDialog),
}

/// A menu or a question about the tournament, the class or the pupil in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClubDialog {
    TournamentMenu,
    Board(Board),
    Entrant(usize),
    DeleteTournament,
    ClassMenu,
    DeleteClass,
    LeaveClass,
    Homework(HomeworkId),
    /// These two have the number of a report, or of an entry in the guestbook.
    Report(i64),
    Entry(i64),
    PupilMenu,
    RemovePupil,
    BanPupil,
    CancelCards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameDialog {
    Menu,
    Resign,
    Leave,
    OfferDraw,
    TakeBack,
    Result,
}

/// What a list is offered for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListUse {
    ShowCollection,
    ExploreCollection,
    MoveGames,
    /// The collection that this exercise is to join.
    AddExercise(Box<PdnGame>),
    Opening,
    Sort,
    /// The move of this line to play up to.
    Line(Vec<Move>),
}

/// What a variant is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariantUse {
    Editor,
    Online,
    Ranking,
}

impl VariantUse {
    /// The editor has only draughts for two, and a server only games for two.
    pub fn allows(self, variant: Variant) -> bool {
        match self {
            VariantUse::Editor => variant.draughts().is_some(),
            VariantUse::Online => variant.sides().len() == 2,
            VariantUse::Ranking => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Importing,
    Exporting,
    BackingUp,
    Restoring,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backup {
    File(PathBuf),
    RestorePoint(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LockDialog {
    pub step: LockStep,
    pub typed: String,
    pub wrong: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LockStep {
    #[default]
    Enter,
    Choose,
    /// The code that was chosen has to be typed once more.
    Repeat(String),
}

/// Only the topmost is in view. Several are open when one comes unasked, such as a game's result
/// during an import.
#[derive(Debug, Default)]
pub struct Modals(Vec<Modal>);

impl Modals {
    pub fn top(&self) -> Option<&Modal> {
        self.0.last()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn top_mut(&mut self) -> Option<&mut Modal> {
        self.0.last_mut()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Modal> {
        self.0.iter_mut()
    }

    /// Nothing covers a prompt, since someone is typing in it. A new prompt takes its place.
    pub fn open(&mut self, modal: Modal) {
        let prompt = self.0.pop_if(|top| matches!(top, Modal::Prompt(_)));
        let prompt = prompt.filter(|_| !matches!(modal, Modal::Prompt(_)));
        self.0.push(modal);
        self.0.extend(prompt);
    }

    pub fn close(&mut self) -> Option<Modal> {
        self.0.pop()
    }

    /// Closes the topmost, if it passes the test.
    pub fn close_if(&mut self, test: impl FnOnce(&Modal) -> bool) -> Option<Modal> {
        self.0.pop_if(|top| test(top))
    }

    pub fn retain(&mut self, keep: impl FnMut(&Modal) -> bool) {
        self.0.retain(keep);
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        if let Some(Modal::Prompt(prompt)) = self.top() { Some(prompt) } else { None }
    }

    pub fn game_dialog(&self) -> Option<GameDialog> {
        self.0.iter().find_map(|it| if let Modal::Game(dialog) = it { Some(*dialog) } else { None })
    }

    /// A game has one dialog at most, and it stays under any other modal.
    pub fn set_game_dialog(&mut self, dialog: Option<GameDialog>) {
        self.0.retain(|modal| !matches!(modal, Modal::Game(_)));
        if let Some(dialog) = dialog {
            self.0.insert(0, Modal::Game(dialog));
        }
    }
}

impl Modal {
    /// Whether it is a choice of ways to go on, and so makes way for the one that is chosen.
    pub fn is_menu(&self) -> bool {
        matches!(
            self,
            Modal::HistoryMenu
                | Modal::StudyMenu
                | Modal::ReviewMenu
                | Modal::OtherServer
                | Modal::PlayFrom(_)
                | Modal::Club(_)
        )
    }

    /// Whether it is about a file, and so stays open when the screen changes.
    pub fn is_about_transfer(&self) -> bool {
        use Modal::{Failed, Files, Imported, Restore, Working};
        matches!(self, Files { .. } | Working { .. } | Imported(_) | Failed(_) | Restore(..))
    }
}
