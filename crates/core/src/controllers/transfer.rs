//! Files on their way in and out: choosing them, the wait, and what a job has to say at its end.

use super::request::Env;
use crate::navigation::{Backup, Modal, Toast, Work};
use crate::ports::files::{FileRequest, Picked, Purpose, file_name};
use crate::ports::storage::{self, Failure, Input, Job, Outcome, RestorePoint};
use crate::ports::{Effect, PasteAs};
use std::collections::VecDeque;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub enum TransferAction {
    Import,
    /// Imports files that came with the launch, or were dropped on the window.
    ImportFiles(Vec<PathBuf>),
    Paste,
    BackUp,
    Restore,
    /// Chooses the restore point with this index, which the list shows under this name.
    PickRestorePoint(usize, String),
    ConfirmRestore,
    /// Chooses the offered file with this index.
    PickFile(usize),
    /// Passes over the offered files, for the system's dialog.
    PickElsewhere,
    Stop,
}

#[derive(Default)]
pub struct TransferController {
    pub restore_points: Vec<RestorePoint>,
    /// The file that a second copy of the app was asked to import.
    pub refused_file: Option<String>,
    /// How many file dialogs are open, and pictures are being painted.
    preparing: usize,
    running: Option<Work>,
    waiting: VecDeque<Job>,
}

impl TransferController {
    pub fn is_busy(&self) -> bool {
        self.preparing > 0 || self.running.is_some()
    }

    pub fn is_backing_up(&self) -> bool {
        self.running == Some(Work::BackingUp)
    }

    pub fn act(&mut self, action: TransferAction, env: &mut Env) {
        match action {
            TransferAction::Import => self.pick(Purpose::Import, env),
            TransferAction::ImportFiles(files) => self.use_files(Purpose::Import, files, env),
            TransferAction::Paste => env.effect(Effect::Paste(PasteAs::Games)),
            TransferAction::BackUp => {
                env.modals.close_if(|top| *top == Modal::OfferBackup);
                self.pick(Purpose::BackUp, env);
            }
            TransferAction::Restore => self.pick(Purpose::Restore, env),
            TransferAction::PickRestorePoint(index, name) => {
                env.modals.close_if(|top| *top == Modal::RestorePoints);
                if let Some(point) = self.restore_points.get(index) {
                    env.modals.open(Modal::Restore(Backup::RestorePoint(point.id), name));
                }
            }
            TransferAction::ConfirmRestore => {
                match env.modals.close_if(|top| matches!(top, Modal::Restore(..))) {
                    Some(Modal::Restore(Backup::File(path), _)) => self.queue(Job::Restore(path)),
                    Some(Modal::Restore(Backup::RestorePoint(id), _)) => {
                        self.queue(Job::UndoRestore(id));
                    }
                    _ => {}
                }
            }
            TransferAction::PickFile(index) => {
                if let Some(Modal::Files { purpose, files, .. }) =
                    env.modals.close_if(|top| matches!(top, Modal::Files { .. }))
                {
                    self.use_files(purpose, files.get(index).cloned().into_iter().collect(), env);
                }
            }
            TransferAction::PickElsewhere => {
                if let Some(Modal::Files { purpose, .. }) =
                    env.modals.close_if(|top| matches!(top, Modal::Files { .. }))
                {
                    let request = FileRequest { is_elsewhere: true, ..purpose.request(env.time) };
                    self.preparing += 1;
                    env.effect(Effect::PickFiles(purpose, request));
                }
            }
            TransferAction::Stop => {
                self.waiting.clear();
                env.storage(storage::Request::StopJob);
            }
        }
    }

    pub fn pick(&mut self, purpose: Purpose, env: &mut Env) {
        self.preparing += 1;
        let request = purpose.request(env.time);
        env.effect(Effect::PickFiles(purpose, request));
    }

    pub fn picked(&mut self, purpose: Purpose, picked: Picked, env: &mut Env) {
        self.preparing = self.preparing.saturating_sub(1);
        match picked {
            Picked::Files(files) => self.use_files(purpose, files, env),
            Picked::Offer { folder, files } => {
                env.modals.open(Modal::Files { purpose, folder, files });
            }
            Picked::Failed(failure) => env.modals.open(Modal::Failed(failure)),
        }
    }

    pub fn painted(&mut self, file: Option<Vec<u8>>, path: PathBuf, env: &mut Env) {
        self.preparing = self.preparing.saturating_sub(1);
        match file {
            Some(bytes) => self.queue(Job::Save(bytes, path)),
            None => env.modals.open(Modal::Failed(Failure::Unwritable(file_name(&path)))),
        }
    }

    /// Jobs run one at a time. Imports that have to wait are made into one.
    pub fn queue(&mut self, job: Job) {
        match (self.waiting.back_mut(), job) {
            (Some(Job::Import(inputs)), Job::Import(more)) => inputs.extend(more),
            (_, job) => self.waiting.push_back(job),
        }
    }

    /// The next job waits until what the last one had to say has been read.
    pub fn start_next(&mut self, env: &mut Env) {
        let is_reading = env.modals.iter_mut().any(|modal| modal.is_about_transfer());
        if self.running.is_some() || is_reading {
            return;
        }
        let Some(job) = self.waiting.pop_front() else { return };
        let work = match job {
            Job::Import(_) => Work::Importing,
            Job::Export(..) | Job::Save(..) => Work::Exporting,
            Job::BackUp(_) => Work::BackingUp,
            Job::Restore(_) | Job::UndoRestore(_) => Work::Restoring,
        };
        self.running = Some(work);
        env.modals.open(Modal::Working { work, percent: 0 });
        env.storage(storage::Request::Start(job));
    }

    pub fn show_progress(&self, done: u8, env: &mut Env) {
        for modal in env.modals.iter_mut() {
            if let Modal::Working { percent, .. } = modal {
                *percent = done;
            }
        }
    }

    /// Tells the player how the job went.
    pub fn finish(&mut self, outcome: &Outcome, env: &mut Env) {
        let work = self.running.take();
        env.modals.retain(|modal| !matches!(modal, Modal::Working { .. }));
        match outcome {
            Outcome::Imported(report) => env.modals.open(Modal::Imported(report.clone())),
            Outcome::Saved(path) if work == Some(Work::BackingUp) => {
                env.toast(Toast::BackedUp(path.clone()));
            }
            Outcome::Saved(path) => env.toast(Toast::Saved(path.clone())),
            // The app says so once it has begun again.
            Outcome::Restored(_) => {}
            Outcome::Shared => {}
            Outcome::Stopped => env.toast(Toast::Stopped),
            Outcome::Failed(failure) => env.modals.open(Modal::Failed(failure.clone())),
        }
    }

    fn use_files(&mut self, purpose: Purpose, files: Vec<PathBuf>, env: &mut Env) {
        let Some(path) = files.first().cloned() else { return };
        match purpose {
            Purpose::Import => {
                self.queue(Job::Import(files.into_iter().map(Input::File).collect()))
            }
            Purpose::Export(filter) => self.queue(Job::Export(filter, path)),
            Purpose::SaveGame { pdn, .. } => self.queue(Job::Save(pdn.into_bytes(), path)),
            Purpose::SaveTable { csv, .. } => self.queue(Job::Save(csv, path)),
            Purpose::SavePicture(picture) => {
                self.preparing += 1;
                env.effect(Effect::Paint(*picture, path));
            }
            Purpose::BackUp => self.queue(Job::BackUp(path)),
            Purpose::Restore => {
                env.modals.open(Modal::Restore(Backup::File(path.clone()), file_name(&path)));
            }
            Purpose::Photo => env.effect(Effect::ReadPhoto(path)),
            Purpose::Share(file) => self.use_files(*file, files, env),
        }
    }
}
