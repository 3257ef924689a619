//! The options that name a position.

use crate::Failure;
use shashka_rules::any::{Position, Variant};

#[derive(clap::Args)]
pub struct PositionArguments {
    /// The rules, by an id that `variants` lists
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The position, such as W:Wa1,Kc3:Bb8 [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Play by the house rule that a capture may be declined
    #[arg(long)]
    captures_optional: bool,
}

impl PositionArguments {
    pub fn read(&self) -> Result<Position, Failure> {
        let variant = self.variant.with_captures_optional(self.captures_optional);
        if variant.captures_optional() != self.captures_optional {
            return Err(Failure::Other(format!("no capture may be declined in {variant}")));
        }
        match &self.fen {
            Some(fen) => Ok(Position::from_fen(variant, fen)?),
            None => Ok(Position::start(variant)),
        }
    }
}
