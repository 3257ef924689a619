//! Everyone who plays on this device: the profiles, and the guest.

use super::{Players, Profile, Progress};
use crate::play::ProfileId;

#[derive(Debug, Default)]
pub struct Roster {
    pub players: Players,
    pub guest_progress: Progress,
}

impl Roster {
    /// Returns `None` while a guest plays.
    pub fn current(&self) -> Option<&Profile> {
        self.players.get(self.players.current)
    }

    /// The progress of whoever is playing.
    pub fn progress(&self) -> &Progress {
        self.progress_of(self.players.current)
    }

    pub fn progress_mut(&mut self) -> &mut Progress {
        self.progress_of_mut(self.players.current)
    }

    pub fn progress_of(&self, player: Option<ProfileId>) -> &Progress {
        self.players.get(player).map_or(&self.guest_progress, |profile| &profile.progress)
    }

    pub fn progress_of_mut(&mut self, player: Option<ProfileId>) -> &mut Progress {
        self.players.get_mut(player).map_or(&mut self.guest_progress, |it| &mut it.progress)
    }
}
