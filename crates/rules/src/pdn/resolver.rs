//! Plays a game's tokens under a variant's rules.

use super::Item;
use super::game_type;
use super::matcher::{fitting_moves, why_illegal};
use super::raw_game::{Kind, RawGame, Token};
use super::remark::{Remark, Topic, Warnings, quote};
use super::sheet::as_comment;
use super::squares::latin;
use crate::kernel::RawMove;
use crate::naming::Naming;
use crate::{Color, FenError, Move, Position, Setup, Variant};

/// The tokens that may be looked at, in one game, to settle captures that fit several.
const LOOK_AHEAD: u32 = 50_000;
/// Each ambiguity inside another takes a frame of the stack.
const NESTED_AMBIGUITIES: u32 = 32;

/// How many tokens past a variation its move is looked for.
const NEARBY: usize = 32;

pub struct Resolver<'a> {
    raw: &'a RawGame,
    variant: Variant,
    found: Vec<RawMove<u128>>,
    budget: u32,
    pub warnings: Warnings,
}

impl<'a> Resolver<'a> {
    pub fn new(raw: &'a RawGame, variant: Variant) -> Self {
        let variant = game_type::with_house_rule(variant, &raw.tags);
        Self { raw, variant, found: Vec::new(), budget: LOOK_AHEAD, warnings: raw.warnings.clone() }
    }

    pub fn usual_start(&self) -> Position {
        let mut start = Position::start(self.variant);
        start.board.turn = game_type::first_mover(self.variant, &self.raw.tags);
        start
    }

    pub fn start(&mut self) -> Result<Position, Remark> {
        match self.raw.tags.get("FEN").filter(|&fen| fen != "?") {
            Some(fen) => self.position(fen, self.raw.line, &self.raw.tokens),
            None => Ok(self.usual_start()),
        }
    }

    /// How many plies of the main line can be played, and whether that is all of them.
    pub fn try_out(&mut self) -> (usize, bool) {
        self.start().map_or((0, false), |start| self.reach(start, &self.raw.tokens, 0))
    }

    /// The items up to any illegal move. What follows that is kept as a comment.
    pub fn line(&mut self, start: Position, mut tokens: &[Token]) -> (Vec<Item>, Option<Remark>) {
        let mut items = Vec::with_capacity(tokens.len());
        let (mut before, mut now) = (None, start);
        let (mut postponed, mut postponed_at) = (Vec::new(), start);
        while let [token, rest @ ..] = tokens {
            let (text, mut rest) = (self.raw.text(token), rest);
            if now != postponed_at && !matches!(token.kind, Kind::Strength | Kind::Nag(_)) {
                items.append(&mut postponed);
            }
            let item = match token.kind {
                Kind::Number => {
                    tokens = rest;
                    continue;
                }
                // Some programs put a variation before the move that it replaces.
                Kind::Variation(length)
                    if self.comes_early(before, &now, rest.split_at(length)) =>
                {
                    postponed.push(self.variation(Some(now), token.line, &rest[..length]));
                    (postponed_at, tokens) = (now, &rest[length..]);
                    continue;
                }
                Kind::Move(_) => self.choose(&now, token, rest).map(|raw| {
                    (before, now) = (Some(now), now.play_unchecked(&raw));
                    Item::Move(Move { variant: self.variant, raw })
                }),
                Kind::Setup => self.position(text, token.line, rest).map(|position| {
                    (before, now) = (None, position);
                    Item::Setup(position)
                }),
                Kind::Variation(length) => {
                    let (inside, after) = rest.split_at(length);
                    rest = after;
                    Ok(self.variation(before, token.line, inside))
                }
                Kind::Strength if matches!(items.last(), Some(Item::Move(_))) => {
                    Ok(Item::Strength(text.into()))
                }
                Kind::Nag(nag) => Ok(Item::Nag(nag)),
                Kind::Comment => Ok(Item::Comment(as_comment(text))),
                Kind::Strength | Kind::Junk => {
                    let words = tokens
                        .iter()
                        .take_while(|next| matches!(next.kind, Kind::Strength | Kind::Junk));
                    let (words, after) = tokens.split_at(words.count());
                    rest = after;
                    Ok(self.as_comment(words))
                }
            };
            match item {
                Ok(item) => items.push(item),
                Err(error) => {
                    // The standard's way past an illegal move is to set the position up again.
                    let resumes =
                        main_line(rest).position(|next| matches!(next.0.kind, Kind::Setup));
                    let skipped = resumes
                        .and_then(|place| main_line(rest).nth(place))
                        .map(|next| rest.len() - next.1.len());
                    let Some(skipped) = skipped.filter(|_| matches!(token.kind, Kind::Move(_)))
                    else {
                        items.push(self.as_comment(tokens));
                        return (items, Some(error));
                    };
                    self.warnings.add(token.line, || {
                        format!("{text} is illegal; play goes on from the next set-up")
                    });
                    items.push(self.as_comment(&tokens[..skipped]));
                    rest = &tokens[skipped..];
                }
            }
            tokens = rest;
        }
        items.append(&mut postponed);
        (items, None)
    }

    pub fn as_comment(&self, tokens: &[Token]) -> Item {
        Item::Comment(self.raw.as_comment(tokens))
    }

    /// Whether a variation, and the move after it, can both be played now, and it not a move ago.
    fn comes_early(
        &mut self,
        before: Option<Position>,
        now: &Position,
        (inside, after): (&[Token], &[Token]),
    ) -> bool {
        let mut begins_at = |position: &Position, tokens: &[Token]| {
            let first = main_line(tokens)
                .take(NEARBY)
                .find(|next| matches!(next.0.kind, Kind::Move(_) | Kind::Setup));
            let Some((Token { kind: Kind::Move(names), .. }, _)) = first else { return false };
            fitting_moves(position, &self.raw.names[names.clone()], &mut self.found);
            !self.found.is_empty()
        };
        before.is_none_or(|before| !begins_at(&before, inside))
            && begins_at(now, inside)
            && begins_at(now, after)
    }

    fn variation(&mut self, before: Option<Position>, line: u64, tokens: &[Token]) -> Item {
        let resolved = before.map(|before| self.line(before, tokens));
        if let Some((_, Some(error))) = &resolved {
            self.warnings
                .add(line, || format!("part of a variation was kept as a comment ({error})"));
        }
        match resolved {
            Some((items, _)) if items.iter().any(|item| matches!(item, Item::Move(_))) => {
                Item::Variation(items)
            }
            _ => self.as_comment(tokens),
        }
    }

    /// Of several moves that fit, the one after which most of the game can be played.
    fn choose(
        &mut self,
        position: &Position,
        token: &Token,
        rest: &[Token],
    ) -> Result<RawMove<u128>, Remark> {
        let Kind::Move(names) = &token.kind else {
            return Err(Remark::new(token.line, "not a move"));
        };
        let (names, text) = (&self.raw.names[names.clone()], self.raw.text(token));
        fitting_moves(position, names, &mut self.found);
        if let [only] = self.found[..] {
            return Ok(only);
        }
        let candidates = std::mem::take(&mut self.found);
        let reaches: Vec<usize> = candidates
            .iter()
            .map(|raw| self.reach(position.play_unchecked(raw), rest, 0).0)
            .collect();
        let furthest = reaches.iter().max();
        let mut best =
            candidates.iter().zip(&reaches).filter(|&(_, reach)| Some(reach) == furthest);
        let Some((&chosen, _)) = best.next() else {
            let (variant, cause) = (self.variant.id(), why_illegal(position, names));
            return Err(Remark::on(
                Topic::IllegalMove,
                token.line,
                format!("{text} is illegal in {variant}: {cause}"),
            ));
        };
        if best.next().is_some() {
            let taken = || {
                position.long_form(&Move { variant: self.variant, raw: chosen }).unwrap_or_default()
            };
            self.warnings.add(token.line, || {
                format!("{text} fits more than one move; {} was taken", taken())
            });
        }
        Ok(chosen)
    }

    fn reach(&mut self, mut position: Position, tokens: &[Token], nesting: u32) -> (usize, bool) {
        let mut plies = 0;
        for (token, rest) in main_line(tokens) {
            self.budget = self.budget.saturating_sub(1);
            match &token.kind {
                _ if self.budget == 0 || nesting > NESTED_AMBIGUITIES => break,
                Kind::Move(names) => {
                    fitting_moves(&position, &self.raw.names[names.clone()], &mut self.found)
                }
                Kind::Setup => {
                    match read_fen(self.variant, self.raw.text(token), position.turn()) {
                        Ok(set_up) if plies == 0 => {
                            position = set_up;
                            continue;
                        }
                        read => return (plies, read.is_ok()),
                    }
                }
                _ => continue,
            }
            let [only] = self.found[..] else {
                let candidates = std::mem::take(&mut self.found);
                let ends = candidates
                    .iter()
                    .map(|raw| self.reach(position.play_unchecked(raw), rest, nesting + 1));
                return ends
                    .max()
                    .map_or((plies, false), |(more, whole)| (plies + 1 + more, whole));
            };
            (position, plies) = (position.play_unchecked(&only), plies + 1);
        }
        (plies, true)
    }

    /// Where a FEN does not say who is to move, the moves after it do.
    fn position(&mut self, fen: &str, line: u64, following: &[Token]) -> Result<Position, Remark> {
        let refused = |error| {
            Remark::on(
                Topic::Position,
                line,
                format!("the position {} cannot be played: {error}", quote(fen)),
            )
        };
        let usual = read_fen(self.variant, fen, self.variant.first_mover()).map_err(refused)?;
        if !fen.trim_start().starts_with('?') {
            return Ok(usual);
        }
        self.warnings
            .add(line, || "the FEN does not say who is to move, so that was guessed".into());
        let other = read_fen(self.variant, fen, !usual.turn()).map_err(refused)?;
        Ok(if self.reach(other, following, 0) > self.reach(usual, following, 0) {
            other
        } else {
            usual
        })
    }
}

/// Each token outside the variations, with all that follows it.
fn main_line(mut tokens: &[Token]) -> impl Iterator<Item = (&Token, &[Token])> {
    std::iter::from_fn(move || {
        let (token, rest) = tokens.split_first()?;
        tokens = if let Kind::Variation(length) = token.kind { &rest[length..] } else { rest };
        Some((token, tokens))
    })
}

/// Also takes the other notation's squares, Cyrillic look-alikes, and counters after the lists.
fn read_fen(variant: Variant, fen: &str, unknown_turn: Color) -> Result<Position, FenError> {
    let turn = if unknown_turn == Color::White { 'W' } else { 'B' };
    let fields: Vec<&str> = fen.split(':').filter(|field| !field.starts_with(['H', 'F'])).collect();
    let fen: String = fields
        .join(":")
        .chars()
        .map(|letter| if letter == '?' { turn } else { latin(letter) })
        .collect();
    let other = if variant.numbers_squares() { Naming::Algebraic } else { Naming::FromTop };
    let setup = Setup::from_fen(variant, &fen)
        .or_else(|error| Setup::read(variant, other, &fen).or(Err(error)))?;
    Ok(Position::try_from(&setup)?)
}
