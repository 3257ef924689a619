//! Who may watch a game.

use super::{games, people};
use crate::db::{Connection, WriteTransaction};
use crate::failure::{Failure, Result, require};
use crate::game_state::GameState;
use crate::hub::{Notice, Topic};
use shashka_protocol::{GameId, PlayerId, Refusal};

/// The refusal does not say why, so that nobody learns that they are on a blacklist.
pub async fn require_welcome(
    db: &mut Connection,
    watcher: PlayerId,
    game: &GameState,
) -> Result<()> {
    if game.color_of(watcher).is_ok() {
        return Ok(());
    }
    require(!game.state.is_private(), Refusal::NotWatchable)?;
    for player in &game.players {
        let is_welcome = match people::other(db, watcher, player.id).await {
            Err(Failure::Refused(_)) => false,
            other => !other?.is_barred(),
        };
        require(is_welcome, Refusal::NotWatchable)?;
    }
    Ok(())
}

/// Returns the id if that game may be watched.
pub async fn if_watchable(
    db: &mut Connection,
    watcher: PlayerId,
    id: Option<GameId>,
) -> Result<Option<GameId>> {
    let Some(id) = id else { return Ok(None) };
    let game = games::load(db, id).await?;
    match require_welcome(db, watcher, &game).await {
        Err(Failure::Refused(_)) => Ok(None),
        checked => checked.map(|()| Some(id)),
    }
}

/// Has everyone who watches this player's game checked again.
pub async fn review(tx: &mut WriteTransaction, player: PlayerId) -> Result<()> {
    if let Some(game) = games::live_id(tx, player).await? {
        tx.publish(Topic::Game(game), Notice::Audience(game));
    }
    Ok(())
}
