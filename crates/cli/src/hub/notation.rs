//! Positions and moves as the Hub protocol writes them. It defines only the 10×10 board, so on
//! others there is a choice of numbering.

use shashka_rules::{Color, Move, Piece, Position, Role, Setup, Square, Variant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    /// pydraughts numbers the small boards differently in moves and in positions.
    #[default]
    Pydraughts,
    /// Every board in reading order, as White sees it.
    Plain,
}

pub struct Notation {
    variant: Variant,
    in_position: Vec<Square>,
    in_moves: Vec<Square>,
    /// The side that a position calls white.
    white: Color,
}

impl Notation {
    pub fn new(variant: Variant, numbering: Numbering) -> Self {
        let mut in_position = variant.squares();
        in_position.sort_by_key(|square| (std::cmp::Reverse(square.rank), square.file));
        let mut in_moves = in_position.clone();
        let mut white = Color::White;
        if numbering == Numbering::Pydraughts && variant == Variant::ENGLISH {
            in_position.reverse();
            white = Color::Black;
        } else if numbering == Numbering::Pydraughts && !variant.numbers_squares() {
            in_moves.sort_by_key(|square| (square.rank, square.file));
        }
        Self { variant, in_position, in_moves, white }
    }

    pub fn write_position(&self, position: &Position) -> String {
        let letter = |piece: Piece| {
            let man = if piece.color == self.white { 'w' } else { 'b' };
            if piece.role == Role::King { man.to_ascii_uppercase() } else { man }
        };
        let squares = self.in_position.iter().map(|&at| position.piece_at(at).map_or('e', letter));
        [letter(Piece { color: position.turn(), role: Role::King })]
            .into_iter()
            .chain(squares)
            .collect()
    }

    pub fn read_position(&self, text: &str) -> Result<Position, String> {
        let pieces = text.chars().map(|letter| {
            let role = if letter.is_uppercase() { Role::King } else { Role::Man };
            match letter {
                'w' | 'W' => Ok(Some(Piece { color: self.white, role })),
                'b' | 'B' => Ok(Some(Piece { color: !self.white, role })),
                'e' => Ok(None),
                _ => Err("a position has only the letters w, b, W, B and e".to_owned()),
            }
        });
        let pieces = pieces.collect::<Result<Vec<_>, _>>()?;
        let count = self.in_position.len();
        let (Some(Some(mover)), true) = (pieces.first(), pieces.len() == count + 1) else {
            return Err(format!("a {} position is W or B and then {count} letters", self.variant));
        };
        let placed =
            self.in_position.iter().zip(&pieces[1..]).filter_map(|(&at, &it)| Some((at, it?)));
        let mut setup = Setup::empty(self.variant);
        setup.turn = mover.color;
        setup.pieces = placed.collect();
        Position::try_from(&setup).map_err(|error| error.to_string())
    }

    pub fn write_move(&self, played: &Move) -> String {
        let numbers: Vec<String> = self.numbers(played).iter().map(usize::to_string).collect();
        numbers.join(if played.is_capture() { "x" } else { "-" })
    }

    /// Returns `None` unless the move is legal.
    pub fn read_move(&self, position: &Position, text: &str) -> Option<Move> {
        let mut numbers: Vec<usize> =
            text.split(['-', 'x']).map(|it| it.parse().ok()).collect::<Option<_>>()?;
        numbers.get_mut(2..)?.sort_unstable();
        position.legal_moves().into_iter().find(|played| self.numbers(played) == numbers)
    }

    /// The start, the end, and the victims in order.
    fn numbers(&self, played: &Move) -> Vec<usize> {
        let number =
            |square| 1 + self.in_moves.iter().take_while(|&&other| other != square).count();
        let mut numbers: Vec<usize> =
            [played.from(), played.to()].into_iter().chain(played.captured()).map(number).collect();
        numbers[2..].sort_unstable();
        numbers
    }
}
