//! The ZIP file that a backup, a snapshot and a restore point all are.

use crate::database::{Progress, Reader, Tables, Writer, tables::GAMES};
use crate::error::{Error, Result};
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const FORMAT: &str = "shashka-backup";
/// Version 1 holds the files of releases that had no database.
pub const VERSION: u32 = 2;
/// This entry says what the file is.
pub const LABEL: &str = "backup.json";
/// Each line of this entry is a table's name, a key and a record, with a space between them.
const RECORDS: &str = "records.txt";
const LONGEST_LABEL: u64 = 1 << 20;
const LONGEST_LINE: u64 = 64 << 20;
/// This is enough for some four million games.
const MOST_BYTES: u64 = 4 << 30;

#[derive(Serialize, Deserialize)]
pub struct Label {
    format: String,
    pub version: u32,
    /// When the archive was made, in seconds since 1970.
    #[serde(default)]
    pub made: i64,
    /// The revision of the database that it is a copy of.
    #[serde(default)]
    pub revision: u64,
}

/// Writes all portable records.
pub fn write(reader: &Reader, made: i64, progress: Progress, out: impl Write + Seek) -> Result<()> {
    let revision = reader.state.revision;
    let label = Label { format: FORMAT.into(), version: VERSION, made, revision };
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    let mut archive = ZipWriter::new(out);
    archive.start_file(LABEL, options).map_err(into_io)?;
    writeln!(archive, "{}", serde_json::to_string(&label)?)?;
    archive.start_file(RECORDS, options.compression_level(Some(1))).map_err(into_io)?;

    let mut lines = BufWriter::with_capacity(1 << 16, &mut archive);
    let mut line = |table: &str, key: u64, record: &[u8]| {
        write!(lines, "{table} {key} ")?;
        lines.write_all(record)?;
        Ok(lines.write_all(b"\n")?)
    };
    for table in reader.portable_tables()? {
        reader.scan(&table, &mut |key, record| line(&table, key, record))?;
    }
    reader.each_game(progress, &mut |id, record| line(GAMES, id, record))?;
    lines.into_inner().map_err(io::Error::from)?;
    archive.finish().map_err(into_io)?;
    Ok(())
}

/// Returns the archive and its label, or `None` if the file is no backup.
pub fn open<R: Read + Seek>(source: R) -> Option<(ZipArchive<R>, Label)> {
    let mut archive = ZipArchive::new(source).ok()?;
    let label: Label =
        serde_json::from_reader(archive.by_name(LABEL).ok()?.take(LONGEST_LABEL)).ok()?;
    (label.format == FORMAT).then_some((archive, label))
}

/// Stores each record. The checksum comes last, so the caller must not commit if this fails.
pub fn read(
    archive: &mut ZipArchive<impl Read + Seek>,
    progress: Progress,
    writer: &mut Writer,
) -> Result<()> {
    let entry = archive.by_name(RECORDS).map_err(|_| Error::Damaged)?;
    let size = entry.size();
    let mut lines = BufReader::new(entry);
    let (mut line, mut done) = (String::new(), 0);
    while (&mut lines).take(LONGEST_LINE).read_line(&mut line).map_err(|_| Error::Damaged)? > 0 {
        done += line.len() as u64;
        progress(done, size)?;
        let (table, key, record) = split(&line).filter(|_| done <= size).ok_or(Error::Damaged)?;
        writer.put_portable(table, key, record.as_bytes())?;
        line.clear();
    }
    Ok(())
}

/// Whether any entry says that it unpacks to more than the app takes.
pub fn is_too_large(archive: &mut ZipArchive<impl Read + Seek>) -> bool {
    (0..archive.len()).any(|at| archive.by_index_raw(at).is_ok_and(|it| it.size() > MOST_BYTES))
}

fn split(line: &str) -> Option<(&str, u64, &str)> {
    let (table, rest) = line.strip_suffix('\n')?.split_once(' ')?;
    let (key, record) = rest.split_once(' ')?;
    Some((table, key.parse().ok()?, record))
}

fn into_io(error: zip::result::ZipError) -> io::Error {
    error.into()
}
