//! A move that is chosen while the opponent on a server thinks, and played as soon as it can be.

use super::GameController;
use crate::play::Touch;
use shashka_rules::any::Route;

impl GameController {
    /// A learner's stray taps must not become moves.
    pub(super) fn takes_premove(&self, is_learner: bool) -> bool {
        self.is_live_online_game() && !self.live.awaits_person() && !is_learner
    }

    /// A touch on one's own piece chooses it, and the next chooses where it ends. Any other cancels.
    /// Returns false if the touch has done none of that.
    pub(super) fn enter_premove(&mut self, touch: &Touch) -> bool {
        let (Touch::Tap(square) | Touch::Drop(square)) = *touch else {
            return *touch == Touch::Hold;
        };
        let piece = self.live.game().position().piece_at(square);
        let is_own = piece.is_some_and(|it| Some(it.side) == self.record().solo());
        let before = std::mem::take(&mut self.premove);
        self.premove = match before[..] {
            [from] if from == square => Vec::new(),
            _ if is_own => vec![square],
            [from] => vec![from, square],
            _ => Vec::new(),
        };
        !before.is_empty() || is_own
    }

    /// Once it is the player's turn, plays the move if it is legal and means only one thing.
    /// Returns whether there was anything to try.
    pub(super) fn play_premove(&mut self) -> bool {
        let is_due = self.live.awaits_person() || self.live.is_over();
        if self.premove.is_empty() || !is_due {
            return false;
        }
        let squares = std::mem::take(&mut self.premove);
        let fits = |route: &&Route| squares == [route.as_move().from(), route.as_move().to()];
        let routes: Vec<Route> =
            self.live.entry().all_routes().iter().filter(fits).cloned().collect();
        let touch = match (&routes[..], &squares[..]) {
            ([first, rest @ ..], _) if rest.iter().all(|it| it.as_move() == first.as_move()) => {
                Touch::Text(first.to_string())
            }
            (_, &[held])
                if !self.record().agreed.touch_move && self.live.entry().can_move_from(held) =>
            {
                Touch::Tap(held)
            }
            _ => return true,
        };
        // The text is that of a legal route, so it cannot be refused.
        let _ = self.live.touch(&touch);
        true
    }
}
