//! Which words answer a touch that did nothing.

use super::models::int;
use shashka_core::play::Refusal;
use shashka_rules::any::Bar;
use shashka_ui::Notice;

/// With the number in it.
pub fn explain(refusal: Refusal) -> (Notice, i32) {
    let notice = match refusal {
        Refusal::MustTakeMost(pieces) => return (Notice::MustTakeMost, int(pieces)),
        Refusal::MustCapture => Notice::MustCapture,
        Refusal::MustCaptureBackwards => Notice::MustCaptureBackwards,
        Refusal::KingFirst => Notice::KingFirst,
        Refusal::MustTakeKings => Notice::MustTakeKings,
        Refusal::MustTakeWorth => Notice::MustTakeWorth,
        Refusal::Barred(Bar::KingRests) => Notice::KingRests,
        Refusal::TouchMove => Notice::TouchMove,
        Refusal::KeepJumping => Notice::KeepJumping,
        Refusal::ChooseRoute(_) => Notice::ChooseRoute,
        Refusal::PieceStuck => Notice::PieceStuck,
        Refusal::NotThere => Notice::NotThere,
        Refusal::LandBehind => Notice::LandBehind,
        Refusal::Occupied => Notice::Occupied,
        Refusal::Barred(Bar::NotDiagonal) => Notice::NotDiagonal,
        Refusal::Barred(Bar::Backwards) => Notice::Backwards,
        Refusal::Barred(Bar::TooFar) => Notice::TooFar,
        Refusal::Barred(Bar::BiyFirst) => Notice::BiyFirst,
        Refusal::Barred(Bar::NotNextOut) => Notice::NotNextOut,
        Refusal::Barred(Bar::OwnHalf) => Notice::OwnHalf,
        Refusal::Barred(Bar::HomeClosed) => Notice::HomeClosed,
        Refusal::PieceFirst => Notice::PieceFirst,
        Refusal::NotYourPiece => Notice::NotYourPiece,
        Refusal::NotYourTurn => Notice::Wait,
    };
    (notice, 0)
}
