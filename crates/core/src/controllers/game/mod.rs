//! The Game screen. Input goes to the [`LiveGame`], whose events become hops, pauses and sounds.

mod actions;
mod clocks;
mod coaching;
mod premove;
mod remote;
mod script;
mod view;

pub use actions::GameAction;
pub use remote::Rematch;
pub use view::GameNotice;

use super::request::{Env, Request};
use crate::board::{Animation, Beat, Input, MOVE};
use crate::learn::{Blunder, Mood, Praise, Voice};
use crate::navigation::{GameDialog, Screen};
use crate::play::{Answer, Event, LiveGame, Record, Standing};
use crate::search::{Job, Lane};
use crate::texts::Key;
use clocks::Ticker;
use coaching::Coach;
use remote::Remote;
use script::GameBeat;
use shashka_rules::Square;
use shashka_rules::any::{BySide, Side};
use std::time::Duration;

pub struct GameController {
    live: LiveGame,
    remote: Option<Remote>,
    input: Input,
    /// The square of a piece that is to move next, and then perhaps the square where it ends.
    premove: Vec<Square>,
    animation: Animation<GameBeat>,
    /// Whether the player has carried the piece by hand, so that it does not slide again.
    dropped: bool,
    /// Whether the board shows the coach's line, and not the game.
    showing_line: bool,
    ticker: Option<Ticker>,
    coach: Coach,
    /// What the coach liked in the player's last move.
    praise: Option<Praise>,
    /// All that the coach has warned of since the game was opened, even if it was taken back.
    blunders: Vec<Blunder>,
    /// The mood and the words of the journey's character.
    remark: Option<(Mood, Option<Key>)>,
    /// The engine's answer, kept until the player's own move has been shown.
    held_answer: Option<Answer>,
    near: Side,
    /// How often the player has turned the board.
    flips: usize,
    /// Where the player was going when asked whether to leave.
    destination: Screen,
    favourite: bool,
}

impl GameController {
    /// Returns `None` if the record's moves are not legal.
    pub fn new(record: Record) -> Option<Self> {
        Some(Self {
            live: LiveGame::resume(record).ok()?,
            remote: None,
            input: Input::default(),
            premove: Vec::new(),
            animation: Animation::default(),
            dropped: false,
            showing_line: false,
            ticker: None,
            coach: Coach::Idle,
            praise: None,
            blunders: Vec::new(),
            remark: None,
            held_answer: None,
            near: Side::White,
            flips: 0,
            destination: Screen::Home,
            favourite: false,
        })
    }

    pub fn live(&self) -> &LiveGame {
        &self.live
    }

    pub fn record(&self) -> &Record {
        self.live.record()
    }

    pub fn set_standings(&mut self, standings: BySide<Option<Standing>>) {
        self.live.set_standings(standings);
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_running()
    }

    /// When [`GameController::advance`] next has something to do.
    pub fn deadline(&self) -> Option<Duration> {
        let countdown =
            self.remote.as_ref().and_then(|remote| remote.countdown).map(|it| it.deadline);
        self.animation.deadline().or(self
            .ticker
            .as_ref()
            .map(Ticker::deadline)
            .into_iter()
            .chain(countdown)
            .min())
    }

    pub fn resume(&mut self, env: &mut Env) {
        if self.is_offered_draw() {
            env.modals.set_game_dialog(Some(GameDialog::OfferDraw));
        }
        self.advance(env);
    }

    /// Out of view nothing moves, sounds or thinks, and the clocks stand.
    pub fn pause(&mut self, env: &mut Env) {
        self.count_time(env.now());
        self.take_events(env);
        if self.live.running_clock().is_some() {
            self.save(env);
        }
        env.request(Request::StopSearch(Lane::Opponent));
        env.request(Request::StopSearch(Lane::Tutor));
        self.coach.interrupt();
        self.skip_animation(env);
        self.animation.sparks = None;
        self.animation.glide = Duration::ZERO;
        self.held_answer = None;
    }

    /// Files the game as unfinished, unless it is over.
    pub fn abandon(mut self, env: &mut Env) {
        self.pause(env);
        if !self.live.is_over() {
            self.live.abandon();
            self.save(env);
        }
    }

    pub fn on_engine_reply(&mut self, answer: Answer, env: &mut Env) {
        self.held_answer = Some(answer);
        self.advance(env);
    }

    /// Plays the animation up to its next wait, and then whatever was waiting for a still board.
    pub fn advance(&mut self, env: &mut Env) {
        self.live.refresh_entry();
        self.count_time(env.now());
        loop {
            self.take_events(env);
            match self.animation.play(env.now(), |cue| env.sound(cue)) {
                Some(beat) => self.show(beat, env),
                None if !self.animation.is_running() && self.run_deferred(env) => {}
                None => break,
            }
        }
        self.send_move(env);
        self.follow_servers_clock(env.now());
        if let Some(position) = self.live.entry().waits_for() {
            env.request(Request::Search(Job::ListMoves(position)));
        }
        self.consult_coach(env);
        env.request(match self.live.question().filter(|_| !self.coach.holds_game()) {
            Some(question) => Request::Search(Job::Opponent(question, self.live.game().clone())),
            None => Request::StopSearch(Lane::Opponent),
        });
        self.run_clock(env.now());
        // A character does not speak of a move before it has been seen.
        if self.animation.hop.is_none() {
            let speaker = self.record().character.zip(self.live.game().draughts());
            self.remark = speaker.map(|(who, game)| Voice(who).remark(self.record(), &game));
        }
    }

    /// An online game is the server's to keep until it ends.
    fn save(&self, env: &mut Env) {
        if self.remote.is_none() {
            env.request(Request::SaveGame(Box::new(self.record().clone())));
        }
    }

    fn skip_animation(&mut self, env: &mut Env) {
        self.dropped = false;
        if self.animation.skip().contains(&GameBeat::ShowResult) {
            env.modals.set_game_dialog(Some(GameDialog::Result));
        }
        if std::mem::take(&mut self.showing_line) {
            self.animation.glide = MOVE;
        }
    }

    fn take_events(&mut self, env: &mut Env) {
        let events = self.live.take_events();
        let changes_game =
            |event: &Event| matches!(event, Event::Moved | Event::TakenBack | Event::Ended(_));
        if events.iter().any(changes_game) {
            self.save(env);
            self.input.refusal = None;
        }
        for event in events {
            self.tell_coach(&event);
            match event {
                Event::Refused(refusal) => self.input.refuse(refusal),
                Event::Moved => self.dropped = false,
                _ => {}
            }
            self.animation.add(script::of(event, &self.live, self.dropped, env.settings));
        }
    }

    fn show(&mut self, beat: GameBeat, env: &mut Env) {
        match beat {
            GameBeat::Imagine => self.showing_line = true,
            GameBeat::StopImagining => {
                self.showing_line = false;
                self.animation.glide = MOVE;
            }
            GameBeat::Sparks(square) if self.theme(env.settings).has_sparks() => {
                self.animation.throw_sparks(square, false);
            }
            GameBeat::Sparks(_) => {}
            GameBeat::Stars(square) => self.animation.throw_sparks(square, true),
            GameBeat::ShowResult => env.modals.set_game_dialog(Some(GameDialog::Result)),
            GameBeat::PlayOnlyMove => self.live.play_only_move(),
        }
    }

    /// Does what has been waiting for a still board. Returns true if that set something going.
    fn run_deferred(&mut self, env: &Env) -> bool {
        let near = self.near_side();
        if near != self.near {
            self.near = near;
            self.animation.glide = Duration::ZERO;
        }
        if let Some(answer) = self.held_answer.take() {
            self.live.receive(answer);
            return true;
        }
        if self.follow_server() || self.play_premove() {
            return true;
        }
        let undisturbed = env.modals.game_dialog().is_none() && self.live.entry().from().is_none();
        let by_itself = env.settings.auto_move && undisturbed && self.live.has_only_move();
        if by_itself {
            self.animation
                .add([Beat::Pause(script::PAUSE_AFTER_MOVE), Beat::Custom(GameBeat::PlayOnlyMove)]);
        }
        by_itself
    }

    fn near_side(&self) -> Side {
        let (record, variant) = (self.record(), self.record().variant());
        let turns = record.board_turns && record.solo().is_none();
        let unflipped = if turns && self.live.awaits_person() {
            self.live.game().position().turn()
        } else if turns && (self.live.is_over() || !record.played.is_empty()) {
            return self.near;
        } else {
            record.people().next().unwrap_or(variant.first_mover())
        };
        (0..self.flips).fold(unflipped, |near, _| variant.sides_after(near).next().unwrap_or(near))
    }
}
