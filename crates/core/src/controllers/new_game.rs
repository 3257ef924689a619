//! The ways to begin a game: as chosen on New game, from a position, and as a rematch.

use crate::openings::ballot;
use crate::play::{Clock, HouseRules, Record, Seat, odds};
use crate::profiles::Players;
use crate::random::Random;
use crate::settings::{ColorChoice, Computers, Settings};
use crate::variants::is_for_three;
use rand::RngExt;
use shashka_engine::Level;
use shashka_rules::Color;
use shashka_rules::any::{BySide, Position, Route, Side, Variant};
use std::time::Duration;

const MOST_HALVINGS: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub enum NewGameAction {
    /// Opens the New game screen, with the computer or a second person as the opponent.
    Open {
        two_players: bool,
    },
    SetTwoPlayers(bool),
    Start,
    /// Ends the open game for the new one that is waiting.
    Replace,
    Rematch,
    /// Plays again, this many levels up.
    ChangeLevel(i8),
    Meet(crate::play::Character),
    /// Plays on from the position in view, as was chosen in the dialog.
    PlayFromHere,
}

#[derive(Default)]
pub struct NewGameController {
    pub two_players: bool,
    /// The variant that was chosen when the screen opened. It stays on offer while others are tried.
    pub first_variant: Variant,
}

impl NewGameController {
    /// How many people will play on this device.
    pub fn people(&self, settings: &Settings) -> usize {
        let Computers { white, red, black } = settings.computers;
        if is_for_three(settings.variant) {
            [white, red, black].iter().filter(|&&is_computer| !is_computer).count()
        } else {
            1 + usize::from(self.two_players)
        }
    }

    pub fn chosen(&self, settings: &Settings, players: &Players, random: &mut Random) -> Record {
        let variant = settings.variant.with_captures_optional(settings.captures_optional);
        let seats = self.seats(settings, random);
        let is_duel = seats == BySide::default() && !is_for_three(variant);
        let start = Position::start(variant);
        let mut record = fresh(
            if is_duel { with_odds(start, settings.piece_odds) } else { start },
            seats,
            random,
        );
        record.agreed = HouseRules {
            touch_move: settings.touch_move,
            unaided: settings.unaided,
            clock: clock(settings),
        };
        give_time_odds(&mut record, settings);
        seat_people(&mut record, settings, players);
        draw_ballot(&mut record, settings, random);
        record
    }

    /// Of the house rules, only the clock goes with a game from a position.
    pub fn playing_on(
        &self,
        (start, side): (Position, Side),
        settings: &Settings,
        players: &Players,
        random: &mut Random,
    ) -> Record {
        let seats =
            if self.two_players { BySide::default() } else { seats_against(side, settings.level) };
        let mut record = fresh(start, seats, random);
        record.agreed.clock = clock(settings);
        seat_people(&mut record, settings, players);
        record
    }

    fn seats(&self, settings: &Settings, random: &mut Random) -> BySide<Seat> {
        if is_for_three(settings.variant) {
            let (computer, mut computers) = (Seat::Computer(settings.level), settings.computers);
            BySide::from_fn(|side| if *computers.at(side) { computer } else { Seat::Person })
        } else if self.two_players {
            BySide::default()
        } else {
            seats_against(person_side(settings, random), settings.level)
        }
    }
}

pub fn against_computer(start: Position, side: Side, level: Level, random: &mut Random) -> Record {
    fresh(start, seats_against(side, level), random)
}

/// The same players and rules again, with the computer `levels_up` stronger.
pub fn rematch(last: &Record, levels_up: i8, settings: &Settings, random: &mut Random) -> Record {
    let by_lot = settings.color == ColorChoice::Lot
        && last.character.is_none()
        && !is_for_three(last.variant());
    let swapped = last.solo().is_some_and(|side| by_lot && side != person_side(settings, random));
    let was = |side: Side| side.color().filter(|_| swapped).map_or(side, |color| (!color).into());
    let raise =
        |level: Level| Level::new(level.number().saturating_add_signed(levels_up)).unwrap_or(level);
    let seat = |side| last.seats[was(side)].level().map(raise).map_or(Seat::Person, Seat::Computer);
    let clock = last.agreed.clock.map(|clock| Clock::new(clock.base, clock.increment));
    let mut record = Record {
        names: BySide::from_fn(|side| last.names[was(side)].clone()),
        profiles: BySide::from_fn(|side| last.profiles[was(side)]),
        character: last.character,
        agreed: HouseRules { clock, ..last.agreed },
        board_turns: last.board_turns,
        ..fresh(last.start, BySide::from_fn(seat), random)
    };
    give_time_odds(&mut record, settings);
    draw_ballot(&mut record, settings, random);
    record
}

fn clock(settings: &Settings) -> Option<Clock> {
    let base = Duration::from_secs(60 * u64::from(settings.clock_minutes.get()));
    settings.clock.then(|| Clock::new(base, Duration::from_secs(settings.clock_increment.into())))
}

fn seat_people(record: &mut Record, settings: &Settings, players: &Players) {
    let people: Vec<Side> = record.people().filter(|_| record.solo().is_none()).collect();
    record.board_turns = settings.board_turns && !people.is_empty();
    let mut settings = settings.clone();
    for side in people {
        let (name, id) = settings.seat(side);
        let profile = players.get(*id);
        record.names[side] = profile.map_or(&*name, |profile| &profile.name).clone();
        record.profiles[side] = profile.map(|profile| profile.id);
    }
}

/// A game with a handicap, from a position or on the journey has no ballot.
fn draw_ballot(record: &mut Record, settings: &Settings, random: &mut Random) {
    let is_plain = record.start == Position::start(record.variant()) && record.character.is_none();
    if let Some(variant) = record.variant().draughts().filter(|_| settings.ballot && is_plain) {
        let opening = ballot(variant, &mut random.choices);
        let routes = opening.history().filter_map(|(before, played)| before.route(played).ok());
        record.played = routes.map(|route| Route::from(&route)).collect();
    }
}

/// White gives odds if their number is positive, and Black if it is negative.
fn giver(odds: i8) -> Color {
    if odds > 0 { Color::White } else { Color::Black }
}

fn with_odds(start: Position, men: i8) -> Position {
    let Some(full) = start.draughts().filter(|_| men != 0) else { return start };
    let left = (full.count(giver(men)) as usize).saturating_sub(men.unsigned_abs().into());
    odds::with_men(full, giver(men), left).into()
}

fn give_time_odds(record: &mut Record, settings: &Settings) {
    let is_duel = record.seats == BySide::default() && !is_for_three(record.variant());
    if let Some(clock) = record.agreed.clock.as_mut().filter(|_| is_duel) {
        let halvings = settings.time_odds.unsigned_abs().min(MOST_HALVINGS);
        clock.left[giver(settings.time_odds).into()] = clock.base / (1 << halvings);
    }
}

fn fresh(start: Position, seats: BySide<Seat>, random: &mut Random) -> Record {
    Record::new(random.game_id(), start, seats, false, random.choices.random())
}

fn person_side(settings: &Settings, random: &mut Random) -> Side {
    match settings.color {
        ColorChoice::White => Side::White,
        ColorChoice::Black => Side::Black,
        ColorChoice::Lot if random.choices.random() => Side::Black,
        ColorChoice::Lot => Side::White,
    }
}

fn seats_against(person: Side, level: Level) -> BySide<Seat> {
    BySide::from_fn(|side| if side == person { Seat::Person } else { Seat::Computer(level) })
}
