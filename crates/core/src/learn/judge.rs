//! Judges a move made in an exercise, answers it, and knows what to advise. It searches, so it runs
//! in the search service.

use super::goal::{Goal, Quest, after};
use super::line_summary::{LineSummary, plain_engine, with_turn};
use super::problem::{Deviation, judge_deviation};
use super::race;
use super::roaming::{not_visited, shortest_way};
use super::task::{Aim, Exercise, Task};
use serde::{Deserialize, Serialize};
use shashka_engine::{Engine, Level, Limits, Stop};
use shashka_rules::{Color, Game, Move, Route, Square};

/// This limit is enough to punish a mistake, and is quick on a slow phone.
const ANSWER: Limits = Limits::nodes(60_000);
const ADVICE: Limits = Limits::nodes(300_000);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Judgement {
    Solved,
    /// The move is right. This is the opponent's reply, if it makes one.
    GoOn(Option<Route>),
    /// The reply gives the player what was asked for.
    SolvedBy(Route),
    /// `answer` is played to show why, and `missed` is pointed out.
    Wrong {
        why: Why,
        answer: Vec<Route>,
        missed: Vec<Square>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Why {
    LosesPieces(u32),
    LosesGame,
    TakesTooFew,
    OnlyTrades,
    /// Nothing is lost, but the opponent gets away.
    Escapes,
    /// The goal would have been met with one more move.
    TooSlow,
    NoKing,
    NotAsked,
    OutOfReach,
    OpponentCrowned,
    Drawn,
}

/// An exercise and the moves of both sides made in it so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExerciseState {
    pub exercise: Exercise,
    pub played: Vec<Route>,
    /// The seed for the computer's random choices.
    pub seed: u64,
}

impl ExerciseState {
    pub fn side(&self) -> Color {
        self.exercise.position().turn()
    }

    pub fn game(&self) -> Game {
        let mut game = self.exercise.game.clone();
        for route in &self.played {
            // Only legal routes are ever added.
            let _ = game.play(route.as_move());
            if matches!(self.exercise.task, Task::Roam { .. }) {
                game = Game::new(with_turn(game.position(), self.side()));
            }
        }
        game
    }

    pub fn stars_left(&self) -> Vec<Square> {
        let Task::Roam { stars, .. } = &self.exercise.task else { return Vec::new() };
        self.played.iter().fold(stars.clone(), |stars, route| not_visited(&stars, route))
    }

    /// The player's own moves that remain, where they are counted.
    pub fn moves_left(&self) -> Option<u32> {
        let allowed = match self.exercise.task {
            Task::Solve { moves, .. } | Task::Contest { aim: Aim::Survive(moves), .. } => moves,
            _ => return None,
        };
        Some(allowed.saturating_sub(self.played.len().div_ceil(2) as u32))
    }

    /// Judges the last move, which was the player's.
    pub fn judgement(&self) -> Judgement {
        match &self.exercise.task {
            Task::Watch(_) | Task::Find { .. } => Judgement::Solved,
            Task::Roam { clear, .. } => match self.way_round(*clear) {
                Some(way) if way.is_empty() => Judgement::Solved,
                Some(_) => Judgement::GoOn(None),
                None => wrong(Why::OutOfReach, Vec::new(), self.left_over(*clear)),
            },
            Task::Solve { goal, line, .. } => self.judge_solution(goal, line),
            Task::Contest { aim, level } => self.judge_contest(*aim, *level),
            Task::Problem(line) if self.rest_of(line).is_none() => self.judge_other_way(line),
            Task::Puzzle(line) | Task::Problem(line) => match self.rest_of(line) {
                Some([]) => Judgement::Solved,
                Some([reply]) => self
                    .game()
                    .position()
                    .route(reply)
                    .map_or(Judgement::Solved, Judgement::SolvedBy),
                Some([reply, ..]) => Judgement::GoOn(self.game().position().route(reply).ok()),
                None => self.punish(&self.game().position().legal_moves(), Why::Escapes),
            },
        }
    }

    /// A right move for the player, whose turn it is.
    pub fn advice(&self) -> Option<Route> {
        let mut game = self.game();
        let chosen = match &self.exercise.task {
            Task::Watch(_) | Task::Find { .. } => return None,
            Task::Roam { clear, .. } => return self.way_round(*clear)?.into_iter().next(),
            Task::Contest { aim, .. } => {
                let racing = (*aim == Aim::CrownFirst).then(|| race::winning_move(game.position()));
                let best = || Some(Engine::new().analyse(&game, ADVICE, &Stop::new())?.chosen);
                racing.flatten().or_else(best)?
            }
            Task::Problem(line) if self.rest_of(line).is_none() => {
                Engine::new().analyse(&game, ADVICE, &Stop::new())?.chosen
            }
            Task::Puzzle(line) | Task::Problem(line) => *self.rest_of(line)?.first()?,
            Task::Solve { goal, line, .. } => match self.rest_of(line).and_then(<[_]>::first) {
                Some(written) => *written,
                None => (1..=self.moves_left()?).find_map(|moves| {
                    let mut legal = game.position().legal_moves().into_iter();
                    legal.find(|played| self.quest(goal).allows(&mut game, played, moves))
                })?,
            },
        };
        game.position().route(&chosen).ok()
    }

    pub fn quest<'a>(&self, goal: &'a Goal) -> Quest<'a> {
        Quest { goal, side: self.side(), begun: self.exercise.game.history().len() }
    }

    fn rest_of<'a>(&self, line: &'a [Move]) -> Option<&'a [Move]> {
        let made: Vec<Move> = self.played.iter().map(|route| *route.as_move()).collect();
        line.strip_prefix(&made[..])
    }

    fn judge_other_way(&self, line: &[Move]) -> Judgement {
        let (now, mut earlier) = (self.game(), self.clone());
        let verdict = earlier.played.pop().and_then(|tried| {
            judge_deviation(&earlier.game(), tried.as_move(), earlier.rest_of(line).unwrap_or(&[]))
        });
        match verdict {
            Some(Deviation::Solves) => Judgement::Solved,
            Some(Deviation::GoesOn(reply)) => Judgement::GoOn(now.position().route(&reply).ok()),
            _ => self.punish(&now.position().legal_moves(), Why::Escapes),
        }
    }

    fn judge_solution(&self, goal: &Goal, line: &[Move]) -> Judgement {
        let (quest, mut game) = (self.quest(goal), self.game());
        if quest.is_met(&mut game) {
            return Judgement::Solved;
        }
        let (left, replies) = (self.moves_left().unwrap_or(0), game.position().legal_moves());
        let mut needed = |reply: &Move| {
            after(&mut game, reply, |game| (0..=left).find(|&moves| quest.can_force(game, moves)))
        };
        let needs: Vec<(Move, Option<u32>)> = replies.iter().map(|it| (*it, needed(it))).collect();
        let escapes: Vec<Move> = needs.iter().filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let written = self.rest_of(line).and_then(<[_]>::first);
        let longest = needs.iter().max_by_key(|(reply, need)| (Some(reply) == written, *need));
        match longest.filter(|_| escapes.is_empty() && game.outcome().is_none()) {
            Some((reply, need)) => match game.position().route(reply) {
                Ok(route) if *need == Some(0) => Judgement::SolvedBy(route),
                route => Judgement::GoOn(route.ok()),
            },
            None => self.explain_miss(goal, &escapes),
        }
    }

    fn explain_miss(&self, goal: &Goal, escapes: &[Move]) -> Judgement {
        let start = self.exercise.position();
        match goal {
            Goal::Take(pieces) if self.played.len() == 1 && self.moves_left() == Some(0) => {
                let (now, mut legal) = (*self.game().position(), start.legal_moves().into_iter());
                let enough = legal.find(|played| played.captured().count() >= *pieces as usize);
                let victims = enough.into_iter().flat_map(|played| played.captured());
                let spared = victims.filter(|&square| now.piece_at(square).is_some());
                wrong(Why::TakesTooFew, Vec::new(), spared.collect())
            }
            Goal::Reach(squares) => wrong(Why::NotAsked, Vec::new(), squares.clone()),
            Goal::Play(moves) => {
                wrong(Why::NotAsked, Vec::new(), moves.iter().map(Move::to).collect())
            }
            Goal::Safe(moves) => {
                let (opposed, mut game) = (self.quest(goal).opposed(), self.game());
                let mut blows = game.position().legal_moves();
                blows.retain(|blow| opposed.allows(&mut game, blow, *moves));
                self.punish(&blows, Why::LosesPieces(1))
            }
            Goal::Win | Goal::Crown | Goal::Gain(_) if self.needs_one_more_move(goal, escapes) => {
                wrong(Why::TooSlow, Vec::new(), Vec::new())
            }
            Goal::Crown => self.punish(escapes, Why::NoKing),
            Goal::Exchange | Goal::Draw => self.punish(escapes, Why::NotAsked),
            Goal::Take(_) | Goal::Gain(_) | Goal::Win => self.punish(escapes, Why::Escapes),
        }
    }

    fn needs_one_more_move(&self, goal: &Goal, replies: &[Move]) -> bool {
        let (quest, mut game) = (self.quest(goal), self.game());
        // Further ahead the search would be slow.
        let Some(left @ ..=1) = self.moves_left().filter(|_| !replies.is_empty()) else {
            return false;
        };
        replies.iter().all(|reply| after(&mut game, reply, |game| quest.can_force(game, left + 1)))
    }

    /// Plays out the best of these replies. `harmless` is the reason if it costs nothing.
    fn punish(&self, replies: &[Move], harmless: Why) -> Judgement {
        let mut game = self.game();
        let found = plain_engine().analyse_among(&game, replies, ANSWER, &Stop::new());
        let answer = found.map(|found| found.line).unwrap_or_default();
        let line: Vec<Move> = game.undo().into_iter().chain(answer).collect();
        let LineSummary { routes, tally, winner } = LineSummary::of(&game, &line, self.side(), 2);
        let counts_pieces = !game.variant().is_giveaway();
        let why = match winner {
            Some(winner) if winner == self.side() && harmless == Why::Escapes => Why::TooSlow,
            Some(winner) if winner != self.side() && (tally.balance >= 0 || !counts_pieces) => {
                Why::LosesGame
            }
            _ if counts_pieces && tally.balance < 0 => Why::LosesPieces(tally.lost),
            _ if harmless != Why::Escapes => harmless,
            _ if counts_pieces && tally.lost > 0 && tally.balance == 0 => Why::OnlyTrades,
            _ if counts_pieces && tally.balance > 0 && winner.is_none() => Why::TakesTooFew,
            _ => harmless,
        };
        // Moves that only lead to something else would hide the point.
        let shown = if tally.lost + tally.taken == 0 && winner.is_none() { 1 } else { usize::MAX };
        wrong(why, routes.into_iter().skip(1).take(shown).collect(), Vec::new())
    }

    fn judge_contest(&self, aim: Aim, level: Level) -> Judgement {
        let (mut game, side) = (self.game(), self.side());
        let standing = |game: &Game| {
            let crowned = game.history().next_back().filter(|(_, played)| played.crowns());
            let crowned = crowned.map(|(position, _)| position.turn());
            match (game.outcome().map(|outcome| outcome.winner), aim) {
                (Some(Some(winner)), _) if winner == side => Some(Ok(())),
                (Some(Some(_)), _) => Some(Err(Why::LosesGame)),
                (Some(None), Aim::Survive(_)) => Some(Ok(())),
                (Some(None), _) => Some(Err(Why::Drawn)),
                (None, Aim::CrownFirst) => {
                    crowned.map(|by| if by == side { Ok(()) } else { Err(Why::OpponentCrowned) })
                }
                (None, _) => None,
            }
        };
        if let Some(result) = standing(&game) {
            return result
                .map_or_else(|why| wrong(why, Vec::new(), Vec::new()), |()| Judgement::Solved);
        }
        let seed = self.seed.wrapping_add(self.played.len() as u64);
        let found = Engine::new().play(&game, level, seed, &Stop::new());
        let Some(reply) = found.and_then(|found| game.position().route(&found.chosen).ok()) else {
            return Judgement::Solved;
        };
        match after(&mut game, reply.as_move(), |game| standing(game)) {
            Some(Err(why)) => wrong(why, vec![reply.clone()], vec![reply.as_move().to()]),
            None if self.moves_left() != Some(0) => Judgement::GoOn(Some(reply)),
            _ => Judgement::SolvedBy(reply),
        }
    }

    fn left_over(&self, clear: bool) -> Vec<Square> {
        let position = *self.game().position();
        let prey = position.pieces().filter(|(_, piece)| clear && piece.color != self.side());
        self.stars_left().into_iter().chain(prey.map(|(square, _)| square)).collect()
    }

    /// A man that has passed its star is not sent on to be crowned and come back, unless the task
    /// needed a new king from the start.
    fn way_round(&self, clear: bool) -> Option<Vec<Route>> {
        let stars = ExerciseState { played: Vec::new(), ..self.clone() }.stars_left();
        let by_king = shortest_way(self.exercise.position(), stars, clear, false).is_none();
        shortest_way(self.game().position(), self.stars_left(), clear, by_king)
    }
}

fn wrong(why: Why, answer: Vec<Route>, missed: Vec<Square>) -> Judgement {
    Judgement::Wrong { why, answer, missed }
}
