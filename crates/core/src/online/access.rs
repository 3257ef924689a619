//! The server that the player has named, and the tokens that it gave. No backup has them.

use crate::play::ProfileId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Access {
    /// The address is empty until the player names a server.
    address: String,
    tokens: Vec<Token>,
    /// The SHA-256 digest of the certificate that a server on the local network first showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<String>,
    /// A secret by which the server knows this device again.
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<String>,
    /// The players who were in an online game when the app last heard of it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    playing: Vec<Option<ProfileId>>,
}

/// Each profile on the device, and the guest, is a player of its own there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Token {
    profile: Option<ProfileId>,
    token: String,
}

impl Access {
    pub fn address(&self) -> &str {
        &self.address
    }

    /// One server never sees another's tokens.
    pub fn set_address(&mut self, address: String) {
        if address != self.address {
            *self = Self { address, ..Self::default() };
        }
    }

    /// Nothing that the old certificate's server gave is sent to the new one's.
    pub fn trust(&mut self, certificate: String) {
        *self = Self {
            address: self.address.clone(),
            certificate: Some(certificate),
            ..Self::default()
        };
    }

    /// `random` becomes the secret if there is none yet.
    pub fn device(&mut self, random: u128) -> String {
        self.device.get_or_insert_with(|| format!("{random:032x}")).clone()
    }

    pub fn is_playing(&self, profile: Option<ProfileId>) -> bool {
        self.playing.contains(&profile)
    }

    /// Returns whether that is a change.
    pub fn set_playing(&mut self, profile: Option<ProfileId>, playing: bool) -> bool {
        let changed = self.is_playing(profile) != playing;
        self.playing.retain(|other| *other != profile);
        self.playing.extend(playing.then_some(profile));
        changed
    }

    /// Takes in the sign-ins that were made while these could not be read.
    pub fn absorb(&mut self, other: Access) {
        if other.address == self.address && other.certificate == self.certificate {
            other.tokens.into_iter().for_each(|it| self.set_token(it.profile, Some(it.token)));
        } else if !other.address.is_empty() {
            *self = other;
        }
    }

    pub fn token(&self, profile: Option<ProfileId>) -> Option<String> {
        self.tokens.iter().find(|it| it.profile == profile).map(|it| it.token.clone())
    }

    pub fn set_token(&mut self, profile: Option<ProfileId>, token: Option<String>) {
        self.playing.retain(|other| *other != profile || token.is_some());
        self.tokens.retain(|it| it.profile != profile);
        self.tokens.extend(token.map(|token| Token { profile, token }));
    }
}
