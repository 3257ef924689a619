//! Passwords are kept as Argon2id hashes, and tokens as SHA-256 digests.

use super::{Club, forgive};
use crate::db::sql;
use crate::failure::{Failure, Result, require};
use crate::limits::PASSWORDS;
use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use rand::distr::{Alphanumeric, SampleString};
use sha2::{Digest, Sha256};
use shashka_protocol::{PlayerId, Refusal, limits};
use unicode_normalization::UnicodeNormalization;

pub fn new_token() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), 43)
}

pub fn digest(token: &str) -> String {
    format!("{:x}", Sha256::digest(token))
}

/// Two keyboards may spell one letter differently.
fn normal(password: &str) -> Option<String> {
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

pub async fn check(club: &Club, player: PlayerId, password: &str) -> Result<Proof> {
    club.spend(PASSWORDS, player.0).await?;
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
    pub async fn redeem(self, turn: &mut crate::db::Turn) -> Result<()> {
        let same =
            sql!("SELECT 1 FROM players WHERE id = $1 AND password = $2", self.player.0, self.hash);
        require(same.count(turn).await? > 0, Refusal::WrongPassword)?;
        forgive(turn, PASSWORDS, self.player.0).await
    }
}
