//! As much of a game as a filter needs, small enough to keep for every game.

use super::Written;
use crate::game_file::GameFile;
use shashka_core::play::ProfileId;
use shashka_core::play::{GameResult, Score};
use shashka_rules::any::{BySide, Side, Variant};

const RESULTS: [GameResult; 5] = [
    GameResult::White,
    GameResult::Black,
    GameResult::Red,
    GameResult::Draw,
    GameResult::Unfinished,
];
const SOURCES: [Source; 7] = [
    Source::People,
    Source::Written,
    Source::Solo(Side::White),
    Source::Solo(Side::Black),
    Source::Solo(Side::Red),
    Source::Online(Side::White),
    Source::Online(Side::Black),
];
const OUTS: [Option<Side>; 4] = [None, Some(Side::White), Some(Side::Black), Some(Side::Red)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    People,
    /// One person, on that side, against the computer.
    Solo(Side),
    /// With the side that was played here.
    Online(Side),
    /// Imported, or saved from the analysis board.
    Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    /// The CRC-32 of its id, which no new variant can change.
    variant: u32,
    pub source: Source,
    pub score: Score,
    pub profiles: BySide<Option<ProfileId>>,
}

impl Facts {
    pub fn of_played(game: &GameFile) -> Self {
        Self {
            variant: Self::code(game.variant),
            source: game.solo().map_or(
                Source::People,
                if game.is_online() { Source::Online } else { Source::Solo },
            ),
            score: game.score().unwrap_or(GameResult::Unfinished.into()),
            profiles: game.profiles(),
        }
    }

    pub fn of_written(game: &Written) -> Self {
        let (variant, profiles) = (Self::code(game.variant), BySide::default());
        // Earlier releases stored an English result as the file gave it, even against the board.
        let may_be_reversed =
            game.variant.first_mover() == Side::Black && game.result.winner().is_some();
        let reread = may_be_reversed.then(|| super::read_pdn(&game.pdn)).flatten();
        let result = reread.map_or(game.result, |game| GameResult::of(&game));
        Self { variant, source: Source::Written, score: result.into(), profiles }
    }

    pub(super) fn code(variant: Variant) -> u32 {
        crc32fast::hash(variant.id().as_bytes())
    }

    pub(super) fn variant_code(&self) -> u32 {
        self.variant
    }

    pub fn side_of(&self, profile: ProfileId) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.profiles[side] == Some(profile))
    }

    /// The side whose wins are wins: the computer's opponent, or else the one that is looking.
    pub fn own_side(&self, viewer: Option<ProfileId>) -> Option<Side> {
        match self.source {
            Source::Solo(side) | Source::Online(side) => Some(side),
            _ => self.side_of(viewer?),
        }
    }

    /// As [`Facts::own_side`], but not in a game that someone else played on this device.
    pub fn side_played_by(&self, viewer: Option<ProfileId>) -> Option<Side> {
        self.own_side(viewer).filter(|&side| self.profiles[side] == viewer)
    }

    pub(super) fn pack(&self) -> [u64; 3] {
        let profile = |side| self.profiles[side].map_or(0, |id: ProfileId| u64::from(id.0.get()));
        let kinds = place(&OUTS, self.score.out) << 16
            | place(&SOURCES, self.source) << 8
            | place(&RESULTS, self.score.result);
        [
            u64::from(self.variant) << 32 | kinds,
            profile(Side::White) << 32 | profile(Side::Black),
            profile(Side::Red),
        ]
    }

    pub(super) fn unpack([kinds, two, red]: [u64; 3]) -> Self {
        let profile = |word: u64| (word as u32).try_into().ok().map(ProfileId);
        Self {
            variant: (kinds >> 32) as u32,
            source: pick(&SOURCES, kinds >> 8),
            score: Score { result: pick(&RESULTS, kinds), out: pick(&OUTS, kinds >> 16) },
            profiles: BySide::new(profile(two >> 32), profile(two)).with_red(profile(red)),
        }
    }
}

fn place<T: PartialEq>(all: &[T], one: T) -> u64 {
    all.iter().position(|other| *other == one).unwrap_or(0) as u64
}

/// By the word's lowest byte.
fn pick<T: Copy>(all: &[T], word: u64) -> T {
    all[usize::from(word as u8) % all.len()]
}
