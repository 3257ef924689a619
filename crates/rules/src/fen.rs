//! Positions as text: `W:Wa1,Kc3:Bb8`.

use crate::naming::{Naming, latin};
use crate::{Color, Piece, Position, Role, Setup, SetupError, Square, Variant};

/// This limit is many times the FEN of a 12×12 board that is full of kings.
pub const MAX_BYTES: usize = 4096;

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The text has more than 4096 bytes.
    #[error("a FEN has at most {MAX_BYTES} bytes")]
    TooLong,
    /// The first field is not `W` or `B`.
    #[error("a FEN starts with W or B for the side to move, not {0:?}")]
    Turn(String),
    /// There is not exactly one list for each side.
    #[error("a FEN needs one list for each side, as in W:Wa1,Kc3:Bb8")]
    Lists,
    /// An item is neither a playing square nor a rising range of numbered ones.
    #[error("{item:?} is not a playing square in {}", variant.name())]
    #[non_exhaustive]
    Square {
        /// The text of the item.
        item: String,
        /// The rules that the FEN was read under.
        variant: Variant,
    },
    /// The FEN describes a position that cannot be played.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Setup {
    /// Reads a FEN without judging the position.
    ///
    /// It accepts numeric ranges, numbered squares on a lettered board and the reverse, either
    /// letter case, Cyrillic look-alikes, spaces between items, a closing full stop, quotes or a
    /// whole `[FEN "…"]` tag round it, and `?` for the side that usually begins. Counters after the
    /// lists, such as `:H0:F1`, are ignored.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Setup, FenError> {
        if fen.len() > MAX_BYTES {
            return Err(FenError::TooLong);
        }
        let fen = unwrap(fen);
        let other = if variant.numbers_squares() { Naming::Algebraic } else { Naming::FromTop };
        Self::read(variant, variant.row().naming, fen)
            .or_else(|error| Self::read(variant, other, fen).or(Err(error)))
    }

    fn read(variant: Variant, naming: Naming, fen: &str) -> Result<Setup, FenError> {
        let mut fields = fields(fen);
        let first = fields.next().unwrap_or_default();
        let turn = match split_color(first) {
            Some((turn, "")) => turn,
            _ if first == "?" => variant.first_mover(),
            _ => return Err(FenError::Turn(first.to_owned())),
        };
        let lists: Vec<Option<(Color, &str)>> = fields.map(split_color).collect();
        let lists = match lists[..] {
            [Some(one), Some(other)] if one.0 != other.0 => [one, other],
            _ => return Err(FenError::Lists),
        };

        let mut pieces = Vec::new();
        for (color, list) in lists {
            for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
                let plain: String = item.chars().map(latin).collect();
                let (role, names) = match plain.strip_prefix('k') {
                    Some(names) => (Role::King, names),
                    None => (Role::Man, plain.as_str()),
                };
                let squares = read_squares(variant, naming, names)
                    .ok_or_else(|| FenError::Square { item: item.to_owned(), variant })?;
                pieces.extend(squares.into_iter().map(|square| (square, Piece { color, role })));
            }
        }
        Ok(Setup { variant, turn, pieces })
    }
}

impl Position {
    /// Reads a FEN as [`Setup::from_fen`] does, and refuses a position that cannot be played.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Position, FenError> {
        Ok(Position::try_from(&Setup::from_fen(variant, fen)?)?)
    }

    /// Writes the side to move, White's list and Black's list, with single squares in ascending
    /// order.
    pub fn fen(&self) -> String {
        let pieces: Vec<(Square, Piece)> = self.pieces().collect();
        let list = |color: Color| {
            let items =
                pieces.iter().filter(|(_, piece)| piece.color == color).map(|&(at, piece)| {
                    let mark = if piece.role == Role::King { "K" } else { "" };
                    format!("{mark}{}", self.variant.square_name(at))
                });
            items.collect::<Vec<_>>().join(",")
        };
        let turn = if self.turn() == Color::White { 'W' } else { 'B' };
        format!("{turn}:W{}:B{}", list(Color::White), list(Color::Black))
    }
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.variant, self.fen())
    }
}

/// The FEN itself, without any quotes or tag that it was copied with.
pub(crate) fn unwrap(text: &str) -> &str {
    let tagged = text.find("[FEN").map_or(text, |start| &text[start..]);
    tagged.split(['"', '“', '”']).nth(1).unwrap_or(text).trim_start_matches('\u{FEFF}')
}

/// The side to move and the lists, without the move counters that lidraughts adds.
pub(crate) fn fields(fen: &str) -> impl Iterator<Item = &str> {
    let is_counter = |field: &str| field.is_empty() || field.starts_with(['H', 'F', 'h', 'f', '+']);
    let fields = fen.trim().trim_end_matches('.').split(':').map(str::trim);
    fields.enumerate().filter(move |&(place, field)| place < 3 || !is_counter(field)).map(|it| it.1)
}

fn split_color(field: &str) -> Option<(Color, &str)> {
    let white = field.strip_prefix(['W', 'w']).map(|rest| (Color::White, rest));
    white.or_else(|| field.strip_prefix(['B', 'b', 'В']).map(|rest| (Color::Black, rest)))
}

fn read_squares(variant: Variant, naming: Naming, names: &str) -> Option<Vec<Square>> {
    let geometry = &variant.movement().geometry;
    let Some((low, high)) = names.split_once('-').filter(|_| naming != Naming::Algebraic) else {
        return Some(vec![naming.parse(geometry, names.trim())?]);
    };
    let all = naming.order(geometry);
    let place = |name: &str| {
        let square = naming.parse(geometry, name.trim())?;
        all.iter().position(|&other| other == square)
    };
    let low = place(low)?;
    let high = place(high)?;
    (low <= high).then(|| all[low..=high].to_vec())
}
