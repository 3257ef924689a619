//! One line of the log: a checksum in hex, a mark, and a change as JSON.
//!
//! The mark is a space on the last line of a batch and `+` on the others. A batch whose last line
//! is missing never happened.

use super::{FORMAT, Written};
use crate::document::Fault;
use crate::game_file::GameFile;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

const CHECKSUM_DIGITS: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Change {
    Game(Box<GameFile>),
    Written(Box<Written>),
    Favourite {
        id: u64,
        on: bool,
    },
    Note {
        id: u64,
        text: String,
    },
    /// The game again, with the player's comments and variations.
    Annotation {
        id: u64,
        pdn: String,
    },
    Deleted {
        id: u64,
        on: bool,
    },
}

pub fn encode(change: &Change, ends_batch: bool, out: &mut impl Write) -> io::Result<()> {
    let checked =
        format!("{}{}", if ends_batch { ' ' } else { '+' }, serde_json::to_string(change)?);
    writeln!(out, "{:08x}{checked}", crc32fast::hash(checked.as_bytes()))
}

#[derive(Default)]
pub struct Line {
    pub offset: u64,
    bytes: Vec<u8>,
}

impl Line {
    pub fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }

    /// Its bytes, unless it was cut short.
    pub fn whole(&self) -> Option<&[u8]> {
        self.bytes.ends_with(b"\n").then_some(&self.bytes)
    }

    /// Whether it says that more of its batch follows.
    pub fn leads_on(&self) -> bool {
        self.bytes.get(CHECKSUM_DIGITS) == Some(&b'+')
    }

    pub fn ends_batch(&self) -> bool {
        self.bytes.get(CHECKSUM_DIGITS) == Some(&b' ')
    }

    /// A line that has the right checksum but makes no sense was written by a newer app.
    pub fn change(&self) -> Result<Change, Fault> {
        serde_json::from_slice(self.checked_json().ok_or(Fault::Damaged)?).map_err(|_| Fault::Newer)
    }

    fn checked_json(&self) -> Option<&[u8]> {
        let (digits, checked) = self.whole()?.trim_ascii_end().split_at_checked(CHECKSUM_DIGITS)?;
        let checksum = u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
        checked.get(1..).filter(|_| checksum == crc32fast::hash(checked))
    }
}

/// Reads in bounded memory, whatever the file holds.
pub struct Lines {
    reader: BufReader<File>,
    offset: u64,
}

impl Lines {
    pub fn open(path: &Path, offset: u64) -> io::Result<Self> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        Ok(Self { reader: BufReader::new(file), offset })
    }

    /// A line that is near the last one costs no read.
    pub fn change_at(&mut self, offset: u64) -> Option<Change> {
        self.reader.seek_relative(offset.checked_signed_diff(self.offset)?).ok()?;
        self.offset = offset;
        self.next()?.ok()?.change().ok()
    }
}

impl Iterator for Lines {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        let mut line = Line { offset: self.offset, bytes: Vec::new() };
        match self.reader.by_ref().take(FORMAT.most_bytes).read_until(b'\n', &mut line.bytes) {
            Ok(0) => None,
            Ok(_) => {
                self.offset = line.end();
                Some(Ok(line))
            }
            Err(error) => Some(Err(error)),
        }
    }
}
