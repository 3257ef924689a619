//! Plays the tokens of a game on a graph board. Only Shashka writes these, so there is nothing to guess.

use super::raw_game::{Kind, RawGame, Token};
use super::remark::{Remark, Topic, Warnings, quote};
use super::{Game, Item, game_type};
use crate::any_board::{Position, Variant};

pub fn resolve(raw: RawGame, variant: Variant) -> Game<Position> {
    let mut warnings = raw.warnings.clone();
    let begun = match (&raw.error, raw.fen()) {
        (Some(error), _) => Err(error.clone()),
        (None, Some(fen)) => position(variant, fen, raw.line),
        (None, None) => Ok(Position::start(variant)),
    };
    let (items, error) = match &begun {
        Ok(start) => line(&raw, *start, &raw.tokens, &mut warnings),
        Err(error) => (vec![Item::Comment(raw.as_comment(&raw.tokens))], Some(error.clone())),
    };
    let start = begun.clone().unwrap_or(Position::start(variant));
    let numbers = raw.numbers.filter(|_| start != Position::start(variant));
    let first_number = numbers.map_or(1, |numbers| numbers.0.clamp(1, 9999));
    let mut tags = raw.tags;
    let warnings = warnings.0;
    if tags.get("Result").is_none() {
        tags.set("Result", raw.score.map_or("*", |score| game_type::spell(score, variant)));
    }
    let mut game = Game { tags, start, first_number, items, warnings, error };
    if begun.is_ok() {
        game.declare_rules_and_start();
    }
    game
}

fn position(variant: Variant, fen: &str, line: u64) -> Result<Position, Remark> {
    Position::from_fen(variant, fen).map_err(|error| {
        let text = format!("the position {} cannot be played: {error}", quote(fen));
        Remark::on(Topic::Position, line, text)
    })
}

/// Returns the items up to the first illegal move. The rest of the line is kept as a comment.
fn line(
    raw: &RawGame,
    mut now: Position,
    mut tokens: &[Token],
    warnings: &mut Warnings,
) -> (Vec<Item<Position>>, Option<Remark>) {
    let mut items = Vec::new();
    let mut before = None;
    let variant = now.variant();
    while let [token, rest @ ..] = tokens {
        let text = raw.text(token);
        let mut rest = rest;
        let item = match token.kind {
            Kind::Number => Ok(Item::comment("")),
            Kind::Move(_) => match now.parse_route(text) {
                Ok(route) => {
                    before = Some(now);
                    now = now.play_unchecked(route.as_move());
                    Ok(Item::Move(*route.as_move()))
                }
                Err(why) => {
                    let text = format!("{text} is illegal in {variant}: {why}");
                    Err(Remark::on(Topic::IllegalMove, token.line, text))
                }
            },
            Kind::Setup => position(variant, text, token.line).map(|position| {
                before = None;
                now = position;
                Item::Setup(position)
            }),
            Kind::Variation(length) => {
                let (inside, after) = rest.split_at(length);
                rest = after;
                let played = before.map(|before| line(raw, before, inside, warnings));
                if played.as_ref().is_none_or(|(_, error)| error.is_some()) {
                    warnings.add(Topic::UnplayedMoves, token.line, &raw.as_comment(inside), || {
                        "part of a variation was kept as a comment".into()
                    });
                }
                let played = played
                    .map(|(items, _)| items)
                    .filter(|it| it.iter().any(|item| matches!(item, Item::Move(_))));
                Ok(played.map_or_else(|| Item::Comment(raw.as_comment(inside)), Item::Variation))
            }
            Kind::Strength if matches!(items.last(), Some(Item::Move(_))) => {
                Ok(Item::Strength(text.into()))
            }
            Kind::Nag(nag) => Ok(Item::Nag(nag)),
            Kind::Comment | Kind::Strength | Kind::Junk => Ok(Item::comment(text)),
        };
        match item {
            Ok(Item::Comment(text)) if text.is_empty() => {}
            Ok(item) => items.push(item),
            Err(error) => {
                items.push(Item::Comment(raw.as_comment(tokens)));
                return (items, Some(error));
            }
        }
        tokens = rest;
    }
    (items, None)
}
