//! What the menu does.

use super::StudyScreen;
use crate::screens::context::Context;
use crate::screens::transfer::{self, FileAction};
use crate::screens::{art, toast};
use shashka_core::study::Study;
use shashka_store::tags;
use shashka_ui::{News, Theme};
use slint::ComponentHandle;

impl StudyScreen {
    pub fn set_comment(&mut self, context: &mut Context, text: &str) {
        // Unchanged, several comments on one move stay several.
        if text != self.study.tree()[self.study.at].comment() {
            self.act(context, |screen, context| {
                screen.edit(context, |study| study.set_comment(text))
            });
        }
    }

    pub fn set_note(&mut self, context: &mut Context, text: &str) {
        if let Some(game) = self.filed.as_mut().filter(|game| game.note != text) {
            game.note = text.into();
            context.store.set_note(game.id, text.into());
        }
        self.draw(context);
    }

    /// What the last deletion took.
    pub fn bring_back(&mut self, context: &mut Context) {
        let Some(earlier) = self.earlier.take() else { return };
        self.pause(context);
        let (filed, handle) = (self.filed.take(), self.handle.clone());
        *self =
            Self { unsaved: true, ..Self::new(earlier, filed, self.layout.near, self.tab, handle) };
        self.save(context);
        self.resume(context);
    }

    pub(super) fn cut(&mut self, context: &mut Context) {
        let earlier = self.study.clone();
        if self.edit(context, Study::cut) {
            (self.earlier, self.retry) = (Some(earlier), None);
            toast::show(context, News::MovesDeleted);
        }
    }

    pub(super) fn toggle_favourite(&mut self, context: &Context) {
        if let Some(game) = &mut self.filed {
            game.favourite = !game.favourite;
            context.store.set_favourite(game.id, game.favourite);
        }
    }

    pub(super) fn add_to_history(&mut self, context: &Context) {
        let added = file(context, &self.study);
        toast::show(context, if added { News::AddedToHistory } else { News::TooLong });
    }

    pub(super) fn pdn_text(&self) -> String {
        let mut game = self.study.pdn().clone();
        tags::set_text(&mut game, tags::NOTE, self.filed.as_ref().map_or("", |game| &game.note));
        game.to_string()
    }

    pub(super) fn export(&self) -> FileAction {
        let text = self.pdn_text();
        FileAction::Save(transfer::PDN, Box::new(move || Some(text.into_bytes())))
    }

    pub(super) fn picture(&self, context: &Context) -> FileAction {
        let (position, layout) = (*self.study.position(), self.layout);
        let outfit = context.ui.global::<Theme>().get_outfit();
        FileAction::Save(transfer::PNG, Box::new(move || art::png(&position, layout, &outfit)))
    }
}

/// Into the history, with today's date. False if it is too long.
pub fn file(context: &Context, study: &Study) -> bool {
    let mut game = study.pdn().clone();
    tags::set_text(&mut game, "Date", &chrono::Local::now().format("%Y.%m.%d").to_string());
    context.store.add(&game)
}
