//! Passwords are kept as Argon2id hashes, and tokens as SHA-256 digests.

use super::Club;
use crate::db::{Turn, now, sql};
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

/// Two keyboards may spell one letter differently.
pub fn normal(password: &str) -> Option<String> {
    limits::PASSWORD.contains(&password.chars().count()).then(|| password.nfkc().collect())
}

/// For a new password. One that is already set goes on working.
pub fn require_strong(password: &str, name: &str) -> Result<()> {
    let is_strong =
        normal(password).is_some_and(|it| !shashka_protocol::passwords::is_weak(&it, name));
    require(is_strong, Refusal::BadPassword)
}

/// Slow on purpose.
pub fn hash(password: &str) -> Result<String> {
    let password = normal(password).ok_or(Refusal::BadPassword)?;
    Ok(Argon2::default().hash_password(password.as_bytes()).map_err(Failure::other)?.to_string())
}

/// That a player gave the right password.
pub struct Proof {
    pub player: PlayerId,
    hash: String,
}

/// Who is trying a password.
pub enum Trier<'a> {
    /// The account's owner, who is signed in.
    Owner,
    Visitor {
        address: IpAddr,
        device: Option<&'a str>,
    },
}

/// The owner and each device that has signed in before have tries of their own. Others are slowed
/// down after a few, and never locked out, since a whole class may share one address.
async fn limit_tries(club: &Club, PlayerId(player): PlayerId, trier: Trier<'_>) -> Result<()> {
    let Trier::Visitor { address, device } = trier else {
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
    turn: &mut Turn,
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
    oldest.run(turn).await?;
    sql!("INSERT INTO devices VALUES ($1, $2, $3)", player.0, digest(device), now())
        .run(turn)
        .await
        .map(drop)
}

pub async fn check(
    club: &Club,
    player: PlayerId,
    password: &str,
    trier: Trier<'_>,
) -> Result<Proof> {
    limit_tries(club, player, trier).await?;
    let stored = sql!("SELECT password FROM players WHERE id = $1 AND guest = 0", player.0);
    let (hash,): (String,) =
        stored.first(&mut *club.db.reader().await?).await?.ok_or(Refusal::WrongPassword)?;
    let parsed = PasswordHash::new(&hash).map_err(Failure::other)?;
    let password = normal(password).ok_or(Refusal::WrongPassword)?;
    let verify = move || Argon2::default().verify_password(password.as_bytes(), &parsed).is_ok();
    require(club.toil(verify).await?, Refusal::WrongPassword)?;
    Ok(Proof { player, hash })
}

impl Proof {
    /// The password may have changed while it was being checked.
    pub async fn redeem(self, turn: &mut Turn) -> Result<()> {
        let same =
            sql!("SELECT 1 FROM players WHERE id = $1 AND password = $2", self.player.0, self.hash);
        require(same.count(turn).await? > 0, Refusal::WrongPassword)?;
        forgive(turn, self.player).await
    }
}

/// Gives back all tries at this player's password.
pub async fn forgive(turn: &mut Turn, player: PlayerId) -> Result<()> {
    let all = format!("{} {} %", PASSWORDS.name, player.0);
    sql!("DELETE FROM tries WHERE what LIKE $1", all).run(turn).await.map(drop)
}
