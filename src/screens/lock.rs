//! The dialog of the grown-ups' lock.

use crate::convert::int;
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::lock::LockAction;
use shashka_core::navigation::{LockDialog, LockStep};
use shashka_core::settings::Lock;
use shashka_core::time::Time;
use shashka_ui::{self as ui, AppWindow};
use slint::ComponentHandle;
use slint::platform::Key;

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    let lock = window.global::<ui::Lock>();
    wire! { lock, dispatcher;
        on_toggle() => Action::Lock(LockAction::Toggle),
        on_forget() => Action::Lock(LockAction::Forget),
    }
    let dispatcher = dispatcher.clone();
    lock.on_press(move |key| {
        let erases = key.starts_with(char::from(Key::Backspace));
        let action =
            key.parse().ok().map(LockAction::Digit).or(erases.then_some(LockAction::Erase));
        dispatcher.send(action.map(Action::Lock));
        action.is_some()
    });
}

pub fn draw(window: &AppWindow, dialog: &LockDialog, lock: Option<Lock>, now: Time) {
    let shown = window.global::<ui::Lock>();
    shown.set_step(match dialog.step {
        LockStep::Enter => ui::LockStep::Enter,
        LockStep::Choose => ui::LockStep::Choose,
        LockStep::Repeat(_) => ui::LockStep::Repeat,
    });
    shown.set_typed(int(dialog.typed.len()));
    shown.set_wrong(dialog.wrong);
    shown.set_days_left(lock.and_then(|lock| lock.days_left(now.today())).unwrap_or(0));
}
