use super::Shell;
use std::cell::RefCell;
use std::rc::Weak;

/// How callbacks and timers reach the shell without keeping it alive.
#[derive(Clone)]
pub struct Handle(Weak<RefCell<Shell>>);

impl Handle {
    pub fn new(shell: Weak<RefCell<Shell>>) -> Self {
        Self(shell)
    }

    pub fn with<T: Default>(&self, act: impl FnOnce(&mut Shell) -> T) -> T {
        self.0.upgrade().map(|shell| act(&mut shell.borrow_mut())).unwrap_or_default()
    }

    pub fn on<T: Default, F: Fn(&mut Shell) -> T>(&self, act: F) -> impl Fn() -> T + use<T, F> {
        let handle = self.clone();
        move || handle.with(&act)
    }

    pub fn on_value<V, F: Fn(&mut Shell, V)>(&self, act: F) -> impl Fn(V) + use<V, F> {
        let handle = self.clone();
        move |value| handle.with(|shell| act(shell, value))
    }
}
