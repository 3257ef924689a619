//! The screens of tournaments and classes: what is chosen on them, and the tournaments of this device.

mod form;

pub use form::{CLOCKS, Form, NO_SHOW_MINUTES};

use super::request::{Env, Request};
use crate::club::{LONGEST_ENTRANT, LocalTournament};
use crate::navigation::{PromptError, Screen, Toast};
use crate::play::{GameId, Record};
use crate::ports::storage::Change;
use crate::profiles::Players;
use shashka_protocol::elo::FIRST_RATING;
use shashka_protocol::{ClassId, ClassRequest, CoachRequest, HomeworkId, PlayerId, TournamentId};
use shashka_tournament::{Board, Edit, EditError, Entrant, Stage};
use std::collections::BTreeSet;

/// An action about a tournament or a class applies to the one in view.
#[derive(Clone, Debug)]
pub enum ClubAction {
    NewTournament,
    SetForm(Box<Form>),
    CreateTournament,
    OpenTournament(u64),
    OpenClassTournament(TournamentId),
    /// Goes from a finished game to its tournament.
    ReturnToTournament,
    ShowTab(TournamentTab),
    ShowRound(usize),
    Edit(Vec<Edit>),
    Play(Board),
    DeleteTournament,
    PrintTable,
    ExportTable,

    /// Opens a coach's list of classes, or a pupil's class.
    OpenClasses,
    OpenClass(ClassId),
    ShowClassTab(ClassTab),
    OpenPupil(PlayerId),
    /// Watches this game, or else all of the tournament's boards.
    Watch(Option<shashka_protocol::GameId>),
    /// Opens a finished game that was watched, or one of the pupil's.
    Review(shashka_protocol::GameId),
    NewHomework,
    /// Chooses or drops the lesson with this index in the course.
    ToggleLesson(usize),
    AssignLessons,
    AssignCollection(String),
    DoHomework(HomeworkId),
    AskAsPupil(ClassRequest),
    AskAsCoach(CoachRequest),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TournamentTab {
    #[default]
    Round,
    Table,
    Players,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClassTab {
    #[default]
    Pupils,
    Tournaments,
    Homework,
}

#[derive(Default)]
pub struct ClubController {
    /// The newest comes first.
    pub tournaments: Vec<LocalTournament>,
    shown: u64,
    pub tab: TournamentTab,
    /// An earlier round that is in view in place of the last.
    pub round: Option<usize>,
    pub form: Form,
    pub class_tab: ClassTab,
    /// The lessons that are chosen for a new homework, by their index in the course.
    pub lessons: BTreeSet<usize>,
    /// The collection whose exercises are being read for a homework.
    pub collection: String,
}

impl ClubController {
    pub fn new(mut tournaments: Vec<LocalTournament>) -> Self {
        tournaments.sort_by_key(|it| std::cmp::Reverse(it.at));
        Self { tournaments, ..Self::default() }
    }

    pub fn shown(&self) -> Option<&LocalTournament> {
        self.tournaments.iter().find(|it| it.id == self.shown)
    }

    pub fn show(&mut self, id: u64) {
        self.shown = id;
        self.show_stage(self.shown().map_or(Stage::Entering, |it| it.tournament.stage()));
    }

    /// Turns to what matters most at this stage of a tournament.
    pub fn show_stage(&mut self, stage: Stage) {
        self.round = None;
        self.tab =
            if stage == Stage::Finished { TournamentTab::Table } else { TournamentTab::Round };
    }

    pub fn add(&mut self, tournament: LocalTournament, env: &mut Env) {
        let id = tournament.id;
        env.save(Change::Tournament(Box::new(tournament.clone())));
        self.tournaments.insert(0, tournament);
        self.show(id);
    }

    pub fn delete(&mut self, env: &mut Env) {
        self.tournaments.retain(|it| it.id != self.shown);
        env.save(Change::DeleteTournament(self.shown));
        env.request(Request::Open(Screen::Tournaments));
    }

    /// Makes all of the edits or none. The error is the key of its words.
    pub fn edit(&mut self, edits: Vec<Edit>, env: &mut Env) -> Result<(), &'static str> {
        let Some(mut local) = self.shown().cloned() else { return Ok(()) };
        let stage = local.tournament.stage();
        edits.into_iter().try_for_each(|edit| local.tournament.apply(edit)).map_err(explain)?;
        if local.tournament.stage() != stage {
            self.show_stage(local.tournament.stage());
        }
        self.replace(local, env);
        Ok(())
    }

    /// A name that is a profile's enters that profile.
    pub fn enter(
        &mut self,
        names: Vec<String>,
        players: &Players,
        env: &mut Env,
    ) -> Result<(), PromptError> {
        if names.iter().any(|name| name.chars().count() > LONGEST_ENTRANT) {
            return Err(PromptError::Said("club.error.long-name"));
        }
        let mut taken = self.names(|_, it| !it.withdrawn);
        if let Some(repeated) = names.iter().find(|name| !taken.insert(name.to_lowercase())) {
            return Err(PromptError::Entered(repeated.clone()));
        }
        let variant = self.shown().and_then(|it| it.terms.variant.parse().ok()).unwrap_or_default();
        let entrant = |name: String| {
            let profile =
                players.profiles.iter().find(|it| it.name.to_lowercase() == name.to_lowercase());
            Edit::Enter(Entrant {
                player: profile.map(|it| it.id.0.get().into()),
                rating: profile.and_then(|it| it.rating(variant)).unwrap_or(FIRST_RATING),
                name: profile.map_or(name, |it| it.name.clone()),
                withdrawn: false,
            })
        };
        self.edit(names.into_iter().map(entrant).collect(), env).map_err(PromptError::Said)
    }

    pub fn rename(&mut self, index: usize, name: String, env: &mut Env) -> Result<(), PromptError> {
        if self.names(|other, _| other != index).contains(&name.to_lowercase()) {
            return Err(PromptError::Entered(name));
        }
        if let Some(mut local) = self.shown().cloned()
            && let Some(entrant) = local.tournament.entrants.get_mut(index)
        {
            entrant.name = name;
            self.replace(local, env);
        }
        Ok(())
    }

    /// The names of the entrants who pass the test, in lower case.
    fn names(&self, test: impl Fn(usize, &Entrant) -> bool) -> BTreeSet<String> {
        let entrants = self.shown().into_iter().flat_map(|it| &it.tournament.entrants).enumerate();
        entrants.filter(|it| test(it.0, it.1)).map(|it| it.1.name.to_lowercase()).collect()
    }

    /// Returns the game for a board that has no result, and notes that it decides that board.
    pub fn begin_game(&mut self, board: Board, id: GameId, env: &mut Env) -> Option<Record> {
        let mut local = self.shown()?.clone();
        local.tournament.game_mut(board).ok().filter(|it| it.result.is_none())?.played_as =
            Some(id.0);
        let record = local.game_for(board, id);
        match record {
            Some(_) => self.replace(local, env),
            None => env.toast(Toast::Said("club.error.cannot-play")),
        }
        record
    }

    pub fn tournament_of(&self, game: GameId) -> Option<&LocalTournament> {
        self.tournaments.iter().find(|it| it.tournament.board_of(game.0).is_some())
    }

    /// Returns the change to save with the game, if the game has decided a board.
    pub fn count(&mut self, game: &Record) -> Option<Change> {
        let decided = self.tournaments.iter_mut().find_map(|it| it.count(game).then_some(it));
        decided.map(|it| Change::Tournament(Box::new(it.clone())))
    }

    fn replace(&mut self, changed: LocalTournament, env: &mut Env) {
        if let Some(known) = self.tournaments.iter_mut().find(|it| it.id == changed.id) {
            *known = changed.clone();
            env.save(Change::Tournament(Box::new(changed)));
        }
    }
}

fn explain(error: EditError) -> &'static str {
    match error {
        EditError::TooManyEntrants => "club.error.too-many",
        EditError::TooFewEntrants => "club.error.too-few",
        EditError::AlreadyEntered | EditError::WrongStage | EditError::NotFound => {
            "club.error.stage"
        }
    }
}
