//! Which game is open: beginning one, counting its result, and making way for an online game.

use super::App;
use crate::controllers::game::GameController;
use crate::controllers::new_game::{self, NewGameAction};
use crate::learn;
use crate::navigation::{Modal, Screen};
use crate::online::RemoteGame;
use crate::play::{Cause, Character, Record, Score};
use crate::ports::storage::Change;
use crate::profiles::Day;
use rand::RngExt;
use shashka_protocol::GameId;

impl App {
    pub(super) fn act_for_new_game(&mut self, action: NewGameAction) {
        let settings = &self.shared.settings;
        match action {
            NewGameAction::Open { two_players } => {
                self.new_game.two_players = two_players;
                self.go_to(Screen::NewGame);
            }
            NewGameAction::SetTwoPlayers(on) => self.new_game.two_players = on,
            NewGameAction::Start => {
                let record = self.new_game.chosen(settings, &self.roster.players, &mut self.random);
                self.offer_game(record);
            }
            NewGameAction::Replace => {
                if let Some(Modal::ReplaceGame(record)) =
                    self.shared.modals.close_if(|top| matches!(top, Modal::ReplaceGame(_)))
                {
                    self.start_game(*record);
                }
            }
            NewGameAction::Rematch if self.online_game().is_some() => {
                self.in_game(|game, env| game.toggle_rematch(env));
            }
            NewGameAction::Rematch => self.play_again(0),
            NewGameAction::ChangeLevel(levels_up) => {
                self.play_again(levels_up);
                if let Some(level) = self.game.as_ref().and_then(|game| game.record().level()) {
                    self.change_settings(|settings| settings.level = level);
                }
            }
            NewGameAction::Meet(character) => self.meet(character),
            NewGameAction::PlayFromHere => {
                let asked = self.shared.modals.close_if(Modal::is_menu);
                if let (Some(Modal::PlayFrom(side)), Some(start)) = (asked, self.position_in_view())
                {
                    let (settings, players) = (&self.shared.settings, &self.roster.players);
                    let record = self.new_game.playing_on(
                        (start, side),
                        settings,
                        players,
                        &mut self.random,
                    );
                    self.offer_game(record);
                }
            }
        }
    }

    /// Begins a game, after asking if that would end one in progress.
    pub(super) fn offer_game(&mut self, mut record: Record) {
        if let Some(profile) = self.roster.current() {
            record.seat_solo_player(profile.id, &profile.name);
        }
        let open = self.game.as_ref().map(GameController::record);
        if open.is_some_and(|open| open.ending.is_none() && open.counts()) {
            self.shared.modals.open(Modal::ReplaceGame(Box::new(record)));
        } else {
            self.start_game(record);
        }
    }

    /// A game that has ended is stored in one transaction with all that its result changes.
    pub(super) fn save_game(&mut self, mut record: Box<Record>) {
        let at = self.shared.time.local.timestamp();
        if let Some(ending) = record.ending.filter(|ending| ending.cause != Cause::Unfinished) {
            if self.last_result.replace(record.id) == Some(record.id) {
                return;
            }
            self.count_result(&mut record, Score::of(ending), at);
            self.count_towards_backup();
            self.club.count(&record).into_iter().for_each(|change| self.save(change));
        }
        self.save(Change::Game { record, at });
    }

    /// The online game that is open, even if it has ended.
    pub(super) fn online_game(&self) -> Option<GameId> {
        self.game.as_ref()?.online_id()
    }

    /// A new online game takes the open game's place for a while.
    pub(super) fn follow_online_game(&mut self, report: RemoteGame) {
        let is_open = self.online_game() == Some(report.report.id);
        if let Some(game) = self.game.as_mut().filter(|_| is_open) {
            game.on_server_report(report, &mut self.shared.env());
        } else if let Some(game) = GameController::online(report, self.shared.time.monotonic) {
            self.stop_screen();
            self.close_online_game();
            self.suspended_game = self.game.replace(game);
            self.shared.modals.retain(|modal| matches!(modal, Modal::Working { .. }));
            self.go_to(Screen::Game);
        }
    }

    pub(super) fn close_online_game(&mut self) {
        if self.online_game().is_some() {
            self.game = self.suspended_game.take();
        }
    }

    /// Closes a finished online game, unless the screen is one that Back returns to it from. Returns
    /// false if the game is live, since no analysis may then be in reach.
    pub(super) fn leave_online_game_for(&mut self, screen: Screen) -> bool {
        let Some((game, id)) = self.game.as_ref().zip(self.online_game()) else { return true };
        if matches!(screen, Screen::Game | Screen::Rules | Screen::Settings | Screen::About) {
            return true;
        }
        if game.is_live_online_game() {
            return false;
        }
        self.online.leave_game(id, game.has_walked_out(), &mut self.shared.env());
        self.close_online_game();
        true
    }

    /// Opens the lobby with no code, since the player passed the lock before the game began. The
    /// server then sends the game.
    pub(super) fn return_online(&mut self) {
        if self.shows(Screen::Home) {
            self.go_to(Screen::Online);
        }
    }

    /// Ends any open game as unfinished.
    fn start_game(&mut self, record: Record) {
        if let Some(game) = self.game.take() {
            game.abandon(&mut self.shared.env());
            self.serve_requests();
        }
        self.game = GameController::new(Record { keeper: self.player, ..record });
        if let Some(game) = &self.game {
            self.save_game(Box::new(game.record().clone()));
            self.go_to(Screen::Game);
        }
    }

    fn play_again(&mut self, levels_up: i8) {
        if let Some(last) = self.game.as_ref().map(GameController::record) {
            let record =
                new_game::rematch(last, levels_up, &self.shared.settings, &mut self.random);
            self.start_game(record);
        }
    }

    /// Goes on with the open game, if it is against this character.
    fn meet(&mut self, character: Character) {
        let open = self.game.as_ref().map(GameController::record);
        if open.is_some_and(|open| open.ending.is_none() && open.character == Some(character)) {
            self.go_to(Screen::Game);
        } else if learn::is_open(character, self.roster.progress()) {
            let (id, seed) = (self.random.game_id(), self.random.choices.random());
            self.offer_game(learn::game_against(character, id, seed));
        }
    }

    /// Moves the players' ratings and tallies, and their way up the levels and along the journey.
    fn count_result(&mut self, record: &mut Record, score: Score, at: i64) {
        let before = self.roster.players.clone();
        record.standings = self.roster.players.count(record, score, at);
        if let Some(game) = self.game.as_mut().filter(|game| game.record().id == record.id) {
            game.set_standings(record.standings);
        }
        let (today, guest) = (self.shared.time.today(), self.roster.guest_progress.clone());
        let mut people: Vec<_> = record.people().map(|side| record.profiles[side]).collect();
        people.dedup();
        people.retain(|&id| id.is_none() || self.roster.players.get(id).is_some());
        for id in people {
            let progress = self.roster.progress_of_mut(id);
            progress.add_to_day(today, Day { games: record.counts().into(), ..Day::default() });
            if record.solo_level().is_some() {
                progress.beaten.extend(record.beaten_character());
                learn::count_result(progress, record);
            }
        }
        if self.roster.players != before {
            self.save(Change::Players(self.roster.players.clone()));
        }
        if self.roster.guest_progress != guest {
            self.save_progress_of(None);
        }
    }
}
