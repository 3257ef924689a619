//! What stands around the board: players, moves, the status line and the result.

use super::GameScreen;
use crate::learn;
use crate::play::{DrawOffer, Hint, Seat};
use crate::screens::context::Context;
use crate::screens::models::{int, list, move_text, update};
use crate::screens::notices::explain;
use crate::screens::{journey, players};
use shashka_rules::{Color, FullMoves, Move, MoveTextError, Position};
use shashka_ui::{Game, GameResult, MovePair, Notice, Player, Rated, SpokenMove};
use slint::{ComponentHandle, SharedString};

/// A draw counter shows once it has no more than this left.
const NEAR_DRAW: FullMoves = FullMoves(7);

impl GameScreen {
    pub(super) fn draw_panels(&self, context: &Context) {
        let (live, game) = (&self.live, context.ui.global::<Game>());
        game.set_near(self.player(context, self.layout.near));
        game.set_far(self.player(context, !self.layout.near));
        game.set_can_undo(live.can_undo() || !live.entry().hops().is_empty());
        game.set_can_redo(live.can_redo());
        game.set_can_hint(live.can_hint());
        game.set_dialog(self.dialog);
        game.set_result(self.result(context));
        game.set_rated(list(self.rated(context)));
        game.set_warned(self.warning().is_some());
        game.set_hint_reason(self.hint_reason());
        // A character does not speak of a move before it has been seen.
        if self.hop.is_none() {
            let guest = |voice| journey::guest(voice, live.record(), live.game());
            game.set_guest(self.voice.as_ref().map(guest).unwrap_or_default());
        }

        let write = |position: &Position, played: &Move| move_text(&context.ui, position, played);
        let texts: Vec<SharedString> =
            live.game().history().map(|(at, played)| write(at, played)).collect();
        update(&self.moves, self.pairs(&texts));
        let last = live.game().history().zip(texts).next_back();
        game.set_last_move(last.map_or_else(SpokenMove::default, |((before, played), text)| {
            SpokenMove {
                text,
                white: before.turn() == Color::White,
                captured: int(played.captured().count()),
                crowns: played.crowns(),
            }
        }));

        let (notice, count) = self.notice();
        game.set_notice(notice);
        game.set_notice_count(count);
        game.set_notice_text(match live.hint() {
            Hint::Given(route, _) if notice == Notice::Hint => {
                write(live.game().position(), route.as_move())
            }
            _ => self.typing.text.as_str().into(),
        });
    }

    fn player(&self, context: &Context, color: Color) -> Player {
        Player {
            white: color == Color::White,
            name: self.record().names[color].as_str().into(),
            picture: players::who(context.players.get(self.record().profiles[color])).picture,
            level: match self.record().seats[color] {
                Seat::Person => 0,
                Seat::Computer(level) => level.number().into(),
            },
            to_move: !self.live.is_over() && self.live.game().position().turn() == color,
            seconds: self
                .record()
                .agreed
                .clock
                .map_or(-1, |clock| int(clock.left[color].as_millis().div_ceil(1000))),
            captured: int(self.live.lineup().lost(!color)),
        }
    }

    /// The winner first.
    fn rated(&self, context: &Context) -> Vec<Rated> {
        let record = self.record();
        let Some(winner) = record.ending.and_then(|ending| ending.winner) else {
            return Vec::new();
        };
        let rated = |side: Color| {
            let it = record.standings[side].filter(|standing| standing.change != 0)?;
            let who = players::who(context.players.get(record.profiles[side]));
            Some(Rated { who, place: it.place.into(), rating: it.rating, change: it.change })
        };
        [winner, !winner].into_iter().filter_map(rated).collect()
    }

    fn pairs(&self, texts: &[SharedString]) -> Vec<MovePair> {
        let second_begins = self.record().start.turn() != self.layout.variant.first_mover();
        let gap = (second_begins && !texts.is_empty()).then(|| "…".into());
        let mut plies = gap.into_iter().chain(texts.iter().cloned());
        let pair = |number| {
            Some(MovePair {
                number,
                first: plies.next()?,
                second: plies.next().unwrap_or_default(),
            })
        };
        (1..).map_while(pair).collect()
    }

    /// The most pressing thing to say, and the number in it.
    fn notice(&self) -> (Notice, i32) {
        let (live, entry) = (&self.live, self.live.entry());
        let waiting = !live.awaits_person();
        let left = live.game().countdown().left.full_moves();
        let plain = |notice| (notice, 0);
        if live.is_over() {
            plain(Notice::None)
        } else if let Some(warning) = self.warning() {
            warning
        } else if !self.typing.text.is_empty() {
            plain(match self.typing.error {
                Some(MoveTextError::Ambiguous(_)) => Notice::TypedAmbiguous,
                None if waiting => Notice::Wait,
                None if self.typing_may_become_a_move() => Notice::Typing,
                _ => Notice::TypedUnknown,
            })
        } else if let Some(refusal) = self.refusal {
            explain(refusal)
        } else if !entry.hops().is_empty() {
            plain(Notice::KeepJumping)
        } else if let Some(notice) = consultation(live.hint(), live.draw_offer()) {
            plain(notice)
        } else if let Some(duty) = entry.duty_to_capture().filter(|_| self.is_guided()) {
            explain(duty)
        } else if let count @ 1.. = self.endangered().len() {
            (Notice::Danger, int(count))
        } else if left <= NEAR_DRAW {
            (Notice::Countdown, int(left.0))
        } else {
            plain(Notice::None)
        }
    }

    fn result(&self, context: &Context) -> GameResult {
        let record = self.record();
        let Some(ending) = record.ending else { return GameResult::default() };
        let beaten = record.computer().filter(|&(side, _)| ending.winner == Some(!side));
        GameResult {
            over: true,
            drawn: ending.winner.is_none(),
            white_won: ending.winner == Some(Color::White),
            reason: ending.cause.id().into(),
            giveaway: self.layout.variant.is_giveaway(),
            moves: int(self.live.game().plies().full_moves().0),
            counts: record.counts(),
            favourite: self.favourite,
            run: learn::telling_run(context.progress_of(record.owner()), record).into(),
            has_lower_level: record.computer().is_some_and(|(_, level)| level.number() > 1),
            has_next_level: beaten.is_some_and(|(_, level)| level.next().is_some()),
        }
    }
}

fn consultation(hint: &Hint, offer: DrawOffer) -> Option<Notice> {
    match (hint, offer) {
        (Hint::Wanted, _) => Some(Notice::SeekingHint),
        (Hint::Given(..), _) => Some(Notice::Hint),
        (_, DrawOffer::Made) => Some(Notice::WeighingDraw),
        (_, DrawOffer::TooEarly) => Some(Notice::DrawTooEarly),
        (_, DrawOffer::Declined) => Some(Notice::DrawDeclined),
        (Hint::Unasked, DrawOffer::None) => None,
    }
}
