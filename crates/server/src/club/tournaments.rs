//! Tournaments in the database. Their entrants are stored by id alone, so a name goes with its account.

use super::roles;
use crate::db::{Connection, WriteTransaction, new_id, now, sql};
use crate::failure::{Result, require};
use crate::game_state::GameState;
use crate::hub::{Notice, Topic};
use crate::limits::TOURNAMENTS_OF_A_CLASS;
use crate::tournament_state::Schedule;
use shashka_protocol::{
    ClassId, Color, PlayerId, Refusal, TournamentId, TournamentName, TournamentState,
};
use shashka_tournament::{Edit, EditError, Outcome, Stage};

pub struct Stored {
    pub id: TournamentId,
    pub class: ClassId,
    pub schedule: Schedule,
    as_loaded: Schedule,
}

impl Stored {
    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        match self.schedule.tournament.apply(edit) {
            // A request may be sent again when its answer was lost.
            Ok(()) | Err(EditError::AlreadyEntered) => Ok(()),
            Err(EditError::TooManyEntrants) => Err(Refusal::Full.into()),
            Err(EditError::TooFewEntrants) => Err(Refusal::TooFewPlayers.into()),
            Err(EditError::WrongStage) => Err(Refusal::WrongStage.into()),
            Err(EditError::NotFound) => Err(Refusal::NotFound.into()),
        }
    }

    /// Someone who leaves a finished tournament stays in its table as they were.
    pub fn withdraw(&mut self, player: PlayerId) -> Result<()> {
        let tournament = &self.schedule.tournament;
        match tournament.entrant_of(player.0).filter(|_| tournament.stage() != Stage::Finished) {
            Some(entrant) => self.apply(Edit::Withdraw { entrant }),
            None => Ok(()),
        }
    }
}

pub async fn add(tx: &mut WriteTransaction, class: ClassId, schedule: &Schedule) -> Result<()> {
    require(list(tx, class).await?.len() < TOURNAMENTS_OF_A_CLASS, Refusal::Full)?;
    let id = TournamentId(new_id());
    let (listing, state) = (listing(id, schedule)?, serde_json::to_string(schedule)?);
    sql!(
        "INSERT INTO tournaments VALUES ($1, $2, $3, $4, 0, $5)",
        id.0,
        class.0,
        listing,
        state,
        now()
    )
    .run(tx)
    .await?;
    roles::tell_class(tx, class).await
}

pub async fn delete(tx: &mut WriteTransaction, stored: Stored) -> Result<()> {
    sql!("DELETE FROM tournaments WHERE id = $1", stored.id.0).run(tx).await?;
    roles::tell_class(tx, stored.class).await
}

pub async fn find(db: &mut Connection, id: TournamentId) -> Result<Option<Stored>> {
    let row = sql!("SELECT class, state FROM tournaments WHERE id = $1", id.0);
    let Some((class, state)): Option<(i64, String)> = row.first(db).await? else { return Ok(None) };
    let schedule: Schedule = serde_json::from_str(&state)?;
    Ok(Some(Stored { id, class: ClassId(class), as_loaded: schedule.clone(), schedule }))
}

pub async fn load(db: &mut Connection, id: TournamentId) -> Result<Stored> {
    Ok(find(db, id).await?.ok_or(Refusal::NotFound)?)
}

/// Writes nothing if nothing has changed.
pub async fn store(tx: &mut WriteTransaction, mut stored: Stored) -> Result<()> {
    stored.schedule.update(now());
    let Stored { id, class, schedule, as_loaded } = stored;
    if schedule == as_loaded {
        return Ok(());
    }
    let written = sql!(
        "UPDATE tournaments SET listing = $2, state = $3, waiting = $4 WHERE id = $1",
        id.0,
        listing(id, &schedule)?,
        serde_json::to_string(&schedule)?,
        i64::from(schedule.is_waiting())
    );
    written.run(tx).await?;
    tx.publish(Topic::Tournament(id), Notice::Tournament(id));
    if schedule.tournament.stage() != as_loaded.tournament.stage() {
        roles::tell_class(tx, class).await?;
    }
    Ok(())
}

pub async fn list(db: &mut Connection, class: ClassId) -> Result<Vec<TournamentName>> {
    let all =
        sql!("SELECT listing FROM tournaments WHERE class = $1 ORDER BY made_at DESC, id", class.0);
    all.all::<(String,)>(db).await?.iter().map(|row| Ok(serde_json::from_str(&row.0)?)).collect()
}

/// Those that have a game or a round to start.
pub async fn waiting(db: &mut Connection) -> Result<Vec<TournamentId>> {
    let ids = sql!("SELECT id FROM tournaments WHERE waiting = 1").numbers(db).await?;
    Ok(ids.into_iter().map(TournamentId).collect())
}

/// The tournament as its class is told of it: with names, and without the openings to come.
pub async fn report(
    db: &mut Connection,
    me: PlayerId,
    id: TournamentId,
) -> Result<TournamentState> {
    let Stored { class, schedule, .. } = load(db, id).await?;
    roles::role_in(db, me, class).await?;
    let millis_left = schedule.millis_left(now());
    let Schedule { terms, pace, paused, mut tournament, .. } = schedule;
    tournament.openings.truncate(tournament.rounds.len());
    let pupils: Vec<(i64, String)> =
        sql!("SELECT id, name FROM players WHERE class = $1", class.0).all(db).await?;
    for entrant in &mut tournament.entrants {
        let name = match pupils.iter().find(|it| Some(it.0) == entrant.player) {
            Some((_, name)) => Some((name.clone(),)),
            None => {
                sql!("SELECT name FROM players WHERE id = $1", entrant.player).first(db).await?
            }
        };
        (entrant.name,) = name.unwrap_or_default();
    }
    Ok(TournamentState { id, class, terms, pace, paused, millis_left, tournament })
}

/// Counts a finished game. It runs in the transaction that ends the game, and so exactly once.
pub async fn count_result(tx: &mut WriteTransaction, game: &GameState) -> Result<()> {
    let Some((id, end)) = game.state.tournament.zip(game.state.end.as_ref()) else { return Ok(()) };
    let Some(mut stored) = find(tx, id).await? else { return Ok(()) };
    let outcome = match end.winner {
        Some(Color::White) => Outcome::WhiteWins,
        Some(Color::Black) => Outcome::BlackWins,
        None if end.reason == "left" => Outcome::BothAbsent,
        None => Outcome::Draw,
    };
    stored.schedule.tournament.record(game.id.0 as u64, outcome);
    store(tx, stored).await
}

pub async fn withdraw_everywhere(
    tx: &mut WriteTransaction,
    class: ClassId,
    pupil: PlayerId,
) -> Result<()> {
    for open in list(tx, class).await?.into_iter().filter(|it| it.stage != Stage::Finished) {
        let mut stored = load(tx, open.id).await?;
        stored.withdraw(pupil)?;
        store(tx, stored).await?;
    }
    Ok(())
}

pub async fn refund_outage(tx: &mut WriteTransaction) -> Result<()> {
    for id in waiting(tx).await? {
        let mut stored = load(tx, id).await?;
        stored.schedule.refund_outage(now());
        store(tx, stored).await?;
    }
    Ok(())
}

fn listing(id: TournamentId, Schedule { tournament, .. }: &Schedule) -> Result<String> {
    Ok(serde_json::to_string(&TournamentName {
        id,
        name: tournament.name.clone(),
        stage: tournament.stage(),
    })?)
}
