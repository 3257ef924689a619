//! What the buttons and the menu of the Study screen do.

use super::stepping::Step;
use super::{StudyController, StudyTab, add_to_history};
use crate::controllers::request::{Env, Request};
use crate::library::{Filter, tags};
use crate::navigation::{ListUse, Modal, Toast};
use crate::play::GameResult;
use crate::ports::Effect;
use crate::ports::files::{Diagram, Picture, Purpose};
use crate::ports::storage::{self, Change};
use crate::study::{Brush, NodeId, SIGNS, Study};
use shashka_rules::any::{Move, Side};
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub enum StudyAction {
    ShowTab(StudyTab),
    ShowMenu,
    Step(Step),
    GoTo(NodeId),
    /// Goes to this part of the main line, from 0 to 1.
    Seek(f32),
    TogglePlaying,
    /// Plays the first move of the engine's line with this rank.
    PlayLine(usize),
    /// Lists the moves of the engine's line with this rank.
    ShowLine(usize),
    /// Plays the move with this index in the list of known ones.
    PlayKnown(usize),
    ToggleReview,
    DeepenReview,
    ToggleOwnMistakes,
    GoToTurningPoint,
    ShowRefutation,
    Undo,
    Redo,
    /// Gives the move the sign with this index in [`SIGNS`], or takes it away.
    ToggleSign(usize),
    ChooseBrush(Brush),
    SetResult(GameResult),
    MakeExercise,
    NextMistake,
    ShowBetter,
    TryAgain,
    Flip,
    /// Deletes the move in view and all after it.
    Cut,
    Promote,
    ToggleFavourite,
    CopyFen,
    CopyGame,
    SavePicture,
    SharePicture,
    ShareGame,
    Export,
    AddToHistory,
    DeleteGame,
}

impl StudyController {
    pub fn act(&mut self, action: StudyAction, env: &mut Env) {
        let was_playing = self.playing;
        self.interrupt();
        match action {
            StudyAction::ShowTab(tab) => {
                self.tab = tab;
                self.retry = None;
                self.pen.from = None;
                self.entry.cancel();
            }
            StudyAction::ShowMenu => env.modals.open(Modal::StudyMenu),
            StudyAction::Step(step) => self.step(step, env.settings),
            StudyAction::GoTo(node) if self.study.tree().has(node) => {
                self.go_to(node, env.settings)
            }
            StudyAction::Seek(part) => self.go_to(self.review.node_at(part), env.settings),
            StudyAction::TogglePlaying if !was_playing => self.start_playing(env.settings),
            StudyAction::GoTo(_) | StudyAction::TogglePlaying => {}
            StudyAction::PlayLine(rank) => {
                if let Some(&first) = self.lines.get(rank).and_then(|line| line.moves.first()) {
                    self.play_line(&[first.into()], env);
                }
            }
            StudyAction::ShowLine(rank) => {
                if let Some(line) = self.lines.get(rank) {
                    env.modals.open(Modal::List(ListUse::Line(line.moves.clone())));
                }
            }
            StudyAction::PlayKnown(index) => {
                if let Some(played) = self.explorer.moves.get(index).map(|known| known.played) {
                    self.play_line(&[played], env);
                }
            }
            StudyAction::ToggleReview => self.review.toggle(env),
            StudyAction::DeepenReview => self.review.deepen(env),
            StudyAction::ToggleOwnMistakes => {
                let side = self.own_side.unwrap_or(self.near);
                self.review.only = self.review.only.xor(Some(side));
            }
            StudyAction::GoToTurningPoint => {
                self.go_to(self.review.turning_point().unwrap_or(self.study.at), env.settings);
            }
            StudyAction::ShowRefutation => self.show_refutation(env),
            StudyAction::Undo => self.undo(env),
            StudyAction::Redo => self.redo(env),
            StudyAction::ToggleSign(index) => {
                let has_move = self.study.tree()[self.study.at].played.is_some();
                if let Some(sign) = SIGNS.get(index).filter(|_| has_move) {
                    self.edit(|study| study.toggle_sign(sign), env);
                }
            }
            StudyAction::ChooseBrush(brush) => self.pen.brush = brush,
            StudyAction::SetResult(result) if self.can_edit_tags() => self.set_result(result, env),
            StudyAction::SetResult(_) => {}
            StudyAction::MakeExercise => self.check_exercise(env),
            StudyAction::NextMistake => self.next_mistake(env.settings),
            StudyAction::ShowBetter => self.show_better(env),
            StudyAction::TryAgain => self.try_again(env.settings),
            StudyAction::Flip => {
                let next = self.study.position().variant().sides_after(self.near).next();
                self.near = next.unwrap_or(self.near);
                self.animation.glide = Duration::ZERO;
            }
            StudyAction::Cut => self.cut(env),
            StudyAction::Promote => _ = self.edit(Study::promote, env),
            StudyAction::ToggleFavourite => {
                if let Some(game) = &mut self.filed {
                    game.favourite = !game.favourite;
                    env.save(Change::Favourite(game.id, game.favourite));
                }
            }
            StudyAction::CopyFen => env.effect(Effect::Copy(self.study.position().fen())),
            StudyAction::CopyGame => env.effect(Effect::Copy(self.pdn_text(env))),
            StudyAction::SavePicture => env.request(Request::PickFiles(self.picture_file(env))),
            StudyAction::SharePicture => env.request(share(self.picture_file(env))),
            StudyAction::Export => env.request(Request::PickFiles(self.game_file(env))),
            StudyAction::ShareGame => env.request(share(self.game_file(env))),
            StudyAction::AddToHistory => {
                let added = add_to_history(self.reviewed_pdn(env), "", env);
                env.toast(if added { Toast::AddedToHistory } else { Toast::TooLong });
            }
            StudyAction::DeleteGame => self.delete(env),
        }
        self.advance(env);
    }

    /// Drops typed text, a half-entered move, the cursor or another try at a mistake. Returns false
    /// if there is none.
    pub fn back(&mut self, env: &mut Env) -> bool {
        let was_typing = !self.input.typed.is_empty();
        self.interrupt();
        let dropped = was_typing
            || self.entry.cancel()
            || self.input.cursor.take().is_some()
            || self.pen.from.take().is_some()
            || self.retry.take().is_some()
            || self.tab == StudyTab::Annotate;
        if self.tab == StudyTab::Annotate {
            self.tab = StudyTab::Moves;
        }
        self.advance(env);
        dropped
    }

    /// Plays all of these moves at once.
    pub fn play_through(&mut self, line: &[shashka_rules::Move], env: &mut Env) {
        self.interrupt();
        self.animation.glide = Duration::ZERO;
        let line: Vec<Move> = line.iter().map(|&played| played.into()).collect();
        self.edit(|study| study.play_all(&line), env);
        self.advance(env);
    }

    pub fn note(&self) -> &str {
        self.filed.as_ref().map_or("", |game| &game.note)
    }

    pub fn set_note(&mut self, text: &str, env: &mut Env) {
        if let Some(game) = self.filed.as_mut().filter(|game| game.note != text) {
            game.note = text.into();
            env.save(Change::Note(game.id, text.into()));
        }
    }

    fn cut(&mut self, env: &mut Env) {
        if self.edit(Study::cut, env) {
            self.retry = None;
            env.toast(Toast::MovesDeleted);
        }
    }

    fn delete(&mut self, env: &mut Env) {
        let Some(id) = self.filed.as_ref().map(|game| game.id) else { return };
        // The last edits are saved first, so that they come back with the game.
        self.pause(env);
        env.storage(storage::Request::Delete(Filter { game: Some(id), ..Filter::default() }));
        env.request(Request::CloseScreen);
        env.toast(Toast::GamesDeleted(1));
    }

    fn pdn_text(&self, env: &Env) -> String {
        let mut game = self.reviewed_pdn(env);
        tags::set_text(&mut game, tags::NOTE, self.note());
        game.to_string()
    }

    fn game_file(&self, env: &Env) -> Purpose {
        let players = Side::ALL.map(|side| tags::text(self.study.pdn(), tags::player(side)));
        Purpose::SaveGame { players: players.join(" "), pdn: self.pdn_text(env) }
    }

    fn picture_file(&self, env: &Env) -> Purpose {
        Purpose::SavePicture(Box::new(Picture::Diagram(Diagram {
            position: *self.study.position(),
            near: self.near,
            theme: env.settings.theme,
            piece_colors: env.settings.piece_colors,
        })))
    }
}

fn share(file: Purpose) -> Request {
    Request::PickFiles(Purpose::Share(Box::new(file)))
}
