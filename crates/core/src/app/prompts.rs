//! What each prompt begins with, and who gets its answer.

use super::App;
use crate::library::{Filter, read_years, years_text};
use crate::navigation::{Modal, Prompt, PromptError, PromptKind};
use crate::play::ProfileId;
use crate::texts::one_line;
use rand::RngExt;

impl App {
    pub(super) fn ask(&mut self, kind: PromptKind) {
        let text = match kind {
            PromptKind::GuestName(side) => Some(self.shared.settings.clone().seat(side).0.clone()),
            PromptKind::NewProfile | PromptKind::CollectionName | PromptKind::Paste(_) => None,
            PromptKind::LearnerName => Some(self.players.learner_name.clone()),
            PromptKind::ProfileName => {
                self.roster.players.get(self.players.shown).map(|it| it.name.clone())
            }
            PromptKind::Search => Some(self.history.filter.text.clone()),
            PromptKind::PlayerFilter => Some(self.history.filter.player.clone()),
            PromptKind::Years => self.history.filter.years.as_ref().map(years_text),
            PromptKind::Tag(field) => self.study.as_ref().map(|study| study.tag(field)),
            PromptKind::Note => self.study.as_ref().map(|study| study.note().into()),
            PromptKind::Comment => self.study.as_ref().map(|study| study.study.comment()),
            PromptKind::Fen => self.editor.position().map(|position| position.fen()),
            PromptKind::Club(text) => self.club_text(text),
            PromptKind::Online(text) => Some(self.online.current_text(text)),
        };
        self.shared.modals.close_if(Modal::is_menu);
        self.shared.modals.open(Modal::Prompt(Prompt::new(kind, text.unwrap_or_default())));
    }

    pub(super) fn edit_prompt(&mut self, text: String) {
        if let Some(Modal::Prompt(prompt)) = self.shared.modals.top_mut() {
            prompt.text = text;
            prompt.error = None;
        }
    }

    /// An answer that is refused stays in the prompt to be mended, with the reason under it.
    pub(super) fn answer(&mut self, text: String) {
        self.edit_prompt(text);
        let fits = |top: &Modal| matches!(top, Modal::Prompt(prompt) if !prompt.is_too_long());
        let Some(Modal::Prompt(prompt)) = self.shared.modals.close_if(fits) else { return };
        if let Err(error) = self.use_answer(prompt.kind, &prompt.text) {
            self.shared.modals.open(Modal::Prompt(prompt.with_error(error)));
        }
    }

    fn use_answer(&mut self, kind: PromptKind, text: &str) -> Result<(), PromptError> {
        let (line, players, env) =
            (one_line(text), &mut self.roster.players, &mut self.shared.env());
        match kind {
            PromptKind::GuestName(side) => {
                self.change_settings(|settings| *settings.seat(side).0 = line)
            }
            PromptKind::NewProfile | PromptKind::ProfileName if line.is_empty() => {}
            PromptKind::NewProfile => {
                self.players.add(ProfileId(self.random.choices.random()), line, players, env)?;
            }
            PromptKind::LearnerName => self.players.name_learner(line, players)?,
            PromptKind::ProfileName => self.players.rename(line, players, env)?,
            PromptKind::Search => {
                self.filter_history(Filter { text: line, ..self.history.filter.clone() })
            }
            PromptKind::PlayerFilter => {
                self.filter_history(Filter { player: line, ..self.history.filter.clone() })
            }
            PromptKind::Years => {
                let years =
                    (!line.is_empty()).then(|| read_years(&line).ok_or(PromptError::NotYears));
                self.filter_history(Filter {
                    years: years.transpose()?,
                    ..self.history.filter.clone()
                })
            }
            PromptKind::CollectionName => self.name_collection(&line),
            PromptKind::Tag(field) => {
                self.study.as_mut().map_or(Ok(()), |study| study.set_tag(field, &line, env))?;
            }
            PromptKind::Note => self.in_study(|study, env| study.set_note(text.trim(), env)),
            PromptKind::Comment => self.in_study(|study, env| study.set_comment(text, env)),
            PromptKind::Fen => self.editor.read_fen(text, env).map_err(PromptError::Fen)?,
            PromptKind::Paste(purpose) => self.paste(purpose, Some(text.into())),
            PromptKind::Club(asked) => self.answer_in_club(asked, text)?,
            PromptKind::Online(asked) => self.online.answer(asked, text, &mut self.random, env),
        }
        Ok(())
    }
}
