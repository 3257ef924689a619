//! PDN becomes one batch of the log, which waits in a file of its own until it is whole.

use super::{Failure, Workshop};
use crate::store::disk::{self, Output};
use crate::store::history::{self, Body, Change, Entry, Shelf, Source, Written, tags};
use crate::store::problem::file_name;
use shashka_rules::any::{Item, Sheet, Side, Variant};
use shashka_rules::pdn::{self, MAX_FILE_BYTES, ReadError, Topic};
use std::cell::Cell;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

pub const STAGED: &str = "importing.tmp";
/// Any more are only counted.
const MOST_LISTED: usize = 100;

pub enum Input {
    File(PathBuf),
    Pasted(String),
}

#[derive(Debug, Default)]
pub struct ImportReport {
    pub added: usize,
    pub duplicates: usize,
    /// The rules that games which name none were read under.
    pub guessed: Vec<Variant>,
    pub misread: Vec<Misread>,
    pub unlisted: usize,
}

#[derive(Debug)]
pub struct Misread {
    /// Empty for pasted text.
    pub file: String,
    /// Counted from 1, like the line.
    pub game: usize,
    pub line: u64,
    pub players: String,
    pub trouble: Trouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The moves before this one were kept, and the rest as a comment.
    BreaksOff(u32),
    FirstMove,
    Position,
    AnotherGame,
    TooLong,
    Garbled,
    /// Nothing after this line could be read.
    RestOfFile,
    NoGames,
}

struct Import<'a> {
    shop: &'a Workshop,
    /// The fingerprints of the games in the history, as they came and as they would be exported.
    seen: HashSet<u64>,
    report: ImportReport,
    /// A line is written once it is known whether it is the last.
    held: Option<Change>,
    bytes_read: &'a Cell<u64>,
    all_bytes: u64,
}

pub fn stage(shop: &Workshop, inputs: &[Input], known: Shelf) -> Result<ImportReport, Failure> {
    let all_bytes = inputs.iter().map(size).sum::<Result<u64, Failure>>()?;
    let (path, bytes_read) = (shop.folder.join(STAGED), &Cell::new(0));
    let unwritable = |error: io::Error| Failure::writing(&path, &error);
    let seen = fingerprints(shop, known).map_err(unwritable)?;
    let mut import =
        Import { shop, seen, report: ImportReport::default(), held: None, bytes_read, all_bytes };

    let (mut file, mut unreadable) = (shop.disk.open(&path).map_err(unwritable)?, None);
    file.set_len(0).map_err(unwritable)?;
    let written = disk::buffered(&*shop.disk, &mut file, |out| {
        for input in inputs {
            if let Err(error) = import.read(input, out)? {
                unreadable = Some(Failure::reading(input.path(), &error));
                break;
            }
        }
        import.held.take().map_or(Ok(()), |last| history::encode(&last, true, out))
    });
    unreadable.map_or(written.map_err(unwritable), Err)?;
    Ok(import.report)
}

impl Input {
    fn path(&self) -> &std::path::Path {
        match self {
            Input::File(path) => path,
            Input::Pasted(_) => "".as_ref(),
        }
    }
}

fn size(input: &Input) -> Result<u64, Failure> {
    let path = match input {
        Input::Pasted(text) => return Ok(text.len() as u64),
        Input::File(path) => path,
    };
    match path.metadata().map_err(|error| Failure::reading(path, &error))? {
        // A pipe or a device might never end.
        found if !found.is_file() => Err(Failure::Unreadable(file_name(path))),
        found if found.len() > MAX_FILE_BYTES => Err(Failure::TooLarge(file_name(path))),
        found => Ok(found.len()),
    }
}

fn fingerprints(shop: &Workshop, mut known: Shelf) -> io::Result<HashSet<u64>> {
    let mut seen: HashSet<u64> = known.places.iter().map(|place| place.id).collect();
    known
        .places
        .retain(|it| it.facts.source != Source::Written || it.note > 0 || it.annotation > 0);
    for row in 0..known.places.len() {
        shop.reached(0, 1)?;
        let Some(mut entry) = known.read(row) else { continue };
        // It may have been exported before it had its note, or its comments.
        let note = Some(std::mem::take(&mut entry.note)).filter(|note| !note.is_empty());
        let annotated = entry.annotation.is_some().then(|| entry.pdn()).flatten();
        entry.annotation = None;
        for mut game in annotated.into_iter().chain(entry.pdn()) {
            seen.insert(history::fingerprint(&game.to_string()));
            if let Some(note) = &note {
                tags::set_text(&mut game, tags::NOTE, note);
                seen.insert(history::fingerprint(&game.to_string()));
            }
        }
    }
    Ok(seen)
}

impl Import<'_> {
    /// The outer error is of writing, and the inner of reading.
    fn read(&mut self, input: &Input, out: &mut Output) -> io::Result<io::Result<()>> {
        let source: Box<dyn Read> = match input {
            Input::Pasted(text) => Box::new(text.as_bytes()),
            Input::File(path) => match File::open(path) {
                Ok(file) => Box::new(file),
                Err(error) => return Ok(Err(error)),
            },
        };
        let (file, mut games) = (file_name(input.path()), 0);
        let misread = |game, line, players, trouble| Misread {
            file: file.clone(),
            game,
            line,
            players,
            trouble,
        };
        for game in pdn::Reader::new(Counted { source, bytes: self.bytes_read }).sheets() {
            self.shop.reached(self.bytes_read.get(), self.all_bytes)?;
            games += 1;
            match game {
                Ok(game) => {
                    let name = |side| tags::text(&game, tags::player(side));
                    let sides = Side::ALL.into_iter().take(game.variant().sides().len());
                    let names: Vec<String> = sides.map(name).collect();
                    let players =
                        if names.concat().is_empty() { String::new() } else { names.join(" – ") };
                    let line = game.error().map_or(0, pdn::Remark::line);
                    if let Some(trouble) = self.take(game, out)? {
                        self.list(misread(games, line, players, trouble));
                    }
                }
                Err(ReadError::Io(error)) => return Ok(Err(error)),
                Err(ReadError::LineTooLong(line) | ReadError::GameTooLong(line)) => {
                    self.list(misread(games, line, String::new(), Trouble::RestOfFile));
                }
                Err(_) => return Ok(Err(io::ErrorKind::FileTooLarge.into())),
            }
        }
        if games == 0 {
            self.list(misread(0, 0, String::new(), Trouble::NoGames));
        }
        Ok(Ok(()))
    }

    fn take(&mut self, mut game: Sheet, out: &mut Output) -> io::Result<Option<Trouble>> {
        let plies = game.items().iter().filter(|item| matches!(item, Item::Move(_))).count() as u32;
        let (skipped, sides) =
            (game.variant().turn_order(game.start().turn()), game.variant().sides().len());
        let trouble = match game.error().map(pdn::Remark::topic) {
            None => None,
            Some(_) if plies > 0 => Some(Trouble::BreaksOff(
                game.first_number() + (plies + skipped as u32) / sides as u32,
            )),
            Some(Topic::IllegalMove) => return Ok(Some(Trouble::FirstMove)),
            Some(Topic::Position) => return Ok(Some(Trouble::Position)),
            Some(Topic::AnotherGame) => return Ok(Some(Trouble::AnotherGame)),
            Some(_) => return Ok(Some(Trouble::Garbled)),
        };
        let guessed = game.warnings().iter().any(|warning| warning.topic() == Topic::GuessedRules);
        if guessed && !self.report.guessed.contains(&game.variant()) {
            self.report.guessed.push(game.variant());
        }

        // The note goes where an export puts it, so that both have one fingerprint.
        let note = tags::text(&game, tags::NOTE);
        tags::set_text(&mut game, tags::NOTE, &note);
        let Some(written) = Written::of(&game) else { return Ok(Some(Trouble::TooLong)) };
        if !self.seen.insert(written.id) {
            self.report.duplicates += 1;
            return Ok(trouble);
        }
        self.report.added += 1;
        for change in
            (Entry { note, ..Entry::new(Body::Written(Box::new(written))) }).into_changes()
        {
            self.held.replace(change).map_or(Ok(()), |held| history::encode(&held, false, out))?;
        }
        Ok(trouble)
    }

    fn list(&mut self, misread: Misread) {
        match self.report.misread.len() {
            ..MOST_LISTED => self.report.misread.push(misread),
            _ => self.report.unlisted += 1,
        }
    }
}

struct Counted<'a> {
    source: Box<dyn Read + 'a>,
    bytes: &'a Cell<u64>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&count| self.bytes.update(|bytes| bytes + count as u64))
    }
}
