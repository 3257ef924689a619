//! The screen for setting up a position.

use crate::convert::int;
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::editor::{EditorAction, EditorController};
use shashka_core::study::Flaw;
use shashka_rules::{Color, Piece, Role, Square, Variant};
use shashka_ui::{self as ui, AppWindow, Editor, FlawKind};
use slint::{ComponentHandle, SharedString};

/// These are in the order of their buttons. The last is the eraser.
const TOOLS: [Option<Piece>; 5] = [
    Some(Piece { color: Color::White, role: Role::Man }),
    Some(Piece { color: Color::White, role: Role::King }),
    Some(Piece { color: Color::Black, role: Role::Man }),
    Some(Piece { color: Color::Black, role: Role::King }),
    None,
];

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    use EditorAction::{ChooseTool, Clear, Copy, DismissNotice, Flip, Paste, Reset, SetTurn};
    wire! { window.global::<Editor>(), dispatcher;
        on_choose_tool(index) => TOOLS.get(index as usize).map(|&it| Action::Editor(ChooseTool(it))),
        on_set_turn(white) => Action::Editor(SetTurn(if white { Color::White } else { Color::Black })),
        on_dismiss_notice() => Action::Editor(DismissNotice),
        on_clear() => Action::Editor(Clear),
        on_reset() => Action::Editor(Reset),
        on_flip() => Action::Editor(Flip),
        on_copy() => Action::Editor(Copy),
        on_paste() => Action::Editor(Paste),
        on_analyse() => Action::AnalysePosition,
    }
}

pub fn draw(window: &AppWindow, editor: &EditorController) {
    let (shown, setup) = (window.global::<Editor>(), &editor.draft.0);
    shown.set_variant(setup.variant.id().into());
    shown.set_tool(TOOLS.iter().position(|&tool| tool == editor.tool).map_or(0, int));
    shown.set_white_to_move(setup.turn == Color::White);
    shown.set_playable(editor.position().is_some());
    shown.set_flaw(editor.flaw().map(|it| flaw(&it, setup.variant)).unwrap_or_default());
}

pub fn explain(window: &AppWindow, found: &Flaw, editor: &EditorController) -> SharedString {
    window.global::<Editor>().invoke_explain(flaw(found, editor.draft.0.variant))
}

fn flaw(flaw: &Flaw, variant: Variant) -> ui::Flaw {
    let name = |square: &Square| variant.square_name(*square);
    let (kind, text) = match flaw {
        Flaw::NoPieces(_) => (FlawKind::NoPieces, String::new()),
        Flaw::CannotMove(_) => (FlawKind::CannotMove, String::new()),
        Flaw::Uncrowned(squares) => {
            (FlawKind::Uncrowned, squares.first().map(name).unwrap_or_default())
        }
        Flaw::MorePiecesThan(most) => (FlawKind::TooMany, most.to_string()),
        Flaw::NoSuchSquare(text) => (FlawKind::NoSuchSquare, text.clone()),
        Flaw::SquareTwice(square) => (FlawKind::SquareTwice, name(square)),
        Flaw::NotFen if variant.numbers_squares() => (FlawKind::NotFen, "W:W27,K30:B12".into()),
        Flaw::NotFen => (FlawKind::NotFen, "W:Wc3,Ke3:Bb6".into()),
    };
    let is_whites = matches!(flaw, Flaw::NoPieces(Color::White) | Flaw::CannotMove(Color::White));
    ui::Flaw { kind, is_whites, text: text.into() }
}
