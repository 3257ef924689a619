//! The banner about saved data.

use crate::convert::day_at;
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::ports::storage::Problem;
use shashka_core::time::Time;
use shashka_ui::{AppWindow, ProblemKind as Kind, Problems};
use slint::ComponentHandle;

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<Problems>(), dispatcher;
        on_dismiss() => Action::DismissProblem,
    }
}

pub fn draw(window: &AppWindow, problem: Option<&Problem>, now: Time) {
    let shown = window.global::<Problems>();
    let (kind, file): (Kind, &str) = match problem {
        None => (Kind::None, ""),
        Some(Problem::RolledBack { kept_as, to }) => {
            shown.set_snapshot(day_at(*to, now));
            (Kind::RolledBack, kept_as)
        }
        Some(Problem::DamagedDatabase { kept_as }) => (Kind::DamagedDatabase, kept_as),
        Some(Problem::DamagedSettings { kept_as }) => (Kind::DamagedSettings, kept_as),
        Some(Problem::DamagedProgress { kept_as }) => (Kind::DamagedProgress, kept_as),
        Some(Problem::DamagedPlayers { kept_as }) => (Kind::DamagedPlayers, kept_as),
        Some(Problem::DamagedBoard { kept_as }) => (Kind::DamagedBoard, kept_as),
        Some(Problem::DamagedGame { kept_as }) => (Kind::DamagedGame, kept_as),
        Some(Problem::DamagedHistory { kept_as }) => (Kind::DamagedHistory, kept_as),
        Some(Problem::Newer(file)) => (Kind::Newer, file),
        Some(Problem::Unreadable(file)) => (Kind::Unreadable, file),
        Some(Problem::WriteRefused(file)) => (Kind::WriteRefused, file),
        Some(Problem::DiskFull) => (Kind::DiskFull, ""),
        Some(Problem::NoFolder) => (Kind::NoFolder, ""),
        Some(Problem::InUse) => (Kind::InUse, ""),
    };
    shown.set_kind(kind);
    shown.set_file(file.into());
}
