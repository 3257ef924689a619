//! Running a tournament: entries, the coach's edits, and the games and rounds that start by themselves.

use super::tournaments::{self, Stored};
use super::{games, names, offers, ratings, referee, roles};
use crate::db::{WriteTransaction, now, sql};
use crate::failure::{Result, require};
use crate::game_state::State;
use crate::tournament_state::Schedule;
use shashka_protocol::elo::FIRST_RATING;
use shashka_protocol::{Color, Pace, PlayerId, Refusal, Terms, TournamentId, limits};
use shashka_tournament::{Board, Edit, Entrant, Outcome, System, Tournament};

/// Validates a new tournament, and returns it as it will be played.
pub fn check(mut tournament: Tournament, terms: Terms, pace: Pace) -> Result<Schedule> {
    let terms = referee::check(Terms { color: Some(Color::White), ..terms })?;
    let has_rounds = tournament.format.system == System::RoundRobin || tournament.format.rounds > 0;
    let is_sound = limits::NO_SHOW_SECONDS.contains(&pace.no_show)
        && limits::REST_SECONDS.contains(&pace.rest)
        && tournament.openings.len() <= limits::OPENINGS;
    require(is_sound && has_rounds && tournament.is_consistent(), Refusal::BadTerms)?;
    tournament.name = names::title(&tournament.name)?;
    for opening in &mut tournament.openings {
        *opening = referee::opening(&terms, opening)?.0;
    }
    Ok(Schedule::new(terms, pace, tournament))
}

/// The entrant is a pupil of the tournament's class, with the rating that the server has.
pub async fn enter(tx: &mut WriteTransaction, stored: &mut Stored, player: PlayerId) -> Result<()> {
    require(roles::of(tx, player).await?.class == Some(stored.class), Refusal::NotFound)?;
    let rating = ratings::in_variant(tx, player, &stored.schedule.terms.variant).await?;
    let rating = rating.unwrap_or(FIRST_RATING);
    stored.apply(Edit::Enter(Entrant { player: Some(player.0), rating, ..Entrant::default() }))
}

pub async fn edit(tx: &mut WriteTransaction, mut stored: Stored, edit: Edit) -> Result<()> {
    match edit {
        Edit::Enter(entrant) => {
            enter(tx, &mut stored, PlayerId(entrant.player.unwrap_or(0))).await?
        }
        Edit::SetResult { board, .. } => {
            let id = stored.schedule.tournament.game(board).and_then(|it| it.played_as);
            let live = sql!(
                "SELECT COUNT(*) FROM games WHERE id = $1 AND ended_at IS NULL",
                id.map(|it| it as i64)
            );
            require(live.count(tx).await? == 0, Refusal::Playing)?;
            stored.apply(edit)?;
        }
        Edit::PairRound | Edit::UnpairRound => {
            let paused = edit == Edit::UnpairRound;
            stored.apply(edit)?;
            stored.schedule.paused = paused;
        }
        edit => stored.apply(edit)?,
    }
    advance(tx, stored, now()).await
}

/// Nobody loses for a wait that ran out after `all_up_at`, when every server was last known to be up.
pub async fn advance_all(tx: &mut WriteTransaction, all_up_at: i64) -> Result<()> {
    for id in tournaments::waiting(tx).await? {
        let stored = tournaments::load(tx, id).await?;
        advance(tx, stored, all_up_at).await?;
    }
    Ok(())
}

async fn advance(tx: &mut WriteTransaction, mut stored: Stored, all_up_at: i64) -> Result<()> {
    let free = sql!(
        "SELECT id FROM players WHERE class = $1 AND banned = 0 AND game IS NULL
         AND id IN (SELECT player FROM connections)",
        stored.class.0
    );
    let (free, schedule, now) = (free.numbers(tx).await?, &mut stored.schedule, now());
    let is_ready = |entrant: &Entrant| entrant.player.is_some_and(|it| free.contains(&it));
    schedule.update(now);
    if schedule.due_round(now).is_some() {
        // Once half of the class has gone home, the tournament waits for another day.
        let entrants = schedule.tournament.entrants.iter().filter(|it| !it.withdrawn);
        let has_quorum = 2 * entrants.clone().filter(|it| is_ready(it)).count() > entrants.count();
        let is_paired = has_quorum && schedule.tournament.apply(Edit::PairRound).is_ok();
        schedule.paused = !is_paired && schedule.due_round(all_up_at) == Some(true);
        schedule.update(now);
    }
    for (board, _) in schedule.due_games(now) {
        let Some(game) = schedule.tournament.game(board) else { continue };
        let entrants = game.players().map(|it| &schedule.tournament.entrants[it]);
        let players = entrants.map(|it| PlayerId(it.player.unwrap_or(0)));
        match Outcome::of_absence(entrants.map(|it| !is_ready(it))) {
            None => start_game(tx, stored.id, schedule, board, players).await?,
            result if schedule.due_games(all_up_at).contains(&(board, true)) => {
                _ = schedule.tournament.apply(Edit::SetResult { board, result });
            }
            Some(_) => {}
        }
    }
    tournaments::store(tx, stored).await
}

async fn start_game(
    tx: &mut WriteTransaction,
    id: TournamentId,
    schedule: &mut Schedule,
    board: Board,
    players: [PlayerId; 2],
) -> Result<()> {
    for player in players {
        offers::withdraw_all(tx, player).await?;
    }
    let (moves, turn) =
        referee::opening(&schedule.terms, schedule.tournament.opening(board.round))?;
    let state = State::new(schedule.terms.clone(), turn, now()).in_tournament(
        id,
        moves,
        schedule.no_show(),
    );
    let game = games::add(tx, players, state).await?;
    schedule.tournament.game_mut(board).map_err(|_| Refusal::NotFound)?.played_as =
        Some(game.0 as u64);
    Ok(())
}
