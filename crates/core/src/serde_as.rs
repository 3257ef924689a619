//! How variants and levels are written in stored records.

pub mod variant_id {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use std::{fmt::Display, str::FromStr};

    pub fn serialize<S: Serializer>(variant: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(variant)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, V: FromStr<Err: Display>>(
        from: D,
    ) -> Result<V, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}

pub mod level_number {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use shashka_engine::Level;

    pub fn serialize<S: Serializer>(level: &Level, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(level.number())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Level, D::Error> {
        Level::new(u8::deserialize(from)?).ok_or_else(|| Error::custom("no such level"))
    }
}
