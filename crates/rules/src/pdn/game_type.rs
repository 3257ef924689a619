//! How a file names its rules. The standard tag is `GameType`. Shashka's own tags `Variant` and
//! `Captures` cover the rules that have no standard number.

use super::lexer::Score;
use super::remark::quote;
use super::tags::Tags;
use crate::{Color, Variant, any_board};

/// These numbers stand for chess, Chinese chess, Othello, and lidraughts' 10×10 giveaway and
/// breakthrough.
const OTHER_GAMES: [u8; 5] = [0, 1, 50, 96, 98];
const UNSUPPORTED_NAMES: [&str; 3] = ["antidraughts", "breakthrough", "dameo"];
/// lidraughts' number for Frysk, which is Frisian with five men a side.
const FRYSK: u8 = 97;
const FRYSK_START: &str = "W:W46-50:B1-5";

/// What other programs call our variants, in lower case and without the words in [`GENERIC`].
const OTHER_NAMES: [(Variant, &[&str]); 7] = [
    (Variant::ENGLISH, &["american", "american english", "english american", "straight"]),
    (Variant::INTERNATIONAL, &["polish", "международные", "стоклеточные"]),
    (Variant::RUSSIAN, &["русские"]),
    (Variant::BRAZILIAN, &["бразильские"]),
    (Variant::GIVEAWAY, &["poddavki", "поддавки"]),
    (Variant::FRISIAN, &["frysk"]),
    (Variant::POOL, &["american pool"]),
];
const GENERIC: [&str; 3] = ["draughts", "checkers", "шашки"];

pub enum Declared {
    Known(Variant),
    GraphBoard(any_board::Variant),
    /// The Variant tag and the GameType tag disagree.
    Conflicting {
        named: Variant,
        numbered: Variant,
    },
    Absent,
    /// The GameType is not a known one, so the rules must be guessed from the moves.
    Unknown(String),
    Unsupported(String),
}

pub fn declared(tags: &Tags) -> Declared {
    let game_type = tags.get("GameType").filter(|&value| value != "?");
    let name = tags.get("Variant");
    let number = number(tags);
    if number == Some(FRYSK) {
        return Declared::Known(Variant::FRISIAN);
    }
    if let Some(graph_board @ any_board::Variant::GraphBoard(_)) =
        name.and_then(|name| name.parse().ok())
    {
        return Declared::GraphBoard(graph_board);
    }
    let named = name.and_then(variant_called);
    let numbered =
        Variant::ALL.iter().find(|variant| number.is_some() && variant.row().game_type == number);
    match (named, numbered, game_type) {
        _ if name.is_some_and(|name| UNSUPPORTED_NAMES.contains(&name.to_lowercase().as_str())) => {
            Declared::Unsupported(quote(name.unwrap_or_default()))
        }
        (Some(named), Some(_), _) if named.row().game_type == number => Declared::Known(named),
        (Some(named), Some(&numbered), _) => Declared::Conflicting { named, numbered },
        (None, Some(&numbered), _) => Declared::Known(numbered),
        (Some(named), None, _) => Declared::Known(named),
        (None, None, Some(value)) if number.is_some_and(|number| OTHER_GAMES.contains(&number)) => {
            Declared::Unsupported(format!("GameType {}", quote(value)))
        }
        (None, None, Some(value)) => match variant_called(value) {
            Some(variant) => Declared::Known(variant),
            None => Declared::Unknown(quote(value)),
        },
        (None, None, None) => Declared::Absent,
    }
}

fn number(tags: &Tags) -> Option<u8> {
    tags.get("GameType")?.split(',').next()?.trim().parse().ok()
}

fn variant_called(name: &str) -> Option<Variant> {
    name.parse().ok().or_else(|| {
        let name = name.to_lowercase();
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let words: Vec<&str> = words.filter(|it| !it.is_empty() && !GENERIC.contains(it)).collect();
        let name = words.join(" ");
        let other = OTHER_NAMES.iter().find(|(_, names)| names.contains(&name.as_str()));
        other.map(|&(variant, _)| variant).or_else(|| name.parse().ok())
    })
}

/// The start that the tags mean without a FEN, where it is not the variant's usual one.
pub fn implied_start(tags: &Tags) -> Option<&'static str> {
    let named = tags.get("Variant").is_some_and(|name| name.to_lowercase().starts_with("frysk"));
    (named || number(tags) == Some(FRYSK)).then_some(FRYSK_START)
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

pub fn capture_sign(variant: any_board::Variant) -> &'static str {
    match variant.draughts().and_then(|variant| variant.row().game_type) {
        Some(25 | 41) => ":",
        Some(31) => "-",
        _ => "x",
    }
}

pub fn spell(score: Score, variant: impl Into<any_board::Variant>) -> &'static str {
    let game_type = variant.into().draughts().and_then(|variant| variant.row().game_type);
    let win_is_two_points = matches!(game_type, Some(20 | 27));
    match (score, win_is_two_points) {
        (Score::First, true) => "2-0",
        (Score::Second, true) => "0-2",
        (Score::Draw, true) => "1-1",
        (Score::First, false) => "1-0",
        (Score::Second, false) => "0-1",
        (Score::Draw, false) => "1/2-1/2",
        (Score::BothLose, _) => "0-0",
    }
}

/// The side whose score a result gives first.
pub fn first_in_result(variant: Variant) -> Color {
    if variant.row().game_type == Some(21) { Color::Black } else { Color::White }
}

pub fn score_for(winner: Option<Color>, variant: Variant) -> Score {
    match winner {
        None => Score::Draw,
        Some(winner) if winner == first_in_result(variant) => Score::First,
        Some(_) => Score::Second,
    }
}
