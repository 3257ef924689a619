//! Where each square is on the screen, in cells from the board's top left corner.

use super::hexagon;
use shashka_rules::Square;
use shashka_rules::any::{Shape, Side, Variant};
use slint::SharedString;

/// A touch on an unused square goes to a choice whose centre is within this many cells.
const REACH: f32 = 0.8;
/// Two choices whose distances differ by less than this are equally near.
const TIE: f32 = 0.1;
/// A piece is this wide from its middle, even where its cell is smaller.
const PIECE: f32 = 0.45;
const GRAINS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub variant: Variant,
    /// The side at the bottom.
    pub near: Side,
}

impl Layout {
    pub fn new(variant: impl Into<Variant>, near: impl Into<Side>) -> Self {
        Self { variant: variant.into(), near: near.into() }
    }

    /// The width and the height, in cells.
    pub fn size(self) -> (f32, f32) {
        match self.variant.shape() {
            Shape::Grid => (self.variant.width().into(), self.variant.height().into()),
            Shape::Hexagon => hexagon::SIZE,
        }
    }

    pub fn is_grid(self) -> bool {
        self.variant.shape() == Shape::Grid
    }

    /// Whether squares fill the whole of a rectangle.
    pub fn is_rectangle(self) -> bool {
        self.is_grid() && self.places().all(|square| !self.variant.is_hole(square))
    }

    /// The columns and rows that are cut from each corner.
    pub fn notch(self) -> (u8, u8) {
        let cut = |place: fn(u8) -> Square, limit: u8| {
            (0..limit).take_while(|&step| self.variant.is_hole(place(step))).count() as u8
        };
        let (width, height) = (self.variant.width(), self.variant.height());
        (cut(|file| Square::new(file, 0), width), cut(|rank| Square::new(0, rank), height))
    }

    /// Every square, played on or not. On a grid they are in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.places().filter(move |&square| !self.variant.is_hole(square))
    }

    pub fn centre(self, square: Square) -> (f32, f32) {
        let sum = |(x, y), (more_x, more_y): (f32, f32)| (x + more_x / 4.0, y + more_y / 4.0);
        self.corners(square).into_iter().fold((0.0, 0.0), sum)
    }

    /// The corners come in order round the square.
    pub fn corners(self, square: Square) -> [(f32, f32); 4] {
        if !self.is_grid() {
            return hexagon::corners(square, self.variant.turn_order(self.near) as u8);
        }
        // Turning the board is its own inverse.
        let Square { file: column, rank: row } = self.square(square.file, square.rank);
        let (x, y) = (f32::from(column), f32::from(row));
        [(x, y), (x + 1.0, y), (x + 1.0, y + 1.0), (x, y + 1.0)]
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
        let mut near = Vec::new();
        for square in self.playing() {
            let (centre_x, centre_y) = self.centre(square);
            let distance = (x - centre_x).hypot(y - centre_y);
            if distance <= PIECE || self.holds(square, (x, y)) {
                return Some(square);
            }
            near.extend(is_choice(square).then_some((distance, square)));
        }
        near.sort_by(|one, other| one.0.total_cmp(&other.0));
        let &(distance, square) = near.first().filter(|nearest| nearest.0 <= REACH)?;
        near.get(1).is_none_or(|second| second.0 - distance >= TIE).then_some(square)
    }

    /// The square under a point, played on or not.
    pub fn under(self, point: (f32, f32)) -> Option<Square> {
        self.squares().find(|&square| self.holds(square, point))
    }

    /// The square's index among the board's cells, or -1.
    pub fn cell(self, square: Option<Square>) -> i32 {
        (0..).zip(self.squares()).find(|it| Some(it.1) == square).map_or(-1, |it| it.0)
    }

    /// Up and down zigzag, so that each undoes the other.
    pub fn step(self, from: Square, right: i32, down: i32) -> Square {
        if !self.is_rectangle() {
            return self.nearest_towards(from, right as f32, down as f32).unwrap_or(from);
        }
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

    /// Straying to a side counts for more than distance does.
    fn nearest_towards(self, from: Square, right: f32, down: f32) -> Option<Square> {
        let (x, y) = self.centre(from);
        let ahead = self.playing().filter_map(|square| {
            let (to_x, to_y) = self.centre(square);
            let along = (to_x - x) * right + (to_y - y) * down;
            let aside = ((to_x - x) * down - (to_y - y) * right).abs();
            (along > PIECE).then_some((along + 1.5 * aside, square))
        });
        ahead.min_by(|one, other| one.0.total_cmp(&other.0)).map(|nearest| nearest.1)
    }

    fn holds(self, square: Square, (x, y): (f32, f32)) -> bool {
        let corners = self.corners(square);
        let turns = [0, 1, 2, 3].map(|side| {
            let ((x0, y0), (x1, y1)) = (corners[side], corners[(side + 1) % 4]);
            (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
        });
        turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
    }

    fn places(self) -> impl Iterator<Item = Square> {
        let columns =
            move |row| (0..self.variant.width()).map(move |column| self.square(column, row));
        (0..self.variant.height()).flat_map(columns)
    }

    fn square(self, column: u8, row: u8) -> Square {
        match self.near {
            Side::White => Square::new(column, self.variant.height() - 1 - row),
            Side::Black | Side::Red => Square::new(self.variant.width() - 1 - column, row),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUSSIAN: Variant = Variant::Draughts(shashka_rules::Variant::RUSSIAN);
    const LAYOUT: Layout = Layout { variant: RUSSIAN, near: Side::White };

    fn every_layout() -> impl Iterator<Item = Layout> {
        Variant::all().flat_map(|it| it.sides().iter().map(move |&near| Layout::new(it, near)))
    }

    #[test]
    fn no_two_pieces_overlap_and_each_is_touched_at_its_centre() {
        for layout in every_layout() {
            for square in layout.playing() {
                let (x, y) = layout.centre(square);
                assert_eq!(layout.touched((x, y), |_| false), Some(square));
                let mut others =
                    layout.playing().filter(|&it| it != square).map(|it| layout.centre(it));
                assert!(others.all(|it| (it.0 - x).hypot(it.1 - y) >= 2.0 * PIECE), "{layout:?}");
            }
        }
    }

    #[test]
    fn the_arrows_reach_every_square_of_every_board() {
        for layout in every_layout() {
            let mut reached = vec![layout.playing().next().unwrap()];
            for place in 0.. {
                let Some(&from) = reached.get(place) else { break };
                for (right, down) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                    let to = layout.step(from, right, down);
                    reached.extend(Some(to).filter(|to| !reached.contains(to)));
                }
            }
            assert_eq!(reached.len(), layout.playing().count(), "{layout:?}");
        }
    }

    #[test]
    fn every_step_on_the_hexagon_crosses_a_corner_that_its_two_cells_share() {
        let layout = Layout::new(Variant::THREE_PLAYER, Side::Red);
        for pair in ["Aa1 Ab2", "Ab4 Bh4", "Ab4 Bf4", "Ad4 Bd4", "Ad4 Cd4", "Cd4 Af4", "Bg3 Bh4"] {
            let cell = |name| layout.corners(layout.variant.parse_square(name).unwrap());
            let (one, other) = pair.split_once(' ').map(|(a, b)| (cell(a), cell(b))).unwrap();
            let shared =
                |a: &&(f32, f32)| other.iter().any(|b| (a.0 - b.0).hypot(a.1 - b.1) < 0.001);
            assert_eq!(one.iter().filter(shared).count(), 1, "{pair}");
        }
    }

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
