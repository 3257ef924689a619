//! Files that see the board from another side than ours, or call the players by other names.

use super::game_type;
use super::raw_game::RawGame;
use super::remark::{Remark, Topic};
use super::resolver::Resolver;
use super::squares::Name;
use crate::{Color, Square, Variant};

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    /// The file sees the board from Black's side.
    Turned,
    /// The file takes a1 for a playing square, on a board where it is not one.
    Mirrored,
}

/// Brings a game's squares, player tags and result to the variant's own conventions.
pub fn standardise(variant: Variant, raw: &mut RawGame) {
    // The side that the file takes for the first player.
    let mut first_player = None;
    let notation = raw.tags.get("GameType").and_then(|value| value.split(',').nth(4));
    if variant.id() == Variant::POOL.id() && notation.map(str::trim) == Some("A1") {
        // Jamaican pool names its squares from Black's corner.
        if raw.fen().is_some() {
            let text = "a FEN in Jamaican notation cannot be read";
            raw.error = Some(Remark::on(Topic::Position, raw.line, text));
        }
        let lettered = raw.names.iter_mut().filter(|name| !matches!(name, Name::Number(_)));
        lettered.for_each(|name| *name = seen(*name, variant, View::Turned));
    } else if let Some(view) = adopt_view(variant, raw) {
        raw.warnings.add(Topic::GuessedPosition, raw.line, "", || match view {
            View::Turned => "the side at the bottom begins, so it was taken for Black".into(),
            View::Mirrored => "the squares fit only a mirrored board, and were read so".into(),
        });
        if view == View::Turned {
            raw.tags.rename([("White", "Black"), ("Black", "White")]);
            first_player = Some(Color::Black);
        }
    }

    // PlayStrategy calls the players P1 and P2. In its FEN, P1 has the white pieces.
    if raw.tags.get("P1").or(raw.tags.get("P2")).is_some() {
        let begins = game_type::first_mover(variant, &raw.tags);
        let first =
            *first_player.get_or_insert(if raw.fen().is_some() { Color::White } else { begins });
        raw.tags.rename(match first {
            Color::White => [("P1", "White"), ("P2", "Black")],
            Color::Black => [("P1", "Black"), ("P2", "White")],
        });
    }
    raw.first_in_result = first_player;
}

/// If the first move is illegal as written but legal from another view, rewrites the squares.
fn adopt_view(variant: Variant, raw: &mut RawGame) -> Option<View> {
    let view = if game_type::first_mover(variant, &raw.tags) == Color::Black {
        View::Turned
    } else if variant.is_chequered() && !variant.has_square(Square::new(0, 0)) {
        View::Mirrored
    } else {
        return None;
    };
    let stuck_at_once = |raw: &RawGame| Resolver::new(raw, variant).fails_at_once();
    if raw.fen().is_some() || !stuck_at_once(raw) {
        return None;
    }
    let rewritten = raw.names.iter().map(|&name| seen(name, variant, view)).collect();
    let written = std::mem::replace(&mut raw.names, rewritten);
    // One wrong move in an ordinary file must not turn the whole game round.
    let trial = Resolver::new(raw, variant).trial();
    if trial.end.is_some() || trial.plies >= 4 {
        return Some(view);
    }
    raw.names = written;
    None
}

fn seen(name: Name, variant: Variant, view: View) -> Name {
    // A square beyond the board stays beyond it.
    let opposite = |place: u8, size: u8| (size - 1).checked_sub(place).unwrap_or(place);
    let file = |file| opposite(file, variant.width());
    let rank = |rank| if view == View::Turned { opposite(rank, variant.height()) } else { rank };
    match (name, name.square(variant)) {
        (Name::Algebraic(at), _) => Name::Algebraic(Square::new(file(at.file), rank(at.rank))),
        (Name::Number(_), Some(at)) if view == View::Turned => {
            Name::Algebraic(Square::new(file(at.file), rank(at.rank)))
        }
        (Name::File(at), _) => Name::File(file(at)),
        _ => name,
    }
}
