//! Where each square is on the screen, in cells from the board's top left corner.

use crate::play::Entry;
use shashka_rules::{Color, Square, Variant};
use slint::SharedString;

/// A touch on an unused square goes to a choice whose centre is within this many cells.
const REACH: f32 = 0.8;
/// Two choices whose distances differ by less than this are equally near.
const TIE: f32 = 0.1;
const GRAINS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub variant: Variant,
    /// The side at the bottom.
    pub near: Color,
}

impl Layout {
    /// Every square, played on or not, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let columns =
            move |row| (0..self.variant.width()).map(move |column| self.square(column, row));
        (0..self.variant.height()).flat_map(columns)
    }

    pub fn centre(self, square: Square) -> (f32, f32) {
        // Turning the board is its own inverse.
        let Square { file: column, rank: row } = self.square(square.file, square.rank);
        (f32::from(column) + 0.5, f32::from(row) + 0.5)
    }

    /// Where every square is played on, none is light, so that pale pieces always show.
    pub fn is_light(self, square: Square) -> bool {
        self.variant.has_square(square) == self.variant.plays_on_light_squares()
    }

    pub fn square_picture(self, square: Square) -> SharedString {
        let shade = match self.variant.is_chequered() {
            true if self.is_light(square) => "light",
            false if (square.file + square.rank) % 2 == 1 => "middle",
            _ => "dark",
        };
        slint::format!(
            "{shade}-{}",
            (square.file / 2 + square.rank * 3 + square.rank / 3) % GRAINS + 1
        )
    }

    /// The playing square under a point, or else the one valid choice that is clearly nearest.
    pub fn touched(self, (x, y): (f32, f32), is_choice: impl Fn(Square) -> bool) -> Option<Square> {
        let offsets = self.playing().map(|square| {
            let (centre_x, centre_y) = self.centre(square);
            (square, (x - centre_x).abs(), (y - centre_y).abs())
        });
        let mut near = Vec::new();
        for (square, across, down) in offsets {
            if across.max(down) <= 0.5 {
                return Some(square);
            }
            near.extend(is_choice(square).then_some((across.hypot(down), square)));
        }
        near.sort_by(|one, other| one.0.total_cmp(&other.0));
        let &(distance, square) = near.first().filter(|nearest| nearest.0 <= REACH)?;
        near.get(1).is_none_or(|second| second.0 - distance >= TIE).then_some(square)
    }

    /// What a touch means to a move that is being entered.
    pub fn touched_in(self, point: (f32, f32), entry: &Entry) -> Option<Square> {
        self.touched(point, |square| {
            entry.is_next_hop(square)
                || entry.is_last_square(square)
                || entry.current() == Some(square)
                || entry.hops().is_empty() && entry.can_move_from(square)
        })
    }

    /// The square under a point, played on or not.
    pub fn under(self, (x, y): (f32, f32)) -> Option<Square> {
        self.squares().find(|&square| self.centre(square) == (x.floor() + 0.5, y.floor() + 0.5))
    }

    /// Where the first arrow key shows the cursor, and where later ones take it.
    pub fn cursor(
        self,
        old: Option<Square>,
        right: i32,
        down: i32,
        entry: &Entry,
    ) -> Option<Square> {
        let movable = || self.playing().find(|&at| entry.can_move_from(at));
        let first = || entry.current().or_else(movable).or(self.playing().next());
        old.map(|from| self.step(from, right, down)).or_else(first)
    }

    /// Its place among the board's cells, or -1.
    pub fn cell(self, square: Option<Square>) -> i32 {
        (0..).zip(self.squares()).find(|it| Some(it.1) == square).map_or(-1, |it| it.0)
    }

    /// Up and down zigzag, so that each undoes the other.
    pub fn step(self, from: Square, right: i32, down: i32) -> Square {
        let all: Vec<Square> = self.playing().collect();
        let rows: Vec<&[Square]> = all.chunk_by(|one, other| one.rank == other.rank).collect();
        let moved = |place: usize, by: i32, count: usize| {
            place.saturating_add_signed(by as isize).min(count - 1)
        };
        let found = rows.iter().enumerate().find_map(|(row, squares)| {
            let column = squares.iter().position(|&square| square == from)?;
            let squares = rows[moved(row, down, rows.len())];
            Some(squares[moved(column, right, squares.len())])
        });
        found.unwrap_or(from)
    }

    pub fn playing(self) -> impl Iterator<Item = Square> {
        self.squares().filter(move |&square| self.variant.has_square(square))
    }

    fn square(self, column: u8, row: u8) -> Square {
        match self.near {
            Color::White => Square::new(column, self.variant.height() - 1 - row),
            Color::Black => Square::new(self.variant.width() - 1 - column, row),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAYOUT: Layout = Layout { variant: Variant::RUSSIAN, near: Color::White };

    fn touched(point: (f32, f32), choices: &str) -> Option<String> {
        LAYOUT
            .touched(point, |square| choices.contains(&square.to_string()))
            .map(|at| at.to_string())
    }

    #[test]
    fn a_near_miss_goes_to_the_one_choice_that_is_near() {
        assert_eq!(touched((2.8, 4.5), "b4 d4").as_deref(), Some("d4"));
        assert_eq!(touched((2.8, 4.5), "b4"), None);
        assert_eq!(touched((2.9, 4.9), "c3 d4"), None);
        assert_eq!(touched((1.5, 4.5), "").as_deref(), Some("b4"));
        assert_eq!(touched((f32::NAN, -9.0), "b4"), None);
    }

    #[test]
    fn arrows_keep_to_playing_squares_and_stop_at_the_edge() {
        let step = |right, down| LAYOUT.step(Square::new(0, 0), right, down).to_string();
        assert_eq!([step(1, 0), step(0, -1), step(-1, 0), step(0, 1)], ["c1", "b2", "a1", "a1"]);
    }
}
