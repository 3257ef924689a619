//! How the window's callbacks and other threads reach the core.

use shashka_core::app::{Action, App as Core};
use shashka_core::ports::Reply;
use shashka_ui::AppWindow;
use slint::ComponentHandle;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Sender;

pub enum Message {
    Action(Action),
    Reply(Reply),
}

/// Queues messages for the core, from any thread.
#[derive(Clone)]
pub struct Outbox {
    queue: Sender<Message>,
    window: slint::Weak<AppWindow>,
}

impl Outbox {
    pub fn new(queue: Sender<Message>, window: &AppWindow) -> Self {
        Self { queue, window: window.as_weak() }
    }

    /// The message is handled at the event loop's next turn.
    pub fn post(&self, message: Message) {
        // These fail only once the app is closing.
        let _ = self.queue.send(message);
        let _ = self.window.upgrade_in_event_loop(|window| window.invoke_wake());
    }
}

#[derive(Clone)]
pub struct Dispatcher {
    pub core: Rc<RefCell<Core>>,
    pub outbox: Outbox,
}

impl Dispatcher {
    /// Has the core act, and draws the result, before it returns.
    pub fn send(&self, action: impl Into<Option<Action>>) {
        let Outbox { queue, window } = &self.outbox;
        if let Some((action, window)) = action.into().zip(window.upgrade()) {
            let _ = queue.send(Message::Action(action));
            window.invoke_wake();
        }
    }

    pub fn read<T>(&self, look: impl FnOnce(&Core) -> T) -> T {
        look(&self.core.borrow())
    }
}

/// Makes each callback of a Slint global send an action, or an `Option` of one.
macro_rules! wire {
    ($global:expr, $dispatcher:expr; $($callback:ident($($argument:ident),*) => $action:expr,)+) => {$({
        let dispatcher = $dispatcher.clone();
        $global.$callback(move |$($argument),*| dispatcher.send($action));
    })+};
}

pub(crate) use wire;
