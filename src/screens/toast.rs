//! The line about what has just happened.

use crate::convert::{int, online_error};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::navigation::Toast;
use shashka_ui::{self as ui, AppWindow, ToastKind};
use slint::{ComponentHandle, SharedString};

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<ui::Toast>(), dispatcher;
        on_hide() => Action::HideToast,
        on_undo() => Action::UndoToast,
    }
}

pub fn draw(window: &AppWindow, toast: Option<&Toast>) {
    let shown = window.global::<ui::Toast>();
    let Some(toast) = toast else { return shown.set_kind(ToastKind::None) };
    shown.set_kind(kind(toast));
    shown.set_can_undo(toast.can_undo());
    shown.set_count(if let Toast::GamesDeleted(count) = *toast { int(count) } else { 0 });
    shown.set_detail(match toast {
        Toast::Saved(path) | Toast::BackedUp(path) => path.to_string_lossy().as_ref().into(),
        Toast::OnlineError(it) => window.global::<ui::Online>().invoke_explain(online_error(*it)),
        Toast::Declined(text) | Toast::ExerciseAdded(text) | Toast::SolutionFlawed(text) => {
            text.into()
        }
        Toast::Said(key) => window.global::<ui::Words>().invoke_say((*key).into()),
        _ => SharedString::new(),
    });
}

fn kind(toast: &Toast) -> ToastKind {
    match toast {
        Toast::Copied => ToastKind::Copied,
        Toast::NothingToPaste => ToastKind::NothingToPaste,
        Toast::Saved(_) => ToastKind::Saved,
        Toast::BackedUp(_) => ToastKind::BackedUp,
        Toast::Restored => ToastKind::Restored,
        Toast::Stopped => ToastKind::Stopped,
        Toast::AddedToHistory => ToastKind::AddedToHistory,
        Toast::TooLong => ToastKind::TooLong,
        Toast::ExerciseAdded(_) => ToastKind::ExerciseAdded,
        Toast::CheckingExercise => ToastKind::CheckingExercise,
        Toast::NothingToFind => ToastKind::NothingToFind,
        Toast::SolutionFlawed(_) => ToastKind::SolutionFlawed,
        Toast::NotUnique => ToastKind::NotUnique,
        Toast::SetSolved => ToastKind::SetSolved,
        Toast::BoardFiled => ToastKind::BoardFiled,
        Toast::LockForgotten => ToastKind::LockForgotten,
        Toast::GamesDeleted(_) => ToastKind::GamesDeleted,
        Toast::MovesDeleted => ToastKind::MovesDeleted,
        Toast::BoardReplaced => ToastKind::BoardReplaced,
        Toast::PiecesRemoved => ToastKind::PiecesRemoved,
        Toast::OnlineError(_) => ToastKind::OnlineError,
        Toast::Invited => ToastKind::Invited,
        Toast::Declined(_) => ToastKind::Declined,
        Toast::Messaged => ToastKind::Messaged,
        Toast::Reported => ToastKind::Reported,
        Toast::PasswordChanged => ToastKind::PasswordChanged,
        Toast::AccountDeleted => ToastKind::AccountDeleted,
        Toast::Said(_) => ToastKind::Said,
        Toast::GameEnded => ToastKind::GameEnded,
    }
}
