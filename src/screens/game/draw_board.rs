//! What the board shows of a game.

use super::GameScreen;
use crate::screens::board::{Scene, Sticker};
use crate::screens::context::Context;
use shashka_core::play::Hint;
use shashka_ui::{BoardHand, Game};
use slint::ComponentHandle;

/// Up to this level, pieces that must capture are marked before any wrong touch.
const LAST_GUIDED_LEVEL: u8 = 3;

impl GameScreen {
    pub(super) fn draw_board(&self, Context { ui, settings, .. }: &Context) {
        let hint = match self.live.hint() {
            Hint::Given(route, _) => Some(route),
            _ => None,
        };
        let scene = Scene {
            layout: self.layout,
            lineup: &self.live.lineup(),
            hop: self.hop.as_ref(),
            glide: self.glide,
            entry: self.live.awaits_person().then(|| self.live.entry()),
            refusal: self.refusal,
            guided: self.is_guided(),
            dots: settings.legal_moves,
            traces_captures: self.is_guided(),
            hint,
            last: self.record().played.last().filter(|_| !self.imagining),
            lit: Vec::new(),
            held: None,
            stickers: self.endangered().into_iter().map(|at| (at, Sticker::Danger)).collect(),
        };
        self.board.show(&scene, settings);
        self.board.set_coordinates(self.layout, settings.coordinates);
        // For someone who cannot read a move yet.
        let pointed = hint
            .filter(|_| settings.coach)
            .and_then(|route| self.live.entry().next_touch(&route.squares().collect::<Vec<_>>()));
        self.board.set_hand(pointed.map(|square| {
            let (x, y) = self.layout.centre(square);
            BoardHand { x, y, pressing: false, waiting: true }
        }));
        ui.global::<Game>().set_cursor(self.layout.cell(self.cursor));
        ui.global::<Game>().set_imagined(self.imagining);
    }

    /// Whether the duty to capture is pointed out without waiting for a wrong touch.
    pub(super) fn is_guided(&self) -> bool {
        let level = self.record().level().map(|level| level.number());
        let still = self.live.awaits_person() && self.hop.is_none();
        still && level.is_some_and(|level| level <= LAST_GUIDED_LEVEL)
    }
}
