//! The engine's side of the Hub protocol, version 2.

mod message;
mod notation;
mod search_thread;
mod time_control;

pub use message::Message;
pub use notation::{Notation, Numbering};

use crate::Failure;
use crate::values::parse_draughts;
use search_thread::SearchThread;
use shashka_engine::Engine;
use shashka_rules::{Game, Position, Variant};
use std::io::{self, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Sender};
use std::thread;
use time_control::TimeControl;

const DEFAULT_MEGABYTES: usize = 16;
const MAX_MEGABYTES: usize = 4096;
const MAX_THREADS: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// The rules, until the other side sets the `variant` parameter
    #[arg(long, default_value = "international", value_parser = parse_draughts)]
    variant: Variant,
}

enum Event {
    Input(io::Result<Option<Message>>),
    /// A line that the search wants written.
    Output(String),
}

struct Session {
    variant: Variant,
    numbering: Numbering,
    megabytes: usize,
    threads: NonZero<usize>,
    /// The engine is made when it is first needed.
    engine: Option<Engine>,
    /// The game is `None` after a position that could not be read.
    game: Option<Game>,
    time_control: TimeControl,
    search_thread: Option<SearchThread>,
    events: Sender<Event>,
}

pub fn run(&Arguments { variant }: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (events, queue) = mpsc::channel();
    let sender = events.clone();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let message = Message::read(&mut input);
            let goes_on = matches!(message, Ok(Some(_)));
            if sender.send(Event::Input(message)).is_err() || !goes_on {
                return;
            }
        }
    });
    let mut session = Session {
        variant,
        numbering: Numbering::default(),
        megabytes: DEFAULT_MEGABYTES,
        threads: NonZero::<usize>::MIN,
        engine: None,
        game: Some(Game::new(Position::start(variant))),
        time_control: TimeControl::default(),
        search_thread: None,
        events,
    };
    for event in queue {
        let reply = match event {
            Event::Output(line) => line,
            Event::Input(Ok(Some(message))) if message.command != "quit" => session
                .answer(&message)
                .unwrap_or_else(|fault| format!("error message=\"{}\"", fault.replace('"', "'"))),
            Event::Input(Ok(_)) => break,
            Event::Input(Err(error)) => {
                return Err(Failure::Other(format!("standard input: {error}")));
            }
        };
        if !reply.is_empty() {
            writeln!(out, "{reply}")?;
            out.flush()?;
        }
    }
    Ok(())
}

impl Session {
    fn answer(&mut self, message: &Message) -> Result<String, String> {
        match &*message.command {
            "hub" => return Ok(self.introduction()),
            "init" => {
                self.engine();
                return Ok("ready".into());
            }
            // The answer is queued behind whatever a search that was just stopped has said.
            "ping" => drop(self.events.send(Event::Output("pong".into()))),
            "set-param" => {
                self.set(message.get("name"), message.get("value").unwrap_or_default())?
            }
            "new-game" => {
                self.engine = None;
                self.engine();
            }
            "pos" => self.set_up(message)?,
            "level" => self.time_control.add(message)?,
            "go" => self.go(message)?,
            "stop" => self.search_thread = None,
            "ponder-hit" => {
                if let Some(search) = &self.search_thread {
                    search.start_clock();
                }
            }
            _ => {}
        }
        Ok(String::new())
    }

    /// A large table is slow to make, so that is done before any clock runs.
    fn engine(&mut self) -> Engine {
        let fresh = || {
            Engine::with_table_bytes(self.megabytes << 20).with_threads(self.threads).with_memory()
        };
        self.engine.get_or_insert_with(fresh).clone()
    }

    fn introduction(&self) -> String {
        let ids: Vec<&str> = Variant::ALL.iter().map(|variant| variant.id()).collect();
        let version = env!("CARGO_PKG_VERSION");
        let variant = self.variant;
        let ids = ids.join(" ");
        format!(
            "id name=Shashka version={version}\n\
             param name=variant value={variant} type=enum values=\"normal {ids}\"\n\
             param name=numbering value=pydraughts type=enum values=\"pydraughts plain\"\n\
             param name=threads value=1 type=int min=1 max={MAX_THREADS}\n\
             param name=hash value={DEFAULT_MEGABYTES} type=int min=1 max={MAX_MEGABYTES}\n\
             wait"
        )
    }

    fn set(&mut self, name: Option<&str>, value: &str) -> Result<(), String> {
        let up_to = |most: usize| {
            let number = value.parse().ok().filter(|number: &NonZero<usize>| number.get() <= most);
            number.ok_or(format!("give a whole number from 1 to {most}"))
        };
        match (name, value) {
            (Some("variant"), _) => {
                let id =
                    if matches!(value, "normal" | "standard") { "international" } else { value };
                self.variant = parse_draughts(id)?;
                self.game = Some(Game::new(Position::start(self.variant)));
            }
            (Some("numbering"), "plain") => self.numbering = Numbering::Plain,
            (Some("numbering"), "pydraughts") => self.numbering = Numbering::Pydraughts,
            (Some("numbering"), _) => return Err("numbering is pydraughts or plain".into()),
            (Some("threads"), _) => self.threads = up_to(MAX_THREADS)?,
            (Some("hash"), _) => self.megabytes = up_to(MAX_MEGABYTES)?.get(),
            _ => return Ok(()),
        }
        self.engine = None;
        Ok(())
    }

    fn set_up(&mut self, message: &Message) -> Result<(), String> {
        self.game = None;
        self.time_control = TimeControl::default();
        let notation = Notation::new(self.variant, self.numbering);
        let start = message.get("pos").map(|text| notation.read_position(text)).transpose()?;
        let mut game = Game::new(start.unwrap_or(Position::start(self.variant)));
        for text in message.get("moves").unwrap_or_default().split_whitespace() {
            let played = notation.read_move(game.position(), text);
            played
                .and_then(|played| game.play(&played).ok())
                .ok_or(format!("{text} is not a legal move"))?;
        }
        self.game = Some(game);
        Ok(())
    }

    fn go(&mut self, message: &Message) -> Result<(), String> {
        self.search_thread = None;
        let game = self.game.clone().ok_or("there is no position to search")?;
        if game.position().legal_moves().is_empty() {
            return Err("the position has no legal move".into());
        }
        // The other side may not count a draw rule of ours, and then play goes on.
        let game = if game.outcome().is_some() { Game::new(*game.position()) } else { game };
        let engine = self.engine();
        let events = self.events.clone();
        let request = search_thread::SearchRequest {
            notation: Notation::new(self.variant, self.numbering),
            time_control: std::mem::take(&mut self.time_control),
            pondering: message.get("ponder").is_some(),
            analysing: message.get("analyze").is_some(),
            game,
        };
        self.search_thread = Some(SearchThread::begin(engine, request, move |line| {
            drop(events.send(Event::Output(line)))
        }));
        Ok(())
    }
}
