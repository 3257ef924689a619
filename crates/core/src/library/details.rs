//! What the filters and the sorting need of a game's tags and moves.

use super::tags;
use crate::openings::opening_of;
use crate::problem::LONGEST_SOLUTION;
use crate::texts::one_line;
use shashka_rules::any::{Item, PdnGame, Position, Side};

/// A longer tag is cut to this many letters.
const LONGEST_TEXT: usize = 80;
/// The most letters in the name of a collection.
pub const LONGEST_NAME: usize = 60;
/// A ballot leaves all but this many pieces on the board.
const LOST_IN_A_BALLOT: usize = 2;
const EXERCISE: &str = "exercise";

/// It borrows from a line of text, so that a hundred thousand can be read in a moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Details<'a> {
    /// The games that were played here are in the collection with no name.
    pub collection: &'a str,
    pub white: &'a str,
    pub black: &'a str,
    pub red: &'a str,
    pub event: &'a str,
    pub date: &'a str,
    /// The Opening tag, or else the key of a named opening.
    pub opening: &'a str,
    pub is_exercise: bool,
}

impl<'a> Details<'a> {
    /// Writes a game's details, with tabs between them. `positions` are those of its main line.
    pub fn line(game: &PdnGame, positions: &[Position], collection: &str) -> String {
        let brief = |text: &str| one_line(&text.chars().take(LONGEST_TEXT).collect::<String>());
        let [white, black, red, event, date, written] =
            ["White", "Black", "Red", "Event", "Date", tags::OPENING]
                .map(|tag| brief(&tags::text(game, tag)));
        let named = || opening_of(positions.iter().map_while(|it| it.draughts().copied()));
        let opening = if written.is_empty() { named().unwrap_or_default() } else { &written };
        let kind = if !collection.is_empty() && is_exercise(game) { EXERCISE } else { "" };
        [&brief(collection), &white, &black, &red, &event, &date, opening, kind].join("\t")
    }

    pub fn read(line: &'a str) -> Self {
        // `str::split` is slow in a program that is compiled for size.
        let mut rest = line;
        let mut next = || {
            let end = rest.bytes().position(|byte| byte == b'\t').unwrap_or(rest.len());
            let field = &rest[..end];
            rest = rest.get(end + 1..).unwrap_or_default();
            field
        };
        let (collection, white, black, red) = (next(), next(), next(), next());
        let (event, date, opening, kind) = (next(), next(), next(), next());
        Self { collection, white, black, red, event, date, opening, is_exercise: kind == EXERCISE }
    }

    pub fn year(&self) -> Option<u16> {
        self.date.get(..4)?.parse().ok()
    }
}

/// An exercise is a position that was set up, with a short line of play. A short game between two
/// named players from a ballot's position is none.
pub fn is_exercise(game: &PdnGame) -> bool {
    let plies = game.items().iter().filter(|item| matches!(item, Item::Move(_))).count();
    let (start, usual) = (*game.start(), Position::start(game.variant()));
    let is_ballot = || {
        let has_name = |side| !tags::text(game, tags::player(side)).is_empty();
        let is_opening = start.pieces().len() + LOST_IN_A_BALLOT >= usual.pieces().len();
        is_opening && has_name(Side::White) && has_name(Side::Black)
    };
    (1..=LONGEST_SOLUTION).contains(&plies)
        && start.draughts().is_some()
        && start != usual
        && !is_ballot()
}

/// Tidies a name as it was typed, or as a file has it.
pub fn collection_name(text: &str) -> String {
    one_line(&one_line(text).chars().take(LONGEST_NAME).collect::<String>())
}
