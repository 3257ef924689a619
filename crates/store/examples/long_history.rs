//! Times the store with 100,000 games, and judges nothing. Run it in the app profile. The
//! optional argument is a data folder to use, which is filled only if its history is empty.

use rand::prelude::*;
use shashka_core::library::{Filter, Query, Sort, SortKey};
use shashka_core::play::{Cause, Ending, GameId, Record};
use shashka_core::ports::storage::{Change, Input, Job, Reply, Request};
use shashka_rules::any::{BySide, Game, PdnGame, Position, Variant};
use shashka_store::{RealDisk, Store};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GAMES: usize = 100_000;
const SAMPLES: u64 = 21;

struct Running(Store, Receiver<Reply>);

impl Running {
    fn on(folder: &Path) -> Result<Self> {
        let (send, replies) = mpsc::channel();
        let opened = Store::open(Some(folder), Arc::new(RealDisk), move |it| drop(send.send(it)));
        Ok(Self(opened.map_err(|_| "the folder is in use")?.0, replies))
    }

    fn page(&self, ticket: u64, text: &str) -> usize {
        self.filtered(ticket, Filter { text: text.into(), ..Filter::default() })
    }

    fn explore(&self, position: Position) {
        self.0.send(Request::Continuations(Filter {
            position: Some(Box::new(position)),
            ..Filter::default()
        }));
        self.1.iter().find(|reply| matches!(reply, Reply::Continuations(..)));
    }

    /// Asks for the first screen of the history, and returns how many games match.
    fn filtered(&self, ticket: u64, filter: Filter) -> usize {
        self.0.send(Request::Page(Query { ticket, filter, rows: 0..20 }));
        let total = |reply| if let Reply::Page(_, page) = reply { Some(page.total) } else { None };
        self.1.iter().find_map(total).unwrap_or(0)
    }

    fn save(&self, record: Record) {
        self.0.send(Request::Write(vec![Change::Game { record: Box::new(record), at: 0 }]));
        self.0.flush();
    }

    fn run(&self, job: Job) {
        self.0.send(Request::Start(job));
        self.1.iter().find(|reply| matches!(reply, Reply::Done(_)));
    }
}

fn main() -> Result<()> {
    let (scratch, rng) = (tempfile::tempdir()?, &mut StdRng::seed_from_u64(1));
    let folder = std::env::args_os().nth(1).map_or(scratch.path().join("data"), PathBuf::from);
    let app = once("first launch", || Running::on(&folder))?;
    if app.page(0, "") == 0 {
        let path = scratch.path().join("games.pdn");
        std::fs::write(&path, pdn(rng)?)?;
        once("import", || app.run(Job::Import(vec![Input::File(path)])));
    }
    println!("{} games", app.page(1, ""));
    drop(app);

    let (mut launches, mut first_pages) = (Vec::new(), Vec::new());
    for _ in 0..SAMPLES {
        let began = Instant::now();
        let app = Running::on(&folder)?;
        launches.push(began.elapsed());
        app.page(0, "");
        first_pages.push(began.elapsed());
    }
    report("launch", launches);
    report("launch and History", first_pages);

    let (app, (record, last)) = (Running::on(&folder)?, random_game(rng)?);
    app.page(0, "");
    repeat("saving a move", |count| {
        let played = record.played.iter().take(count as usize).cloned().collect();
        app.save(Record { played, ..record.clone() });
    });
    let ending = Some(Ending::of(&last, None, Cause::Agreed));
    repeat("saving a result", |id| app.save(Record { id: GameId(id), ending, ..record.clone() }));
    repeat("History", |ticket| _ = app.page(ticket, ""));
    if std::env::args_os().len() == 1 {
        app.0.send(Request::Move(Filter::default(), String::new()));
        once("moving every game to another collection", || app.page(0, ""));
    }
    repeat("own games", |ticket| _ = app.filtered(ticket, Filter::in_collection("")));
    repeat("search", |ticket| _ = app.page(ticket, "player 77"));
    let by_name = Filter { sort: Sort::default().by(SortKey::White), ..Filter::default() };
    repeat("sorting by name", |ticket| _ = app.filtered(ticket, by_name.clone()));
    let of_player = Filter { player: "player 77".into(), ..Filter::default() };
    repeat("a player's games", |ticket| _ = app.filtered(ticket, of_player.clone()));
    for (name, position) in [("the start", record.start), ("a late position", last)] {
        repeat(&format!("opening tree of {name}"), |_| app.explore(position));
        let filter = Filter { position: Some(Box::new(position)), ..Filter::default() };
        repeat(&format!("games with {name}"), |ticket| _ = app.filtered(ticket, filter.clone()));
    }

    let backup = scratch.path().join("backup.zip");
    once("backup", || app.run(Job::BackUp(backup.clone())));
    if std::env::args_os().len() == 1 {
        once("restore", || app.run(Job::Restore(backup)));
        app.0.send(Request::Resume);
        app.0.send(Request::Delete(Filter { game: Some(GameId(1)), ..Filter::default() }));
        once("purge on closing", || app.0.close());
    }
    for entry in std::fs::read_dir(&folder)?.flatten() {
        println!("{}: {} MB", entry.file_name().display(), entry.metadata()?.len() / 1_000_000);
    }
    Ok(())
}

fn random_game(rng: &mut StdRng) -> Result<(Record, Position)> {
    let mut position = Position::start(Variant::default());
    let mut record = Record::new(GameId(1), position, BySide::default(), false, 0);
    while record.played.len() < 60
        && let Some(route) = position.legal_routes().choose(rng).cloned()
    {
        position = position.play(route.as_move())?;
        record.played.push(route);
    }
    Ok((record, position))
}

/// A thousand random games, repeated under other names.
fn pdn(rng: &mut StdRng) -> Result<String> {
    let mut games = Vec::new();
    for _ in 0..1000 {
        let (record, _) = random_game(rng)?;
        let mut game = Game::new(record.start);
        let _ = record.played.iter().try_for_each(|route| game.play(route.as_move()));
        games.push(PdnGame::from(&game).to_string());
    }
    let named = |(number, game)| format!("[White \"Player {number}\"]\n[Event \"Cup\"]\n{game}\n");
    Ok((0..GAMES).zip(games.iter().cycle()).map(named).collect())
}

fn once<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let (began, done) = (Instant::now(), work());
    println!("{what}: {:.2?}", began.elapsed());
    done
}

fn repeat(what: &str, work: impl Fn(u64)) {
    let time = |count| {
        let began = Instant::now();
        work(count);
        began.elapsed()
    };
    report(what, (1..=SAMPLES).map(time).collect());
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    println!("{what}: median {:.2?}, best {:.2?}", times[times.len() / 2], times[0]);
}
