//! Passwords are kept as Argon2id hashes, and tokens as SHA-256 digests.

use super::Club;
use crate::db::{WriteTransaction, now, sql};
use crate::failure::{Failure, Result, require};
use crate::limits::{PASSWORDS, PASSWORDS_FROM_ANYWHERE, SESSIONS_OF_A_PLAYER};
use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use rand::distr::{Alphanumeric, SampleString};
use sha2::{Digest, Sha256};
use shashka_protocol::{PlayerId, Refusal, limits};
use std::net::IpAddr;
use unicode_normalization::UnicodeNormalization;

pub fn new_token() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), 43)
}

pub fn digest(token: &str) -> String {
    format!("{:x}", Sha256::digest(token))
}

/// Normalises a password, because two keyboards may encode one letter differently.
pub fn normal(password: &str) -> Option<String> {
    limits::PASSWORD.contains(&password.chars().count()).then(|| password.nfkc().collect())
}

/// Checks a new password. A weak one that is already set goes on working.
pub fn require_strong(password: &str, name: &str) -> Result<()> {
    let is_strong =
        normal(password).is_some_and(|it| !shashka_protocol::passwords::is_weak(&it, name));
    require(is_strong, Refusal::BadPassword)
}

/// Hashing is slow on purpose, so call this through `run_blocking`.
pub fn hash(password: &str) -> Result<String> {
    let password = normal(password).ok_or(Refusal::BadPassword)?;
    Ok(Argon2::default().hash_password(password.as_bytes()).map_err(Failure::other)?.to_string())
}

/// Shows that a player gave the right password.
pub struct Proof {
    pub player: PlayerId,
    hash: String,
}

/// Who is trying a password.
pub enum Claimant<'a> {
    /// The account's owner, who is signed in.
    Owner,
    Visitor {
        address: IpAddr,
        device: Option<&'a str>,
    },
}

/// The owner and each device that has signed in before have tries of their own. Others are slowed
/// down after a few, and never locked out, since a whole class may share one address.
async fn limit_tries(
    club: &Club,
    PlayerId(player): PlayerId,
    claimant: Claimant<'_>,
) -> Result<()> {
    let Claimant::Visitor { address, device } = claimant else {
        return club.spend(PASSWORDS, format!("{player} own")).await;
    };
    let device = digest(device.unwrap_or_default());
    let known = sql!("SELECT 1 FROM devices WHERE player = $1 AND digest = $2", player, &device);
    let is_known = known.count(&mut *club.db.reader().await?).await? > 0;
    let goes_at_once = is_known && club.try_spend(PASSWORDS, format!("{player} {device}")).await?
        || club.try_spend(PASSWORDS, format!("{player} {address}")).await?
            && club.try_spend(PASSWORDS_FROM_ANYWHERE, format!("{player} all")).await?;
    if goes_at_once { Ok(()) } else { club.wait_in_line(format!("password {player}")).await }
}

pub async fn remember_device(
    tx: &mut WriteTransaction,
    player: PlayerId,
    device: Option<&str>,
) -> Result<()> {
    let Some(device) = device.filter(|it| !it.is_empty()) else { return Ok(()) };
    let oldest = sql!(
        "DELETE FROM devices WHERE player = $1 AND (digest = $2 OR digest NOT IN
         (SELECT digest FROM devices WHERE player = $1 ORDER BY used_at DESC LIMIT $3))",
        player.0,
        digest(device),
        SESSIONS_OF_A_PLAYER - 1
    );
    oldest.run(tx).await?;
    sql!("INSERT INTO devices VALUES ($1, $2, $3)", player.0, digest(device), now())
        .run(tx)
        .await
        .map(drop)
}

pub async fn check(
    club: &Club,
    player: PlayerId,
    password: &str,
    claimant: Claimant<'_>,
) -> Result<Proof> {
    limit_tries(club, player, claimant).await?;
    let stored =
        sql!("SELECT password FROM players WHERE id = $1 AND password IS NOT NULL", player.0);
    let (hash,): (String,) =
        stored.first(&mut *club.db.reader().await?).await?.ok_or(Refusal::WrongPassword)?;
    let parsed = PasswordHash::new(&hash).map_err(Failure::other)?;
    let password = normal(password).ok_or(Refusal::WrongPassword)?;
    let verify = move || Argon2::default().verify_password(password.as_bytes(), &parsed).is_ok();
    require(club.run_blocking(verify).await?, Refusal::WrongPassword)?;
    Ok(Proof { player, hash })
}

impl Proof {
    /// Fails if the password was changed while it was being checked.
    pub async fn redeem(self, tx: &mut WriteTransaction) -> Result<()> {
        let same =
            sql!("SELECT 1 FROM players WHERE id = $1 AND password = $2", self.player.0, self.hash);
        require(same.count(tx).await? > 0, Refusal::WrongPassword)?;
        forgive(tx, self.player).await
    }
}

/// Gives back all tries at this player's password.
pub async fn forgive(tx: &mut WriteTransaction, player: PlayerId) -> Result<()> {
    let all = format!("{} {} %", PASSWORDS.name, player.0);
    sql!("DELETE FROM tries WHERE what LIKE $1", all).run(tx).await.map(drop)
}
