//! Setting up a position.

use super::board::{self, BoardModel, Layout};
use super::clipboard;
use super::context::Context;
use super::shell::Handle;
use super::{study, toast};
use shashka_core::play::{Presence, Token};
use shashka_core::study::{Draft, Flaw};
use shashka_rules::{Color, Piece, Position, Role, Setup, Square, Variant};
use shashka_ui::{self as ui, AppWindow, BoardCell, BoardPiece, Editor, News};
use slint::ComponentHandle;

pub struct EditorScreen {
    draft: Draft,
    near: Color,
    board: BoardModel,
    cursor: Option<Square>,
    /// Of a FEN, which has left the board as it was.
    misread: Option<Flaw>,
    /// Pieces have been placed by hand since the board was last replaced.
    touched: bool,
    earlier: Option<Draft>,
}

pub fn connect(window: &AppWindow, handle: &Handle) {
    let callbacks = window.global::<Editor>();
    macro_rules! wire {
        (|$editor:ident, $context:ident| $($callback:ident($($argument:ident),*) => $body:expr,)+) => {$(
            let shell = handle.clone();
            callbacks.$callback(move |$($argument),*| shell.with(|shell| {
                let ($editor, $context) = (&mut shell.editor, &shell.context);
                $editor.misread = None;
                $body;
                $editor.draw($context);
            }));
        )+};
    }
    wire! { |editor, context|
        on_pressed(x, y) => editor.touch(context, editor.layout().touched((x, y), |_| false)),
        on_move_cursor(right, down) => editor.move_cursor(right, down),
        on_hide_cursor() => editor.cursor = None,
        on_press_enter() => editor.press_enter(context),
        on_set_turn(white) => editor.draft.0.turn = if white { Color::White } else { Color::Black },
        on_clear() => editor.replace(context, Draft(Setup::empty(editor.draft.0.variant))),
        on_reset() => editor.replace(context, Draft::of(&Position::start(editor.draft.0.variant))),
        on_flip() => editor.near = !editor.near,
        on_copy() => editor.position().inspect(|it| clipboard::copy(context, &it.fen())),
        on_paste() => clipboard::paste(context).map(|text| editor.read_fen(context, &text)),
    }
    callbacks.on_analyse(handle.on(|shell| {
        if let Some(position) = shell.editor.position() {
            study::open_board(shell, Some((position, shell.editor.near)));
        }
    }));
}

impl Default for EditorScreen {
    fn default() -> Self {
        Self::new(&Position::start(Variant::default()), Color::White)
    }
}

impl EditorScreen {
    pub fn new(position: &Position, near: Color) -> Self {
        Self {
            draft: Draft::of(position),
            near,
            board: BoardModel::default(),
            cursor: None,
            misread: None,
            touched: false,
            earlier: None,
        }
    }

    pub fn position(&self) -> Option<Position> {
        self.draft.position().ok()
    }

    pub fn set_variant(&mut self, context: &Context, variant: Variant) {
        (self.draft, self.cursor, self.misread) = (self.draft.with_variant(variant), None, None);
        self.draw(context);
    }

    /// False if it was refused. The editor then says why.
    pub fn read_fen(&mut self, context: &Context, text: &str) -> bool {
        self.misread = None;
        if !text.trim().is_empty() {
            match Draft::from_fen(self.draft.0.variant, text) {
                Ok(draft) => self.replace(context, draft),
                Err(flaw) => self.misread = Some(flaw),
            }
        }
        self.draw(context);
        self.misread.is_none()
    }

    pub fn bring_back(&mut self, context: &Context) {
        if let Some(earlier) = self.earlier.take() {
            (self.draft, self.cursor, self.touched) = (earlier, None, true);
            self.draw(context);
        }
    }

    pub fn draw(&self, context: &Context) {
        let (layout, editor) = (self.layout(), context.ui.global::<Editor>());
        let (position, variant) = (self.draft.position(), self.draft.0.variant);
        let flaw = self.misread.as_ref().or(position.as_ref().err());
        self.board.set_cells(layout, |square, bare| BoardCell {
            occupant: board::occupant(layout, self.draft.piece_on(square).map(Into::into)),
            ..bare
        });
        let pieces = self.draft.0.pieces.iter().map(|&(square, piece)| BoardPiece {
            alert: matches!(flaw, Some(Flaw::Uncrowned(squares)) if squares.contains(&square)),
            ..board::piece(
                layout,
                &Token { square, piece: piece.into(), presence: Presence::Standing },
            )
        });
        self.board.set_pieces(pieces.collect());
        self.board.set_coordinates(layout, true);
        editor.set_board(self.board.board(layout));
        editor.set_cursor(layout.cell(self.cursor));
        editor.set_variant(variant.id().into());
        editor.set_white_to_move(self.draft.0.turn == Color::White);
        editor.set_playable(position.is_ok());
        editor.set_fen(position.as_ref().map(Position::fen).unwrap_or_default().into());

        let name = |square: &Square| variant.square_name(*square);
        let (kind, side, text) = match flaw {
            None => (ui::Flaw::None, None, String::new()),
            Some(Flaw::NoPieces(side)) => (ui::Flaw::NoPieces, Some(*side), String::new()),
            Some(Flaw::CannotMove(side)) => (ui::Flaw::CannotMove, Some(*side), String::new()),
            Some(Flaw::Uncrowned(at)) => {
                (ui::Flaw::Uncrowned, None, at.iter().take(1).map(name).collect())
            }
            Some(Flaw::MorePiecesThan(most)) => (ui::Flaw::TooMany, None, most.to_string()),
            Some(Flaw::NoSuchSquare(text)) => (ui::Flaw::NoSuchSquare, None, text.clone()),
            Some(Flaw::SquareTwice(square)) => (ui::Flaw::SquareTwice, None, name(square)),
            Some(Flaw::NotFen) if variant.numbers_squares() => {
                (ui::Flaw::NotFen, None, "W:W27,K30:B12".into())
            }
            Some(Flaw::NotFen) => (ui::Flaw::NotFen, None, "W:Wc3,Ke3:Bb6".into()),
        };
        editor.set_flaw(kind);
        editor.set_flaw_is_whites(side == Some(Color::White));
        editor.set_flaw_text(text.into());
    }

    fn layout(&self) -> Layout {
        Layout::new(self.draft.0.variant, self.near)
    }

    fn replace(&mut self, context: &Context, draft: Draft) {
        let earlier = std::mem::replace(&mut self.draft, draft);
        if std::mem::take(&mut self.touched) {
            self.earlier = Some(earlier);
            toast::show(context, News::PiecesRemoved);
        }
    }

    /// The same piece again takes it off.
    fn touch(&mut self, context: &Context, square: Option<Square>) {
        let tool = context.ui.global::<Editor>().get_tool() as usize;
        let role = if tool % 2 == 1 { Role::King } else { Role::Man };
        let piece = Color::BOTH.get(tool / 2).map(|&color| Piece { color, role });
        if let Some(square) = square {
            self.touched = true;
            self.draft.put(square, piece.filter(|_| self.draft.piece_on(square) != piece));
        }
    }

    fn move_cursor(&mut self, right: i32, down: i32) {
        let layout = self.layout();
        self.cursor =
            self.cursor.map(|from| layout.step(from, right, down)).or(layout.playing().next());
    }

    fn press_enter(&mut self, context: &Context) {
        self.touch(context, self.cursor);
        self.move_cursor(0, 0);
    }
}
