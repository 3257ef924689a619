//! A review as part of a game's PDN, which is how it is stored, exported and imported.
//!
//! Any program shows it as signs, comments and variations. Commands in the comments tell them from
//! a person's own, so that a deeper review replaces only what an earlier one wrote.

use super::{Depth, Judged, LARGEST_LEAD, explain};
use crate::texts::Language;
use shashka_rules::any::{Item, Move, PdnGame, Position};

const OPEN: &str = "[%review ";
const CLOSE: &str = "[%eval ";
const BETTER: &str = "[%review better]";
const REFUTATION: &str = "[%review refutation]";

/// Returns the game with a review. `judged` has a place for each move and set-up of the main line.
pub fn insert(game: &PdnGame, judged: &[Option<Judged>], language: &Language) -> PdnGame {
    let (mut items, mut judged, mut position) = (Vec::new(), judged.iter(), *game.start());
    for group in groups(game.items()) {
        let (before, mut group) = (position, group.to_vec());
        match group[0] {
            Item::Move(played) => {
                position = position.play(&played).unwrap_or(position);
                if let Some(Some(judged)) = judged.next() {
                    add(&mut group, (&before, played), judged, language);
                }
            }
            Item::Setup(new) => (position, _) = (new, judged.next()),
            _ => {}
        }
        items.extend(group);
    }
    with_items(game, items)
}

/// Takes the review out of a game. The list is as [`insert`] takes it.
pub fn extract(game: &PdnGame) -> (PdnGame, Vec<Option<Judged>>) {
    let (mut items, mut judged) = (Vec::new(), Vec::new());
    for group in groups(game.items()) {
        let mut group = group.to_vec();
        match group[0] {
            Item::Move(_) => judged.push(take(&mut group)),
            Item::Setup(_) => judged.push(None),
            _ => {}
        }
        items.extend(group);
    }
    (with_items(game, items), judged)
}

/// Each group is a move or a set-up with its signs, comments and variations.
fn groups(items: &[Item]) -> impl Iterator<Item = &[Item]> {
    items.chunk_by(|_, next| !matches!(next, Item::Move(_) | Item::Setup(_)))
}

fn with_items(game: &PdnGame, items: Vec<Item>) -> PdnGame {
    let mut game = game.clone();
    // A game that cannot hold the items stays as it was.
    let _ = items == game.items() || game.set_items(items);
    game
}

fn add(
    group: &mut Vec<Item>,
    (before, played): (&Position, Move),
    judged: &Judged,
    language: &Language,
) {
    let (Some(before), Some(played)) = (before.draughts(), played.draughts()) else { return };
    let has_sign = group.iter().any(|item| matches!(item, Item::Strength(_) | Item::Nag(1..=6)));
    let sign = judged.mark.filter(|_| !has_sign).map(|mark| mark.sign());
    let flags = [
        judged.mark.map(<&str>::from),
        sign.and(Some("signed")),
        judged.is_forced.then_some("forced"),
        (judged.depth == Depth::Deep).then_some("deep"),
    ];
    let flags: String = flags.into_iter().flatten().flat_map(|flag| [" ", flag]).collect();
    let words = judged.mark.map(|_| explain(before, &played, judged, language));
    let [before, after] = [judged.before, judged.after].map(|score| f64::from(score) / 100.0);
    let comment =
        format!("{OPEN}{before:.2}{flags}] {} {CLOSE}{after:.2}]", words.unwrap_or_default());
    let variations = group.iter().position(|item| matches!(item, Item::Variation(_)));
    group.insert(variations.unwrap_or(group.len()), Item::comment(&comment));
    group.splice(1..1, sign.map(|sign| Item::Strength(sign.into())));

    let refuted = [&[played], &judged.refutation[..]].concat();
    for (name, line, fewest) in [(BETTER, &judged.better, 1), (REFUTATION, &refuted, 2)] {
        if line.len() >= fewest {
            let moves = line.iter().map(|&played| Item::Move(played.into()));
            group.push(Item::Variation([Item::comment(name)].into_iter().chain(moves).collect()));
        }
    }
}

fn take(group: &mut Vec<Item>) -> Option<Judged> {
    let (place, (mut judged, is_signed, rest)) =
        group.iter().enumerate().find_map(|(place, item)| {
            if let Item::Comment(text) = item { Some((place, read(text)?)) } else { None }
        })?;
    group.splice(place..=place, Some(Item::comment(&rest)).filter(|it| *it != Item::comment("")));
    let sign = judged.mark.filter(|_| is_signed).map(|mark| Item::Strength(mark.sign().into()));
    group.retain(|item| Some(item) != sign.as_ref());
    if judged.mark.is_some() {
        judged.better = take_line(group, BETTER);
        judged.refutation = take_line(group, REFUTATION).into_iter().skip(1).collect();
    }
    Some(judged)
}

/// Returns what a comment says of its move, whether the review gave the move its sign, and the
/// rest of the comment. Another program may have joined it to a person's.
fn read(comment: &str) -> Option<(Judged, bool, String)> {
    let (earlier, rest) = comment.split_once(OPEN)?;
    let (fields, rest) = rest.split_once(']')?;
    let (after, later) = rest.split_once(CLOSE)?.1.split_once(']')?;
    let score = |text: &str| {
        let hundredths = (text.trim().parse::<f64>().ok()? * 100.0).round() as i32;
        Some(hundredths.clamp(-LARGEST_LEAD, LARGEST_LEAD))
    };
    let fields: Vec<&str> = fields.split_whitespace().collect();
    let judged = Judged {
        before: score(fields.first()?)?,
        after: score(after)?,
        is_forced: fields.contains(&"forced"),
        depth: if fields.contains(&"deep") { Depth::Deep } else { Depth::Usual },
        mark: fields.iter().find_map(|field| field.parse().ok()),
        ..Judged::default()
    };
    Some((judged, fields.contains(&"signed"), format!("{earlier} {later}")))
}

/// A variation to which someone has added anything is theirs, and stays.
fn take_line(group: &mut Vec<Item>, name: &str) -> Vec<shashka_rules::Move> {
    let moves_of = |item: &Item| -> Option<Vec<_>> {
        let Item::Variation(inside) = item else { return None };
        let moves = inside.strip_prefix(&[Item::comment(name)])?.iter();
        moves
            .map(|item| if let Item::Move(played) = item { played.draughts() } else { None })
            .collect()
    };
    let found = group.iter().enumerate().find_map(|(place, item)| Some((place, moves_of(item)?)));
    let Some((place, moves)) = found else { return Vec::new() };
    group.remove(place);
    moves
}
