//! What the player is told when a connection or a request fails.

use crate::online::Fault;
use shashka_protocol::Refusal;
use shashka_ui::Snag;

pub fn fault(fault: Fault) -> Snag {
    match fault {
        Fault::Unknown => Snag::UnknownHost,
        Fault::Unreachable => Snag::Unreachable,
        Fault::Untrusted => Snag::Untrusted,
        Fault::NewCertificate(_) => Snag::NewCertificate,
        Fault::NoTls => Snag::NoTls,
        Fault::Stranger => Snag::Stranger,
        Fault::Lost => Snag::NoConnection,
    }
}

pub fn trouble(why: Refusal) -> Snag {
    match why {
        Refusal::Version => Snag::Version,
        Refusal::TooFast => Snag::TooFast,
        Refusal::Unavailable => Snag::Unavailable,
        Refusal::RegisteredOnly => Snag::RegisteredOnly,
        Refusal::SwitchedOff => Snag::SwitchedOff,
        Refusal::Banned => Snag::Banned,
        Refusal::ClubCode => Snag::ClubCode,
        Refusal::BadName => Snag::BadName,
        Refusal::NameTaken => Snag::NameTaken,
        Refusal::BadPassword => Snag::BadPassword,
        Refusal::WrongPassword => Snag::WrongPassword,
        Refusal::BadPhoto => Snag::BadPhoto,
        Refusal::BadTerms => Snag::BadTerms,
        Refusal::NotFound => Snag::NotFound,
        Refusal::Unreachable => Snag::PlayerUnreachable,
        Refusal::Playing => Snag::Playing,
        Refusal::NotFriends => Snag::NotFriends,
        Refusal::Full => Snag::Full,
        _ => Snag::Refused,
    }
}
