//! The pen, the signs and the game's tags.

use crate::convert::{int, list};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::study::{StudyAction, StudyController};
use shashka_core::library::tags::Field;
use shashka_core::play::GameResult;
use shashka_core::study::{Brush, SIGNS};
use shashka_ui::{self as ui, AppWindow, GameTags, RowResult};
use slint::ComponentHandle;

const RESULTS: [(RowResult, GameResult); 4] = [
    (RowResult::WhiteWon, GameResult::White),
    (RowResult::Draw, GameResult::Draw),
    (RowResult::BlackWon, GameResult::Black),
    (RowResult::NoResult, GameResult::Unfinished),
];

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    use StudyAction::{ChooseBrush, MakeExercise, Redo, SetResult, ToggleSign, Undo};
    window.global::<ui::Study>().set_signs(list(SIGNS.map(Into::into)));
    wire! { window.global::<ui::Study>(), dispatcher;
        on_undo() => Action::Study(Undo),
        on_redo() => Action::Study(Redo),
        on_toggle_sign(index) => Action::Study(ToggleSign(index as usize)),
        on_choose_brush(index) => Brush::ALL.get(index as usize).map(|&it| Action::Study(ChooseBrush(it))),
        on_set_result(it) => RESULTS.iter().find(|pair| pair.0 == it).map(|pair| Action::Study(SetResult(pair.1))),
        on_make_exercise() => Action::Study(MakeExercise),
    }
}

pub fn draw(window: &AppWindow, screen: &StudyController) {
    let (shown, study) = (window.global::<ui::Study>(), &screen.study);
    shown.set_can_undo(screen.can_undo());
    shown.set_can_redo(screen.can_redo());
    shown.set_sign(study.tree()[study.at].marks().into());
    shown.set_brush(int(screen.pen.brush as usize));
    shown.set_can_edit_tags(screen.can_edit_tags());
    let [white, black, event, date] =
        [Field::White, Field::Black, Field::Event, Field::Date].map(|it| screen.tag(it).into());
    let result = RESULTS.iter().find(|pair| pair.1 == GameResult::of(study.pdn()));
    shown.set_tags(GameTags {
        white,
        black,
        event,
        date,
        result: result.map_or(RowResult::NoResult, |it| it.0),
    });
}
