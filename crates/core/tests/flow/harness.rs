//! Stands in for a platform. Searches run only when the test lets them, and the store is the real one.

use serde_json::Value;
use shashka_core::app::{Action, App, Launch};
use shashka_core::board::BoardAction;
use shashka_core::controllers::game::{GameAction, GameController};
use shashka_core::controllers::new_game::NewGameAction;
use shashka_core::controllers::players::PlayersAction;
use shashka_core::navigation::{GameDialog, Modal, PromptKind, Screen};
use shashka_core::play::{GameId, Record, Seat};
use shashka_core::ports::speech::Speech;
use shashka_core::ports::storage::{self, Change};
use shashka_core::ports::{Effect, Reply, Sound, wire};
use shashka_core::search::{self, Command, Lane, Searcher};
use shashka_core::time::Time;
use shashka_engine::{Level, Stop};
use shashka_rules::any::{BySide, Position, Side, Variant};
use shashka_store::{Disk, Store};
use shashka_synth::Cue;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use tempfile::TempDir;

pub const SECOND: Duration = Duration::from_secs(1);
pub const DAY: Duration = Duration::from_secs(24 * 3600);

/// The tests do not wait for a power cut that will not come.
struct Unsynced;

impl Disk for Unsynced {
    fn sync(&self, _: &shashka_store::File) -> std::io::Result<()> {
        Ok(())
    }
}

pub struct Harness {
    pub app: App,
    pub cues: Vec<Cue>,
    pub speech: Vec<Speech>,
    /// How many transactions the app has asked for.
    pub writes: usize,
    time: Time,
    searches: BTreeMap<Lane, search::Request>,
    searcher: Searcher,
    store: Store,
    replies: mpsc::Receiver<storage::Reply>,
    folder: TempDir,
}

/// Messages travel as they would to a worker that shares no memory with the core.
fn through_bytes<T: serde::Serialize + serde::de::DeserializeOwned>(message: &T) -> T {
    wire::decode(&wire::encode(message).unwrap()).unwrap()
}

/// A game of Russian draughts after these moves. Level 0 seats a person as Black.
pub fn record(fen: Option<&str>, black_level: u8, moves: &str) -> Record {
    let variant = Variant::default();
    let start = fen.map_or(Position::start(variant), |it| Position::from_fen(variant, it).unwrap());
    let mut seats = BySide::default();
    seats[Side::Black] = Level::new(black_level).map_or(Seat::Person, Seat::Computer);
    let (mut record, mut position) = (Record::new(GameId(1), start, seats, false, 1), start);
    for text in moves.split_whitespace() {
        let route = position.parse_route(text).unwrap();
        position = position.play(route.as_move()).unwrap();
        record.played.push(route);
    }
    record
}

impl Harness {
    pub fn first_launch() -> Self {
        let local = "2027-03-01T18:00:00+05:00".parse().unwrap();
        Self::launch(TempDir::new().unwrap(), Time { monotonic: Duration::ZERO, local })
    }

    pub fn at_home() -> Self {
        let mut harness = Self::first_launch();
        harness.act(Action::Welcome { is_new: false });
        harness
    }

    /// A new learner picks this animal, and is then in the first lesson.
    pub fn begin_learning(&mut self, animal: u8) {
        self.act(Action::Welcome { is_new: true });
        self.act(Action::Players(PlayersAction::SetPicture(animal)));
        self.act(Action::StartLearning);
    }

    pub fn as_learner() -> Self {
        let mut harness = Self::first_launch();
        harness.begin_learning(1);
        harness
    }

    /// Restarts at Home, with this as the open game.
    pub fn with_game(self, record: Record) -> Self {
        let change = Change::Game { record: Box::new(record), at: self.time.local.timestamp() };
        self.store.send(storage::Request::Write(vec![change]));
        self.restart()
    }

    pub fn in_game(record: Record) -> Self {
        let mut harness = Self::at_home().with_game(record);
        harness.open(Screen::Game);
        harness
    }

    pub fn restart(mut self) -> Self {
        self.act(Action::Pause);
        self.restart_unwarned()
    }

    /// Restarts as a page that is reloaded does, with no time to save anything more.
    pub fn restart_unwarned(self) -> Self {
        self.store.close();
        Self::launch(self.folder, self.time)
    }

    /// Acts, and takes in what the store answers. The clock stands, and no search runs.
    pub fn act(&mut self, action: Action) {
        self.app.act(action, self.time);
        self.carry_out_effects();
    }

    /// Acts as a player who is quicker than the disk.
    pub fn act_before_any_reply(&mut self, actions: impl IntoIterator<Item = Action>) {
        actions.into_iter().for_each(|action| self.app.act(action, self.time));
        self.carry_out_effects();
    }

    pub fn receive(&mut self, reply: Reply) {
        self.app.receive(reply, self.time);
        self.carry_out_effects();
    }

    pub fn wait(&mut self, time: Duration) {
        let end = self.time.monotonic + time;
        while let Some(due) = self.app.next_tick().filter(|&due| due <= end) {
            self.set_clock(due);
            self.act(Action::Tick);
        }
        self.set_clock(end);
    }

    /// Runs a lane's search, and returns its replies without handing them over.
    pub fn search(&mut self, lane: Lane) -> Vec<Reply> {
        let replies = RefCell::new(Vec::new());
        if let Some(request) = self.searches.remove(&lane) {
            let keep = |reply| replies.borrow_mut().push(Reply::Search(through_bytes(&reply)));
            self.searcher.run(through_bytes(&request), &Stop::new(), &keep);
        }
        replies.into_inner()
    }

    /// Lets the engine and the animations finish. The analysis lane is left out, as it never does.
    pub fn settle(&mut self) {
        loop {
            if let Some(&lane) = self.searches.keys().find(|&&lane| lane != Lane::Analysis) {
                self.search(lane).into_iter().for_each(|reply| self.receive(reply));
            } else if self.app.is_animating() {
                self.wait(self.app.next_tick().unwrap() - self.time.monotonic);
            } else {
                return;
            }
        }
    }

    pub fn is_searching(&self, lane: Lane) -> bool {
        self.searches.contains_key(&lane)
    }

    pub fn open(&mut self, screen: Screen) {
        self.act(Action::Open(screen));
        self.settle();
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.act(Action::Set(name.into(), value.into()));
    }

    pub fn answer(&mut self, kind: PromptKind, text: &str) {
        self.act(Action::Ask(kind));
        self.act(Action::Answer(text.into()));
    }

    pub fn start_game(&mut self, two_players: bool) {
        self.act(Action::NewGame(NewGameAction::Open { two_players }));
        self.act(Action::NewGame(NewGameAction::Start));
        self.settle();
    }

    /// Taps squares, written as a move is, and does not wait for what follows.
    pub fn touch(&mut self, squares: &str) {
        for name in squares.split([' ', '-', 'x', ':']) {
            let square = self.app.scene().unwrap().variant.parse_square(name);
            self.act(Action::Board(BoardAction::Press(square)));
            self.act(Action::Board(BoardAction::Release { square, dragged: false }));
        }
    }

    /// Taps each move out, and waits for any reply.
    pub fn play(&mut self, moves: &str) {
        for played in moves.split(' ') {
            self.touch(played);
            self.settle();
        }
    }

    pub fn type_move(&mut self, text: &str) {
        text.chars().for_each(|key| self.act(Action::Board(BoardAction::Type(key))));
        self.act(Action::Board(BoardAction::Enter(None)));
        self.settle();
    }

    pub fn in_game_do(&mut self, action: GameAction) {
        self.act(Action::Game(action));
        self.settle();
    }

    pub fn resign(&mut self, side: Side) {
        self.in_game_do(GameAction::Show(GameDialog::Resign));
        self.in_game_do(GameAction::Concede(side));
    }

    pub fn game(&self) -> &GameController {
        self.app.game().unwrap()
    }

    pub fn plies(&self) -> usize {
        self.game().record().played.len()
    }

    pub fn modal(&self) -> Option<&Modal> {
        self.app.modals().top()
    }

    /// The side whose piece stands on that square of the board in view.
    pub fn side_on(&self, name: &str) -> Option<Side> {
        let scene = self.app.scene().unwrap();
        scene.lineup.piece_on(scene.variant.parse_square(name).unwrap()).map(|piece| piece.side)
    }

    fn launch(folder: TempDir, time: Time) -> Self {
        let (sender, replies) = mpsc::channel();
        let (store, loaded) =
            Store::open(Some(folder.path()), Arc::new(Unsynced), move |it| _ = sender.send(it))
                .unwrap();
        assert_eq!(loaded.problems, []);
        let loaded = through_bytes(&loaded);
        let launch = Launch { loaded, entropy: rand::random(), seed: Some(1), ..Launch::default() };
        let mut harness = Self {
            app: App::new(launch, time),
            cues: Vec::new(),
            speech: Vec::new(),
            writes: 0,
            time,
            searches: BTreeMap::new(),
            searcher: Searcher::new(NonZero::<usize>::MIN),
            store,
            replies,
            folder,
        };
        harness.carry_out_effects();
        harness
    }

    fn set_clock(&mut self, monotonic: Duration) {
        self.time.local += monotonic - self.time.monotonic;
        self.time.monotonic = monotonic;
    }

    fn carry_out_effects(&mut self) {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Search(Command::Start(it)) => _ = self.searches.insert(it.job.lane(), *it),
                Effect::Search(Command::Stop(lane)) => _ = self.searches.remove(&lane),
                Effect::Sound(Sound::Effect { cue, .. }) => self.cues.push(cue),
                Effect::Speech(speech) => self.speech.push(speech),
                Effect::Storage(request) => {
                    self.writes += usize::from(matches!(request, storage::Request::Write(_)));
                    self.store.send(through_bytes(&request));
                }
                _ => {}
            }
        }
        self.store.flush();
        let is_working = matches!(self.modal(), Some(Modal::Working { .. }));
        let reply =
            if is_working { self.replies.recv().ok() } else { self.replies.try_recv().ok() };
        if let Some(reply) = reply {
            self.receive(Reply::Storage(through_bytes(&reply)));
        }
    }
}
