//! The Game screen. Input goes to `play`; its events become a script of hops, pauses and sounds.

mod clocks;
mod coaching;
mod dialogs;
mod draw_board;
mod input;
mod move_list;
mod panels;
mod remote;
mod result;
mod script;
mod wiring;

pub use wiring::connect;

use super::board::{self, BoardModel, Hop, Layout};
use super::context::Context;
use super::looks;
use super::shell::Handle;
use clocks::Ticker;
use coaching::Coach;
use input::Typing;
use remote::Remote;
use script::{Beat, Script};
use shashka_core::learn::{self, Voice};
use shashka_core::play::Score;
use shashka_core::play::{Answer, Event, LiveGame, Record, Refusal};
use shashka_core::search::Lane;
use shashka_rules::Square;
use shashka_rules::any::Side;
use shashka_store::Opened;
use shashka_ui::{Game, GameDialog, MoveRow, Screen};
use slint::{ComponentHandle, VecModel};
use std::rc::Rc;
use std::time::Duration;

pub struct GameScreen {
    live: LiveGame,
    remote: Option<Remote>,
    script: Script,
    ticker: Ticker,
    /// The hop on view, while the board lags behind the game.
    hop: Option<Hop>,
    /// The hop is of the coach's line, and not of the game.
    imagining: bool,
    coach: Coach,
    /// On the journey.
    voice: Option<Voice>,
    /// How long pieces take to reach their places.
    glide: Duration,
    /// The engine's answer, kept until the player's own move has been shown.
    held: Option<Answer>,
    layout: Layout,
    /// How often the player has turned the board.
    flips: usize,
    board: BoardModel,
    moves: Rc<VecModel<MoveRow>>,
    refusal: Option<Refusal>,
    /// The press was on the selected piece, so that a release in place lets go of it.
    pressed_again: bool,
    cursor: Option<Square>,
    typing: Typing,
    dialog: GameDialog,
    /// Where the player was going when asked whether to leave.
    heading: Screen,
    exit: Option<Screen>,
    favourite: bool,
}

impl GameScreen {
    /// `None` if the record's moves are not legal.
    pub fn new(context: &Context, record: Record, handle: Handle) -> Option<Self> {
        let live = LiveGame::resume(record).ok()?;
        if !live.record().is_online() {
            context.store.save_game(live.record());
        }
        let layout = Layout::new(live.game().variant(), Side::White);
        Some(Self {
            voice: live.record().character.map(Voice),
            live,
            remote: None,
            script: Script::new(&handle),
            ticker: Ticker::new(handle),
            hop: None,
            imagining: false,
            coach: Coach::Idle,
            glide: Duration::ZERO,
            held: None,
            layout,
            flips: 0,
            board: BoardModel::default(),
            moves: Rc::default(),
            refusal: None,
            pressed_again: false,
            cursor: None,
            typing: Typing::default(),
            dialog: GameDialog::None,
            heading: Screen::Home,
            exit: None,
            favourite: false,
        })
    }

    pub fn live(&self) -> &LiveGame {
        &self.live
    }

    pub fn record(&self) -> &Record {
        self.live.record()
    }

    pub fn to_review(&self, context: &Context) -> Option<Opened> {
        context.store.just_played(self.record(), self.favourite)
    }

    pub fn is_animating(&self) -> bool {
        self.script.is_running()
    }

    /// The screen that the player has asked to go to.
    pub fn take_exit(&mut self) -> Option<Screen> {
        self.exit.take()
    }

    pub fn resume(&mut self, context: &mut Context) {
        let game = context.ui.global::<Game>();
        game.set_variant(self.layout.variant.id().into());
        game.set_board(self.board.board(self.layout));
        game.set_moves(self.moves.clone().into());
        self.recall_draw_offer();
        self.advance(context);
    }

    /// In the background nothing moves, sounds or thinks, and the clocks stand.
    pub fn pause(&mut self, context: &mut Context) {
        let clock_ran = self.live.running_clock().is_some() && self.remote.is_none();
        self.count_time(context);
        self.absorb_events(context);
        if clock_ran {
            context.store.save_game(self.live.record());
        }
        context.searches.stop(Lane::Opponent);
        context.searches.stop(Lane::Tutor);
        self.coach.interrupt();
        self.board.forget_sparks();
        if self.script.skip() {
            self.dialog = GameDialog::Result;
        }
        (self.hop, self.held, self.glide) = (None, None, Duration::ZERO);
    }

    /// Another screen is taking its place.
    pub fn suspend(&mut self, context: &mut Context) {
        self.pause(context);
        self.dialog = GameDialog::None;
    }

    pub fn abandon(mut self, context: &mut Context) {
        self.suspend(context);
        if !self.live.is_over() {
            self.live.abandon();
            context.store.save_game(self.live.record());
        }
    }

    pub fn hear(&mut self, context: &mut Context, answer: Answer) {
        self.held = Some(answer);
        self.advance(context);
    }

    /// The one way in for the player: it completes any animation, and then it counts.
    fn act<T>(&mut self, context: &mut Context, change: impl FnOnce(&mut Self) -> T) -> T {
        self.count_time(context);
        let interrupted = self.hop.take().is_some();
        if self.script.skip() {
            self.dialog = GameDialog::Result;
        }
        self.glide = if interrupted { Duration::ZERO } else { board::MOVE };
        (self.refusal, self.typing) = Default::default();
        let result = change(self);
        self.absorb_events(context);
        self.advance(context);
        result
    }

    fn save(&mut self, context: &mut Context) {
        let record = self.live.record();
        let anyone = Side::ALL.into_iter().any(|side| record.profiles[side].is_some());
        let Some(ending) = record.ending.filter(|_| anyone && record.counts()) else {
            return context.store.save_game(record);
        };
        let now = chrono::Utc::now().timestamp();
        self.live.set_standings(context.players.count(record, Score::of(ending), now));
        context.store.save_result(self.live.record(), &context.players);
    }

    fn absorb_events(&mut self, context: &mut Context) {
        let events = self.live.take_events();
        let changes_game =
            |event: &Event| matches!(event, Event::Moved | Event::TakenBack | Event::Ended(_));
        if events.iter().any(changes_game) {
            // An online game is the server's to keep until it ends.
            if self.remote.is_none() {
                self.save(context);
            }
            self.refusal = None;
        }
        for event in events {
            self.tell_coach(&event);
            if matches!(event, Event::Ended(_)) && self.record().solo_level().is_some() {
                context.make_progress_of(self.record().owner(), |progress| {
                    progress.beaten.extend(self.record().beaten_character());
                    learn::count_result(progress, self.record());
                });
            }
            if let Event::Refused(refusal) = event {
                self.refusal = Some(refusal);
                let game = context.ui.global::<Game>();
                game.set_pulse(game.get_pulse().wrapping_add(1));
            }
            self.script.write(event, &self.live, &context.settings);
        }
    }

    /// Plays the script up to its next wait, and then whatever was waiting for a still board.
    pub fn advance(&mut self, context: &mut Context) {
        self.live.refresh_entry();
        self.count_time(context);
        self.absorb_events(context);
        while !self.script.is_running() {
            if std::mem::take(&mut self.imagining) {
                self.glide = board::MOVE;
            }
            self.hop = None;
            match self.script.next_beat() {
                Some(Beat::Hop(hop)) => (self.glide, self.hop) = (hop.glide, Some(hop)),
                Some(Beat::Imagine(hop)) => {
                    (self.glide, self.hop, self.imagining) = (hop.glide, Some(hop), true);
                }
                Some(Beat::Sparks(square)) if looks::is_lively(context.theme()) => {
                    self.board.throw_sparks(self.layout, square, false);
                }
                Some(Beat::Pause(_) | Beat::Sparks(_)) => {}
                Some(Beat::Sound(cue)) => context.play(cue),
                Some(Beat::ShowResult) => self.dialog = GameDialog::Result,
                Some(Beat::PlayOnlyMove) => self.live.play_only_move(),
                None if self.settle(context) => {}
                None => break,
            }
            self.absorb_events(context);
        }
        self.send_move(context);
        context.searches.list_moves_for(self.live.entry());
        self.follow_servers_clock(context);
        self.consult_coach(context);
        match self.live.question().filter(|_| !self.coach.holds_game()) {
            Some(question) => context.searches.ask_opponent(question, self.live.game()),
            None => context.searches.stop(Lane::Opponent),
        }
        self.run_clock(context);
        self.draw_board(context);
        self.draw_panels(context);
    }

    /// True if it set something going.
    fn settle(&mut self, context: &Context) -> bool {
        let near = self.near_side();
        if near != self.layout.near {
            (self.layout.near, self.glide) = (near, Duration::ZERO);
        }
        if let Some(answer) = self.held.take() {
            self.live.hear(answer);
            return true;
        }
        if self.follow_server() {
            return true;
        }
        let undisturbed = self.dialog == GameDialog::None && self.live.entry().from().is_none();
        let by_itself = context.settings.auto_move && undisturbed && self.live.has_only_move();
        if by_itself {
            self.script.write_only_move();
        }
        by_itself
    }

    fn near_side(&self) -> Side {
        let (record, game) = (self.live.record(), self.live.game());
        let near = match record.board_turns && record.solo().is_none() {
            true if self.live.awaits_person() => game.position().turn(),
            true if self.live.is_over() || !record.played.is_empty() => return self.layout.near,
            _ => record.people().next().unwrap_or(game.variant().first_mover()),
        };
        (0..self.flips).fold(Layout { near, ..self.layout }, |layout, _| layout.turned()).near
    }
}
