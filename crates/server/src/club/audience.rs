//! Who may watch a game.

use super::{games, people};
use crate::db::{Connection, WriteTransaction, sql};
use crate::failure::{Failure, Result, require};
use crate::game_state::GameState;
use crate::hub::{Notice, Topic};
use shashka_protocol::{ClassId, GameId, PlayerId, Refusal};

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

/// The same for all of a class's games, when someone loses their place in it.
pub async fn review_class(tx: &mut WriteTransaction, class: ClassId) -> Result<()> {
    let live =
        sql!("SELECT DISTINCT game FROM players WHERE class = $1 AND game IS NOT NULL", class.0);
    for game in live.numbers(tx).await?.into_iter().map(GameId) {
        tx.publish(Topic::Game(game), Notice::Audience(game));
    }
    Ok(())
}
