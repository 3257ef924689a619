//! The pieces of every game. Those of draughts for two are among them.

use crate::side::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Man,
    King,
    Shatra,
    Batyr,
    Biy,
}

impl Role {
    pub fn id(self) -> &'static str {
        ["man", "king", "shatra", "batyr", "biy"][self as usize]
    }

    pub fn promoted(self) -> Role {
        match self {
            Role::Man => Role::King,
            Role::Shatra => Role::Batyr,
            other => other,
        }
    }

    pub fn unpromoted(self) -> Role {
        [Role::Man, Role::Shatra].into_iter().find(|role| role.promoted() == self).unwrap_or(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub side: Side,
    pub role: Role,
}

impl From<crate::Piece> for Piece {
    fn from(crate::Piece { color, role }: crate::Piece) -> Self {
        let role = if role == crate::Role::King { Role::King } else { Role::Man };
        Self { side: color.into(), role }
    }
}
