//! The options that name a position.

use shashka_rules::{FenError, Position, Variant};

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
    pub fn read(&self) -> Result<Position, FenError> {
        let variant = self.variant.with_captures_optional(self.captures_optional);
        match &self.fen {
            Some(fen) => Position::from_fen(variant, fen),
            None => Ok(Position::start(variant)),
        }
    }
}
