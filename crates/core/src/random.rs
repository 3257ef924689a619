//! Random numbers, drawn from what the platform gave at launch.

use crate::play::GameId;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use siphasher::sip128::SipHasher13;

pub struct Random {
    /// The source of lots and of the computer's choices, which a seed makes repeat.
    pub choices: Xoshiro256PlusPlus,
    secrets: SipHasher13,
    drawn: u64,
}

impl Default for Random {
    fn default() -> Self {
        Self::new([0; 16], None)
    }
}

impl Random {
    pub fn new(entropy: [u8; 16], seed: Option<u64>) -> Self {
        let secrets = SipHasher13::new_with_key(&entropy);
        let seed = seed.unwrap_or(secrets.hash(b"seed").h1);
        Self { choices: SeedableRng::seed_from_u64(seed), secrets, drawn: 0 }
    }

    /// One secret tells nothing about the next.
    pub fn secret(&mut self) -> u128 {
        self.drawn += 1;
        self.secrets.hash(&self.drawn.to_le_bytes()).as_u128()
    }

    /// Ids do not follow the seed, or two runs with one seed would overwrite each other's games.
    pub fn game_id(&mut self) -> GameId {
        GameId(self.secret() as u64)
    }
}
