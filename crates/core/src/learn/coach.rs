//! What the coach has to say of a game. All of it is read from the engine's lines.

use super::line_summary::{LineSummary, MaterialChange, can_capture, plain_engine, with_turn};
use serde::{Deserialize, Serialize};
use shashka_engine::{Analysis, Limits, Stop};
use shashka_rules::{Color, Game, Move, Route, Square};

const REVIEW: Limits = Limits::nodes(60_000);
/// A search deep enough to see a capture and what is taken in return.
const THREAT: Limits = Limits::depth(1).and_nodes(5_000);
/// In hundredths of a man: how much worse than the best move a blunder is.
const BLUNDER: i32 = 75;
/// A player who is this far behind needs no more bad news.
const HOPELESS: i32 = -600;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blunder {
    /// The opponent's reply, and the moves that lead on to the loss.
    pub line: Vec<Route>,
    /// What was taken and lost, counting the blunder itself.
    pub tally: MaterialChange,
    pub loses_game: bool,
}

impl Blunder {
    /// Where the pieces that the line takes from the player stand now.
    pub fn doomed(&self) -> Vec<Square> {
        let mut doomed = Vec::new();
        for (ply, route) in self.line.iter().enumerate().step_by(2) {
            let own_moves = || self.line[..ply].iter().skip(1).step_by(2).map(Route::as_move).rev();
            doomed.extend(route.as_move().captured().map(|fell| {
                own_moves().fold(fell, |at, own| if own.to() == at { own.from() } else { at })
            }));
        }
        doomed
    }
}

/// Why a hint is good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merit {
    OnlyMove,
    WinsIn(u32),
    Takes(u32),
    GivesAndTakes(u32, u32),
    Crowns,
    Trades,
    Rescues,
    Attacks,
    LosesLeast,
    Safe,
    /// The move is best, but the engine's line shows no gain.
    Best,
}

/// The pieces that the side to move would lose, for too little in return, if it could pass.
pub fn danger(game: &Game) -> Vec<Square> {
    let side = game.position().turn();
    let passed = Game::new(with_turn(game.position(), !side));
    let captures = passed.position().legal_moves().into_iter().filter(Move::is_capture);
    let hurts = |capture: &Move| {
        let found = plain_engine().analyse_among(&passed, &[*capture], THREAT, &Stop::new());
        found.is_some_and(|found| LineSummary::of(&passed, &found.line, side, 1).tally.balance < 0)
    };
    let threats = captures.filter(|capture| !game.variant().is_giveaway() && hurts(capture));
    let mut victims: Vec<Square> = threats.flat_map(|capture| capture.captured()).collect();
    victims.sort();
    victims.dedup();
    victims
}

/// Finds a blunder in the last move. Only a loss counts that can be shown on the board, and that
/// another move would have avoided.
pub fn review(game: &Game) -> Option<Blunder> {
    let mut before = game.clone();
    let (played, side) = (before.undo()?, before.position().turn());
    let search =
        |moves: &[Move]| plain_engine().analyse_among(&before, moves, REVIEW, &Stop::new());
    let mut others = before.position().legal_moves();
    others.retain(|other| *other != played);
    let (best, found) = (search(&others)?, search(&[played])?);
    let best_score = best.score.hundredths();
    if best_score < HOPELESS || best_score - found.score.hundredths() < BLUNDER {
        return None;
    }
    let LineSummary { routes, tally, winner } = LineSummary::of(&before, &found.line, side, 2);
    let loses_game = winner == Some(!side);
    let loss_is_permanent =
        whole_line(&before, &found, side).balance < 0 || found.score.hundredths() < HOPELESS;
    let costs = tally.balance < 0 && loss_is_permanent || tally.opponent_crowned && !tally.crowned;
    let still_wins = found.score.win_in().is_some_and(|plies| plies > 0);
    (loses_game || costs && !still_wins && !game.variant().is_giveaway()).then(|| Blunder {
        line: routes.into_iter().skip(1).collect(),
        tally,
        loses_game,
    })
}

pub fn merit(game: &Game, hint: &Analysis) -> Merit {
    let (position, side) = (game.position(), game.position().turn());
    let MaterialChange { taken, lost, balance, crowned, .. } =
        LineSummary::of(game, &hint.line, side, 1).tally;
    let threatened = can_capture(&with_turn(position, !side));
    let attacks = |next| can_capture(&with_turn(&next, side));
    match hint.score.win_in() {
        _ if position.legal_moves().len() == 1 => Merit::OnlyMove,
        Some(plies @ 1..) if lost == 0 || balance <= 0 => {
            Merit::WinsIn(plies.unsigned_abs().div_ceil(2))
        }
        _ if game.variant().is_giveaway() => Merit::Best,
        _ if balance > 0 && whole_line(game, hint, side).balance > 0 => match lost {
            0 => Merit::Takes(taken),
            _ => Merit::GivesAndTakes(lost, taken),
        },
        _ if crowned => Merit::Crowns,
        _ if balance < 0 && whole_line(game, hint, side).balance < 0 => Merit::LosesLeast,
        _ if threatened && position.play(&hint.chosen).is_ok_and(|next| !can_capture(&next)) => {
            Merit::Rescues
        }
        _ if balance != 0 => Merit::Best,
        _ if lost > 0 => Merit::Trades,
        _ if position.play(&hint.chosen).is_ok_and(attacks) => Merit::Attacks,
        _ => Merit::Safe,
    }
}

/// A piece that is won and soon given back is no gain.
fn whole_line(game: &Game, found: &Analysis, side: Color) -> MaterialChange {
    let mut end = game.clone();
    let _ = found.line.iter().try_for_each(|played| end.play(played));
    MaterialChange::of(&end, game.history().len(), side)
}

#[cfg(test)]
mod tests {
    use super::*;
    use shashka_rules::{Position, Variant};

    fn game(fen: &str, moves: &str) -> Game {
        let mut game = Game::new(Position::from_fen(Variant::RUSSIAN, fen).unwrap());
        for text in moves.split_whitespace() {
            game.play(&game.position().parse_move(text).unwrap()).unwrap();
        }
        game
    }

    fn names(squares: Vec<Square>) -> Vec<String> {
        squares.iter().map(Square::to_string).collect()
    }

    #[test]
    fn a_piece_is_in_danger_unless_it_would_be_avenged() {
        assert_eq!(names(danger(&game("W:Wd4,g1:Be5,f6", ""))), ["d4"]);
        assert_eq!(danger(&game("W:Wd4,b2,a1:Be5,f6,h8", "")), []);
        // The man that takes both is crowned on the way, and is still worth one man.
        assert_eq!(names(danger(&game("W:Wd2,f2,h4:Bb4,c3", ""))), ["d2", "f2"]);
    }

    #[test]
    fn a_two_for_one_is_shown_to_its_end() {
        let blunder = review(&game("W:We1,a3,f4,g1,h2:Bf8,e7,f6,b8,a7", "a3-b4")).unwrap();
        let line: Vec<String> = blunder.line.iter().map(Route::to_string).collect();
        assert_eq!(line, ["f6-e5", "f4xd6", "e7xc5xa3"]);
        assert_eq!((blunder.tally.lost, blunder.tally.taken), (2, 1));
        assert_eq!(names(blunder.doomed()), ["b4", "f4"]);
    }

    #[test]
    fn a_sound_sacrifice_and_a_forced_loss_are_no_blunders() {
        assert_eq!(review(&game("W:Wc1,d2,c3:Bc5,g5,d8", "c3-d4")), None);
        assert_eq!(review(&game("W:Wh4:Bh6", "h4-g5")), None);
    }

    #[test]
    fn a_hint_says_what_its_line_does() {
        for (fen, expected) in [
            ("W:Wc1,d2,c3,g1,h2:Bc5,g5,d8,b8,a7", Merit::GivesAndTakes(1, 2)),
            ("W:Wc7,g1,h2:Bh8,g7,h6,f6,a5", Merit::Crowns),
            ("W:Wg3:Bf6", Merit::WinsIn(2)),
            ("W:Wa1:Bh8", Merit::OnlyMove),
        ] {
            let game = game(fen, "");
            let hint = plain_engine().analyse(&game, REVIEW, &Stop::new()).unwrap();
            assert_eq!(merit(&game, &hint), expected, "{fen}");
        }
    }
}
