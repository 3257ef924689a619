//! How a file names its rules. GameType says what the standard can; the private tags `Variant`
//! and `Captures` say the rest.

use super::lexer::Score;
use super::raw_game::RawGame;
use super::remark::{Remark, Topic, quote};
use super::squares::Name;
use super::tags::Tags;
use crate::{Color, Square, Variant, any};

/// Chess, Chinese chess, Othello, and lidraughts' 10×10 giveaway and breakthrough.
const OTHER_GAMES: [u8; 5] = [0, 1, 50, 96, 98];
const UNSUPPORTED_NAMES: [&str; 3] = ["antidraughts", "breakthrough", "frysk!"];

pub enum Declared {
    Known(Variant),
    Lined(any::Variant),
    Absent,
    /// Nobody's number: the moves must tell.
    Unknown(String),
    Unsupported(String),
}

pub fn declared(tags: &Tags) -> Declared {
    let (game_type, name) =
        (tags.get("GameType").filter(|&value| value != "?"), tags.get("Variant"));
    let number = game_type.and_then(|value| value.split(',').next()?.trim().parse::<u8>().ok());
    if let Some(lined @ any::Variant::Lined(_)) = name.and_then(|name| name.parse().ok()) {
        return Declared::Lined(lined);
    }
    let named = name.and_then(|name| name.parse::<Variant>().ok());
    let numbered =
        Variant::ALL.iter().find(|variant| number.is_some() && variant.row().game_type == number);
    match (named, numbered, game_type) {
        _ if name.is_some_and(|name| UNSUPPORTED_NAMES.contains(&name.to_lowercase().as_str())) => {
            Declared::Unsupported(quote(name.unwrap_or_default()))
        }
        (Some(named), Some(_), _) if named.row().game_type == number => Declared::Known(named),
        (_, Some(&numbered), _) => Declared::Known(numbered),
        (Some(named), None, _) => Declared::Known(named),
        (None, None, Some(value)) if number.is_some_and(|number| OTHER_GAMES.contains(&number)) => {
            Declared::Unsupported(format!("GameType {}", quote(value)))
        }
        (None, None, Some(value)) => match value.parse() {
            Ok(variant) => Declared::Known(variant),
            Err(_) => Declared::Unknown(quote(value)),
        },
        (None, None, None) => Declared::Absent,
    }
}

pub fn with_house_rule(variant: Variant, tags: &Tags) -> Variant {
    let optional = tags.get("Captures").is_some_and(|value| value.eq_ignore_ascii_case("optional"));
    variant.with_captures_optional(optional || variant.captures_optional())
}

/// Pool is also played with White to begin, which its GameType then says.
pub fn first_mover(variant: Variant, tags: &Tags) -> Color {
    let attribute = tags.get("GameType").and_then(|value| value.split(',').nth(1));
    let white_begins = variant.id() == Variant::POOL.id() && attribute.map(str::trim) == Some("W");
    if white_begins { Color::White } else { variant.first_mover() }
}

/// Jamaican pool names its squares from Black's corner.
pub fn orient(variant: Variant, raw: &mut RawGame) {
    let notation = raw.tags.get("GameType").and_then(|value| value.split(',').nth(4));
    if variant.id() != Variant::POOL.id() || notation.map(str::trim) != Some("A1") {
        return;
    }
    if raw.tags.get("FEN").is_some() {
        raw.error = Some(Remark::on(
            Topic::Position,
            raw.line,
            "a FEN in Jamaican notation cannot be read",
        ));
    }
    // A square beyond the board stays beyond it.
    let turned = |place: u8| 7_u8.checked_sub(place).unwrap_or(place);
    for name in &mut raw.names {
        *name = match *name {
            Name::Algebraic(at) => Name::Algebraic(Square::new(turned(at.file), turned(at.rank))),
            Name::File(file) => Name::File(turned(file)),
            other @ (Name::Number(_) | Name::InSector) => other,
        };
    }
}

pub fn declare(variant: Variant, tags: &mut Tags) {
    let own_name = tags.get("Variant").is_some_and(|name| name.parse::<Variant>().is_ok());
    tags.remove("GameType");
    if let Some(number) = variant.row().game_type {
        tags.set("GameType", number.to_string());
    }
    let number_says_all =
        Variant::ALL.iter().find(|other| other.row().game_type == variant.row().game_type);
    if own_name
        || variant.row().game_type.is_none()
        || number_says_all.is_some_and(|first| first.id() != variant.id())
    {
        tags.set("Variant", variant.id());
    }
    if variant.captures_optional() {
        tags.set("Captures", "optional");
    }
}

pub fn capture_sign(variant: any::Variant) -> &'static str {
    match variant.draughts().and_then(|variant| variant.row().game_type) {
        Some(25 | 41) => ":",
        Some(31) => "-",
        _ => "x",
    }
}

pub fn spell(score: Score, variant: Variant) -> &'static str {
    match (score, matches!(variant.row().game_type, Some(20 | 27))) {
        (Score::First, true) => "2-0",
        (Score::Second, true) => "0-2",
        (Score::Draw, true) => "1-1",
        (Score::First, false) => "1-0",
        (Score::Second, false) => "0-1",
        (Score::Draw, false) => "1/2-1/2",
        (Score::BothLose, _) => "0-0",
    }
}

/// The first figure is White's, except in English.
pub fn score_for(winner: Option<Color>, variant: Variant) -> Score {
    let first = if variant.row().game_type == Some(21) { Color::Black } else { Color::White };
    winner.map_or(Score::Draw, |winner| if winner == first { Score::First } else { Score::Second })
}
