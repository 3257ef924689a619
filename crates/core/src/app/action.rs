//! Everything that a player or the platform can do to the app.

use crate::board::BoardAction;
use crate::controllers::club::ClubAction;
use crate::controllers::editor::EditorAction;
use crate::controllers::exercise::ExerciseAction;
use crate::controllers::game::GameAction;
use crate::controllers::history::HistoryAction;
use crate::controllers::lock::LockAction;
use crate::controllers::narrator::Lines;
use crate::controllers::new_game::NewGameAction;
use crate::controllers::online::OnlineAction;
use crate::controllers::players::PlayersAction;
use crate::controllers::puzzles::PuzzlesAction;
use crate::controllers::rules::RulesAction;
use crate::controllers::study::StudyAction;
use crate::controllers::transfer::TransferAction;
use crate::navigation::{Modal, PromptKind, Screen};
use crate::play::Character;
use crate::settings::{PieceColors, WindowSize};
use shashka_rules::any::{Side, Variant};

#[derive(Clone, Debug)]
pub enum Action {
    Open(Screen),
    /// Closes the topmost thing.
    Back,
    /// Opens a modal in place of any open menu.
    Show(Modal),
    /// Closes the topmost modal if it is a menu.
    CloseMenu,
    /// Opens the prompt with whatever it is to edit.
    Ask(PromptKind),
    EditPrompt(String),
    Answer(String),
    /// Answers the open list of variants.
    ChooseVariant(Variant),
    /// Answers the open list with the choice at this index.
    Choose(usize),
    HideToast,
    /// Takes back what the toast tells of.
    UndoToast,
    DismissProblem,
    /// Changes the setting of this name. See [`crate::settings::Settings::with`].
    Set(String, serde_json::Value),

    /// Goes to whichever board is in view.
    Board(BoardAction),
    Club(ClubAction),
    Editor(EditorAction),
    Exercise(ExerciseAction),
    Game(GameAction),
    History(HistoryAction),
    Lock(LockAction),
    NewGame(NewGameAction),
    Online(OnlineAction),
    Players(PlayersAction),
    Puzzles(PuzzlesAction),
    Rules(RulesAction),
    Study(StudyAction),
    Transfer(TransferAction),

    /// Answers the first launch's question.
    Welcome {
        is_new: bool,
    },
    /// Makes the profile that a new learner has chosen, and opens the first lesson.
    StartLearning,
    /// Shows the scene at this stop of the journey.
    ChooseStop(Character),
    /// Opens the best move of the game that has ended, or else its worst to be tried again.
    OpenMoment {
        best: bool,
    },
    /// Plays with these pieces, in the theme that has them.
    UsePieces(PieceColors),
    /// Saves the diploma of the chapter with this index.
    SaveDiploma(usize),
    /// These words have come into view, and may be read aloud.
    ShowLines(Lines),
    SayAgain,
    /// Opens the lesson with this index in the course.
    OpenLesson(usize),
    /// Opens the analysis board as it was left.
    OpenAnalysis,
    ReviewLastGame,
    /// Opens the editor with the study's position.
    SetUpPosition,
    /// Opens the analysis board with the editor's position.
    AnalysePosition,
    /// Offers to play on from the position in view, as this side or else the side to move.
    OfferToPlayOn(Option<Side>),
    /// Opens the history with the games of the profile in view.
    ShowProfilesGames,
    /// Opens the history with the games that have the study's position.
    ShowPositionsGames,
    /// Goes back to an online game that the app was closed in.
    ReturnOnline,

    /// The time that [`super::App::next_tick`] gave has come.
    Tick,
    /// The app has left the foreground, and may be killed without further notice.
    Pause,
    /// `to_game` returns to the open game, where the system had killed the app in it.
    Resume {
        to_game: bool,
    },
    /// Says whether a browser may clear the saved data by itself.
    SetEvictable(bool),
    SetLocales(Vec<String>),
    ResizeWindow(WindowSize),
}
