//! Files on their way in and out: choosing them, and the wait.

mod outcome;

use super::clipboard;
use super::context::{FilePicker, FileRequest, Picked};
use super::models::list;
use super::shell::{Handle, Shell};
use shashka_engine::Stop;
use shashka_store::{Contents, Failure, Filter, Input, Job, Outcome, Replaced};
use shashka_ui::{AppWindow, Dialog, Transfer, Work};
use slint::{ComponentHandle, SharedString};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

/// What a file is wanted for.
pub enum FileAction {
    Import,
    Export(Filter),
    /// With the file's ending.
    Save(&'static [&'static str], Contents),
    BackUp,
    Restore,
    Photo,
}

pub const PDN: &[&str] = &["pdn", "PDN", "txt"];
pub const PNG: &[&str] = &["png"];
const PHOTO: &[&str] = &["jpg", "jpeg", "png", "JPG", "JPEG", "PNG"];
const ZIP: &[&str] = &["zip"];

pub struct Transfers {
    picker: Option<FilePicker>,
    deliver: Arc<dyn Fn((FileAction, Picked)) + Send + Sync>,
    /// File dialogs that are open.
    picking: usize,
    offer: Option<(FileAction, Vec<PathBuf>)>,
    to_restore: Option<PathBuf>,
    replaced: Vec<Replaced>,
    running: Option<Stop>,
    waiting: VecDeque<Job>,
}

impl Transfers {
    pub fn new(
        picker: Option<FilePicker>,
        deliver: impl Fn((FileAction, Picked)) + Send + Sync + 'static,
    ) -> Self {
        let (picking, offer, to_restore, replaced, running, waiting) = Default::default();
        Self {
            picker,
            deliver: Arc::new(deliver),
            picking,
            offer,
            to_restore,
            replaced,
            running,
            waiting,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.picking > 0 || self.running.is_some()
    }

    pub fn stop(&mut self) {
        self.waiting.clear();
        self.running.iter().for_each(Stop::request);
    }
}

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let transfer = ui.global::<Transfer>();
    transfer.on_import(handle.on(|shell| pick(shell, FileAction::Import)));
    transfer.on_back_up(handle.on(|shell| pick(shell, FileAction::BackUp)));
    transfer.on_restore(handle.on(|shell| pick(shell, FileAction::Restore)));
    transfer.on_stop(handle.on(|shell| shell.transfers.stop()));
    transfer.on_paste(handle.on(|shell| {
        if let Some(text) = clipboard::paste(&shell.context) {
            begin(shell, Job::Import(vec![Input::Pasted(text)]));
        }
    }));
    transfer.on_confirm_restore(handle.on(|shell| {
        // A game may have begun while the file dialog was open.
        let backup = shell.transfers.to_restore.take().filter(|_| shell.online_game().is_none());
        backup.into_iter().for_each(|it| begin(shell, Job::Restore(it)));
    }));
    let owner = handle.clone();
    transfer.on_pick_replaced(move |place, name| {
        owner.with(|shell| {
            let copy = shell.transfers.replaced.get(place as usize);
            shell.transfers.to_restore = copy.map(|it| it.folder.clone());
            shell.context.ui.global::<Transfer>().set_file(name);
            shell.context.show_dialog(Dialog::Restore);
        });
    });
    transfer.on_pick(handle.on_value(|shell, place: i32| {
        if let Some((action, files)) = shell.transfers.offer.take() {
            run(shell, action, files.into_iter().skip(place as usize).take(1).collect());
        }
    }));
}

pub fn offer_replaced(ui: &AppWindow, transfers: &mut Transfers, replaced: Vec<Replaced>) {
    ui.global::<Transfer>()
        .set_replaced(list(replaced.iter().map(|it| super::history::day_at(it.at))));
    transfers.replaced = replaced;
}

pub fn pick(shell: &mut Shell, action: FileAction) {
    let (endings, saved_as) = match action {
        FileAction::Import => (PDN, None),
        FileAction::Export(_) => (PDN, Some("games")),
        FileAction::Save(endings, _) => {
            (endings, Some(if endings == PNG { "diagram" } else { "game" }))
        }
        FileAction::BackUp => (ZIP, Some("backup")),
        FileAction::Restore => (ZIP, None),
        FileAction::Photo => (PHOTO, None),
    };
    let today = chrono::Local::now().format("%Y-%m-%d");
    let save_as = saved_as.map(|what| format!("shashka-{what}-{today}.{}", endings[0]));
    let request = FileRequest { endings, save_as, several: matches!(action, FileAction::Import) };
    let Transfers { picker: Some(picker), deliver, picking, .. } = &mut shell.transfers else {
        return;
    };
    let (picker, deliver) = (picker.clone(), deliver.clone());
    let dialog = thread::Builder::new()
        .name("files".into())
        .spawn(move || deliver((action, picker(&request))));
    *picking += usize::from(dialog.is_ok());
}

pub fn picked(shell: &mut Shell, (action, picked): (FileAction, Picked)) {
    shell.transfers.picking -= 1;
    match picked {
        Picked::Files(files) => run(shell, action, files),
        Picked::Offer { folder, files } => {
            let transfer = shell.context.ui.global::<Transfer>();
            transfer.set_folder(folder.to_string_lossy().as_ref().into());
            transfer.set_files(list(files.iter().map(|file| name(file))));
            shell.transfers.offer = Some((action, files));
            shell.context.show_dialog(Dialog::Files);
        }
    }
}

pub fn run(shell: &mut Shell, action: FileAction, files: Vec<PathBuf>) {
    let Some(path) = files.first().cloned() else { return };
    match action {
        FileAction::Import => {
            begin(shell, Job::Import(files.into_iter().map(Input::File).collect()))
        }
        FileAction::Export(filter) => begin(shell, Job::Export(filter, path)),
        FileAction::Save(_, contents) => begin(shell, Job::File(contents, path)),
        FileAction::BackUp => begin(shell, Job::BackUp(path)),
        FileAction::Photo => shell.online.read_photo(path),
        FileAction::Restore => {
            shell.context.ui.global::<Transfer>().set_file(name(&path));
            shell.transfers.to_restore = Some(path);
            shell.context.show_dialog(Dialog::Restore);
        }
    }
}

pub fn name(path: &Path) -> SharedString {
    path.file_name().unwrap_or_default().to_string_lossy().as_ref().into()
}

/// One at a time. Imports that wait are made one.
fn begin(shell: &mut Shell, job: Job) {
    let Shell { transfers, context, .. } = shell;
    if transfers.running.is_some() {
        return match (transfers.waiting.back_mut(), job) {
            (Some(Job::Import(inputs)), Job::Import(more)) => inputs.extend(more),
            (_, job) => transfers.waiting.push_back(job),
        };
    }
    let transfer = context.ui.global::<Transfer>();
    transfer.set_percent(0);
    transfer.set_work(match job {
        Job::Import(_) => Work::Importing,
        Job::Export(..) | Job::File(..) => Work::Exporting,
        Job::BackUp(_) => Work::BackingUp,
        Job::Restore(_) => Work::Restoring,
    });
    context.show_dialog(Dialog::Working);
    transfers.running = context.store.begin(job);
    if transfers.running.is_none() {
        done(shell, Outcome::Failed(Failure::NoHistory));
    }
}

pub fn done(shell: &mut Shell, outcome: Outcome) {
    shell.transfers.running = None;
    shell.context.show_dialog(Dialog::None);
    outcome::show(shell, outcome);
    begin_next(shell);
}

/// Not until what the last job had to say has been read.
pub fn begin_next(shell: &mut Shell) {
    if shell.context.dialog() == Dialog::None {
        shell.transfers.waiting.pop_front().into_iter().for_each(|job| begin(shell, job));
    }
}
