//! What the platform is asked to connect to, and what it reports.

use super::Address;
use shashka_protocol::{Event, Refusal};

/// The SHA-256 digest of a certificate.
pub type Fingerprint = [u8; 32];

/// Where the app was loaded from. The default is for an app that is installed.
#[derive(Clone, Debug, Default)]
pub struct WebPage {
    /// The server that the page came from, which is the only one that it may reach.
    pub server: Option<Address>,
    /// Whether the page came unencrypted from another machine. It then asks for no password.
    pub is_exposed: bool,
    /// The code of the sign-in card whose QR code opened the page.
    pub card: Option<String>,
}

pub struct Connection {
    /// Each signal comes back with this number, so that those of an old connection are dropped.
    pub id: u64,
    pub address: Address,
    /// The certificate that a server on the local network first showed.
    pub certificate: Option<Fingerprint>,
}

pub enum Signal {
    Up { certificate: Option<Fingerprint> },
    Event(Box<Event>),
    Down(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// No machine has that name.
    Unknown,
    Unreachable,
    /// The server's certificate is not good, or it does not speak TLS.
    Untrusted,
    /// The server shows this certificate, which is not the one from the first meeting.
    NewCertificate(Fingerprint),
    /// Something answers there, but it is no Shashka server.
    NotShashka,
    Lost,
}

/// What the player is told when a connection or a request fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnlineError {
    BadAddress,
    Fault(Fault),
    Refused(Refusal),
}

impl OnlineError {
    pub const NO_CONNECTION: Self = Self::Fault(Fault::Lost);
}
