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
}

impl PositionArguments {
    pub fn read(&self) -> Result<Position, FenError> {
        match &self.fen {
            Some(fen) => Position::from_fen(self.variant, fen),
            None => Ok(Position::start(self.variant)),
        }
    }
}
