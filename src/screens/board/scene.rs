//! A board in play, in a game or an exercise: pieces, tints, marks and routes.

use super::{BoardModel, Hop, Layout, occupant, piece};
use crate::screens::models::update;
use shashka_core::play::{Lineup, MoveEntry, Presence, Refusal, Token};
use shashka_core::settings::Settings;
use shashka_rules::Square;
use shashka_rules::any::{IllegalReason, Piece, Route};
use shashka_ui::{BoardCell, BoardPiece, BoardSticker, Mark, Tint};
use std::time::Duration;

pub use shashka_ui::Sticker;

pub struct Scene<'a> {
    pub layout: Layout,
    pub lineup: &'a Lineup,
    /// While it is on view, the pieces stand as it has them.
    pub hop: Option<&'a Hop>,
    /// How long pieces take to reach their places.
    pub glide: Duration,
    /// While a person may move.
    pub entry: Option<&'a MoveEntry>,
    pub refusal: Option<Refusal>,
    /// Pieces that must capture are marked before any wrong touch.
    pub guided: bool,
    /// Whether the squares that a piece can go to are marked.
    pub dots: bool,
    pub traces_captures: bool,
    pub hint: Option<&'a Route>,
    pub last: Option<&'a Route>,
    pub lit: Vec<Square>,
    /// Selected by the teacher.
    pub held: Option<Square>,
    pub stickers: Vec<(Square, Sticker)>,
}

impl BoardModel {
    pub fn show(&self, scene: &Scene, settings: &Settings) {
        let layout = scene.layout;
        self.set_cells(layout, |square, bare| BoardCell {
            occupant: occupant(layout, scene.lineup.piece_on(square)),
            must_capture: scene.must_capture(square),
            tint: scene.tint(square),
            mark: scene.mark(square),
            sticker: scene.sticker(square),
            ..bare
        });
        self.set_pieces(scene.pieces(settings));
        let stickers = scene.stickers.iter().map(|&(square, kind)| {
            let ((x, y), on_piece) =
                (layout.centre(square), scene.shown().piece_on(square).is_some());
            BoardSticker { x, y, kind, on_piece, in_reach: scene.mark(square) == Mark::NextHop }
        });
        update(&self.stickers, stickers.collect());

        let made = scene.entry.map_or(0, |entry| entry.hops().len());
        self.set_trail(layout, scene.traced().into_iter().chain(scene.hinted()), made);
    }
}

impl Scene<'_> {
    fn shown(&self) -> &Lineup {
        self.hop.map_or(self.lineup, |hop| &hop.lineup)
    }

    fn pieces(&self, settings: &Settings) -> Vec<BoardPiece> {
        let active = self.hop.map(|hop| hop.to).or(self.entry.and_then(MoveEntry::current));
        let crowning = self.hop.is_some_and(|hop| hop.crowning);
        let alerted = self.refusal.is_some() || self.guided;
        let glide = if settings.reduced_motion { 0 } else { self.glide.as_millis() as i64 };
        let pieces = self.shown().tokens().iter().map(|token| {
            let standing = token.presence == Presence::Standing;
            let active = standing && Some(token.square) == active;
            let role =
                if active && crowning { token.piece.role.unpromoted() } else { token.piece.role };
            let shown = Token { piece: Piece { role, ..token.piece }, ..*token };
            BoardPiece {
                glide,
                active,
                alert: standing
                    && (alerted && self.must_capture(token.square)
                        || self.is_offered(token.square)),
                ..piece(self.layout, &shown)
            }
        });
        pieces.collect()
    }

    fn must_capture(&self, square: Square) -> bool {
        let at_start = self.entry.filter(|entry| entry.hops().is_empty());
        at_start.is_some_and(|entry| entry.capture_due() && entry.can_move_from(square))
    }

    /// After a touch that showed that the player does not know which pieces can move.
    fn is_offered(&self, square: Square) -> bool {
        let lost = matches!(
            self.refusal,
            Some(
                Refusal::PieceFirst
                    | Refusal::NotYourPiece
                    | Refusal::PieceStuck
                    | Refusal::Barred(IllegalReason::BiyFirst | IllegalReason::NotNextOut)
            )
        );
        lost && self.entry.is_some_and(|entry| entry.can_move_from(square))
    }

    /// The routes that explain a refusal, or the one long capture of a beginner's piece.
    fn traced(&self) -> Vec<&Route> {
        let Some(entry) = self.entry else { return Vec::new() };
        let open: Vec<&Route> = entry.open_routes().collect();
        match (self.refusal, &open[..]) {
            (Some(Refusal::ChooseRoute(end)), _) => {
                open.into_iter().filter(|route| route.as_move().to() == end).collect()
            }
            (Some(Refusal::MustCapture | Refusal::MustCaptureBackwards), []) => {
                entry.all_routes().iter().collect()
            }
            (_, [only]) if self.traces_captures && only.hops().len() > 1 => open,
            _ => Vec::new(),
        }
    }

    /// The hint, for as long as the player keeps to it.
    fn hinted(&self) -> Option<&Route> {
        let (route, entry) = (self.hint?, self.entry?);
        (entry.from().is_none() || entry.open_routes().any(|open| open == route)).then_some(route)
    }

    fn sticker(&self, square: Square) -> Sticker {
        self.stickers.iter().rfind(|it| it.0 == square).map_or(Sticker::None, |it| it.1)
    }

    fn tint(&self, square: Square) -> Tint {
        let ends = |route: &Route| [route.as_move().from(), route.as_move().to()];
        let entered = |entry: &MoveEntry| {
            entry.from() == Some(square) || entry.hops().iter().any(|hop| hop.to == square)
        };
        let passed =
            |last: &Route| !last.hops().is_empty() && last.squares().any(|at| at == square);
        if self.entry.is_some_and(entered) || self.held == Some(square) {
            Tint::Selected
        } else if self.hinted().is_some_and(|route| ends(route).contains(&square)) {
            Tint::Hint
        } else if self.lit.contains(&square) {
            Tint::Lit
        } else if self.last.is_some_and(passed) {
            Tint::LastMove
        } else {
            Tint::None
        }
    }

    fn mark(&self, square: Square) -> Mark {
        // With the dots switched off, a player who is stuck still gets them.
        let entry = self.entry.filter(|_| self.dots || self.refusal.is_some());
        let fell_here = |last: &Route| last.as_move().captured().any(|victim| victim == square);
        let hinted = |hint: &Route| hint.hops().iter().any(|hop| hop.to == square);
        if entry.is_some_and(|entry| entry.is_next_hop(square)) {
            Mark::NextHop
        } else if entry.is_some_and(|entry| entry.is_last_square(square))
            || self.hinted().is_some_and(hinted)
        {
            Mark::LastSquare
        } else if self.last.is_some_and(fell_here) {
            Mark::Victim
        } else {
            Mark::None
        }
    }
}
