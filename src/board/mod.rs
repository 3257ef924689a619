//! The one board presenter. It draws the core's [`Scene`], whichever screen that is of, and turns
//! points and keys into squares and actions.

mod arrow;
mod hexagon;
mod labels;
mod layout;
mod marks;
mod model;
mod notices;

pub use labels::labels;
pub use layout::Layout;
pub use model::BoardModel;
pub use notices::notice;

use crate::dispatcher::Dispatcher;
use shashka_core::app::Action;
use shashka_core::board::{BoardAction, Scene, is_move_key};
use shashka_core::play::MoveEntry;
use shashka_rules::Square;
use shashka_ui::{ActiveBoard, AppWindow};
use slint::ComponentHandle;

#[derive(Default)]
pub struct BoardPresenter {
    /// The model of the scene with this id.
    shown: Option<(u64, BoardModel)>,
}

impl BoardPresenter {
    pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) -> Self {
        let board = window.global::<ActiveBoard>();
        let input = || BoardCallbacks(dispatcher.clone());
        let [press, release, arrow, hide, enter, erase, key] = std::array::from_fn(|_| input());
        board.on_pressed(move |x, y| press.press((x, y)));
        board.on_released(move |x, y, dragged| {
            release
                .send(|scene| BoardAction::Release { square: square_at(scene, (x, y)), dragged });
        });
        board.on_move_cursor(move |right, down| {
            arrow.send(|scene| BoardAction::Cursor(moved_cursor(scene, right, down)));
        });
        board.on_hide_cursor(move || hide.send(|_| BoardAction::Cursor(None)));
        board.on_press_enter(move || enter.send(press_enter));
        board.on_erase(move || erase.send(|_| BoardAction::Erase));
        board.on_type(move |text| key.type_key(&text));
        Self::default()
    }

    pub fn draw(&mut self, window: &AppWindow, scene: &Scene, reduced_motion: bool) {
        self.shown.take_if(|(id, _)| *id != scene.id);
        let (_, model) =
            self.shown.get_or_insert_with(|| (scene.id, BoardModel::new(layout(scene))));
        model.show(layout(scene), scene, reduced_motion);

        let board = window.global::<ActiveBoard>();
        let (notice, count) = scene.notice.map(notice).unwrap_or_default();
        board.set_board(model.board());
        board.set_cursor(layout(scene).cell(scene.input.cursor));
        board.set_pulse(scene.input.refusals as i32);
        board.set_imagined(scene.imagined);
        board.set_typed(scene.input.typed.as_str().into());
        board.set_notice(notice);
        board.set_notice_count(count);
    }
}

struct BoardCallbacks(Dispatcher);

impl BoardCallbacks {
    fn read<T>(&self, look: impl FnOnce(&Scene) -> T) -> Option<T> {
        self.0.read(|core| core.scene().as_ref().map(look))
    }

    fn send(&self, action: impl FnOnce(&Scene) -> BoardAction) {
        self.0.send(self.read(action).map(Action::Board));
    }

    /// Returns true if the press took hold of a piece, or began an arrow.
    fn press(&self, point: (f32, f32)) -> bool {
        let square = self.read(|scene| square_at(scene, point)).flatten();
        self.send(|_| BoardAction::Press(square));
        let held = |scene: &Scene| scene.entry.map_or(scene.held, MoveEntry::current);
        square.is_some() && square == self.read(held).flatten()
    }

    /// Space does what Enter does, unless a move is being typed.
    fn type_key(&self, text: &str) -> bool {
        let Some(key) = text.parse().ok().filter(|&key| is_move_key(key)) else { return false };
        self.send(|scene| match key {
            ' ' if scene.input.typed.is_empty() => press_enter(scene),
            key => BoardAction::Type(key),
        });
        true
    }
}

fn layout(scene: &Scene) -> Layout {
    Layout::new(scene.variant, scene.near)
}

fn square_at(scene: &Scene, point: (f32, f32)) -> Option<Square> {
    let is_choice = |square| scene.entry.is_some_and(|entry| is_choice(entry, square));
    let unplayed = || layout(scene).under(point).filter(|_| scene.takes_any_square);
    layout(scene).touched(point, is_choice).or_else(unplayed)
}

/// Whether a touch on this square would mean something to the move that is being entered.
fn is_choice(entry: &MoveEntry, square: Square) -> bool {
    entry.is_next_hop(square)
        || entry.is_last_square(square)
        || entry.current() == Some(square)
        || entry.hops().is_empty() && entry.can_move_from(square)
}

/// The first arrow key shows the cursor on a piece that can move, and later ones move it.
fn moved_cursor(scene: &Scene, right: i32, down: i32) -> Option<Square> {
    let layout = layout(scene);
    let movable = |entry: &MoveEntry| {
        entry.current().or_else(|| layout.playing().find(|&square| entry.can_move_from(square)))
    };
    match scene.input.cursor {
        Some(from) => Some(layout.step(from, right, down)),
        None => scene.entry.and_then(movable).or(layout.playing().next()),
    }
}

fn press_enter(scene: &Scene) -> BoardAction {
    BoardAction::Enter(moved_cursor(scene, 0, 0))
}
