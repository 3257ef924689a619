//! Which squares and pieces of a scene are tinted, marked, ringed or joined by a dotted line.

use shashka_core::board::{Scene, Sticker};
use shashka_core::play::{Lineup, MoveEntry, Refusal};
use shashka_rules::Square;
use shashka_rules::any::{IllegalReason, Route};
use shashka_ui::{self as ui, Mark, Tint};

#[derive(Clone, Copy)]
pub struct Marks<'a>(pub &'a Scene<'a>);

pub fn sticker(sticker: Sticker) -> ui::Sticker {
    match sticker {
        Sticker::Star => ui::Sticker::Star,
        Sticker::Tick => ui::Sticker::Tick,
        Sticker::Cross => ui::Sticker::Cross,
        Sticker::Danger => ui::Sticker::Danger,
    }
}

impl<'a> Marks<'a> {
    pub fn lineup(self) -> &'a Lineup {
        self.0.hop.map_or(&self.0.lineup, |hop| &hop.lineup)
    }

    /// Where the piece is that is selected or moving.
    pub fn active(self) -> Option<Square> {
        self.0.hop.map(|hop| hop.to).or(self.0.entry.and_then(MoveEntry::current))
    }

    pub fn must_capture(self, square: Square) -> bool {
        let at_start = self.0.entry.filter(|entry| entry.hops().is_empty());
        at_start.is_some_and(|entry| entry.capture_due() && entry.can_move_from(square))
    }

    pub fn is_ringed(self, square: Square) -> bool {
        let Scene { refusal, guided, alerts, .. } = self.0;
        (refusal.is_some() || *guided) && self.must_capture(square)
            || self.is_offered(square)
            || alerts.contains(&square)
    }

    /// The routes that explain a refusal, the one long capture of a beginner's piece, and the hint.
    pub fn traced(self) -> Vec<&'a Route> {
        let Some(entry) = self.0.entry else { return Vec::new() };
        let open: Vec<&Route> = entry.open_routes().collect();
        let mut routes = match (self.0.refusal, &open[..]) {
            (Some(Refusal::ChooseRoute(end)), _) => {
                open.into_iter().filter(|route| route.as_move().to() == end).collect()
            }
            (Some(Refusal::MustCapture | Refusal::MustCaptureBackwards), []) => {
                entry.all_routes().iter().collect()
            }
            (_, [only]) if self.0.traces_captures && only.hops().len() > 1 => open,
            _ => Vec::new(),
        };
        routes.extend(self.hint());
        routes
    }

    pub fn sticker(self, square: Square) -> ui::Sticker {
        self.0
            .stickers
            .iter()
            .rfind(|it| it.0 == square)
            .map_or(ui::Sticker::None, |it| sticker(it.1))
    }

    pub fn tint(self, square: Square) -> Tint {
        let ends = |route: &Route| [route.as_move().from(), route.as_move().to()];
        let entered = |entry: &MoveEntry| {
            entry.from() == Some(square) || entry.hops().iter().any(|hop| hop.to == square)
        };
        let passed =
            |last: &Route| !last.hops().is_empty() && last.squares().any(|at| at == square);
        if self.0.entry.is_some_and(entered) || self.0.held == Some(square) {
            Tint::Selected
        } else if self.hint().is_some_and(|route| ends(route).contains(&square)) {
            Tint::Hint
        } else if self.0.lit.contains(&square) {
            Tint::Lit
        } else if self.0.last.as_ref().is_some_and(passed) {
            Tint::LastMove
        } else {
            Tint::None
        }
    }

    pub fn mark(self, square: Square) -> Mark {
        // With the dots switched off, a player who is stuck still gets them.
        let entry = self.0.entry.filter(|_| self.0.dots || self.0.refusal.is_some());
        let fell_here = |last: &Route| last.as_move().captured().any(|victim| victim == square);
        let hinted = |hint: &Route| hint.hops().iter().any(|hop| hop.to == square);
        if entry.is_some_and(|entry| entry.is_next_hop(square)) {
            Mark::NextHop
        } else if entry.is_some_and(|entry| entry.is_last_square(square))
            || self.hint().is_some_and(hinted)
        {
            Mark::LastSquare
        } else if self.0.last.as_ref().is_some_and(fell_here) {
            Mark::Victim
        } else {
            Mark::None
        }
    }

    /// The pieces that can move are shown after a touch by someone who does not know which they are.
    fn is_offered(self, square: Square) -> bool {
        let is_lost = matches!(
            self.0.refusal,
            Some(
                Refusal::PieceFirst
                    | Refusal::NotYourPiece
                    | Refusal::PieceStuck
                    | Refusal::Illegal(IllegalReason::BiyFirst | IllegalReason::NotNextOut)
            )
        );
        is_lost && self.0.entry.is_some_and(|entry| entry.can_move_from(square))
    }

    /// The hint is shown for as long as the player keeps to it.
    fn hint(self) -> Option<&'a Route> {
        let (route, entry) = (self.0.hint.as_ref()?, self.0.entry?);
        (entry.from().is_none() || entry.open_routes().any(|open| open == route)).then_some(route)
    }
}
