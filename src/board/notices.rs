//! Which words answer a touch that did nothing.

use crate::convert::int;
use shashka_core::board::InputNotice;
use shashka_core::play::Refusal;
use shashka_rules::any::IllegalReason;
use shashka_ui::Notice;

/// Each notice comes with the number that its words have.
pub fn notice(notice: InputNotice) -> (Notice, i32) {
    match notice {
        InputNotice::Typing => (Notice::Typing, 0),
        InputNotice::TypedUnknown => (Notice::TypedUnknown, 0),
        InputNotice::TypedAmbiguous => (Notice::TypedAmbiguous, 0),
        InputNotice::MayStop => (Notice::MayStop, 0),
        InputNotice::Refused(refusal) => explain(refusal),
    }
}

fn explain(refusal: Refusal) -> (Notice, i32) {
    let notice = match refusal {
        Refusal::MustTakeMost(pieces) => return (Notice::MustTakeMost, int(pieces)),
        Refusal::MustCapture => Notice::MustCapture,
        Refusal::MustCaptureBackwards => Notice::MustCaptureBackwards,
        Refusal::KingFirst => Notice::KingFirst,
        Refusal::MustTakeKings => Notice::MustTakeKings,
        Refusal::MustTakeWorth => Notice::MustTakeWorth,
        Refusal::Illegal(IllegalReason::KingRests) => Notice::KingRests,
        Refusal::TouchMove => Notice::TouchMove,
        Refusal::KeepJumping => Notice::KeepJumping,
        Refusal::ChooseRoute(_) => Notice::ChooseRoute,
        Refusal::PieceStuck => Notice::PieceStuck,
        Refusal::NotThere => Notice::NotThere,
        Refusal::LandBehind => Notice::LandBehind,
        Refusal::Occupied => Notice::Occupied,
        Refusal::Illegal(IllegalReason::NotDiagonal) => Notice::NotDiagonal,
        Refusal::Illegal(IllegalReason::Backwards) => Notice::Backwards,
        Refusal::Illegal(IllegalReason::TooFar) => Notice::TooFar,
        Refusal::Illegal(IllegalReason::BiyFirst) => Notice::BiyFirst,
        Refusal::Illegal(IllegalReason::NotNextOut) => Notice::NotNextOut,
        Refusal::Illegal(IllegalReason::OwnHalf) => Notice::OwnHalf,
        Refusal::Illegal(IllegalReason::HomeClosed) => Notice::HomeClosed,
        Refusal::PieceFirst => Notice::PieceFirst,
        Refusal::NotYourPiece => Notice::NotYourPiece,
        Refusal::NotYourTurn => Notice::Wait,
    };
    (notice, 0)
}
