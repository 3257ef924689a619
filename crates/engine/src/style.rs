//! Preferences that make one opponent unlike another of the same level.

use shashka_rules::{Color, Move, Position};

/// Which moves a player prefers among those of similar worth. No preference is worth a man.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Style {
    /// The player has no preference.
    #[default]
    Even,
    /// The player pushes its foremost men, and offers exchanges.
    Hasty,
    /// The player hangs back, keeps to the sides and avoids contact.
    Sly,
    /// The player takes the centre, and then runs for a crown.
    Proud,
}

impl Style {
    /// How much this style overrates the move, in hundredths of a man.
    pub(crate) fn bias(self, position: &Position, played: &Move) -> i32 {
        let variant = position.variant();
        let to = played.to();
        let last_rank = variant.height() - 1;
        let advance = if position.turn() == Color::White { to.rank } else { last_rank - to.rank };
        let up_to = |most: i32| most * i32::from(advance) / i32::from(last_rank);
        let from_side = to.file.min(variant.width() - 1 - to.file);
        let offers = || {
            let replies = position.play(played).map(|next| next.legal_moves());
            replies.is_ok_and(|replies| replies.iter().any(Move::is_capture))
        };
        let when = |holds: bool, bias: i32| if holds { bias } else { 0 };
        match self {
            Style::Even => 0,
            Style::Hasty => up_to(60) + when(offers(), 30),
            Style::Sly => 15 - up_to(15) + when(from_side == 0, 30) + when(!offers(), 15),
            Style::Proud => up_to(30) + when(from_side >= 2, 25),
        }
    }
}
