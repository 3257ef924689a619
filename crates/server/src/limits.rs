//! The server's own limits. `docs/server.md` states each of them.

use std::time::Duration;

/// Times are in milliseconds, as they are stored.
pub const SECOND: i64 = 1000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

pub const CONNECTIONS: usize = 20_000;
pub const CONNECTIONS_OF_A_PLAYER: i64 = 10;
pub const SESSIONS_OF_A_PLAYER: i64 = 20;
/// How long the server waits for a handshake, a send or the database.
pub const TIMEOUT: Duration = Duration::from_secs(10);
pub const WAITING_NOTICES: usize = 256;

/// The most files of the site that are being sent at once.
pub const DOWNLOADS: usize = 1024;
/// An address has room for this many connections besides its players': six for each of a class.
pub const PAGE_CONNECTIONS: usize = 256;
/// A download is cut off once it is [`DOWNLOAD_PAUSE`] behind this speed.
pub const DOWNLOAD_BYTES_A_SECOND: u64 = 2000;
pub const DOWNLOAD_PAUSE: Duration = Duration::from_secs(60);

pub const FRAMES_AT_ONCE: f32 = 100.0;
pub const FRAMES_A_SECOND: f32 = 20.0;
/// A request that goes through all players counts as this many frames.
pub const FRAMES_A_LIST: f32 = 5.0;

/// The most friends and friend requests of one player, and also the longest blacklist.
pub const BONDS: i64 = 200;
pub const CONTACTS: i64 = 500;
pub const UNSEEN_GAMES_AT_ONCE: i64 = 20;
/// The most games that one connection watches at once.
pub const WATCHED_GAMES: usize = 100;
pub const CLASSES_OF_A_COACH: usize = 20;
pub const TOURNAMENTS_OF_A_CLASS: usize = 50;
pub const CARDS_OF_A_PUPIL: i64 = 10;
pub const KEPT_GAMES_AT_ONCE: i64 = 50;
pub const PHOTO_PIXEL_BYTES: u64 = 16 << 20;

/// The longest that a move may take while no clock runs.
pub const SLOWEST_MOVE: i64 = 15 * MINUTE;
/// The time between a server's signs of life.
pub const HEARTBEAT: i64 = SECOND;
/// A server that is silent for so long counts as gone.
pub const SERVER_SILENCE: i64 = 10 * SECOND;
/// The time that a clock is given, after a server went down, for the app to connect again.
pub const TIME_TO_RETURN: i64 = 10 * SECOND;
pub const GUEST_LIFE: i64 = 30 * DAY;
pub const SIGN_IN_CODE_LIFE: i64 = 15 * MINUTE;
/// How long a sign-in with a one-time code lasts.
pub const TEMPORARY_SESSION_LIFE: i64 = DAY;
/// How long a game stays in the database after both apps have stored it.
pub const FINISHED_GAME_LIFE: i64 = DAY;
/// How long a pupil's game stays for the coach.
pub const KEPT_GAME_LIFE: i64 = 365 * DAY;

/// The time between tries that have to wait in line.
pub const SLOW_TRY: i64 = 2 * SECOND;
/// A try that would wait longer is refused, since its app would take the server for gone.
pub const LONGEST_WAIT: i64 = 20 * SECOND;
/// The most wrong passwords and codes on one connection in five minutes.
pub const WRONG_TRIES_OF_A_CONNECTION: usize = 5;
pub const WRONG_TRIES_PERIOD: Duration = Duration::from_secs(5 * 60);
/// A player stops being a newcomer after full games against so many registered players.
pub const OPPONENTS_OF_A_REGULAR: i64 = 3;
pub const PLIES_OF_A_FULL_GAME: u32 = 20;

/// Allows something so many times in a period, on all servers together.
#[derive(Clone, Copy)]
pub struct Quota {
    pub name: &'static str,
    pub times: i64,
    pub period: i64,
}

pub const PASSWORDS: Quota = Quota { name: "password", times: 5, period: 5 * MINUTE };
pub const PASSWORDS_FROM_ANYWHERE: Quota = Quota { times: 25, ..PASSWORDS };
pub const NEW_PASSWORDS: Quota = Quota { name: "new password", times: 10, period: HOUR };
pub const SIGN_IN_CODES: Quota = Quota { name: "sign-in code", times: 10, period: HOUR };
pub const SIGN_IN_GUESSES: Quota = Quota { name: "sign-in guess", times: 30, period: 5 * MINUTE };
pub const ARRIVALS: Quota = Quota { name: "arrival", times: 30, period: MINUTE };
pub const OPEN_OFFERS: Quota = Quota { name: "offer", times: 30, period: MINUTE };
pub const CODES: Quota = Quota { name: "code", times: 10, period: 5 * MINUTE };
pub const INVITATIONS: Quota = Quota { name: "invitation", times: 10, period: MINUTE };
pub const TOURNAMENT_ENTRIES: Quota = Quota { name: "tournament", times: 10, period: MINUTE };
pub const FRIEND_REQUESTS: Quota = Quota { name: "friend", times: 30, period: HOUR };
pub const MESSAGES: Quota = Quota { name: "message", times: 30, period: MINUTE };
pub const PHOTOS: Quota = Quota { name: "photo", times: 10, period: HOUR };
pub const ENTRIES: Quota = Quota { name: "entry", times: 5, period: HOUR };
pub const REPORTS: Quota = Quota { name: "report", times: 10, period: HOUR };

/// One address may make `--per-address` new players an hour.
pub fn new_players(times: u32) -> Quota {
    Quota { name: "new player", times: times.into(), period: HOUR }
}

/// One address may try `--per-address` wrong game codes in five minutes.
pub fn guesses(times: u32) -> Quota {
    Quota { name: "guess", times: times.into(), period: 5 * MINUTE }
}
