//! The grown-ups' lock: setting its code, and asking for it.

use super::request::Env;
use crate::navigation::{LockDialog, LockStep, Modal, Toast};
use crate::settings::Lock;

#[derive(Clone, Copy, Debug)]
pub enum LockAction {
    /// Takes the lock off, or asks for a code to put it on with.
    Toggle,
    Digit(u8),
    Erase,
    Forget,
}

#[derive(Default)]
pub struct LockController {
    /// Whether the code has been given since the child's own screens were last in view.
    pub unlocked: bool,
}

impl LockController {
    /// Returns false, and asks for the code, if that is needed first.
    pub fn admits(&self, env: &mut Env) -> bool {
        let Some(lock) = env.settings.lock else { return true };
        if lock.days_left(env.time.today()) == Some(0) {
            env.change_settings(|settings| settings.lock = None);
            return true;
        }
        if !self.unlocked {
            env.modals.open(Modal::Lock(LockDialog::default()));
        }
        self.unlocked
    }

    /// Returns true when the right code has just been entered for something that waits.
    pub fn act(&mut self, action: LockAction, env: &mut Env) -> bool {
        let today = env.time.today();
        match (action, env.modals.top_mut()) {
            (LockAction::Toggle, _) if env.settings.lock.is_some() => {
                env.change_settings(|settings| settings.lock = None);
            }
            (LockAction::Toggle, _) => {
                let dialog = LockDialog { step: LockStep::Choose, ..LockDialog::default() };
                env.modals.open(Modal::Lock(dialog));
            }
            (LockAction::Forget, _) => {
                env.change_settings(|it| it.lock = it.lock.map(|lock| lock.forgotten(today)));
            }
            (LockAction::Erase, Some(Modal::Lock(dialog))) => {
                dialog.typed.pop();
                dialog.wrong = false;
            }
            (LockAction::Digit(digit), Some(Modal::Lock(dialog))) => {
                let was_asked = dialog.step == LockStep::Enter;
                if let Some(code) = type_digit(dialog, digit, env.settings.lock) {
                    // A new lock also takes back any claim that the code is forgotten.
                    env.change_settings(|settings| settings.lock = Some(Lock::new(&code)));
                    env.modals.close();
                    self.unlocked = true;
                    return was_asked;
                }
            }
            _ => {}
        }
        false
    }
}

/// Returns the code once it is complete and accepted.
fn type_digit(dialog: &mut LockDialog, digit: u8, lock: Option<Lock>) -> Option<String> {
    dialog.typed.extend(char::from_digit(digit.into(), 10));
    dialog.wrong = false;
    if dialog.typed.len() < Lock::DIGITS {
        return None;
    }
    let code = std::mem::take(&mut dialog.typed);
    match &dialog.step {
        LockStep::Choose => dialog.step = LockStep::Repeat(code),
        LockStep::Repeat(chosen) if *chosen != code => {
            dialog.step = LockStep::Choose;
            dialog.wrong = true;
        }
        LockStep::Enter if lock.is_some_and(|lock| !lock.opens_with(&code)) => dialog.wrong = true,
        LockStep::Repeat(_) | LockStep::Enter => return Some(code),
    }
    None
}

/// A grown-up should hear in time that the lock is about to come off.
pub fn warn_if_forgotten(env: &mut Env) {
    let days_left = env.settings.lock.and_then(|lock| lock.days_left(env.time.today()));
    if days_left.is_some_and(|days| days > 0) {
        env.toast(Toast::LockForgotten);
    }
}
