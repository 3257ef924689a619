//! Arrows and marked squares. They are kept in a move's comment as lidraughts keeps them, such as
//! `[%csl R23][%cal G3228]`, with the squares numbered in reading order on every board.

use shashka_rules::Square;
use shashka_rules::any::Variant;

const RINGS: &str = "[%csl";
const ARROWS: &str = "[%cal";
/// A comment's further shapes are not shown.
const MOST_SHAPES: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    #[default]
    Green,
    Red,
    Yellow,
    Blue,
}

impl Brush {
    pub const ALL: [Brush; 4] = [Brush::Green, Brush::Red, Brush::Yellow, Brush::Blue];

    fn letter(self) -> char {
        ['G', 'R', 'Y', 'B'][self as usize]
    }
}

/// An arrow, or a ring if it ends where it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub brush: Brush,
    pub from: Square,
    pub to: Square,
}

/// Squares may also have their names, as in `Gc3d4`.
pub fn read(comment: &str, variant: Variant) -> Vec<Shape> {
    let lists = [RINGS, ARROWS].into_iter().flat_map(|command| comment.split(command).skip(1));
    let entries =
        lists.filter_map(|rest| Some(rest.split_once(']')?.0)).flat_map(|it| it.split(','));
    let square = |name: &str| match name.parse::<usize>() {
        Ok(number) => numbered(variant).get(number.checked_sub(1)?).copied(),
        Err(_) => variant.parse_square(name).filter(|&it| variant.has_square(it)),
    };
    let shape = |entry: &str| {
        let (letter, names) = entry.trim().split_at_checked(1)?;
        let brush = Brush::ALL.into_iter().find(|brush| letter.starts_with(brush.letter()));
        let (from, to) =
            if names.len() == 2 { (names, names) } else { names.split_at_checked(2)? };
        Some(Shape { brush: brush.unwrap_or(Brush::Blue), from: square(from)?, to: square(to)? })
    };
    entries.take(MOST_SHAPES).filter_map(shape).collect()
}

pub fn write(shapes: &[Shape], variant: Variant) -> String {
    let squares = numbered(variant);
    let number = |square| 1 + squares.iter().take_while(|&&other| other != square).count();
    let (mut rings, mut arrows) = (Vec::new(), Vec::new());
    for &Shape { brush, from, to } in shapes {
        let start = format!("{}{:02}", brush.letter(), number(from));
        if from == to {
            rings.push(start)
        } else {
            arrows.push(format!("{start}{:02}", number(to)))
        }
    }
    let lists = [(RINGS, rings), (ARROWS, arrows)].into_iter().filter(|list| !list.1.is_empty());
    lists.map(|(command, entries)| format!("{command} {}]", entries.join(","))).collect()
}

/// Returns the comment without its shapes.
pub fn strip(comment: &str) -> String {
    let without = |text: String, command| {
        let mut parts = text.split(command);
        let first = parts.next().unwrap_or_default();
        let rest = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
        [first].into_iter().chain(rest).collect::<String>()
    };
    [RINGS, ARROWS].into_iter().fold(comment.into(), without).trim().into()
}

fn numbered(variant: Variant) -> Vec<Square> {
    let mut squares = variant.squares();
    squares.sort_by_key(|square| (std::cmp::Reverse(square.rank), square.file));
    squares
}
