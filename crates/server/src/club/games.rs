//! Games in the database. A change is stored before anyone hears of it.

use super::referee::{self, Verdict};
use super::table::{COLORS, State, Table};
use super::{offers, people, presence, ratings};
use crate::db::{Connection, Turn, new_id, now, sql};
use crate::failure::Result;
use crate::hub::Notice;
use crate::limits::{BEAT, PLIES_OF_A_FULL_GAME, UNSEEN_GAMES_AT_ONCE};
use shashka_protocol::{Color, GameId, PlayerId, Refusal, Standing, Terms};
use std::sync::Arc;

/// A shorter game is not rated.
const FEWEST_PLIES: u32 = 3;

/// The colour in the terms is the proposer's.
pub async fn start(
    turn: &mut Turn,
    proposer: PlayerId,
    other: PlayerId,
    terms: Terms,
) -> Result<()> {
    let is_white = terms.color.map_or_else(rand::random, |color| color == Color::White);
    let [white, black] = if is_white { [proposer, other] } else { [other, proposer] };
    let first = referee::color(referee::variant(&terms.variant)?.first_mover());
    let (id, state) = (GameId(new_id()), State::new(terms, first, now()));
    let added = sql!(
        "INSERT INTO games VALUES ($1, $2, $3, 0, $4, $5, NULL)",
        id.0,
        white.0,
        black.0,
        serde_json::to_string(&state)?,
        state.due()
    );
    added.run(turn).await?;
    for player in [white, black] {
        sql!("UPDATE players SET game = $2 WHERE id = $1", player.0, id.0).run(turn).await?;
        offers::withdraw_all(turn, player).await?;
        turn.tell(player, Notice::Game { id, table: None });
    }
    Ok(())
}

pub async fn load(db: &mut Connection, id: GameId) -> Result<Table> {
    let row = sql!(
        "SELECT g.revision, g.state, g.white, COALESCE(w.name, ''), COALESCE(w.guest, 0),
            g.black, COALESCE(b.name, ''), COALESCE(b.guest, 0)
         FROM games g LEFT JOIN players w ON w.id = g.white LEFT JOIN players b ON b.id = g.black
         WHERE g.id = $1",
        id.0
    );
    let row: (_, String, _, _, _, _, _, _) = row.first(db).await?.ok_or(Refusal::NotFound)?;
    let players = [(row.2, row.3, row.4), (row.5, row.6, row.7)].map(people::player);
    Ok(Table { id, revision: row.0, players, state: serde_json::from_str(&row.1)? })
}

pub async fn live_id(db: &mut Connection, player: PlayerId) -> Result<Option<GameId>> {
    Ok(sql!("SELECT game FROM players WHERE id = $1", player.0).number(db).await?.map(GameId))
}

pub async fn live(db: &mut Connection, player: PlayerId) -> Result<Option<Table>> {
    let Some(id) = live_id(db, player).await? else { return Ok(None) };
    load(db, id).await.map(Some)
}

/// The oldest first.
pub async fn unseen(db: &mut Connection, player: PlayerId) -> Result<Vec<GameId>> {
    let oldest = sql!(
        "SELECT game FROM unseen JOIN games ON id = game WHERE player = $1
         ORDER BY ended_at LIMIT $2",
        player.0,
        UNSEEN_GAMES_AT_ONCE
    );
    Ok(oldest.numbers(db).await?.into_iter().map(GameId).collect())
}

pub async fn is_unseen(db: &mut Connection, player: PlayerId, game: GameId) -> Result<bool> {
    let rows =
        sql!("SELECT COUNT(*) FROM unseen WHERE player = $1 AND game = $2", player.0, game.0);
    Ok(rows.count(db).await? > 0)
}

pub async fn mark_seen(turn: &mut Turn, player: PlayerId, game: GameId) -> Result<()> {
    sql!("DELETE FROM unseen WHERE player = $1 AND game = $2", player.0, game.0).run(turn).await?;
    Ok(())
}

/// False, with nothing changed, if the table is not the latest.
pub async fn store(turn: &mut Turn, mut table: Table) -> Result<bool> {
    if !write(turn, &mut table).await? {
        return Ok(false);
    }
    let first_end = sql!(
        "UPDATE games SET ended_at = $2 WHERE id = $1 AND ended_at IS NULL",
        table.id.0,
        now()
    );
    if table.state.end.is_some() && first_end.run(turn).await? {
        settle(turn, &mut table).await?;
        write(turn, &mut table).await?;
    }
    announce(turn, table);
    Ok(true)
}

pub fn announce(turn: &mut Turn, table: Table) {
    let table = Arc::new(table);
    for player in &table.players {
        turn.tell(player.id, Notice::Game { id: table.id, table: Some(table.clone()) });
    }
}

async fn write(turn: &mut Turn, table: &mut Table) -> Result<bool> {
    table.revision += 1;
    let next = sql!(
        "UPDATE games SET revision = $2, state = $3, due_at = $4 WHERE id = $1 AND revision = $2 - 1",
        table.id.0,
        table.revision,
        serde_json::to_string(&table.state)?,
        table.state.due()
    );
    next.run(turn).await
}

/// In the transaction that ends the game, and so exactly once.
async fn settle(turn: &mut Turn, table: &mut Table) -> Result<()> {
    let variant = table.state.terms.variant.clone();
    let winner = table.state.end.as_ref().and_then(|end| end.winner);
    let counts = table.state.plies >= FEWEST_PLIES && table.players.iter().all(|it| !it.guest);
    if counts && table.state.plies >= PLIES_OF_A_FULL_GAME {
        ratings::count_opponents(turn, COLORS.map(|color| table.player(color).id)).await?;
    }
    let gain = match winner.filter(|_| counts) {
        Some(won) => {
            ratings::rate(turn, &variant, table.player(won).id, table.player(!won).id).await?
        }
        None => 0,
    };
    for color in COLORS {
        let player = table.player(color).id;
        sql!("UPDATE players SET game = NULL WHERE id = $1", player.0).run(turn).await?;
        sql!("INSERT INTO unseen VALUES ($1, $2)", player.0, table.id.0).run(turn).await?;
        let change = if winner == Some(color) { gain } else { -gain };
        let rating =
            ratings::of_player(turn, player).await?.into_iter().find(|it| it.variant == variant);
        table.state.chairs[color as usize].standing =
            rating.map(|it| Standing { place: it.place, rating: it.rating, change });
    }
    Ok(())
}

/// False if the time had run out.
pub async fn play(
    turn: &mut Turn,
    game: GameId,
    (color, verdict, mut at): (Color, &Verdict, i64),
) -> Result<bool> {
    let mut table = load(turn, game).await?;
    if table.state.has_move(color, verdict.ply, &verdict.text) {
        return Ok(true);
    }
    if at >= table.state.flag_falls() {
        // It may be late because a server has stopped and is not yet written off.
        at = at.min(presence::all_heard(turn).await? + 2 * BEAT);
    }
    let in_time = table.state.play(color, verdict, at)?;
    store(turn, table).await.map(|_| in_time)
}

pub async fn change(
    turn: &mut Turn,
    me: PlayerId,
    game: GameId,
    edit: impl FnOnce(&mut State, Color) -> Result<()>,
) -> Result<()> {
    let mut table = load(turn, game).await?;
    let color = table.color_of(me)?;
    edit(&mut table.state, color)?;
    store(turn, table).await.map(drop)
}

pub async fn forfeit(turn: &mut Turn, player: PlayerId) -> Result<()> {
    let Some(game) = live_id(turn, player).await? else { return Ok(()) };
    change(turn, player, game, |state, color| state.resign(color, true, now())).await
}
