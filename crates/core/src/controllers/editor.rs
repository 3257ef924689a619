//! Setting up a position.

use super::request::Env;
use crate::board::{Animation, BoardAction, Input, Scene};
use crate::navigation::Toast;
use crate::play::{Lineup, Touch};
use crate::ports::{Effect, PasteAs};
use crate::study::{Draft, Flaw};
use shashka_rules::any::{self, MoveTextError};
use shashka_rules::{Color, Piece, Position, Role, Setup, Square, Variant};
use std::convert::Infallible;

#[derive(Clone, Copy, Debug)]
pub enum EditorAction {
    /// Chooses the piece that a tap puts down, or the eraser.
    ChooseTool(Option<Piece>),
    SetTurn(Color),
    SetVariant(Variant),
    Clear,
    Reset,
    Flip,
    Copy,
    Paste,
    /// Takes away the message about a FEN or typed squares.
    DismissNotice,
}

pub struct EditorController {
    pub draft: Draft,
    pub near: Color,
    pub tool: Option<Piece>,
    input: Input,
    animation: Animation<Infallible>,
    /// What was wrong with a pasted FEN, which has left the board as it was.
    misread: Option<Flaw>,
    /// Whether pieces have been placed by hand since the board was last replaced.
    touched: bool,
    earlier: Option<Draft>,
}

impl Default for EditorController {
    fn default() -> Self {
        Self::new(&Position::start(Variant::default()), Color::White)
    }
}

impl EditorController {
    pub fn new(position: &Position, near: Color) -> Self {
        Self {
            draft: Draft::of(position),
            near,
            tool: Some(Piece { color: Color::White, role: Role::Man }),
            input: Input::default(),
            animation: Animation::default(),
            misread: None,
            touched: false,
            earlier: None,
        }
    }

    pub fn position(&self) -> Option<Position> {
        self.draft.position().ok()
    }

    pub fn flaw(&self) -> Option<Flaw> {
        self.misread.clone().or(self.draft.position().err())
    }

    pub fn scene(&self) -> Scene<'_> {
        let pieces = self.draft.0.pieces.iter().map(|&(square, piece)| (square, piece.into()));
        let view = (self.draft.0.variant.into(), self.near.into());
        Scene {
            alerts: if let Some(Flaw::Uncrowned(at)) = self.flaw() { at } else { Vec::new() },
            ..Scene::new(view, Lineup::of_pieces(pieces), &self.input, &self.animation, None)
        }
    }

    pub fn act(&mut self, action: EditorAction, env: &mut Env) {
        self.clear_notice();
        let variant = self.draft.0.variant;
        match action {
            EditorAction::ChooseTool(tool) => self.tool = tool,
            EditorAction::SetTurn(turn) => self.draft.0.turn = turn,
            EditorAction::SetVariant(variant) => {
                self.draft = self.draft.with_variant(variant);
                self.input.cursor = None;
            }
            EditorAction::Clear => self.replace(Draft(Setup::empty(variant)), env),
            EditorAction::Reset => self.replace(Draft::of(&Position::start(variant)), env),
            EditorAction::Flip => self.near = !self.near,
            EditorAction::Copy => {
                if let Some(position) = self.position() {
                    env.effect(Effect::Copy(position.fen()));
                }
            }
            EditorAction::Paste => env.effect(Effect::Paste(PasteAs::Position)),
            EditorAction::DismissNotice => {}
        }
    }

    pub fn act_on_board(&mut self, action: BoardAction) {
        let Some(touch) = self.input.read(action, None) else { return };
        self.misread = None;
        match &touch {
            Touch::Tap(square) => self.use_tool(*square),
            Touch::Text(text) if self.type_squares(text).is_none() => {
                self.input.reject(touch, MoveTextError::Illegal);
            }
            Touch::Hold | Touch::Drop(_) | Touch::Text(_) => {}
        }
    }

    /// Returns whether anything had been typed.
    pub fn clear_notice(&mut self) -> bool {
        let was_typing = !self.input.typed.is_empty();
        self.misread = None;
        self.input.clear_notice();
        was_typing
    }

    pub fn read_fen(&mut self, text: &str, env: &mut Env) -> Result<(), Flaw> {
        self.clear_notice();
        if !text.trim().is_empty() {
            self.replace(Draft::from_fen(self.draft.0.variant, text)?, env);
        }
        Ok(())
    }

    pub fn paste(&mut self, text: &str, env: &mut Env) {
        self.misread = self.read_fen(text, env).err();
    }

    /// Brings back the pieces that were last cleared away.
    pub fn bring_back(&mut self) {
        if let Some(earlier) = self.earlier.take() {
            self.draft = earlier;
            self.input.cursor = None;
            self.touched = true;
        }
    }

    fn replace(&mut self, draft: Draft, env: &mut Env) {
        let earlier = std::mem::replace(&mut self.draft, draft);
        if std::mem::take(&mut self.touched) {
            self.earlier = Some(earlier);
            env.toast(Toast::PiecesRemoved);
        }
    }

    /// Putting the same piece down again takes it off.
    fn use_tool(&mut self, square: Square) {
        self.touched = true;
        self.draft.put(square, self.tool.filter(|_| self.draft.piece_on(square) != self.tool));
    }

    /// One square is a tap on it, and two move a piece from the first to the second.
    fn type_squares(&mut self, text: &str) -> Option<()> {
        let variant = any::Variant::from(self.draft.0.variant);
        let names = text.split(['-', 'x', ':', ' ']).filter(|name| !name.is_empty());
        let squares: Option<Vec<Square>> = names.map(|name| variant.parse_square(name)).collect();
        match squares?[..] {
            [square] => self.use_tool(square),
            [from, to] => {
                let piece = self.draft.piece_on(from)?;
                self.draft.put(from, None);
                self.draft.put(to, Some(piece));
                self.touched = true;
            }
            _ => return None,
        }
        Some(())
    }
}
