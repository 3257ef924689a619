//! Where the player is: a stack of screens, what lies on top of them, and a passing message.

mod modal;
mod prompt;
mod screen;
mod toast;

pub use modal::{
    Backup, ClubDialog, GameDialog, ListUse, LockDialog, LockStep, Modal, Modals, VariantUse, Work,
};
pub use prompt::{ClubText, OnlineText, Prompt, PromptError, PromptKind};
pub use screen::{RouteStack, Screen};
pub use toast::{Toast, Toaster};
