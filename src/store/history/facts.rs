//! As much of a game as a filter needs, small enough to keep for every game.

use super::Written;
use crate::play::ProfileId;
use crate::store::Verdict;
use crate::store::game_file::GameFile;
use shashka_rules::{ByColor, Color, Variant};

const VERDICTS: [Verdict; 4] = [Verdict::White, Verdict::Black, Verdict::Draw, Verdict::Unfinished];
const SOURCES: [Source; 4] = [
    Source::People,
    Source::Written,
    Source::Computer(Color::White),
    Source::Computer(Color::Black),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    People,
    /// With the computer's side.
    Computer(Color),
    /// Imported, or saved from the analysis board.
    Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    /// The CRC-32 of its id, which no new variant can change.
    variant: u32,
    pub source: Source,
    pub verdict: Verdict,
    pub profiles: ByColor<Option<ProfileId>>,
}

impl Facts {
    pub fn of_played(game: &GameFile) -> Self {
        Self {
            variant: Self::code(game.variant),
            source: game.computer().map_or(Source::People, Source::Computer),
            verdict: game.verdict().unwrap_or(Verdict::Unfinished),
            profiles: game.profiles(),
        }
    }

    pub fn of_written(game: &Written) -> Self {
        let (variant, profiles) = (Self::code(game.variant), ByColor::default());
        Self { variant, source: Source::Written, verdict: game.result, profiles }
    }

    pub(super) fn code(variant: Variant) -> u32 {
        crc32fast::hash(variant.id().as_bytes())
    }

    pub(super) fn variant_code(&self) -> u32 {
        self.variant
    }

    pub fn side_of(&self, profile: ProfileId) -> Option<Color> {
        Color::BOTH.into_iter().find(|&side| self.profiles[side] == Some(profile))
    }

    /// The side whose wins are wins: the computer's opponent, or else the one that is looking.
    pub fn own_side(&self, viewer: Option<ProfileId>) -> Option<Color> {
        match self.source {
            Source::Computer(side) => Some(!side),
            _ => self.side_of(viewer?),
        }
    }

    pub(super) fn pack(&self) -> [u64; 2] {
        let profile = |side| self.profiles[side].map_or(0, |id: ProfileId| u64::from(id.0.get()));
        let source = SOURCES.iter().position(|&it| it == self.source).unwrap_or(0) as u64;
        let verdict = VERDICTS.iter().position(|&it| it == self.verdict).unwrap_or(0) as u64;
        [
            u64::from(self.variant) << 32 | source << 2 | verdict,
            profile(Color::White) << 32 | profile(Color::Black),
        ]
    }

    pub(super) fn unpack([kind, profiles]: [u64; 2]) -> Self {
        let profile = |word: u64| (word as u32).try_into().ok().map(ProfileId);
        Self {
            variant: (kind >> 32) as u32,
            source: SOURCES[(kind >> 2 & 3) as usize],
            verdict: VERDICTS[(kind & 3) as usize],
            profiles: ByColor::new(profile(profiles >> 32), profile(profiles)),
        }
    }
}
