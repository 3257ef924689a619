//! What stands around the board: the players and the status line.

use super::GameScreen;
use crate::screens::context::Context;
use crate::screens::models::{emblem, int, list, move_text, side};
use crate::screens::notices::explain;
use crate::screens::{journey, players};
use shashka_core::play::{DrawOffer, Hint, Seat};
use shashka_rules::FullMoves;
use shashka_rules::any::{MoveTextError, Side};
use shashka_ui::{Game, Notice, Player};
use slint::{ComponentHandle, Model};

/// A draw counter shows once it has no more than this left.
const NEAR_DRAW: FullMoves = FullMoves(7);

impl GameScreen {
    pub(super) fn draw_panels(&self, context: &Context) {
        let (live, game) = (&self.live, context.ui.global::<Game>());
        game.set_near(self.player(context, self.layout.near));
        let mut others = self.layout.variant.sides_after(self.layout.near);
        let mut next = || others.next().map(|side| self.player(context, side)).unwrap_or_default();
        game.set_far(next());
        game.set_third(next());
        let people: Vec<_> = self.people_left().map(side).collect();
        // New rows would lose a press that has begun.
        if !game.get_people().iter().eq(people.iter().copied()) {
            game.set_people(list(people));
        }
        game.set_solo(live.record().solo().is_some());
        game.set_turn(side(live.game().position().turn()));
        game.set_can_undo(live.can_undo() || !live.entry().hops().is_empty());
        game.set_can_redo(live.can_redo());
        game.set_can_hint(live.can_hint());
        game.set_dialog(self.dialog);
        self.draw_result(context);
        self.draw_moves(context);
        self.draw_remote(context);
        game.set_warned(self.warning().is_some());
        game.set_hint_reason(self.hint_reason());
        // A character does not speak of a move before it has been seen.
        if self.hop.is_none() {
            let speaking = self.voice.as_ref().zip(live.game().draughts());
            let guest = speaking.map(|(voice, game)| journey::guest(voice, live.record(), game));
            game.set_guest(guest.unwrap_or_default());
        }

        let (notice, count) = self.notice(context);
        game.set_notice(notice);
        game.set_notice_count(count);
        game.set_notice_text(match live.hint() {
            Hint::Given(route, _) if notice == Notice::Hint => {
                move_text(&context.ui, live.game().position(), route.as_move())
            }
            _ => self.typing.text.as_str().into(),
        });
    }

    fn player(&self, context: &Context, own: Side) -> Player {
        let (record, game, variant) = (self.record(), self.live.game(), self.layout.variant);
        let moves = game.history().filter(|(before, _)| before.turn() == own);
        let victims = moves
            .flat_map(|(before, played)| played.captured().filter_map(|at| before.piece_at(at)));
        let (captured, last) = victims.fold((0, own), |(count, _), piece| (count + 1, piece.side));
        Player {
            emblem: emblem(variant, own),
            name: record.names[own].as_str().into(),
            picture: players::who(context.players.get(record.profiles[own])).picture,
            level: record.seats[own].level().map_or(0, |level| level.number().into()),
            remote: record.seats[own] == Seat::Remote,
            to_move: !self.live.is_over() && game.position().turn() == own,
            out: variant.sides().len() > 2 && game.position().count(own) == 0,
            seconds: record
                .agreed
                .clock
                .map_or(-1, |it| int(it.left[own].as_millis().div_ceil(1000))),
            captured,
            victim: emblem(variant, last),
        }
    }

    /// The most pressing thing to say, and the number in it.
    fn notice(&self, context: &Context) -> (Notice, i32) {
        let (live, entry) = (&self.live, self.live.entry());
        let waiting = !live.awaits_person();
        let left = live.game().moves_to_draw();
        let remote = self.remote_notice(context);
        let plain = |notice| (notice, 0);
        if live.is_over() {
            plain(Notice::None)
        } else if let Some(notice) = remote.filter(|&it| it != Notice::DrawOffered || waiting) {
            plain(notice)
        } else if let Some(warning) = self.warning() {
            warning
        } else if !self.typing.text.is_empty() {
            plain(match self.typing.error {
                Some(MoveTextError::Ambiguous) => Notice::TypedAmbiguous,
                None if waiting => Notice::Wait,
                None if self.typing_may_become_a_move() => Notice::Typing,
                _ => Notice::TypedUnknown,
            })
        } else if let Some(refusal) = self.refusal {
            explain(refusal)
        } else if entry.stop().is_some() {
            plain(Notice::MayStop)
        } else if !entry.hops().is_empty() {
            plain(Notice::KeepJumping)
        } else if let Some(notice) = consultation(live.hint(), live.draw_offer()) {
            plain(notice)
        } else if let Some(duty) = entry.duty_to_capture().filter(|_| self.is_guided()) {
            explain(duty)
        } else if let count @ 1.. = self.endangered().len() {
            (Notice::Danger, int(count))
        } else if let Some(notice) = remote {
            plain(notice)
        } else if left <= NEAR_DRAW {
            (Notice::Countdown, int(left.0))
        } else {
            plain(Notice::None)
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
