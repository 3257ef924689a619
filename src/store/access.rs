//! The server that the player has named, and the tokens that it gave. No backup has them.

use super::document::{Format, SMALL};
use crate::play::ProfileId;
use serde::{Deserialize, Serialize};

pub const FORMAT: Format = Format { name: "shashka-online", version: 1, most_bytes: SMALL };

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Access {
    /// Empty for none.
    address: String,
    tokens: Vec<Token>,
}

/// Each profile on the device, and the guest, is a player of its own there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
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
            *self = Self { address, tokens: Vec::new() };
        }
    }

    pub fn token(&self, profile: Option<ProfileId>) -> Option<String> {
        self.tokens.iter().find(|it| it.profile == profile).map(|it| it.token.clone())
    }

    pub fn set_token(&mut self, profile: Option<ProfileId>, token: Option<String>) {
        self.tokens.retain(|it| it.profile != profile);
        self.tokens.extend(token.map(|token| Token { profile, token }));
    }
}
