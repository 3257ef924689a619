//! The engine's best lines.

use crate::convert::{int, move_text, refill};
use shashka_core::controllers::study::StudyController;
use shashka_core::study::{Line, Outlook};
use shashka_rules::Color;
use shashka_rules::any::Position;
use shashka_ui::{self as ui, AppWindow, EngineLine, OutlookKind};
use slint::ComponentHandle;

/// The widest window shows this many plies after a line's first.
const PLIES_SHOWN: usize = 9;

pub fn draw(window: &AppWindow, screen: &StudyController) {
    let shown = window.global::<ui::Study>();
    let lines = screen.lines.iter().map(|it| line(window, *screen.study.position(), it));
    shown.set_lines(refill(shown.get_lines(), lines));
    shown.set_depth(screen.lines.first().map_or(0, |line| line.depth.into()));
    shown.set_exact(
        screen.proven.filter(|_| !screen.lines.is_empty()).map(outlook).unwrap_or_default(),
    );
}

fn line(window: &AppWindow, start: Position, line: &Line) -> EngineLine {
    let mut texts = line.moves.iter().scan(start, |position, &played| {
        let played = &played.into();
        let before = std::mem::replace(position, position.play(played).ok()?);
        Some(move_text(window, &before, played))
    });
    let first = texts.next().unwrap_or_default();
    let rest: Vec<String> = texts.take(PLIES_SHOWN).map(String::from).collect();
    EngineLine { r#move: first, rest: rest.join(" ").into(), outlook: outlook(line.outlook) }
}

fn outlook(outlook: Outlook) -> ui::Outlook {
    let (kind, score, moves) = match outlook {
        Outlook::Draw => (OutlookKind::Draw, String::new(), 0),
        Outlook::Wins { side: Color::White, moves } => {
            (OutlookKind::WhiteWins, String::new(), moves)
        }
        Outlook::Wins { side: Color::Black, moves } => {
            (OutlookKind::BlackWins, String::new(), moves)
        }
        Outlook::Score(0) => (OutlookKind::Score, "0.00".into(), 0),
        Outlook::Score(score) => {
            (OutlookKind::Score, format!("{:+.2}", f64::from(score) / 100.0).replace('-', "−"), 0)
        }
    };
    ui::Outlook { kind, score: score.into(), moves: int(moves) }
}
