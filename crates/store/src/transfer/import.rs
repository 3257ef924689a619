//! PDN becomes one batch of the log, which waits in a file of its own until it is whole.

use super::{Failure, JobContext};
use crate::disk::{self, Output};
use crate::history::{self, Body, Change, Entry, LogReader, Source, Written, tags};
use crate::problem::file_name;
use shashka_rules::any::{Item, PdnGame, Side, Variant};
use shashka_rules::pdn::{self, MAX_FILE_BYTES, ReadError, Topic};
use std::cell::Cell;
use std::collections::{HashMap, HashSet};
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
    /// What was guessed or skipped in the games that came in.
    pub warnings: Vec<Misread>,
    pub unlisted_warnings: usize,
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

#[derive(Clone, Debug, PartialEq, Eq)]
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
    NotText,
    /// With the words of the file that it is about.
    Warning(Topic, String),
}

struct Import<'a> {
    job_context: &'a JobContext,
    seen: Seen,
    report: ImportReport,
    /// A line is written once it is known whether it is the last.
    held: Option<Change>,
    bytes_read: &'a Cell<u64>,
    all_bytes: u64,
}

/// The games in the history, as they came and as they would be exported.
#[derive(Default)]
struct Seen {
    ids: HashSet<u64>,
    /// The local times of the games that were played here, by their other contents.
    played: HashMap<u64, Vec<i64>>,
}

impl Seen {
    fn add(&mut self, game: &PdnGame, is_played_here: bool) {
        self.ids.insert(tags::identity(game));
        if let Some((rest, time)) = is_played_here.then(|| tags::timeless_identity(game)).flatten()
        {
            self.played.entry(rest).or_default().push(time);
        }
    }

    /// Besides its id, a game may be known by what an earlier release made of it.
    fn has_older_form(&self, game: &PdnGame) -> bool {
        if game.tag("UTCTime").is_some() {
            return self.ids.contains(&tags::fingerprint(&game.to_string()));
        }
        tags::timeless_identity(game).is_some_and(|(rest, time)| {
            self.played.get(&rest).into_iter().flatten().any(|&own| tags::may_coincide(own, time))
        })
    }
}

pub fn stage(
    job_context: &JobContext,
    inputs: &[Input],
    known: LogReader,
) -> Result<ImportReport, Failure> {
    let all_bytes = inputs.iter().map(size).sum::<Result<u64, Failure>>()?;
    let (path, bytes_read) = (job_context.folder.join(STAGED), &Cell::new(0));
    let unwritable = |error: io::Error| Failure::writing(&path, &error);
    let seen = fingerprints(job_context, known).map_err(unwritable)?;
    let mut import = Import {
        job_context,
        seen,
        report: ImportReport::default(),
        held: None,
        bytes_read,
        all_bytes,
    };

    let (mut file, mut unreadable) = (job_context.disk.open(&path).map_err(unwritable)?, None);
    file.set_len(0).map_err(unwritable)?;
    let written = disk::buffered(&*job_context.disk, &mut file, |out| {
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

fn fingerprints(job_context: &JobContext, mut known: LogReader) -> io::Result<Seen> {
    let mut seen =
        Seen { ids: known.places.iter().map(|place| place.id).collect(), ..Seen::default() };
    known
        .places
        .retain(|it| it.facts.source != Source::Written || it.note > 0 || it.annotation > 0);
    for row in 0..known.places.len() {
        job_context.reached(0, 1)?;
        let Some(mut entry) = known.read(row) else { continue };
        // It may have been exported before it had its note, or its comments.
        let note = Some(std::mem::take(&mut entry.note)).filter(|note| !note.is_empty());
        let annotated = entry.annotation.is_some().then(|| entry.pdn()).flatten();
        entry.annotation = None;
        for mut game in annotated.into_iter().chain(entry.pdn()) {
            seen.add(&game, matches!(entry.body, Body::Played(_)));
            if let Some(note) = &note {
                tags::set_text(&mut game, tags::NOTE, note);
                seen.add(&game, matches!(entry.body, Body::Played(_)));
            }
        }
    }
    Ok(seen)
}

impl Import<'_> {
    /// The outer error is of writing, and the inner of reading.
    fn read(&mut self, input: &Input, out: &mut Output) -> io::Result<io::Result<()>> {
        let mut reader = match input {
            Input::Pasted(text) => pdn::Reader::from_text(text),
            Input::File(path) => match File::open(path) {
                Ok(source) => pdn::Reader::new(Counted { source, bytes: self.bytes_read }),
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
        for game in reader.any_games() {
            self.job_context.reached(self.bytes_read.get(), self.all_bytes)?;
            games += 1;
            match game {
                Ok(game) => {
                    let name = |side| tags::text(&game, tags::player(side));
                    let sides = Side::ALL.into_iter().take(game.variant().sides().len());
                    let names: Vec<String> = sides.map(name).collect();
                    let players =
                        if names.concat().is_empty() { String::new() } else { names.join(" – ") };
                    let line = game.error().map_or(0, pdn::Remark::line);
                    let (warnings, added) = (game.warnings().to_vec(), self.report.added);
                    if let Some(trouble) = self.take(game, out)? {
                        self.list(misread(games, line, players.clone(), trouble));
                    }
                    // A game that only seems known may owe that to what was skipped in it.
                    let is_new = self.report.added > added;
                    for warning in
                        warnings.iter().filter(|it| is_new || it.topic() == Topic::NotPdn)
                    {
                        self.warn(misread(games, warning.line(), players.clone(), warned(warning)));
                    }
                }
                Err(ReadError::Io(error)) => return Ok(Err(error)),
                Err(ReadError::LineTooLong(line) | ReadError::GameTooLong(line)) => {
                    self.list(misread(games, line, String::new(), Trouble::RestOfFile));
                }
                Err(ReadError::NotText) => {
                    self.list(misread(0, 0, String::new(), Trouble::NotText))
                }
                Err(_) => return Ok(Err(io::ErrorKind::FileTooLarge.into())),
            }
        }
        if games == 0 {
            self.list(misread(0, 0, String::new(), Trouble::NoGames));
        } else {
            for warning in reader.leftovers() {
                self.warn(misread(0, warning.line(), String::new(), warned(warning)));
            }
        }
        Ok(Ok(()))
    }

    fn take(&mut self, mut game: PdnGame, out: &mut Output) -> io::Result<Option<Trouble>> {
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
        if self.seen.has_older_form(&game) || !self.seen.ids.insert(written.id) {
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

    /// A guessed encoding is told once for each file, and guessed rules have a place of their own.
    fn warn(&mut self, warning: Misread) {
        let is_told =
            |other: &Misread| (&other.file, &other.trouble) == (&warning.file, &warning.trouble);
        match warning.trouble {
            Trouble::Warning(Topic::GuessedRules, _) => {}
            Trouble::Warning(Topic::GuessedEncoding, _)
                if self.report.warnings.iter().any(is_told) => {}
            _ if self.report.warnings.len() < MOST_LISTED => self.report.warnings.push(warning),
            _ => self.report.unlisted_warnings += 1,
        }
    }

    fn list(&mut self, misread: Misread) {
        match self.report.misread.len() {
            ..MOST_LISTED => self.report.misread.push(misread),
            _ => self.report.unlisted += 1,
        }
    }
}

fn warned(warning: &pdn::Remark) -> Trouble {
    Trouble::Warning(warning.topic(), warning.excerpt().into())
}

struct Counted<'a> {
    source: File,
    bytes: &'a Cell<u64>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&count| self.bytes.update(|bytes| bytes + count as u64))
    }
}
