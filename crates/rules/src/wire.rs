//! What the `wire` feature needs besides its derives.

use crate::Variant;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub trait Wire: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Wire for T {}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.id(), self.captures_optional()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (id, captures_optional) = <(String, bool)>::deserialize(deserializer)?;
        let variant: Variant = id.parse().map_err(D::Error::custom)?;
        Ok(variant.with_captures_optional(captures_optional))
    }
}

/// A movement is sent as the first variant that has it.
pub mod movement {
    use crate::Variant;
    use crate::movement::Movement;
    use serde::ser::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(movement: &Movement, serializer: S) -> Result<S::Ok, S::Error> {
        let variant = Variant::ALL.iter().find(|variant| variant.movement() == movement);
        variant
            .ok_or_else(|| S::Error::custom("no variant has this movement"))?
            .serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<&'static Movement, D::Error> {
        Ok(Variant::deserialize(deserializer)?.movement())
    }
}

#[cfg(test)]
mod tests {
    use crate::any::{Position, PreparedMoves};
    use crate::{Variant, routes};

    #[test]
    fn the_moves_of_a_crowded_position_come_back_from_a_worker() {
        let fen = "W:WK34:B3,8,9,10,17,44,35,20,27,42,29,7,28,39,40,36,24,11,30,33";
        let position = Position::from_fen(Variant::FRISIAN, fen).unwrap();
        let sent = postcard::to_allocvec(&position.prepare_moves()).unwrap();
        let routes = position.legal_routes();
        routes::GRAPHS.remove(position.draughts().unwrap());
        assert!(!position.has_moves_ready());

        postcard::from_bytes::<PreparedMoves>(&sent).unwrap().remember();
        assert!(position.has_moves_ready());
        assert_eq!(position.legal_routes(), routes);
    }
}
