//! The tournament in view, which is this device's or a server's: what is done to it, and where that goes.

use super::App;
use crate::club::{LocalTournament, table_rows};
use crate::navigation::{Screen, Toast};
use crate::ports::files::{Picture, Purpose};
use shashka_protocol::{CoachRequest, Terms, TournamentState};
use shashka_tournament::{Board, Edit, Tournament, to_csv};
use shashka_worksheet::Table;

#[derive(Clone, Copy)]
pub struct TournamentView<'a> {
    pub tournament: &'a Tournament,
    pub terms: &'a Terms,
    /// Whether the player may pair rounds and give results.
    pub is_arbiter: bool,
    pub online: Option<&'a TournamentState>,
}

impl App {
    pub fn tournament(&self) -> Option<TournamentView<'_>> {
        if self.screen().needs_server() {
            let online @ TournamentState { tournament, terms, .. } =
                self.online.shown_tournament()?;
            return Some(TournamentView {
                tournament,
                terms,
                is_arbiter: self.online.is_coach(),
                online: Some(online),
            });
        }
        let LocalTournament { tournament, terms, .. } = self.club.shown()?;
        Some(TournamentView { tournament, terms, is_arbiter: true, online: None })
    }

    /// Whether the open game is one of a tournament.
    pub fn is_in_tournament(&self) -> bool {
        self.game.as_ref().is_some_and(|game| {
            game.online_tournament().is_some()
                || self.club.tournament_of(game.record().id).is_some()
        })
    }

    pub(super) fn create_tournament(&mut self) {
        let (form, language) = (&self.club.form, self.language());
        let (terms, pace) = (form.terms(self.settings()), form.pace);
        let tournament = form.tournament(&terms, language, &mut self.random.choices);
        match (self.screen(), self.online.class) {
            (Screen::NewClassTournament, Some(class)) => {
                let Tournament { name, format, openings, .. } = tournament;
                self.club.show_stage(Tournament::default().stage());
                self.ask_as_coach(CoachRequest::OpenTournament {
                    class,
                    name,
                    terms,
                    format,
                    openings,
                    pace,
                });
            }
            (Screen::NewTournament, _) => {
                let (id, at) = (self.random.game_id().0, self.shared.time.local.timestamp());
                self.club
                    .add(LocalTournament { id, at, terms, tournament }, &mut self.shared.env());
                self.go_through(&[Screen::Tournaments], Screen::Tournament);
            }
            _ => {}
        }
    }

    pub(super) fn edit_tournament(&mut self, edits: Vec<Edit>) {
        if edits.iter().any(|edit| matches!(edit, Edit::PairRound | Edit::UnpairRound)) {
            self.club.show_stage(shashka_tournament::Stage::Playing);
        }
        match self.tournament().and_then(|it| it.online).map(|it| it.id) {
            Some(tournament) => {
                edits.into_iter().for_each(|edit| {
                    self.ask_as_coach(CoachRequest::EditTournament { tournament, edit })
                });
            }
            None if self.screen() == Screen::Tournament => {
                let env = &mut self.shared.env();
                self.club.edit(edits, env).unwrap_or_else(|key| env.toast(Toast::Said(key)));
            }
            None => {}
        }
    }

    pub(super) fn delete_tournament(&mut self) {
        match self.tournament().and_then(|it| it.online).map(|it| it.id) {
            Some(tournament) => self.ask_as_coach(CoachRequest::DeleteTournament { tournament }),
            None if self.screen() == Screen::Tournament => self.club.delete(&mut self.shared.env()),
            None => {}
        }
    }

    /// Goes on with the open game, if it is this board's.
    pub(super) fn play_board(&mut self, board: Board) {
        let played_as = self.club.shown().and_then(|it| it.tournament.game(board)?.played_as);
        if self.game.as_ref().is_some_and(|it| Some(it.record().id.0) == played_as) {
            return self.go_to(Screen::Game);
        }
        if let Some(mut record) =
            self.club.begin_game(board, self.random.game_id(), &mut self.shared.env())
        {
            record.board_turns = self.settings().board_turns;
            self.offer_game(record);
        }
    }

    pub(super) fn return_to_tournament(&mut self) {
        let Some(game) = self.game.as_ref().filter(|it| it.live().is_over()) else { return };
        if let Some(id) = game.online_tournament() {
            self.online.tournament = Some(id);
            self.online.class = self.online.me().and_then(|me| me.classes.first()).map(|it| it.id);
            self.club.show_stage(shashka_tournament::Stage::Playing);
            self.go_through(&[Screen::Online, Screen::Class], Screen::ClassTournament);
        } else if let Some(id) = self.club.tournament_of(game.record().id).map(|it| it.id) {
            self.club.show(id);
            self.go_through(&[Screen::Home, Screen::Tournaments], Screen::Tournament);
        }
    }

    pub(super) fn save_table(&mut self, as_csv: bool) {
        let Some(TournamentView { tournament, .. }) = self.tournament() else { return };
        let (title, rows) = (tournament.name.clone(), table_rows(tournament, self.language()));
        let purpose = if as_csv {
            to_csv(&rows, Table::NAMES).map(|csv| Purpose::SaveTable { title, csv })
        } else {
            let legend = self.language().say(crate::club::legend(tournament));
            Some(Purpose::SavePicture(Box::new(Picture::Table(Table { title, legend, rows }))))
        };
        purpose.into_iter().for_each(|it| self.transfers.pick(it, &mut self.shared.env()));
    }

    pub(super) fn ask_as_coach(&mut self, request: CoachRequest) {
        self.online.ask(shashka_protocol::Request::Coach(request), &mut self.shared.env());
    }
}
