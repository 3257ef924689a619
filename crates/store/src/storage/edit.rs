//! The changes that wait for a transaction.

use crate::database::tables::MIGRATED;
use crate::database::{Database, Writer, no_progress};
use crate::error::{Error, Result};
use crate::files::{FileBackend, Folder, SNAPSHOTS, WAITING};
use crate::migrations::{self, Report};
use crate::records::identity;
use shashka_core::play::GameId;
use shashka_core::ports::storage::{Change, Problem};
use std::mem::discriminant;

pub enum Edit {
    Change(Change),
    SetDeleted(Vec<u64>, bool),
    Move(Vec<u64>, String),
    IndexGames,
    /// Takes in the old files and the waiting database.
    Migrate(Folder),
    AbandonOnlineGames,
}

impl Edit {
    /// Returns a report if the edit is a migration.
    pub fn apply(&self, now: i64, writer: &mut Writer) -> Result<Option<Report>> {
        match self {
            Edit::Change(change) => writer.apply(change)?,
            Edit::SetDeleted(ids, deleted) => writer.set_deleted(ids, *deleted)?,
            Edit::Move(ids, collection) => writer.move_games(ids, collection)?,
            Edit::IndexGames => writer.index_games()?,
            Edit::AbandonOnlineGames => writer.abandon_online_games()?,
            Edit::Migrate(folder) => {
                let mut report = migrations::migrate(folder, now, writer)?;
                join_waiting(folder, now, writer, &mut report)?;
                return Ok(Some(report));
            }
        }
        Ok(None)
    }

    /// Whether an earlier edit is pointless after this one. This bounds the queue on a full disk.
    pub fn supersedes(&self, earlier: &Edit) -> bool {
        let (Edit::Change(new), Edit::Change(old)) = (self, earlier) else { return false };
        match (new, old) {
            (Change::Game { record: new, .. }, Change::Game { record: old, .. }) => {
                new.id == old.id && new.ending.is_none() && old.ending.is_none()
            }
            (Change::Tournament(new), Change::Tournament(old)) => new.id == old.id,
            (
                Change::Settings(_)
                | Change::GuestProgress(_)
                | Change::Players(_)
                | Change::Access(_)
                | Change::Analysis(_),
                _,
            ) => discriminant(new) == discriminant(old),
            _ => false,
        }
    }

    /// Returns the game that this edit puts in the history, if it has been played here.
    pub fn finished_game(&self) -> Option<GameId> {
        let Edit::Change(Change::Game { record, .. }) = self else { return None };
        (record.ending.is_some() && record.counts()).then_some(record.id)
    }
}

/// Removes what a committed migration took in. What stays is tried again at the next launch.
pub fn clean_up(folder: &Folder, database: &Database, report: &Report, now: i64) -> Result<()> {
    // The database is never the only copy.
    let snapshot = SNAPSHOTS.labels(folder).next();
    if folder.disk.needs_snapshots() && (snapshot.is_none() || !report.migrated.is_empty()) {
        database.read(|reader| SNAPSHOTS.add(folder, reader, now, &no_progress))?;
    }
    migrations::clean_up(folder, report)?;
    if report.problems.is_empty() {
        database.write(|writer| writer.clear(MIGRATED))?;
    }
    Ok(())
}

fn join_waiting(folder: &Folder, now: i64, writer: &mut Writer, report: &mut Report) -> Result<()> {
    let path = folder.file(WAITING);
    if !folder.has(WAITING) {
        return Ok(());
    }
    // All of it is read first, so that damage there is not taken for damage to the main database.
    let check = || -> Result<Database> {
        let waiting = Database::preview(FileBackend::read_only(&path, folder.disk.clone())?)?;
        waiting
            .read(|reader| reader.load().and(reader.each_game(&no_progress, &mut |_, _| Ok(()))))?;
        Ok(waiting)
    };
    match check() {
        Ok(waiting) => {
            let reader = waiting.reader()?;
            let fingerprint = identity::fingerprint(format!("{WAITING} {}", reader.state.revision));
            if writer.is_new_file(fingerprint)? {
                writer.join(&reader, now)?;
            }
            report.migrated.push(WAITING.into());
        }
        Err(Error::Damaged) => {
            report.damaged.push((WAITING.into(), |kept_as| Problem::DamagedHistory { kept_as }));
        }
        Err(error) => report.problems.push(error.while_reading(WAITING.into())),
    }
    Ok(())
}
