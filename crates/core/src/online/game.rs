//! A game as the server reports it, checked by the app's own rules.

use crate::play::{Cause, Clock, Ending, GameId, HouseRules, Record, Seat, Standing};
use crate::settings::{ColorChoice, Settings};
use crate::texts::{Language, one_line};
use shashka_protocol::{self as protocol, Color, Player, PlayerId, Terms, limits};
use shashka_rules::any::{BySide, Game, Position, Route, Side, Variant};
use siphasher::sip::SipHasher13;
use std::time::Duration;

/// The draw rules end any real game long before this many plies.
const MOST_PLIES: usize = 10_000;

pub struct RemoteGame {
    pub report: protocol::Game,
    pub own: Color,
    pub record: Record,
    /// The position after the record's moves.
    pub position: Position,
    /// Whose clock was running when the report was sent.
    running: Option<Side>,
}

impl RemoteGame {
    /// Returns `None` if the game is not this player's, or not one that this app can play.
    pub fn read(
        report: protocol::Game,
        (address, me): (&str, PlayerId),
        language: &Language,
    ) -> Option<Self> {
        let own =
            [Color::White, Color::Black].into_iter().find(|&it| report.seat(it).player.id == me)?;
        let Terms { touch_move, clock, .. } = &report.terms;
        let (game, played) = replay(&report)?;
        let start = *game.start();

        let seats = [&report.white, &report.black];
        let seconds = |count: u32| Duration::from_secs(count.into());
        let clock = clock.map(|clock| {
            let [white, black] = seats.map(|it| Duration::from_millis(it.millis_left.unwrap_or(0)));
            Clock {
                left: BySide::new(white, black),
                ..Clock::new(seconds(clock.base), seconds(clock.increment))
            }
        });
        let ending = report.end.as_ref().map(|end| {
            let by_rule = game.outcome().map(|outcome| Cause::Rule(outcome.reason));
            let causes =
                [Cause::Resigned, Cause::Agreed, Cause::OutOfTime].into_iter().chain(by_rule);
            let cause = causes.into_iter().find(|cause| cause.id() == end.reason);
            Ending::of(game.position(), end.winner.map(side), cause.unwrap_or(Cause::Left))
        });
        let [white, black] = seats.map(|seat| {
            seat.standing.map(|protocol::Standing { place, rating, change }| Standing {
                place: place.try_into().unwrap_or(u16::MAX),
                rating,
                change,
            })
        });
        let running = Some(game.position().turn())
            .filter(|_| ending.is_none() && played.len() > report.ballot.unwrap_or(0) as usize);
        let seat = |it| if it == side(own) { Seat::Person } else { Seat::Remote };
        // The hash keeps a server from naming a game that came from anywhere else.
        let id = GameId(
            SipHasher13::new().hash(format!("{address} {} {}", me.0, report.id.0).as_bytes()),
        );
        let name = |seat: &protocol::Seat| player_name(&seat.player, language);
        let record = Record {
            names: BySide::new(name(&report.white), name(&report.black)),
            standings: BySide::new(white, black),
            agreed: HouseRules { touch_move: *touch_move, unaided: true, clock },
            played,
            ending,
            ..Record::new(id, start, BySide::from_fn(seat), false, 0)
        };
        Some(Self { report, own, record, position: *game.position(), running })
    }

    /// Someone else's game, as White sees it.
    pub fn watched(report: protocol::Game, language: &Language) -> Option<Self> {
        let white = report.white.player.id;
        Self::read(report, ("", white), language)
    }

    pub fn opponent(&self) -> &protocol::Seat {
        self.report.seat(!self.own)
    }

    pub fn is_offered_draw(&self) -> bool {
        self.report.draw_offer == Some(!self.own) && self.report.end.is_none()
    }

    /// The clocks, this long after the report came.
    pub fn clock(&self, elapsed: Duration) -> Option<Clock> {
        let mut clock = self.record.agreed.clock?;
        if let Some(side) = self.running {
            clock.spend(side, elapsed);
        }
        Some(clock)
    }
}

/// Returns `None` if this app cannot play the game.
pub fn replay(report: &protocol::Game) -> Option<(Game, Vec<Route>)> {
    let variant = report.terms.variant.parse().ok().filter(|it: &Variant| it.sides().len() == 2)?;
    let start = Position::start(variant.with_captures_optional(report.terms.captures_optional));
    let (mut game, mut played) = (Game::new(start), Vec::new());
    for text in report.moves.split_whitespace() {
        let route = game.position().parse_route(text).ok().filter(|_| played.len() < MOST_PLIES)?;
        game.play(route.as_move()).ok()?;
        played.push(route);
    }
    Some((game, played))
}

/// A server names a guest by a number alone.
pub fn player_name(player: &Player, language: &Language) -> String {
    let name: String = one_line(&player.name).chars().take(*limits::NAME.end()).collect();
    let pattern = language.text("online.guest").filter(|_| player.guest);
    pattern.map_or(name.clone(), |pattern| pattern.replace("{}", &name))
}

fn side(color: Color) -> Side {
    if color == Color::White { Side::White } else { Side::Black }
}

/// The terms chosen on the New game screen. A game for three gives way to the usual variant.
pub fn terms(settings: &Settings) -> Terms {
    let variant = Some(settings.variant).filter(|it| it.sides().len() == 2).unwrap_or_default();
    let clock = protocol::Clock {
        base: 60 * u32::from(settings.clock_minutes.get()),
        increment: settings.clock_increment.into(),
    };
    Terms {
        variant: variant.id().into(),
        captures_optional: variant
            .with_captures_optional(settings.captures_optional)
            .captures_optional(),
        touch_move: settings.touch_move,
        clock: settings.clock.then_some(clock),
        color: match settings.color {
            ColorChoice::White => Some(Color::White),
            ColorChoice::Black => Some(Color::Black),
            ColorChoice::Lot => None,
        },
    }
}
