//! Changing who is playing. Each player has their own choices and their own open game.

use super::App;
use crate::controllers::game::GameController;
use crate::play::{ProfileId, Record};
use crate::ports::storage::Change;

impl App {
    /// Takes the stored open games, at launch or after a restore.
    pub(super) fn open_games(&mut self, mut games: Vec<Record>) {
        self.player = self.roster.current().map(|profile| profile.id);
        // Earlier releases had one open game for the whole device.
        if let [only @ Record { keeper: None, .. }] = &mut games[..] {
            let player = if only.solo().is_some() { only.owner() } else { self.player };
            only.keeper = self.roster.players.get(player).map(|profile| profile.id);
            if only.keeper.is_some() {
                self.save_game(Box::new(only.clone()));
            }
        }
        self.parked_games = games;
        self.open_own_game();
        self.accept_rewards();
    }

    pub(super) fn follow_player(&mut self) {
        let arriving = self.roster.current().map(|profile| profile.id);
        if arriving != self.player {
            self.swap_choices(arriving);
            let open = self.game.take().map(|game| game.record().clone());
            self.parked_games.extend(open.filter(|record| record.ending.is_none()));
            self.player = arriving;
            self.left_lesson = None;
            self.open_own_game();
            self.accept_rewards();
        }
        let players = &self.roster.players;
        let is_orphan = |it: &mut Record| it.keeper.is_some() && players.get(it.keeper).is_none();
        for game in self.parked_games.extract_if(.., is_orphan).filter_map(GameController::new) {
            game.abandon(&mut self.shared.env());
        }
    }

    /// The first profile is most likely the person who has been playing as the guest.
    pub(super) fn carry_on_as(&mut self, id: ProfileId) {
        self.player = Some(id);
        self.accept_rewards();
        if let Some(game) = self.game.take().filter(|game| game.record().ending.is_none()) {
            self.keep_open(Record { keeper: Some(id), ..game.record().clone() });
        }
    }

    /// Makes the guest's open game against the computer this profile's, unless it has its own.
    pub(super) fn give_open_game_to(&mut self, id: ProfileId) {
        self.follow_player();
        let open = self.game.take().map(|game| game.record().clone());
        self.parked_games.extend(open.filter(|record| record.ending.is_none()));
        let games = &self.parked_games;
        let place = games.iter().position(|it| it.keeper == Some(id));
        let place = place.or(games.iter().position(|it| it.keeper.is_none()));
        if let Some((place, profile)) = place.zip(self.roster.players.get(Some(id))) {
            let record = &mut self.parked_games[place];
            if record.solo_level().is_some() && record.owner().is_none() {
                record.seat_solo_player(id, &profile.name);
                record.keeper = Some(id);
                let record = Box::new(record.clone());
                self.save_game(record);
            }
        }
        self.open_own_game();
    }

    fn keep_open(&mut self, record: Record) {
        self.game = GameController::new(record.clone());
        self.save_game(Box::new(record));
    }

    fn open_own_game(&mut self) {
        let own = self.parked_games.iter().position(|record| record.keeper == self.player);
        self.game = own.and_then(|place| GameController::new(self.parked_games.remove(place)));
        // A newer release's rules may end a game that an older one left open.
        let ended = self.game.as_ref().map(GameController::record).filter(|it| it.ending.is_some());
        if let Some(record) = ended.cloned() {
            self.save_game(Box::new(record));
        }
    }

    fn swap_choices(&mut self, arriving: Option<ProfileId>) {
        let (roster, choices) = (&mut self.roster, self.shared.settings.choices());
        let profiles = roster.players.profiles.iter_mut().map(|it| (Some(it.id), &mut it.progress));
        for (id, progress) in profiles.chain([(None, &mut roster.guest_progress)]) {
            if id == self.player || progress.choices.is_none() {
                progress.choices = Some(choices);
            }
        }
        let own = roster.progress_of(arriving).choices.unwrap_or(choices);
        self.set_settings(self.shared.settings.with_choices(own));
        self.save(Change::Players(self.roster.players.clone()));
        self.save(Change::GuestProgress(Box::new(self.roster.guest_progress.clone())));
    }
}
