//! One-time codes, which sign a device in for a day with no password.

use super::cards::{self, digest};
use super::{Club, accounts, properties, refund};
use crate::db::{WriteTransaction, now, sql};
use crate::failure::Result;
use crate::limits::{SIGN_IN_CODE_LIFE, SIGN_IN_GUESSES, SLOW_TRY, TEMPORARY_SESSION_LIFE};
use shashka_protocol::{PlayerId, Refusal};
use std::net::IpAddr;
use std::time::Duration;

/// Two such groups give 49 bits, which is why guesses need only be slowed down.
const GROUP_LENGTH: usize = 5;

/// The new code replaces the player's unused one.
pub async fn make(tx: &mut WriteTransaction, player: PlayerId) -> Result<String> {
    let code = [(); 2].map(|()| properties::random_letters(GROUP_LENGTH)).join("-");
    let stored = sql!(
        "INSERT INTO sign_in_codes VALUES ($1, $2, $3)
         ON CONFLICT (player) DO UPDATE SET digest = $2, ends_at = $3",
        player.0,
        digest(&code),
        now() + SIGN_IN_CODE_LIFE
    );
    stored.run(tx).await?;
    Ok(code)
}

/// Uses the code up, and returns the token of a temporary session. The code of a pupil's card is
/// not used up, and its session does not end.
pub async fn redeem(club: &Club, typed: &str, from: IpAddr) -> Result<String> {
    // Each try waits by itself, because one guesser could fill a line that a class shares. The wait
    // comes before the check, so hanging up early tells a guesser nothing.
    let is_counted = club.try_spend(SIGN_IN_GUESSES, from).await?;
    if !is_counted {
        tokio::time::sleep(Duration::from_millis(SLOW_TRY as u64)).await;
    }
    let mut tx = club.db.begin_write().await?;
    let used = sql!(
        "DELETE FROM sign_in_codes WHERE digest = $1 AND ends_at > $2 RETURNING player",
        digest(typed),
        now()
    );
    let (player, ends_at) = match used.returning(&mut tx).await?.pop() {
        Some(player) => (PlayerId(player), Some(now() + TEMPORARY_SESSION_LIFE)),
        None => (cards::owner(&mut tx, typed).await?.ok_or(Refusal::WrongCode)?, None),
    };
    if is_counted {
        refund(&mut tx, SIGN_IN_GUESSES, from).await?;
    }
    accounts::open_session(tx, player, ends_at).await
}
