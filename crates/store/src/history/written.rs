//! A game that is stored as PDN.

use super::tags;
use serde::{Deserialize, Serialize};
use shashka_core::play::GameResult;
use shashka_core::serde_as::variant_id;
use shashka_core::study::LONGEST_PDN;
use shashka_rules::any::{PdnGame, Variant};

/// A game that came as PDN, or from the analysis board.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    /// See [`tags::identity`].
    pub id: u64,
    /// In seconds since 1970.
    pub saved: i64,
    #[serde(with = "variant_id")]
    pub variant: Variant,
    pub result: GameResult,
    pub pdn: String,
}

impl Written {
    /// `None` if it is too long.
    pub fn of(game: &PdnGame) -> Option<Self> {
        let pdn = Some(game.to_stored()).filter(|text| text.len() <= LONGEST_PDN)?;
        let result = GameResult::of(game);
        let saved = chrono::Utc::now().timestamp();
        Some(Self { id: tags::identity(game), saved, variant: game.variant(), result, pdn })
    }
}

/// Reads text that the app wrote itself.
pub fn read_pdn(text: &str) -> Option<PdnGame> {
    PdnGame::from_stored(text)
}
