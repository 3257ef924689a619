//! Games in the database. A change is stored before anyone hears of it.

use super::referee;
use super::{people, ratings, tournaments};
use crate::db::{Connection, WriteTransaction, new_id, now, sql};
use crate::failure::Result;
use crate::game_state::{COLORS, GameState, JudgedMove, State};
use crate::hub::{Notice, Topic};
use crate::limits::{HEARTBEAT, PLIES_OF_A_FULL_GAME, UNSEEN_GAMES_AT_ONCE};
use shashka_protocol::{Color, GameId, PlayerId, Refusal, Standing, Terms};
use std::sync::Arc;

/// A shorter game is not rated.
const FEWEST_PLIES: u32 = 3;

/// The colour in the terms is the proposer's. The players' offers must have been withdrawn.
pub async fn start(
    tx: &mut WriteTransaction,
    proposer: PlayerId,
    other: PlayerId,
    terms: Terms,
) -> Result<()> {
    let is_white = terms.color.map_or_else(rand::random, |color| color == Color::White);
    let players = if is_white { [proposer, other] } else { [other, proposer] };
    let first = referee::color(referee::variant(&terms.variant)?.first_mover());
    add(tx, players, State::new(terms, first, now())).await.map(drop)
}

pub async fn add(
    tx: &mut WriteTransaction,
    [white, black]: [PlayerId; 2],
    mut state: State,
) -> Result<GameId> {
    let id = GameId(new_id());
    for (seat, player) in state.seats.iter_mut().zip([white, black]) {
        seat.rating = ratings::in_variant(tx, player, &state.terms.variant).await?;
    }
    let added = sql!(
        "INSERT INTO games VALUES ($1, $2, $3, 0, $4, $5, NULL)",
        id.0,
        white.0,
        black.0,
        serde_json::to_string(&state)?,
        state.due()
    );
    added.run(tx).await?;
    for player in [white, black] {
        sql!("UPDATE players SET game = $2 WHERE id = $1", player.0, id.0).run(tx).await?;
        tx.notify(player, Notice::Game { id, game_state: None });
    }
    Ok(id)
}

pub async fn load(db: &mut Connection, id: GameId) -> Result<GameState> {
    let row = sql!(
        "SELECT g.revision, g.state, g.white, COALESCE(w.name, ''), COALESCE(w.guest, 0),
            g.black, COALESCE(b.name, ''), COALESCE(b.guest, 0)
         FROM games g LEFT JOIN players w ON w.id = g.white LEFT JOIN players b ON b.id = g.black
         WHERE g.id = $1",
        id.0
    );
    let row: (_, String, _, _, _, _, _, _) = row.first(db).await?.ok_or(Refusal::NotFound)?;
    let players = [(row.2, row.3, row.4), (row.5, row.6, row.7)].map(people::player);
    Ok(GameState { id, revision: row.0, players, state: serde_json::from_str(&row.1)? })
}

pub async fn live_id(db: &mut Connection, player: PlayerId) -> Result<Option<GameId>> {
    Ok(sql!("SELECT game FROM players WHERE id = $1", player.0).number(db).await?.map(GameId))
}

pub async fn live(db: &mut Connection, player: PlayerId) -> Result<Option<GameState>> {
    let Some(id) = live_id(db, player).await? else { return Ok(None) };
    load(db, id).await.map(Some)
}

/// The finished games that the player's app has not confirmed, oldest first.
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

pub async fn mark_seen(tx: &mut WriteTransaction, player: PlayerId, game: GameId) -> Result<()> {
    sql!("DELETE FROM unseen WHERE player = $1 AND game = $2", player.0, game.0).run(tx).await?;
    Ok(())
}

/// Returns false and changes nothing if the database has a later revision of the game.
pub async fn store(tx: &mut WriteTransaction, mut game_state: GameState) -> Result<bool> {
    if !write(tx, &mut game_state).await? {
        return Ok(false);
    }
    let first_end = sql!(
        "UPDATE games SET ended_at = $2 WHERE id = $1 AND ended_at IS NULL",
        game_state.id.0,
        now()
    );
    if game_state.state.end.is_some() && first_end.run(tx).await? {
        rate_and_release(tx, &mut game_state).await?;
        write(tx, &mut game_state).await?;
        tournaments::count_result(tx, &game_state).await?;
    }
    announce(tx, game_state);
    Ok(true)
}

pub fn announce(tx: &mut WriteTransaction, game_state: GameState) {
    let (id, players) = (game_state.id, COLORS.map(|color| game_state.player(color).id));
    let notice = Notice::Game { id, game_state: Some(Arc::new(game_state)) };
    players.into_iter().for_each(|player| tx.notify(player, notice.clone()));
    tx.publish(Topic::Game(id), notice);
}

async fn write(tx: &mut WriteTransaction, game_state: &mut GameState) -> Result<bool> {
    game_state.revision += 1;
    let next = sql!(
        "UPDATE games SET revision = $2, state = $3, due_at = $4 WHERE id = $1 AND revision = $2 - 1",
        game_state.id.0,
        game_state.revision,
        serde_json::to_string(&game_state.state)?,
        game_state.state.due()
    );
    next.run(tx).await
}

/// Rates a finished game. It runs in the transaction that ends the game, and so exactly once.
async fn rate_and_release(tx: &mut WriteTransaction, game_state: &mut GameState) -> Result<()> {
    let variant = game_state.state.terms.variant.clone();
    let winner = game_state.state.end.as_ref().and_then(|end| end.winner);
    let counts = game_state.state.own_plies() >= FEWEST_PLIES
        && game_state.players.iter().all(|it| !it.guest);
    let is_full_game = game_state.state.own_plies() >= PLIES_OF_A_FULL_GAME;
    if counts && is_full_game {
        ratings::count_opponents(tx, COLORS.map(|color| game_state.player(color).id)).await?;
    }
    let gain = match winner.filter(|_| counts) {
        Some(won) => {
            ratings::rate(
                tx,
                &variant,
                game_state.player(won).id,
                game_state.player(!won).id,
                is_full_game,
            )
            .await?
        }
        None => 0,
    };
    for color in COLORS {
        let player = game_state.player(color).id;
        let class = sql!(
            "UPDATE players SET game = NULL WHERE id = $1 RETURNING COALESCE(class, 0)",
            player.0
        );
        if class.returning(tx).await?.iter().any(|&class| class != 0)
            && game_state.state.own_plies() >= FEWEST_PLIES
        {
            sql!("INSERT INTO kept_games VALUES ($1, $2, $3)", player.0, game_state.id.0, now())
                .run(tx)
                .await?;
        }
        sql!("INSERT INTO unseen VALUES ($1, $2)", player.0, game_state.id.0).run(tx).await?;
        let change = if winner == Some(color) { gain } else { -gain };
        let rating =
            ratings::of_player(tx, player).await?.into_iter().find(|it| it.variant == variant);
        game_state.state.seats[color as usize].standing =
            rating.map(|it| Standing { place: it.place, rating: it.rating, change });
    }
    Ok(())
}

/// Returns false if the player's time had run out.
pub async fn play(
    tx: &mut WriteTransaction,
    game: GameId,
    (color, judged_move, mut at): (Color, &JudgedMove, i64),
) -> Result<bool> {
    let mut game_state = load(tx, game).await?;
    if game_state.state.has_move(color, judged_move.ply, &judged_move.text) {
        return Ok(true);
    }
    if at >= game_state.state.flag_falls() {
        // The move may be late because a server has stopped, which nobody has noticed yet.
        at = at.min(oldest_heartbeat(tx).await? + 2 * HEARTBEAT);
    }
    let in_time = game_state.state.play(color, judged_move, at)?;
    store(tx, game_state).await.map(|_| in_time)
}

pub async fn change(
    tx: &mut WriteTransaction,
    me: PlayerId,
    game: GameId,
    edit: impl FnOnce(&mut State, Color) -> Result<()>,
) -> Result<()> {
    let mut game_state = load(tx, game).await?;
    let color = game_state.color_of(me)?;
    edit(&mut game_state.state, color)?;
    store(tx, game_state).await.map(drop)
}

pub async fn forfeit(tx: &mut WriteTransaction, player: PlayerId) -> Result<()> {
    let Some(game) = live_id(tx, player).await? else { return Ok(()) };
    change(tx, player, game, |state, color| state.resign(color, true, now())).await
}

/// When the server that has been silent longest last showed that it was alive.
pub async fn oldest_heartbeat(tx: &mut WriteTransaction) -> Result<i64> {
    Ok(sql!("SELECT MIN(heard_at) FROM servers").number(tx).await?.unwrap_or_else(now))
}
