//! The grown-ups' lock: setting its code, and asking for it.

use super::context::Context;
use super::models::int;
use super::shell::{Handle, Shell};
use super::{settings, toast};
use shashka_core::settings::Lock;
use shashka_ui::{self as ui, AppWindow, Dialog, LockStep, News};
use slint::platform::Key;
use slint::{ComponentHandle, SharedString};

#[derive(Default)]
pub struct Gate {
    /// The code has been given since Home was last in view.
    pub open: bool,
    waiting: Option<fn(&mut Shell)>,
    step: LockStep,
    typed: String,
    chosen: String,
    wrong: bool,
}

pub fn connect(window: &AppWindow, handle: &Handle) {
    let (lock, shell) = (window.global::<ui::Lock>(), handle.clone());
    lock.on_press(move |key| shell.with(|shell| press(shell, &key)));
    lock.on_toggle(handle.on(|shell| match shell.context.settings.lock {
        Some(_) => set(&mut shell.context, None),
        None => ask(shell, LockStep::Choose, None),
    }));
    lock.on_forget(handle.on(|shell| {
        let context = &mut shell.context;
        set(context, context.settings.lock.map(|lock| lock.forgotten((context.today)())));
        show(shell);
    }));
}

/// Does it at once, or else when the code has been given.
pub fn guard(shell: &mut Shell, act: fn(&mut Shell)) {
    if days_left(&shell.context) == Some(0) {
        set(&mut shell.context, None);
    }
    match shell.context.settings.lock.is_none() || shell.gate.open {
        true => act(shell),
        false => ask(shell, LockStep::Enter, Some(act)),
    }
}

/// So that a grown-up hears of it in time.
pub fn warn_if_forgotten(context: &Context) {
    if days_left(context).is_some_and(|days| days > 0) {
        toast::show(context, News::LockForgotten);
    }
}

fn days_left(context: &Context) -> Option<i32> {
    context.settings.lock?.days_left((context.today)())
}

fn set(context: &mut Context, lock: Option<Lock>) {
    context.settings.lock = lock;
    settings::save(context);
}

fn ask(shell: &mut Shell, step: LockStep, waiting: Option<fn(&mut Shell)>) {
    shell.gate = Gate { step, waiting, ..Gate::default() };
    shell.context.show_dialog(Dialog::Lock);
    show(shell);
}

fn press(shell: &mut Shell, key: &str) -> bool {
    let gate = &mut shell.gate;
    match key.as_bytes() {
        [b'0'..=b'9'] => gate.typed.push_str(key),
        _ if key == SharedString::from(Key::Backspace).as_str() => drop(gate.typed.pop()),
        _ => return false,
    }
    gate.wrong = false;
    if gate.typed.len() == Lock::DIGITS {
        let code = std::mem::take(&mut gate.typed);
        match gate.step {
            LockStep::Choose => (gate.step, gate.chosen) = (LockStep::Repeat, code),
            LockStep::Repeat if code != gate.chosen => {
                (gate.step, gate.wrong) = (LockStep::Choose, true)
            }
            LockStep::Enter
                if !shell.context.settings.lock.is_none_or(|it| it.opens_with(&code)) =>
            {
                gate.wrong = true;
            }
            LockStep::Repeat | LockStep::Enter => unlock(shell, &code),
        }
    }
    show(shell);
    true
}

/// That also takes back any claim that the code is forgotten.
fn unlock(shell: &mut Shell, code: &str) {
    set(&mut shell.context, Some(Lock::new(code)));
    shell.context.show_dialog(Dialog::None);
    shell.gate.open = true;
    shell.gate.waiting.take().into_iter().for_each(|act| act(shell));
}

fn show(Shell { context, gate, .. }: &Shell) {
    let lock = context.ui.global::<ui::Lock>();
    lock.set_step(gate.step);
    lock.set_typed(int(gate.typed.len()));
    lock.set_wrong(gate.wrong);
    lock.set_days_left(days_left(context).unwrap_or(0));
}
