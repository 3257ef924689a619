//! Passwords are kept as Argon2id hashes, and tokens as SHA-256 digests.

use super::Club;
use crate::db::{Turn, sql};
use crate::failure::{Failure, Result, require};
use crate::limits::{PASSWORDS, PASSWORDS_FROM_ANYWHERE, guesses};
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

/// `from` is the address of someone who is not signed in. Each address, and the owner who is signed
/// in, has tries of its own, so that a stranger's guesses lock nobody else out.
pub async fn check(
    club: &Club,
    player: PlayerId,
    password: &str,
    from: Option<IpAddr>,
) -> Result<Proof> {
    let source = from.map_or("own".into(), |address| address.to_string());
    club.spend(PASSWORDS, format!("{} {source}", player.0)).await?;
    if let Some(address) = from {
        club.spend(PASSWORDS_FROM_ANYWHERE, format!("{} all", player.0)).await?;
        club.spend(guesses(club.settings.per_address), address).await?;
    }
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
