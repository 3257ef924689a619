//! What the player is told when a connection or a request fails.

use crate::online::Fault;
use shashka_protocol::Refusal;
use shashka_ui::OnlineError;

pub fn fault(fault: Fault) -> OnlineError {
    match fault {
        Fault::Unknown => OnlineError::UnknownHost,
        Fault::Unreachable => OnlineError::Unreachable,
        Fault::Untrusted => OnlineError::Untrusted,
        Fault::NewCertificate(_) => OnlineError::NewCertificate,
        Fault::NoTls => OnlineError::NoTls,
        Fault::Stranger => OnlineError::Stranger,
        Fault::Lost => OnlineError::NoConnection,
    }
}

pub fn trouble(why: Refusal) -> OnlineError {
    match why {
        Refusal::Version => OnlineError::Version,
        Refusal::TooFast => OnlineError::TooFast,
        Refusal::Unavailable => OnlineError::Unavailable,
        Refusal::RegisteredOnly => OnlineError::RegisteredOnly,
        Refusal::SwitchedOff => OnlineError::SwitchedOff,
        Refusal::Banned => OnlineError::Banned,
        Refusal::ClubCode => OnlineError::ClubCode,
        Refusal::BadName => OnlineError::BadName,
        Refusal::NameTaken => OnlineError::NameTaken,
        Refusal::BadPassword => OnlineError::BadPassword,
        Refusal::WrongPassword => OnlineError::WrongPassword,
        Refusal::BadPhoto => OnlineError::BadPhoto,
        Refusal::BadTerms => OnlineError::BadTerms,
        Refusal::NotFound => OnlineError::NotFound,
        Refusal::Unreachable => OnlineError::PlayerUnreachable,
        Refusal::Playing => OnlineError::Playing,
        Refusal::NotFriends => OnlineError::NotFriends,
        Refusal::Full => OnlineError::Full,
        _ => OnlineError::Refused,
    }
}
