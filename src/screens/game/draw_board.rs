//! What the board shows of a game: pieces, tints, marks and routes.

use super::GameScreen;
use crate::play::{Hint, Lineup, Presence, Refusal, Token};
use crate::screens::{art, board, context::Context, models::int};
use crate::store::Settings;
use shashka_rules::{Piece, Role, Route, Square};
use shashka_ui::{BoardCell, BoardPiece, Game, Mark, Tint};
use slint::ComponentHandle;

/// Up to this level, pieces that must capture are marked before any wrong touch.
const LAST_GUIDED_LEVEL: u8 = 3;

impl GameScreen {
    pub(super) fn draw_board(&self, Context { ui, settings, .. }: &Context) {
        let (layout, entry, lineup) = (self.layout, self.live.entry(), self.live.lineup());
        self.board.set_cells(layout, |square, bare| BoardCell {
            occupant: board::occupant(lineup.piece_on(square)),
            must_capture: self.must_capture(square),
            tint: self.tint(square),
            mark: self.mark(square, settings),
            ..bare
        });
        let shown = self.hop.as_ref().map_or(&lineup, |hop| &hop.lineup);
        self.board.set_pieces(self.pieces(shown, settings));
        self.board.set_coordinates(layout, settings.coordinates);

        let rivals = entry
            .open_routes()
            .filter(|route| self.refusal == Some(Refusal::ChooseRoute(route.as_move().to())));
        self.board.set_trail(layout, rivals.chain(self.hinted()), entry.hops().len());
        let cursor = layout.squares().position(|square| Some(square) == self.cursor);
        ui.global::<Game>().set_cursor(cursor.map_or(-1, int));
    }

    /// Whether the duty to capture is pointed out without waiting for a wrong touch.
    pub(super) fn is_guided(&self) -> bool {
        let level = self.record().computer().map(|(_, level)| level.number());
        let still = self.live.awaits_person() && self.hop.is_none();
        still && level.is_some_and(|level| level <= LAST_GUIDED_LEVEL)
    }

    fn pieces(&self, lineup: &Lineup, settings: &Settings) -> Vec<BoardPiece> {
        let active = self.hop.as_ref().map(|hop| hop.to).or(self.live.entry().current());
        let crowning = self.hop.as_ref().is_some_and(|hop| hop.crowning);
        let alerted = self.refusal.is_some() || self.is_guided();
        let glide = if settings.reduced_motion { 0 } else { self.glide.as_millis() as i64 };
        let pieces = lineup.tokens().iter().map(|token| {
            let standing = token.presence == Presence::Standing;
            let active = standing && Some(token.square) == active;
            let role = if active && crowning { Role::Man } else { token.piece.role };
            let shown = Token { piece: Piece { role, ..token.piece }, ..*token };
            BoardPiece {
                glide,
                active,
                alert: standing && alerted && self.must_capture(token.square),
                ..board::piece(self.layout, &shown, art::woods(settings.piece_colors))
            }
        });
        pieces.collect()
    }

    fn must_capture(&self, square: Square) -> bool {
        let entry = self.live.entry();
        let at_start = self.live.awaits_person() && entry.hops().is_empty();
        at_start && entry.capture_due() && entry.can_move_from(square)
    }

    /// The hint, for as long as the player keeps to it.
    fn hinted(&self) -> Option<&Route> {
        let Hint::Given(route) = self.live.hint() else { return None };
        let entry = self.live.entry();
        (entry.from().is_none() || entry.open_routes().any(|open| open == route)).then_some(route)
    }

    fn tint(&self, square: Square) -> Tint {
        let entry = self.live.entry();
        let ends = |route: &Route| [route.as_move().from(), route.as_move().to()];
        if entry.from() == Some(square) || entry.hops().iter().any(|hop| hop.to == square) {
            Tint::Selected
        } else if self.hinted().is_some_and(|route| ends(route).contains(&square)) {
            Tint::Hint
        } else if self
            .record()
            .played
            .last()
            .is_some_and(|last| last.squares().any(|at| at == square))
        {
            Tint::LastMove
        } else {
            Tint::None
        }
    }

    fn mark(&self, square: Square, settings: &Settings) -> Mark {
        let entry = self.live.entry();
        // With the dots switched off, a player who is stuck still gets them.
        let dots = settings.legal_moves || self.refusal.is_some();
        let fell_here = |last: &Route| last.as_move().captured().any(|victim| victim == square);
        let hinted = |hint: &Route| hint.hops().iter().any(|hop| hop.to == square);
        if dots && entry.is_next_hop(square) {
            Mark::NextHop
        } else if dots && entry.is_last_square(square) || self.hinted().is_some_and(hinted) {
            Mark::LastSquare
        } else if self.record().played.last().is_some_and(fell_here) {
            Mark::Victim
        } else {
            Mark::None
        }
    }
}
