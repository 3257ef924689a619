//! The limits that both ends know. Text is counted in Unicode scalar values.

use std::ops::RangeInclusive;
use std::time::Duration;

pub const NAME: RangeInclusive<usize> = 3..=24;
pub const PASSWORD: RangeInclusive<usize> = 5..=128;
/// The app encourages a password of at least this length.
pub const GOOD_PASSWORD: usize = 10;
pub const ABOUT: usize = 200;
/// The most letters in a message, a report or an entry in the guestbook.
pub const TEXT: usize = 500;

/// Of a JPEG or a PNG as it is sent. The server makes it a square of [`PHOTO_SIDE`] pixels at most.
pub const PHOTO_BYTES: usize = 150_000;
pub const PHOTO_SIDE: u32 = 256;
pub const REQUEST_BYTES: usize = 256 << 10;
pub const EVENT_BYTES: usize = 1 << 20;
/// The most rows in any list.
pub const ROWS: usize = 100;

/// The most letters in the name of a class, a tournament or a homework.
pub const TITLE: usize = 60;
pub const PUPILS_OF_A_CLASS: usize = 60;
pub const HOMEWORK_OF_A_CLASS: usize = 12;
pub const TASKS_OF_A_HOMEWORK: usize = 30;
/// The most openings that a tournament's ballot has.
pub const OPENINGS: usize = 16;
pub const NO_SHOW_SECONDS: RangeInclusive<u32> = 1..=3600;
pub const REST_SECONDS: RangeInclusive<u32> = 0..=3600;

pub const CLOCK_SECONDS: RangeInclusive<u32> = 1..=7200;
pub const INCREMENT_SECONDS: RangeInclusive<u32> = 0..=60;

/// A client that has nothing to say pings this often, and either end gives up after [`SILENCE`].
pub const PING: Duration = Duration::from_secs(10);
pub const SILENCE: Duration = Duration::from_secs(30);
