//! Finished games: an append-only log, and an index that can always be made again from it.

mod entry;
mod facts;
mod filter;
mod index;
mod line;
mod reader;
pub mod tags;
#[cfg(test)]
mod tests;
mod view;
mod written;

pub use entry::{Body, Entry, Opened, Summary};
pub use facts::{Facts, Source};
pub use filter::{Filter, Kind};
pub use line::{Change, encode};
pub use reader::LogReader;
pub use view::{Page, Query};
pub use written::{Written, read_pdn};

use super::Problem;
use super::disk::{self, Disk};
use super::document::{self, Fault, Format, LARGE};
use super::problem::file_name;
use index::Index;
use line::{Line, Lines};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use view::View;

const FORMAT: Format = Format { name: "shashka-history", version: 4, most_bytes: LARGE };
pub const LOG: &str = "history.log";
pub const INDEX: &str = "history.index";

pub struct History {
    log: PathBuf,
    index_path: PathBuf,
    disk: Arc<dyn Disk>,
    /// `None` until the log has been opened.
    index: Option<Index>,
    view: Option<View>,
    /// The log is damaged and could not be repaired. It is read as far as it can be, not written.
    unrepaired: bool,
    /// A game was on its way in when the app last ended, so a torn last line is that game's.
    pub filing: bool,
    /// Not yet reported: the name that a damaged log was set aside under, or why it was not.
    repairs: Vec<Result<String, Problem>>,
}

impl History {
    pub fn new(folder: &Path, disk: Arc<dyn Disk>) -> Self {
        let (log, index_path) = (folder.join(LOG), folder.join(INDEX));
        Self {
            log,
            index_path,
            disk,
            index: None,
            view: None,
            unrepaired: false,
            filing: false,
            repairs: Vec::new(),
        }
    }

    pub fn open(&mut self) -> Result<(), Problem> {
        self.index().map(drop)
    }

    pub fn take_repairs(&mut self) -> Vec<Result<String, Problem>> {
        std::mem::take(&mut self.repairs)
    }

    /// All of the changes take effect, or none. A game with a known id replaces the old one.
    pub fn append(&mut self, changes: &[Change]) -> Result<(), Problem> {
        self.append_with(|out| {
            let mut lines = changes.iter().zip(1..);
            lines.try_for_each(|(change, number)| encode(change, number == changes.len(), out))
        })
    }

    /// `write` gives the lines of one batch.
    pub fn append_with(
        &mut self,
        write: impl FnOnce(&mut disk::Output) -> io::Result<()>,
    ) -> Result<(), Problem> {
        let (log, disk) = (self.log.clone(), self.disk.clone());
        let refused = |error: io::Error| Problem::writing(&log, &error);
        let known = self.index()?.covered();
        if std::fs::metadata(&log).map_or(0, |file| file.len()) != known {
            // Someone has changed the log since it was read.
            self.index = None;
        }
        self.open()?;
        if self.unrepaired {
            self.repair()?;
        }
        if self.index()?.covered() == 0 {
            disk.remove(&self.index_path).map_err(refused)?;
            disk::replace(&*disk, &log, FORMAT.header().as_bytes()).map_err(refused)?;
            self.index = None;
        }
        self.renew_header().map_err(refused)?;

        let end = self.index()?.covered();
        let mut file = disk.open(&log).map_err(refused)?;
        let written = file.set_len(end).and_then(|()| {
            file.seek(SeekFrom::Start(end))?;
            disk::buffered(&*disk, &mut file, write)?;
            file.sync_data()
        });
        if let Err(error) = written {
            let _ = file.set_len(end);
            return Err(refused(error));
        }
        let known = self.index.take();
        self.index = Some(self.load(known)?);
        Ok(())
    }

    /// An older version's lines are still good, so only one digit changes, and that in place.
    fn renew_header(&mut self) -> io::Result<()> {
        let header = Lines::open(&self.log, 0)?.next().transpose()?.unwrap_or_default();
        let mut older = (1..FORMAT.version).map(|version| Format { version, ..FORMAT }.header());
        if older.any(|older| header.whole() == Some(older.as_bytes())) {
            let mut file = self.disk.open(&self.log)?;
            self.disk.write(&mut file, FORMAT.header().as_bytes())?;
            file.sync_data()?;
            self.index = None;
        }
        Ok(())
    }

    /// Writes the log again without the deleted games, if it has any, so that their text leaves the
    /// disk. Nothing that is deleted can be brought back after that.
    pub fn compact(&mut self) -> Result<(), Problem> {
        if !self.index()?.places().iter().any(|place| place.deleted) || self.unrepaired {
            return Ok(());
        }
        let (mut reader, disk) = (self.reader(&Filter::default())?, &*self.disk);
        // With no room for it, the old log serves just as well.
        let _ = disk::replace_buffered(disk, &self.log, |out| {
            reader.write_log(out, |_| Ok(()))?;
            drop(reader);
            disk.remove(&self.index_path)
        });
        self.index = None;
        self.view = None;
        self.open()
    }

    fn index(&mut self) -> Result<&mut Index, Problem> {
        let index = match self.index.take() {
            Some(index) => index,
            None => self.load(Index::read(&self.index_path))?,
        };
        Ok(self.index.insert(index))
    }

    /// Brings an index up to date with the log, which is repaired first if it has to be.
    fn load(&mut self, known: Option<Index>) -> Result<Index, Problem> {
        let mut index = match self.scan(known, false) {
            Err(Fault::Damaged) => self.recover()?,
            scanned => scanned.map_err(|fault| self.problem(&fault))?,
        };
        if !self.unrepaired {
            index.write_if_stale(&*self.disk, &self.index_path);
        }
        Ok(index)
    }

    /// An index of all that is sound in a damaged log, whether or not it can be repaired.
    fn recover(&mut self) -> Result<Index, Problem> {
        self.view = None;
        if let Err(problem) = self.repair() {
            self.unrepaired = true;
            self.repairs.push(Err(problem));
        }
        self.scan(None, true).map_err(|fault| self.problem(&fault))
    }

    fn scan(&self, known: Option<Index>, skip_damage: bool) -> Result<Index, Fault> {
        let unreadable = |_: io::Error| Fault::Unreadable;
        let tolerate =
            |fault| if fault == Fault::Damaged && skip_damage { Ok(()) } else { Err(fault) };
        let mut lines = match Lines::open(&self.log, 0) {
            Err(error) if document::is_absent(&error) => return Ok(Index::default()),
            opened => opened.map_err(unreadable)?,
        };
        let header = lines.next().transpose().map_err(unreadable)?.unwrap_or_default();
        FORMAT.check(header.whole().unwrap_or_default()).or_else(tolerate)?;

        let length = std::fs::metadata(&self.log).map_err(unreadable)?.len();
        if known.as_ref().is_some_and(|index| index.covered() > length) {
            return Err(Fault::Damaged);
        }
        let fits = |index: &Index| self.seal(index.covered()).ok() == Some(index.seal);
        let mut index = known.filter(fits).unwrap_or_else(|| Index::covering(header.end()));

        let mut batch = Vec::new();
        for line in Lines::open(&self.log, index.covered()).map_err(unreadable)? {
            let line = line.map_err(unreadable)?;
            let is_torn = line.end() == length && line.whole().is_none();
            match line.change() {
                Ok(change) => batch.push(index::Step::of(&change, line.offset)),
                // The app was killed while it wrote this batch, which thus never happened.
                Err(_) if is_torn && (self.filing || line.leads_on() || !batch.is_empty()) => break,
                Err(fault) => tolerate(fault)?,
            }
            if line.ends_batch() {
                index.apply(batch.drain(..), line.end());
            }
        }
        index.seal = self.seal(index.covered()).map_err(unreadable)?;
        Ok(index)
    }

    /// Ties an index to the log that it was made from.
    fn seal(&self, covered: u64) -> io::Result<u32> {
        let (start, mut tail) = (covered.saturating_sub(256), Vec::new());
        let mut file = File::open(&self.log)?;
        file.seek(SeekFrom::Start(start))?;
        file.take(covered - start).read_to_end(&mut tail)?;
        Ok(crc32fast::hash(&tail))
    }

    /// Keeps a copy of the damaged log, then replaces it with its sound lines.
    fn repair(&mut self) -> Result<(), Problem> {
        let (disk, aside) = (&*self.disk, disk::aside(&self.log));
        let is_sound = |line: &Line| match line.change() {
            Ok(Change::Game(game)) => Entry::new(Body::Played(game)).summary().is_some(),
            Ok(Change::Written(game)) => read_pdn(&game.pdn).is_some(),
            Ok(Change::Annotation { pdn, .. }) => read_pdn(&pdn).is_some(),
            other => !matches!(other, Err(Fault::Damaged)),
        };
        let salvage = |file: &mut File| {
            disk.write(file, FORMAT.header().as_bytes())?;
            Lines::open(&aside, 0)?.try_for_each(|line| match line? {
                line if is_sound(&line) => disk.write(file, line.whole().unwrap_or_default()),
                _ => Ok(()),
            })
        };
        let repaired = disk::copy(disk, &self.log, &aside)
            .and_then(|()| disk.remove(&self.index_path))
            .and_then(|()| disk::replace_with(disk, &self.log, salvage));
        if let Err(error) = repaired {
            // The log itself is untouched, and the next try makes its own copy.
            let _ = disk.remove(&aside);
            return Err(Problem::writing(&self.log, &error));
        }
        (self.index, self.unrepaired) = (None, false);
        self.repairs.push(Ok(file_name(&aside)));
        Ok(())
    }

    fn problem(&self, fault: &Fault) -> Problem {
        match fault {
            Fault::Newer => Problem::Newer(file_name(&self.log)),
            Fault::Damaged | Fault::Unreadable => Problem::Unreadable(file_name(&self.log)),
        }
    }
}
