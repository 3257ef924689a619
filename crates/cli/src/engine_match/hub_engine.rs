//! Another engine, spoken to in the Hub protocol.

use super::player_spec::SearchLimit;
use crate::Failure;
use crate::hub::{Message, Notation, Numbering};
use shashka_rules::{Game, Move, Variant};
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How long past its time an engine may think before it counts as hung.
const TIMEOUT: Duration = Duration::from_secs(60);

pub struct HubEngine {
    command: String,
    process: Child,
    input: Option<ChildStdin>,
    messages: Receiver<Message>,
    notation: Notation,
}

impl HubEngine {
    /// The command is a path, or a path and arguments with spaces between.
    pub fn start(command: &str, variant: Variant) -> Result<Self, Failure> {
        let whole = std::path::Path::new(command).is_file();
        let mut words =
            command.split(|letter| letter == ' ' && !whole).filter(|word| !word.is_empty());
        let mut program = Command::new(words.next().unwrap_or_default());
        let started = program.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process =
            started.map_err(|error| Failure::Other(format!("{command} did not start: {error}")))?;
        let (sender, messages) = mpsc::channel();
        if let Some(mut output) = process.stdout.take().map(BufReader::new) {
            let lines = std::iter::from_fn(move || Message::read(&mut output).ok().flatten());
            std::thread::spawn(move || {
                lines.map(|message| sender.send(message)).find(Result::is_err)
            });
        }
        let input = process.stdin.take();
        let notation = Notation::new(variant, Numbering::Plain);
        let mut hub_engine = Self { command: command.into(), process, input, messages, notation };

        hub_engine.send("hub")?;
        let mut offers_numbering = false;
        let mut variants = None;
        hub_engine.wait_for("wait", TIMEOUT, |message| match message.get("name") {
            Some("numbering") => offers_numbering = true,
            Some("variant") => {
                variants = message.get("values").or(message.get("value")).map(String::from);
            }
            _ => {}
        })?;
        // The protocol itself knows only International draughts, which it calls normal.
        let variants = variants.unwrap_or_else(|| "normal".into());
        let is_ours = |name: &&str| {
            *name == variant.id()
                || variant == Variant::INTERNATIONAL && ["normal", "standard"].contains(name)
        };
        let Some(id) = variants.split_whitespace().find(is_ours) else {
            return Err(hub_engine.failure(&format!("does not offer {variant}, only: {variants}")));
        };
        hub_engine.send(&format!("set-param name=variant value={id}"))?;
        if offers_numbering {
            hub_engine.send("set-param name=numbering value=plain")?;
        }
        hub_engine.send("init")?;
        hub_engine.wait_for("ready", TIMEOUT, |_| {})?;
        Ok(hub_engine)
    }

    pub fn begin_game(&mut self) -> Result<(), Failure> {
        self.send("new-game")
    }

    pub fn choose(&mut self, game: &Game, limit: SearchLimit) -> Result<Move, Failure> {
        // The whole game is sent, since draw rules and a Frisian king's run reach back past captures.
        let moves: Vec<String> =
            game.history().map(|(_, it)| self.notation.write_move(it)).collect();
        let moves = if moves.is_empty() {
            String::new()
        } else {
            format!(" moves=\"{}\"", moves.join(" "))
        };
        let (level, time) = match limit {
            SearchLimit::Time(time) => (format!("move-time={}", time.as_secs_f64()), time),
            SearchLimit::Depth(depth) => (format!("depth={depth}"), TIMEOUT * 60),
            SearchLimit::Nodes(nodes) => (format!("nodes={nodes}"), TIMEOUT * 60),
            _ => ("depth=1".into(), Duration::ZERO),
        };
        let position = self.notation.write_position(game.start());
        self.send(&format!("pos pos={position}{moves}\nlevel {level}\ngo think"))?;
        let done = self.wait_for("done", time + TIMEOUT, |_| {})?;
        let text = done.get("move").unwrap_or_default();
        let fen = game.position().fen();
        let played = self.notation.read_move(game.position(), text);
        played.ok_or_else(|| self.failure(&format!("played {text:?}, which is not legal in {fen}")))
    }

    fn send(&mut self, lines: &str) -> Result<(), Failure> {
        let sent =
            self.input.as_mut().map(|input| input.write_all(format!("{lines}\n").as_bytes()));
        sent.and_then(Result::ok).ok_or_else(|| self.failure("has stopped"))
    }

    fn wait_for(
        &self,
        command: &str,
        time: Duration,
        mut on_other_message: impl FnMut(&Message),
    ) -> Result<Message, Failure> {
        let deadline = Instant::now() + time;
        loop {
            let left =
                deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.messages.recv_timeout(left)) {
                Ok(message) if message.command == command => return Ok(message),
                Ok(message) if message.command == "error" => {
                    return Err(self.failure(&format!(
                        "says {:?}",
                        message.get("message").unwrap_or_default()
                    )));
                }
                Ok(message) => on_other_message(&message),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(self.failure(&format!("never said {command}")));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.failure("has stopped")),
            }
        }
    }

    fn failure(&self, fault: &str) -> Failure {
        Failure::Other(format!("{} {fault}", self.command))
    }
}

impl Drop for HubEngine {
    fn drop(&mut self) {
        // The end of its input also ends an engine behind a wrapper script.
        self.input = None;
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
