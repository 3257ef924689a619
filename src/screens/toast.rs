//! A line about what has just happened, which may offer to take it back.

use super::context::Context;
use super::shell::Handle;
use super::study::StudyScreen;
use shashka_ui::{AppWindow, News, Toast};
use slint::ComponentHandle;

pub fn connect(ui: &AppWindow, handle: &Handle) {
    ui.global::<Toast>().on_undo(handle.on(|shell| {
        let news = shell.context.ui.global::<Toast>().get_news();
        show(&shell.context, News::None);
        match news {
            News::GamesDeleted => shell.context.store.undelete(),
            News::PiecesRemoved => shell.editor.bring_back(&shell.context),
            _ => shell.in_study(StudyScreen::bring_back),
        }
    }));
}

pub fn show(context: &Context, news: News) {
    show_with(context, news, "", 0);
}

pub fn show_with(context: &Context, news: News, file: &str, count: i32) {
    let toast = context.ui.global::<Toast>();
    toast.set_news(news);
    toast.set_file(file.into());
    toast.set_count(count);
    toast.set_serial(toast.get_serial().wrapping_add(1));
}
