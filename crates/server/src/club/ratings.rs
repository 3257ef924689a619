//! Elo by variant. A banned player has no place.

use super::people::{self, in_sight};
use crate::db::{Connection, WriteTransaction, sql};
use crate::failure::Result;
use crate::limits::OPPONENTS_OF_A_REGULAR;
use shashka_protocol::elo::{FIRST_RATING, stake};
use shashka_protocol::{PlayerId, Ranked, Rating, limits};

/// A new player's rating after one win over another new player, and after two.
const AFTER_ONE_WIN: i32 = FIRST_RATING + 16;
const AFTER_A_REMATCH: i32 = FIRST_RATING + 31;

/// Rates a game, and returns what the winner gained.
pub async fn rate(
    tx: &mut WriteTransaction,
    variant: &str,
    winner: PlayerId,
    loser: PlayerId,
    is_full_game: bool,
) -> Result<i32> {
    let mut before = [FIRST_RATING; 2];
    for (rating, player) in before.iter_mut().zip([winner, loser]) {
        *rating = in_variant(tx, player, variant).await?.unwrap_or(FIRST_RATING);
    }
    let mut gain = stake(before[0], before[1]);
    if !is_full_game || opponents(tx, loser).await? < OPPONENTS_OF_A_REGULAR {
        // Anyone can make accounts to beat, so short games and wins over newcomers lead only so high.
        let is_first_game = of_player(tx, loser).await?.is_empty();
        let ceiling = if is_first_game { AFTER_ONE_WIN } else { AFTER_A_REMATCH };
        gain = gain.min(ceiling - before[0]).max(0);
    }
    for (player, rating) in [(winner, before[0] + gain), (loser, before[1] - gain)] {
        let stored = sql!(
            "INSERT INTO ratings VALUES ($1, $2, $3)
             ON CONFLICT (player, variant) DO UPDATE SET rating = $3",
            player.0,
            variant,
            i64::from(rating)
        );
        stored.run(tx).await?;
    }
    Ok(gain)
}

/// Counts a full game between two registered players towards their ceasing to be newcomers.
pub async fn count_opponents(tx: &mut WriteTransaction, [one, other]: [PlayerId; 2]) -> Result<()> {
    for (player, other) in [(one, other), (other, one)] {
        if opponents(tx, player).await? < OPPONENTS_OF_A_REGULAR {
            let met = sql!(
                "INSERT INTO opponents VALUES ($1, $2) ON CONFLICT DO NOTHING",
                player.0,
                other.0
            );
            met.run(tx).await?;
        }
    }
    Ok(())
}

async fn opponents(db: &mut Connection, player: PlayerId) -> Result<i64> {
    sql!("SELECT COUNT(*) FROM opponents WHERE player = $1", player.0).count(db).await
}

pub async fn in_variant(
    db: &mut Connection,
    player: PlayerId,
    variant: &str,
) -> Result<Option<i32>> {
    let stored =
        sql!("SELECT rating FROM ratings WHERE player = $1 AND variant = $2", player.0, variant);
    Ok(stored.number(db).await?.map(|rating| rating as i32))
}

pub async fn of_player(db: &mut Connection, player: PlayerId) -> Result<Vec<Rating>> {
    let all = sql!(
        "SELECT variant, rating, (
            SELECT COUNT(*) FROM ratings above JOIN players p ON p.id = above.player
            WHERE above.variant = own.variant AND above.rating > own.rating AND p.banned = 0
         ) FROM ratings own WHERE player = $1 ORDER BY variant",
        player.0
    );
    let rating = |(variant, rating, above): (_, i64, i64)| Rating {
        variant,
        place: above as u32 + 1,
        rating: rating as i32,
    };
    Ok(all.all(db).await?.into_iter().map(rating).collect())
}

pub async fn ranking(db: &mut Connection, me: PlayerId, variant: &str) -> Result<Vec<Ranked>> {
    let best = sql!(
        concat!(
            "SELECT p.id, p.name, rating, place FROM (
                SELECT player, rating, RANK() OVER (ORDER BY rating DESC) AS place
                FROM ratings JOIN players ON id = player WHERE variant = $2 AND banned = 0
             ) ranked JOIN players p ON p.id = player JOIN players me ON me.id = $1 WHERE ",
            in_sight!(),
            " ORDER BY rating DESC, p.login LIMIT $3"
        ),
        me.0,
        variant,
        limits::ROWS as i64
    );
    let row = |(id, name, rating, place): (_, _, i64, i64)| Ranked {
        player: people::player((id, name, 0)),
        place: place as u32,
        rating: rating as i32,
    };
    Ok(best.all(db).await?.into_iter().map(row).collect())
}
