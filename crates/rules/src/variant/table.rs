//! Every variant, as a row of data and a constant of [`Variant`].

use super::Variant;
use crate::ending::{self, Ending, LONG_DIAGONAL, MAX_ENDINGS, THREE_KINGS, balance};
use crate::geometry::{Geometry, Hole, Playing};
use crate::movement::Priority::{ByKing, GreatestValue, KingsEarliest, MostKings, MostPieces};
use crate::movement::{self, DIAGONAL_FORWARD, Movement, PieceMovement};
use crate::naming::Naming;
use crate::{Color, FullMoves, Square};

/// Where White's men start. Black's are the same with the board turned round.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    Ranks(&'static [u8]),
    BelowLongDiagonal,
}

impl Start {
    /// Returns the squares on which one side's men start.
    pub fn squares(self, geometry: &Geometry, color: Color) -> u128 {
        // Black counts files and ranks from the opposite corner.
        let own =
            |place: u8, size: u8| if color == Color::White { place } else { size - 1 - place };
        match self {
            Start::Ranks(ranks) => ranks
                .iter()
                .fold(0, |mask, &rank| mask | geometry.rank_mask(own(rank, geometry.height))),
            Start::BelowLongDiagonal => {
                geometry.mask(|at| own(at.file, geometry.width) > own(at.rank, geometry.height))
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub id: &'static str,
    pub name: &'static str,
    pub movement: Movement,
    /// These are the holes of `movement`. They are listed here too, so that drawing can leave out
    /// the unused squares inside them.
    pub holes: &'static [Hole],
    pub naming: Naming,
    pub light_squares: bool,
    pub start: Start,
    /// A side may have this many pieces. With more, the captures could take too long to list.
    pub max_pieces: Option<u32>,
    pub first: Color,
    /// A player with no move wins.
    pub giveaway: bool,
    /// The game is drawn when a position occurs this many times.
    pub repetitions: usize,
    /// The draw rules for endings are tested in this order.
    pub endings: &'static [Ending],
    pub no_progress: FullMoves,
    /// PDN's GameType number for this variant, or for one with the same board and notation.
    pub game_type: Option<u8>,
}

const MAN: PieceMovement = PieceMovement { steps: DIAGONAL_FORWARD, jumps: movement::DIAGONAL };
const FORWARD_MAN: PieceMovement =
    PieceMovement { steps: DIAGONAL_FORWARD, jumps: DIAGONAL_FORWARD };
const KING: PieceMovement = PieceMovement { steps: movement::DIAGONAL, jumps: movement::DIAGONAL };
const SMALL_BOARD: Geometry = Geometry::new(8, 8, Playing::LikeA1);
const MIRRORED_BOARD: Geometry = Geometry::new(8, 8, Playing::LikeB1);
const PLAIN_BOARD: Geometry = Geometry::new(8, 8, Playing::All);
const RUSSIAN_ENDINGS: &[Ending] = &[
    LONG_DIAGONAL,
    THREE_KINGS,
    balance(2, 3, FullMoves(5)),
    balance(4, 5, FullMoves(30)),
    balance(6, 7, FullMoves(60)),
];

pub const RUSSIAN: Row = Row {
    id: "russian",
    name: "Russian draughts",
    movement: Movement { crowns_at_once: true, ..Movement::new(SMALL_BOARD, MAN, KING) },
    holes: &[],
    naming: Naming::Algebraic,
    light_squares: false,
    start: Start::Ranks(&[0, 1, 2]),
    max_pieces: None,
    first: Color::White,
    giveaway: false,
    repetitions: 3,
    endings: RUSSIAN_ENDINGS,
    no_progress: FullMoves(15),
    game_type: Some(25),
};

pub const RUSSIAN_MAJORITY: Row = Row {
    id: "russian-majority",
    name: "Russian draughts with the majority rule",
    movement: Movement { priority: &[MostPieces], ..RUSSIAN.movement },
    ..RUSSIAN
};

pub const GIVEAWAY: Row =
    Row { id: "giveaway", name: "Giveaway", giveaway: true, endings: &[], ..RUSSIAN };

pub const DIAGONAL: Row =
    Row { id: "diagonal", name: "Diagonal draughts", start: Start::BelowLongDiagonal, ..RUSSIAN };

pub const SPANTSIRETTI: Row = Row {
    id: "spantsiretti",
    name: "Spantsiretti draughts",
    movement: Movement {
        crowns_at_once: true,
        ..Movement::new(Geometry::new(10, 8, Playing::LikeA1), MAN, KING)
    },
    // No diagonal joins two corners.
    endings: RUSSIAN_ENDINGS.split_at(1).1,
    game_type: Some(41),
    ..RUSSIAN
};

/// Russian moves on a board with holes. The counting rules for endings assume a whole board.
const fn irregular(width: u8, height: u8, holes: &'static [Hole]) -> Row {
    let board = Geometry::new(width, height, Playing::LikeA1).without(holes);
    let movement = Movement { crowns_at_once: true, ..Movement::new(board, MAN, KING) };
    Row { movement, holes, endings: &[], game_type: None, ..RUSSIAN }
}

const fn hole(file: u8, rank: u8, side: u8) -> Hole {
    Hole(Square::new(file, rank), side)
}

pub const RING: Row =
    Row { id: "ring", name: "Ring", ..irregular(8, 8, const { &[hole(3, 3, 2)] }) };

pub const ISLANDS: Row = Row {
    id: "islands",
    name: "Islands",
    ..irregular(10, 8, const { &[hole(3, 3, 1), hole(6, 4, 1)] })
};

pub const CROSS: Row = Row {
    id: "cross",
    name: "Cross",
    start: Start::Ranks(&[0, 1, 2, 3]),
    ..irregular(10, 10, const { &[hole(0, 0, 2), hole(8, 0, 2), hole(0, 8, 2), hole(8, 8, 2)] })
};

pub const INTERNATIONAL: Row = Row {
    id: "international",
    name: "International draughts",
    movement: Movement {
        priority: &[MostPieces],
        ..Movement::new(Geometry::new(10, 10, Playing::LikeA1), MAN, KING)
    },
    naming: Naming::FromTop,
    start: Start::Ranks(&[0, 1, 2, 3]),
    endings: &[ending::FIVE_MOVES, ending::SIXTEEN_MOVES],
    no_progress: FullMoves(25),
    game_type: Some(20),
    ..RUSSIAN
};

pub const BRAZILIAN: Row = Row {
    id: "brazilian",
    name: "Brazilian draughts",
    movement: Movement { priority: &[MostPieces], ..Movement::new(SMALL_BOARD, MAN, KING) },
    game_type: Some(26),
    ..RUSSIAN
};

pub const CANADIAN: Row = Row {
    id: "canadian",
    name: "Canadian draughts",
    movement: Movement {
        priority: &[MostPieces],
        ..Movement::new(Geometry::new(12, 12, Playing::LikeA1), MAN, KING)
    },
    start: Start::Ranks(&[0, 1, 2, 3, 4]),
    game_type: Some(27),
    ..INTERNATIONAL
};

pub const FRISIAN: Row = Row {
    id: "frisian",
    name: "Frisian draughts",
    movement: Movement {
        priority: &[GreatestValue, ByKing],
        king_run_limit: Some(3),
        ..Movement::new(
            Geometry::with_ghost_files(10, 10, Playing::LikeA1, 3),
            PieceMovement { jumps: movement::ANY_LINE, ..MAN },
            PieceMovement { jumps: movement::ANY_LINE, ..KING },
        )
    },
    max_pieces: Some(20),
    endings: &[ending::TWO_MOVES, ending::SEVEN_MOVES],
    game_type: Some(40),
    ..INTERNATIONAL
};

pub const POOL: Row = Row {
    id: "pool",
    name: "Pool checkers",
    movement: Movement::new(SMALL_BOARD, MAN, KING),
    endings: &[LONG_DIAGONAL, ending::THIRTEEN_MOVES],
    no_progress: FullMoves(30),
    game_type: Some(23),
    ..ENGLISH
};

pub const ENGLISH: Row = Row {
    id: "english",
    name: "English draughts",
    movement: Movement { kings_fly: false, ..GERMAN.movement },
    naming: Naming::FromTop,
    first: Color::Black,
    no_progress: FullMoves(40),
    game_type: Some(21),
    ..GERMAN
};

pub const ITALIAN: Row = Row {
    id: "italian",
    name: "Italian draughts",
    movement: Movement {
        kings_fly: false,
        men_take_kings: false,
        priority: &[MostPieces, ByKing, MostKings, KingsEarliest],
        ..Movement::new(MIRRORED_BOARD, FORWARD_MAN, KING)
    },
    first: Color::White,
    repetitions: 4,
    game_type: Some(22),
    ..ENGLISH
};

pub const SPANISH: Row = Row {
    id: "spanish",
    name: "Spanish draughts",
    movement: Movement {
        priority: &[MostPieces, MostKings],
        ..Movement::new(MIRRORED_BOARD, FORWARD_MAN, KING)
    },
    naming: Naming::FromBottom,
    light_squares: true,
    endings: &[ending::TWELVE_MOVES],
    no_progress: FullMoves(20),
    game_type: Some(24),
    ..GERMAN
};

pub const PORTUGUESE: Row = Row {
    id: "portuguese",
    name: "Portuguese draughts",
    light_squares: false,
    game_type: Some(28),
    ..SPANISH
};

pub const CZECH: Row = Row {
    id: "czech",
    name: "Czech draughts",
    movement: Movement { priority: &[ByKing], ..GERMAN.movement },
    no_progress: FullMoves(15),
    game_type: Some(29),
    ..GERMAN
};

pub const GERMAN: Row = Row {
    id: "german",
    name: "German draughts",
    movement: Movement::new(SMALL_BOARD, FORWARD_MAN, KING),
    endings: &[],
    no_progress: FullMoves(25),
    game_type: None,
    ..RUSSIAN
};

pub const THAI: Row = Row {
    id: "thai",
    name: "Thai draughts",
    movement: Movement { kings_land_anywhere: false, removes_at_once: true, ..GERMAN.movement },
    naming: Naming::FromBottom,
    start: Start::Ranks(&[0, 1]),
    first: Color::Black,
    game_type: Some(31),
    ..GERMAN
};

const TURKISH_MAN: PieceMovement =
    PieceMovement { steps: movement::NOT_BACK, jumps: movement::NOT_BACK };
const TURKISH_KING: PieceMovement =
    PieceMovement { steps: movement::STRAIGHT, jumps: movement::STRAIGHT };

pub const TURKISH: Row = Row {
    id: "turkish",
    name: "Turkish draughts",
    movement: Movement {
        priority: &[MostPieces],
        removes_at_once: true,
        may_reverse: false,
        ..Movement::new(PLAIN_BOARD, TURKISH_MAN, TURKISH_KING)
    },
    start: Start::Ranks(&[1, 2]),
    max_pieces: Some(16),
    endings: &[ending::ONE_EACH],
    game_type: Some(30),
    ..GERMAN
};

pub const ARMENIAN: Row = Row {
    id: "armenian",
    name: "Armenian draughts",
    movement: Movement {
        man: PieceMovement { steps: movement::ANY_BUT_BACK, ..TURKISH_MAN },
        king: PieceMovement { steps: movement::ANY, ..TURKISH_KING },
        crowns_at_once: true,
        ..TURKISH.movement
    },
    endings: &[],
    game_type: None,
    ..TURKISH
};

impl Variant {
    /// 8×8: men capture both ways, kings fly, and any capture may be chosen.
    pub const RUSSIAN: Variant = Variant::of(&RUSSIAN);
    /// 10×10: the most pieces must be taken.
    pub const INTERNATIONAL: Variant = Variant::of(&INTERNATIONAL);
    /// 8×8: men capture forward only, and kings step.
    pub const ENGLISH: Variant = Variant::of(&ENGLISH);
    /// International moves on 8×8.
    pub const BRAZILIAN: Variant = Variant::of(&BRAZILIAN);
    /// Russian moves, and the player who cannot move wins.
    pub const GIVEAWAY: Variant = Variant::of(&GIVEAWAY);
    /// Russian, and the most pieces must be taken.
    pub const RUSSIAN_MAJORITY: Variant = Variant::of(&RUSSIAN_MAJORITY);
    /// Russian from a start on either side of the long diagonal.
    pub const DIAGONAL: Variant = Variant::of(&DIAGONAL);
    /// Russian on 10×8.
    pub const SPANTSIRETTI: Variant = Variant::of(&SPANTSIRETTI);
    /// International on 12×12.
    pub const CANADIAN: Variant = Variant::of(&CANADIAN);
    /// 10×10, with captures along ranks and files too.
    pub const FRISIAN: Variant = Variant::of(&FRISIAN);
    /// 8×8: kings fly, any capture may be chosen, and a man may pass the far rank uncrowned.
    pub const POOL: Variant = Variant::of(&POOL);
    /// 8×8: a man cannot take a king, and four tests rank the captures.
    pub const ITALIAN: Variant = Variant::of(&ITALIAN);
    /// 8×8: men capture forward, kings fly, and the most pieces, then kings, must be taken.
    pub const SPANISH: Variant = Variant::of(&SPANISH);
    /// Spanish on the dark squares.
    pub const PORTUGUESE: Variant = Variant::of(&PORTUGUESE);
    /// 8×8: men capture forward, kings fly, and a king captures before a man.
    pub const CZECH: Variant = Variant::of(&CZECH);
    /// Czech with a free choice of capture.
    pub const GERMAN: Variant = Variant::of(&GERMAN);
    /// Eight men each, and a king lands directly behind its victim.
    pub const THAI: Variant = Variant::of(&THAI);
    /// All 64 squares, and nothing moves diagonally.
    pub const TURKISH: Variant = Variant::of(&TURKISH);
    /// Turkish with diagonal steps.
    pub const ARMENIAN: Variant = Variant::of(&ARMENIAN);
    /// Russian moves on 8×8 less its central four squares.
    pub const RING: Variant = Variant::of(&RING);
    /// Russian moves on 10×8 less two squares.
    pub const ISLANDS: Variant = Variant::of(&ISLANDS);
    /// Russian moves on 10×10 less four squares at each corner.
    pub const CROSS: Variant = Variant::of(&CROSS);

    /// Every variant, the best known first, which is also how a guess between them is settled.
    /// The list will grow.
    pub const ALL: &'static [Variant] = &[
        Self::RUSSIAN,
        Self::INTERNATIONAL,
        Self::ENGLISH,
        Self::BRAZILIAN,
        Self::RUSSIAN_MAJORITY,
        Self::GIVEAWAY,
        Self::DIAGONAL,
        Self::SPANTSIRETTI,
        Self::CANADIAN,
        Self::FRISIAN,
        Self::POOL,
        Self::ITALIAN,
        Self::SPANISH,
        Self::PORTUGUESE,
        Self::CZECH,
        Self::GERMAN,
        Self::THAI,
        Self::TURKISH,
        Self::ARMENIAN,
        Self::RING,
        Self::ISLANDS,
        Self::CROSS,
    ];
}

const _: () = {
    let mut next = 0;
    while next < Variant::ALL.len() {
        assert!(Variant::ALL[next].row.endings.len() <= MAX_ENDINGS);
        next += 1;
    }
};
