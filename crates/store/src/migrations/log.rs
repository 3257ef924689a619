//! The old history: a header line, then one change on each line.
//!
//! A line is a CRC-32 in hex, a mark and JSON. The mark is a space on the last line of a batch and
//! `+` on the others. A batch whose last line is missing never happened.

use super::document::HISTORY;
use crate::database::{Progress, Writer};
use crate::error::{Error, Result};
use crate::records::{PlayedGame, WrittenGame};
use serde::Deserialize;
use shashka_core::play::GameResult;
use shashka_rules::any::{PdnGame, Side};
use siphasher::sip::SipHasher13;
use std::hash::Hasher;
use std::io::{BufRead, BufReader, Read};

const CHECKSUM_DIGITS: usize = 8;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Change {
    Game(Box<PlayedGame>),
    Written(WrittenGame),
    Favourite { id: u64, on: bool },
    Note { id: u64, text: String },
    Annotation { id: u64, pdn: String },
    Deleted { id: u64, on: bool },
}

/// What a first reading of the log finds, before anything is stored.
#[derive(Default)]
pub struct Survey {
    pub fingerprint: u64,
    pub length: u64,
    /// Where the last whole batch ends.
    end: u64,
    pub is_damaged: bool,
    /// The last line is cut short, and may have been a batch of its own.
    pub is_torn: bool,
}

pub fn survey(log: impl Read, progress: Progress) -> Result<Survey> {
    let (mut survey, mut hasher) = (Survey::default(), SipHasher13::new());
    each_line(log, |start, line| {
        progress(0, 1)?;
        hasher.write(line);
        survey.length = start + line.len() as u64;
        let mark = line.get(CHECKSUM_DIGITS);
        let checked = if start == 0 { HISTORY.check(line) } else { change(line).map(drop) };
        let is_cut_short = !line.ends_with(b"\n") && (line.len() as u64) < HISTORY.most_bytes;
        match checked {
            Err(Error::Damaged) if is_cut_short && start > 0 => {
                survey.is_torn = mark != Some(&b'+') && start == survey.end;
                return Ok(());
            }
            Err(Error::Damaged) => survey.is_damaged = true,
            other => other?,
        }
        if start == 0 || mark != Some(&b'+') {
            survey.end = survey.length;
        }
        Ok(())
    })?;
    survey.is_damaged |= survey.length == 0;
    survey.fingerprint = hasher.finish();
    Ok(survey)
}

/// Stores every sound line of the whole batches.
pub fn apply(
    log: impl Read,
    survey: &Survey,
    progress: Progress,
    writer: &mut Writer,
) -> Result<()> {
    each_line(log, |start, line| {
        progress(start, survey.length)?;
        let Some(change) = change(line).ok().filter(|_| start < survey.end) else { return Ok(()) };
        match change {
            Change::Game(game) => writer.put_finished_game(&game),
            Change::Written(game) => writer.add_written(with_true_result(game)),
            Change::Favourite { id, on } => writer.amend(id, |entry| entry.favourite = on),
            Change::Note { id, text } => writer.amend(id, |entry| entry.note = text),
            Change::Annotation { id, pdn } => writer.amend(id, |it| it.annotation = Some(pdn)),
            Change::Deleted { id, on } => writer.set_deleted(&[id], on),
        }
    })
}

/// Returns how long the log was when its index was last written.
pub fn indexed_length(mut index: impl Read) -> Option<u64> {
    let mut start = [[0; 8]; 2];
    index.read_exact(start.as_flattened_mut()).ok()?;
    (start[0] == *b"shindex4").then_some(u64::from_le_bytes(start[1]))
}

/// Early releases stored an English result as the file gave it, even against the board.
fn with_true_result(mut game: WrittenGame) -> WrittenGame {
    if game.variant.first_mover() == Side::Black
        && game.result.winner().is_some()
        && let Some(reread) = PdnGame::from_stored(&game.pdn)
    {
        game.result = GameResult::of(&reread);
    }
    game
}

/// Visits each line with its offset, in bounded memory whatever the file holds.
fn each_line(log: impl Read, mut visit: impl FnMut(u64, &[u8]) -> Result<()>) -> Result<()> {
    let (mut log, mut line, mut start) = (BufReader::new(log), Vec::new(), 0);
    while (&mut log).take(HISTORY.most_bytes).read_until(b'\n', &mut line)? > 0 {
        visit(start, &line)?;
        start += line.len() as u64;
        line.clear();
    }
    Ok(())
}

/// A line that has the right checksum but makes no sense was written by a newer release.
fn change(line: &[u8]) -> Result<Change> {
    serde_json::from_slice(checked_json(line).ok_or(Error::Damaged)?).map_err(|_| Error::Newer)
}

fn checked_json(line: &[u8]) -> Option<&[u8]> {
    let line = line.strip_suffix(b"\n")?.trim_ascii_end();
    let (digits, checked) = line.split_at_checked(CHECKSUM_DIGITS)?;
    let checksum = u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
    checked.get(1..).filter(|_| checksum == crc32fast::hash(checked))
}
