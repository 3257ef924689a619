//! Reading games from the log. It only grows, so another thread can do that too.

use super::index::Place;
use super::line::{self, Lines};
use super::{Body, Change, Entry, FORMAT};
use std::io::{self, Write};
use std::path::Path;

/// Some games of the history as they were at one moment, oldest first.
pub struct LogReader {
    /// `None` if there is no log yet.
    lines: Option<Lines>,
    pub places: Vec<Place>,
}

impl LogReader {
    pub fn new(log: &Path, places: Vec<Place>) -> Self {
        Self { lines: Lines::open(log, 0).ok(), places }
    }

    /// `None` if a line is not where the index says, or not whole.
    pub fn read(&mut self, row: usize) -> Option<Entry> {
        let (lines, place) = (self.lines.as_mut()?, self.places.get(row)?);
        let mut entry = match lines.change_at(place.game)? {
            Change::Game(game) => Entry::new(Body::Played(game)),
            Change::Written(game) => Entry::new(Body::Written(game)),
            _ => return None,
        };
        for offset in [place.note, place.annotation].into_iter().filter(|&offset| offset > 0) {
            match lines.change_at(offset)? {
                Change::Note { text, .. } => entry.note = text,
                Change::Annotation { pdn, .. } => entry.annotation = Some(pdn),
                _ => return None,
            }
        }
        (entry.id() == place.id).then_some(Entry { favourite: place.favourite, ..entry })
    }

    /// A log of these games alone. `reached` hears of each row, and may end it.
    pub fn write_log(
        &mut self,
        out: &mut impl Write,
        mut reached: impl FnMut(usize) -> io::Result<()>,
    ) -> io::Result<()> {
        out.write_all(FORMAT.header().as_bytes())?;
        for row in 0..self.places.len() {
            reached(row)?;
            let changes = self.read(row).ok_or(io::ErrorKind::InvalidData)?.into_changes();
            changes.iter().try_for_each(|change| line::encode(change, true, out))?;
        }
        Ok(())
    }
}
