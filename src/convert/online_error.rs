//! What the player is told when a connection or a request fails.

use shashka_core::online::{self, Fault};
use shashka_protocol::Refusal;
use shashka_ui::OnlineError;

pub fn online_error(error: online::OnlineError) -> OnlineError {
    match error {
        online::OnlineError::BadAddress => OnlineError::BadAddress,
        online::OnlineError::Fault(it) => fault(it),
        online::OnlineError::Refused(why) => refusal(why),
    }
}

fn fault(fault: Fault) -> OnlineError {
    match fault {
        Fault::Unknown => OnlineError::UnknownHost,
        Fault::Unreachable => OnlineError::Unreachable,
        Fault::Untrusted => OnlineError::Untrusted,
        Fault::NewCertificate(_) => OnlineError::NewCertificate,
        Fault::NotShashka => OnlineError::NotShashka,
        Fault::Lost => OnlineError::NoConnection,
    }
}

fn refusal(why: Refusal) -> OnlineError {
    match why {
        Refusal::Version => OnlineError::Version,
        Refusal::TooFast => OnlineError::TooFast,
        Refusal::Unavailable => OnlineError::Unavailable,
        Refusal::RegisteredOnly => OnlineError::RegisteredOnly,
        Refusal::SwitchedOff => OnlineError::SwitchedOff,
        Refusal::Banned => OnlineError::Banned,
        Refusal::ClubCode => OnlineError::ClubCode,
        Refusal::Unencrypted => OnlineError::Unencrypted,
        Refusal::Temporary => OnlineError::Temporary,
        Refusal::WrongCode => OnlineError::WrongCode,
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
        Refusal::AskCoach => OnlineError::AskCoach,
        Refusal::WrongStage => OnlineError::WrongStage,
        Refusal::TooFewPlayers => OnlineError::TooFewPlayers,
        _ => OnlineError::Refused,
    }
}
