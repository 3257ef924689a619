//! What each prompt begins with, and who gets its answer.

use super::App;
use crate::library::Filter;
use crate::navigation::{Asking, Complaint, Modal, Prompt};
use crate::play::ProfileId;
use crate::texts::one_line;
use rand::RngExt;

impl App {
    pub(super) fn ask(&mut self, asking: Asking) {
        let text = match asking {
            Asking::GuestName(side) => Some(self.shared.settings.clone().seat(side).0.clone()),
            Asking::NewProfile => None,
            Asking::ProfileName => {
                self.roster.players.get(self.players.shown).map(|it| it.name.clone())
            }
            Asking::Search => Some(self.history.filter.text.clone()),
            Asking::Note => self.study.as_ref().map(|study| study.note().into()),
            Asking::Comment => self.study.as_ref().map(|study| study.comment()),
            Asking::Fen => self.editor.position().map(|position| position.fen()),
            Asking::Online(text) => Some(self.online.current_text(text)),
        };
        self.shared.modals.close_if(Modal::is_menu);
        self.shared.modals.open(Modal::Prompt(Prompt::new(asking, text.unwrap_or_default())));
    }

    pub(super) fn edit_prompt(&mut self, text: String) {
        if let Some(Modal::Prompt(prompt)) = self.shared.modals.top_mut() {
            prompt.text = text;
            prompt.complaint = None;
        }
    }

    /// An answer that is refused stays in the prompt to be mended, with the reason under it.
    pub(super) fn answer(&mut self, text: String) {
        self.edit_prompt(text);
        let fits = |top: &Modal| matches!(top, Modal::Prompt(prompt) if !prompt.is_too_long());
        let Some(Modal::Prompt(prompt)) = self.shared.modals.close_if(fits) else { return };
        if let Err(complaint) = self.use_answer(prompt.asking, &prompt.text) {
            self.shared.modals.open(Modal::Prompt(prompt.with_complaint(complaint)));
        }
    }

    fn use_answer(&mut self, asking: Asking, text: &str) -> Result<(), Complaint> {
        let (line, players, env) =
            (one_line(text), &mut self.roster.players, &mut self.shared.env());
        match asking {
            Asking::GuestName(side) => {
                self.change_settings(|settings| *settings.seat(side).0 = line)
            }
            Asking::NewProfile | Asking::ProfileName if line.is_empty() => {}
            Asking::NewProfile => {
                self.players.add(ProfileId(self.random.choices.random()), line, players, env)?;
            }
            Asking::ProfileName => self.players.rename(line, players, env)?,
            Asking::Search => {
                self.filter_history(Filter { text: line, ..self.history.filter.clone() })
            }
            Asking::Note => self.in_study(|study, env| study.set_note(text.trim(), env)),
            Asking::Comment => self.in_study(|study, env| study.set_comment(text, env)),
            Asking::Fen => self.editor.read_fen(text, env).map_err(Complaint::Fen)?,
            Asking::Online(asked) => self.online.answer(asked, text, &mut self.random, env),
        }
        Ok(())
    }
}
