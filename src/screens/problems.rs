//! Messages about saved data, shown one at a time.

use super::context::Context;
use super::shell::Handle;
use shashka_store::Problem;
use shashka_ui::{AppWindow, ProblemKind, Problems};
use slint::ComponentHandle;
use std::collections::VecDeque;

pub fn connect(ui: &AppWindow, handle: &Handle) {
    ui.global::<Problems>().on_dismiss(handle.on(|shell| {
        shell.problems.dismiss(&shell.context);
    }));
}

#[derive(Default)]
pub struct ProblemQueue(VecDeque<Problem>);

impl ProblemQueue {
    pub fn add(&mut self, context: &Context, problem: Problem) {
        self.0.push_back(problem);
        self.show(context);
    }

    /// False if none was showing.
    pub fn dismiss(&mut self, context: &Context) -> bool {
        let dismissed = self.0.pop_front();
        self.show(context);
        dismissed.is_some()
    }

    pub fn recover(&mut self, context: &Context) {
        self.0.retain(|problem| !problem.is_failed_write());
        self.show(context);
    }

    fn show(&self, context: &Context) {
        let (kind, file) = match self.0.front() {
            None => (ProblemKind::None, ""),
            Some(Problem::DamagedSettings { kept_as }) => {
                (ProblemKind::DamagedSettings, &**kept_as)
            }
            Some(Problem::DamagedProgress { kept_as }) => {
                (ProblemKind::DamagedProgress, &**kept_as)
            }
            Some(Problem::DamagedPlayers { kept_as }) => (ProblemKind::DamagedPlayers, &**kept_as),
            Some(Problem::DamagedBoard { kept_as }) => (ProblemKind::DamagedBoard, &**kept_as),
            Some(Problem::DamagedGame { kept_as }) => (ProblemKind::DamagedGame, &**kept_as),
            Some(Problem::DamagedHistory { kept_as }) => (ProblemKind::DamagedHistory, &**kept_as),
            Some(Problem::Newer(file)) => (ProblemKind::Newer, &**file),
            Some(Problem::Unreadable(file)) => (ProblemKind::Unreadable, &**file),
            Some(Problem::WriteRefused(file)) => (ProblemKind::WriteRefused, &**file),
            Some(Problem::DiskFull) => (ProblemKind::DiskFull, ""),
            Some(Problem::NoFolder) => (ProblemKind::NoFolder, ""),
            Some(Problem::InUse) => (ProblemKind::InUse, ""),
        };
        let problems = context.ui.global::<Problems>();
        problems.set_kind(kind);
        problems.set_file(file.into());
    }
}
