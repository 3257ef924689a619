use super::JobContext;
use crate::history::LogReader;
use std::io::{self, Write};

/// Oldest first, so that an import lists them as they were.
pub fn write(
    job_context: &JobContext,
    mut games: LogReader,
    out: &mut impl Write,
) -> io::Result<()> {
    let count = games.places.len();
    (0..count).try_for_each(|row| {
        job_context.reached(row as u64, count as u64)?;
        let game =
            games.read(row).and_then(|entry| entry.pdn()).ok_or(io::ErrorKind::InvalidData)?;
        write!(out, "{}{game}", if row > 0 { "\n" } else { "" })
    })
}
