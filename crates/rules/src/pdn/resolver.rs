//! Plays a game's tokens under a variant's rules.

use super::matcher::{fitting_moves, why_illegal};
use super::raw_game::{Kind, RawGame, Token};
use super::remark::{Remark, Topic, Warnings, quote};
use super::squares::Name;
use super::{Item, comment, game_type};
use crate::bitboard::RawMove;
use crate::{FenError, Move, Position, Setup, Variant};

/// In one game, at most this many tokens are looked at to settle ambiguous captures.
const LOOK_AHEAD: u32 = 50_000;
/// Nested ambiguities are limited, because each takes a frame of the stack.
const MAX_NESTED_AMBIGUITIES: u32 = 32;

/// The move that a variation replaces is looked for within this many tokens.
const NEARBY: usize = 32;
/// No capture has more jumps than this.
const MAX_JUMPS: usize = 64;

/// How far a game's main line can be played.
pub struct Trial {
    pub plies: usize,
    /// The final position, if the whole line can be played.
    pub end: Option<Position>,
}

impl Trial {
    fn rank(&self) -> (usize, bool) {
        (self.plies, self.end.is_some())
    }
}

pub struct Resolver<'a> {
    raw: &'a RawGame,
    variant: Variant,
    found: Vec<RawMove<u128>>,
    budget: u32,
    /// The game has been seen to put one side's moves in round brackets.
    brackets_moves: bool,
    pub warnings: Warnings,
}

impl<'a> Resolver<'a> {
    pub fn new(raw: &'a RawGame, variant: Variant) -> Self {
        let variant = game_type::with_house_rule(variant, &raw.tags);
        let warnings = raw.warnings.clone();
        Self {
            raw,
            variant,
            found: Vec::new(),
            budget: LOOK_AHEAD,
            brackets_moves: false,
            warnings,
        }
    }

    pub fn usual_start(&self) -> Position {
        let mut start = Position::start(self.variant);
        start.board.turn = game_type::first_mover(self.variant, &self.raw.tags);
        start
    }

    pub fn start(&mut self) -> Result<Position, Remark> {
        match self.raw.fen() {
            Some(fen) => self.position(fen, self.raw.line, &self.raw.tokens),
            None => Ok(self.usual_start()),
        }
    }

    pub fn trial(&mut self) -> Trial {
        match self.start() {
            Ok(start) => self.play_ahead(start, &self.raw.tokens, 0),
            Err(_) => Trial { plies: 0, end: None },
        }
    }

    /// Whether the game has a first move, and it is illegal.
    pub fn fails_at_once(&mut self) -> bool {
        let tokens = &self.raw.tokens;
        let starts_with_move =
            first_play(tokens).is_some_and(|it| matches!(it.0.kind, Kind::Move(_)));
        starts_with_move && !self.begins_at(&self.usual_start(), tokens)
    }

    /// Returns the items, and either the position that they lead to or the error that stopped the
    /// line. What follows an error is kept as a comment.
    pub fn line(
        &mut self,
        start: Position,
        mut tokens: &[Token],
    ) -> (Vec<Item>, Result<Position, Remark>) {
        let mut items = Vec::with_capacity(tokens.len());
        let mut before = None;
        let mut now = start;
        let mut postponed = Vec::new();
        let mut postponed_at = start;
        while let [token, rest @ ..] = tokens {
            let text = self.raw.text(token);
            let mut rest = rest;
            if !postponed.is_empty()
                && now != postponed_at
                && !matches!(token.kind, Kind::Strength | Kind::Nag(_))
            {
                items.append(&mut postponed);
            }
            let item = match token.kind {
                Kind::Number => {
                    tokens = rest;
                    continue;
                }
                Kind::Variation(length) if self.is_reply(before, &now, rest.split_at(length)) => {
                    if !std::mem::replace(&mut self.brackets_moves, true) {
                        let text = self.raw.as_comment(&tokens[..=length]);
                        self.warnings.add(Topic::GuessedMove, token.line, &text, || {
                            "one side's moves are in round brackets, and were taken as played"
                                .into()
                        });
                    }
                    tokens = rest;
                    continue;
                }
                // Some programs put a variation before the move that it replaces.
                Kind::Variation(length)
                    if self.comes_early(before, &now, rest.split_at(length)) =>
                {
                    postponed.push(self.variation(Some(now), token.line, &rest[..length]));
                    postponed_at = now;
                    tokens = &rest[length..];
                    continue;
                }
                Kind::Move(_) => self.choose(&now, token, rest).map(|(raw, after)| {
                    rest = after;
                    before = Some(now);
                    now = now.play_unchecked(&raw);
                    Item::Move(Move { variant: self.variant, raw })
                }),
                Kind::Setup => self.position(text, token.line, rest).map(|position| {
                    before = None;
                    now = position;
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
                Kind::Comment => Ok(Item::Comment(comment::tidy(text))),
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
                        return (items, Err(error));
                    };
                    self.warnings.add(Topic::UnplayedMoves, token.line, text, || {
                        format!("{text} is illegal; play goes on from the next set-up")
                    });
                    items.push(self.as_comment(&tokens[..skipped]));
                    rest = &tokens[skipped..];
                }
            }
            tokens = rest;
        }
        items.append(&mut postponed);
        (items, Ok(now))
    }

    pub fn as_comment(&self, tokens: &[Token]) -> Item {
        Item::Comment(self.raw.as_comment(tokens))
    }

    /// Whether a variation stands before the move that it replaces. That is so if both it and the
    /// next move are legal now, and it was not legal a move ago.
    fn comes_early(
        &mut self,
        before: Option<Position>,
        now: &Position,
        (inside, after): (&[Token], &[Token]),
    ) -> bool {
        before.is_none_or(|before| !self.begins_at(&before, inside))
            && self.begins_at(now, inside)
            && self.begins_at(now, after)
    }

    /// Whether the brackets hold the next move of the game, as Dutch reports print Black's. That
    /// is so if they hold one move that is legal only now, and the game cannot go on without it.
    fn is_reply(
        &mut self,
        before: Option<Position>,
        now: &Position,
        (inside, after): (&[Token], &[Token]),
    ) -> bool {
        let moves = main_line(inside).filter(|it| matches!(it.0.kind, Kind::Move(_)));
        if moves.take(2).count() != 1 || !self.begins_at(now, inside) {
            return false;
        }
        // After the last move, "(12... 19-23)" or "(19-23 wins)" only says what might follow.
        let is_bare = || inside.iter().all(|it| matches!(it.kind, Kind::Move(_) | Kind::Strength));
        let is_needed = match first_play(after) {
            Some(_) => !self.begins_at(now, after),
            None => self.brackets_moves || is_bare() && self.raw.fen().is_some(),
        };
        is_needed && before.is_none_or(|before| !self.begins_at(&before, inside))
    }

    fn begins_at(&mut self, position: &Position, tokens: &[Token]) -> bool {
        first_play(tokens).is_some_and(|(first, rest)| {
            self.fit(position, first, rest);
            !self.found.is_empty()
        })
    }

    /// Leaves in `self.found` the moves that the token can mean, and returns the tokens after it.
    /// Some sites write each jump of a capture as a move, and those are joined again.
    fn fit<'t>(&mut self, position: &Position, token: &Token, rest: &'t [Token]) -> &'t [Token] {
        let names = |token: &Token| match &token.kind {
            Kind::Move(names) => &self.raw.names[names.clone()],
            _ => &[][..],
        };
        let (mut joined, mut after): (Vec<Name>, _) = (Vec::new(), rest);
        while let Some(place) = after.iter().position(|next| !matches!(next.kind, Kind::Number))
            && let [from, landings @ ..] = names(&after[place])
            && joined.last().or(names(token).last()) == Some(from)
            && joined.len() < MAX_JUMPS
        {
            joined.extend(landings);
            after = &after[place + 1..];
        }
        if !joined.is_empty() {
            fitting_moves(position, &[names(token), &joined].concat(), &mut self.found);
            if !self.found.is_empty() {
                return after;
            }
        }
        fitting_moves(position, names(token), &mut self.found);
        rest
    }

    fn variation(&mut self, before: Option<Position>, line: u64, tokens: &[Token]) -> Item {
        let resolved = before.map(|before| self.line(before, tokens));
        let cause = match &resolved {
            Some((_, end)) => end.as_ref().err().map(ToString::to_string),
            None => first_play(tokens).map(|_| "it follows no move".into()),
        };
        if let Some(cause) = cause {
            self.warnings.add(
                Topic::UnplayedMoves,
                line,
                &self.raw.as_comment(&tokens[..tokens.len().min(NEARBY)]),
                || format!("part of a variation was kept as a comment ({cause})"),
            );
        }
        match resolved {
            Some((items, _)) if items.iter().any(|item| matches!(item, Item::Move(_))) => {
                Item::Variation(items)
            }
            _ => self.as_comment(tokens),
        }
    }

    /// Returns the move that the token means, and the tokens after it. If several moves fit, it
    /// takes the one after which most of the game can be played.
    fn choose<'t>(
        &mut self,
        position: &Position,
        token: &Token,
        following: &'t [Token],
    ) -> Result<(RawMove<u128>, &'t [Token]), Remark> {
        let Kind::Move(names) = &token.kind else {
            return Err(Remark::new(token.line, "not a move"));
        };
        let names = &self.raw.names[names.clone()];
        let text = self.raw.text(token);
        let rest = self.fit(position, token, following);
        if rest.len() < following.len() {
            self.warnings.add(Topic::GuessedMove, token.line, text, || {
                format!("{text} and the jump after it were joined into one move")
            });
        }
        if let [only] = self.found[..] {
            return Ok((only, rest));
        }
        let candidates = std::mem::take(&mut self.found);
        let playable_plies: Vec<usize> = candidates
            .iter()
            .map(|raw| self.play_ahead(position.play_unchecked(raw), rest, 0).plies)
            .collect();
        let furthest = playable_plies.iter().max();
        let mut best = candidates
            .iter()
            .zip(&playable_plies)
            .filter(|&(_, play_ahead)| Some(play_ahead) == furthest);
        let Some((&chosen, _)) = best.next() else {
            let variant = self.variant.id();
            let cause = why_illegal(position, names);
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
            self.warnings.add(Topic::GuessedMove, token.line, text, || {
                format!("{text} fits more than one move; {} was taken", taken())
            });
        }
        Ok((chosen, rest))
    }

    fn play_ahead(&mut self, mut position: Position, mut tokens: &[Token], nesting: u32) -> Trial {
        let mut plies = 0;
        let mut before = None;
        while let [token, rest @ ..] = tokens {
            tokens = rest;
            self.budget = self.budget.saturating_sub(1);
            match token.kind {
                _ if self.budget == 0 || nesting > MAX_NESTED_AMBIGUITIES => break,
                Kind::Move(_) => tokens = self.fit(&position, token, rest),
                Kind::Variation(length) => {
                    if !self.is_reply(before, &position, rest.split_at(length)) {
                        tokens = &rest[length..];
                    }
                    continue;
                }
                Kind::Setup => match self.read_fen(self.raw.text(token)) {
                    Ok(set_up) if plies == 0 => {
                        position = set_up;
                        continue;
                    }
                    read => return Trial { plies, end: read.ok() },
                },
                _ => continue,
            }
            let [only] = self.found[..] else {
                let candidates = std::mem::take(&mut self.found);
                let ends = candidates
                    .iter()
                    .map(|raw| self.play_ahead(position.play_unchecked(raw), tokens, nesting + 1));
                return match ends.max_by_key(Trial::rank) {
                    Some(best) => Trial { plies: plies + 1 + best.plies, end: best.end },
                    None => Trial { plies, end: None },
                };
            };
            before = Some(position);
            position = position.play_unchecked(&only);
            plies += 1;
        }
        Trial { plies, end: Some(position) }
    }

    fn read_fen(&self, fen: &str) -> Result<Position, FenError> {
        if self.raw.is_stored {
            return Ok(Setup::from_fen(self.variant, fen)?.into_stored_position()?);
        }
        Position::from_fen(self.variant, fen)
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
        let usual = self.read_fen(fen).map_err(refused)?;
        if !fen.trim_start().starts_with('?') {
            return Ok(usual);
        }
        self.warnings.add(Topic::GuessedPosition, line, "", || {
            "the position does not say who is to move, so that was guessed".into()
        });
        let mut other = usual;
        other.board.turn = !usual.turn();
        let fits_better = self.play_ahead(other, following, 0).rank()
            > self.play_ahead(usual, following, 0).rank();
        Ok(if fits_better { other } else { usual })
    }
}

/// The first move or set-up outside the variations, if it comes soon, with all that follows it.
fn first_play(tokens: &[Token]) -> Option<(&Token, &[Token])> {
    main_line(tokens).take(NEARBY).find(|next| matches!(next.0.kind, Kind::Move(_) | Kind::Setup))
}

/// Each token outside the variations, with all that follows it.
fn main_line(mut tokens: &[Token]) -> impl Iterator<Item = (&Token, &[Token])> {
    std::iter::from_fn(move || {
        let (token, rest) = tokens.split_first()?;
        tokens = if let Kind::Variation(length) = token.kind { &rest[length..] } else { rest };
        Some((token, tokens))
    })
}
