//! When the coach speaks in a game, and how the computer waits for it.

use super::GameScreen;
use crate::screens::{context::Context, models::int};
use shashka_core::learn::{self, Blunder, Merit, Reply, Request};
use shashka_core::play::{Event, Hint};
use shashka_core::search::{Job, Lane};
use shashka_rules::Square;
use shashka_ui::{self as ui, Notice};

#[derive(Default)]
pub enum Coach {
    #[default]
    Idle,
    /// The player's last move.
    Reviewing {
        asked: bool,
    },
    Warning(Blunder),
    /// For pieces in danger.
    Scanning {
        asked: bool,
    },
    Watching(Vec<Square>),
}

impl Coach {
    /// Whether the computer has to wait with its move.
    pub fn holds_game(&self) -> bool {
        matches!(self, Coach::Reviewing { .. } | Coach::Warning(_))
    }

    /// The tutor's reply will not come, so it has to be asked again.
    pub fn interrupt(&mut self) {
        if let Coach::Reviewing { asked } | Coach::Scanning { asked } = self {
            *asked = false;
        }
    }
}

impl GameScreen {
    pub fn hear_tutor(&mut self, context: &mut Context, reply: Reply) {
        match (reply, &self.coach) {
            (Reply::Review(None), Coach::Reviewing { .. }) => self.coach = Coach::Idle,
            (Reply::Review(Some(blunder)), Coach::Reviewing { .. }) => {
                self.script.write_warning();
                self.script.write_line(self.live.lineup(), &blunder.line);
                self.coach = Coach::Warning(blunder);
            }
            (Reply::Danger(squares), Coach::Scanning { .. }) => {
                self.coach = Coach::Watching(squares)
            }
            _ => {}
        }
        self.advance(context);
    }

    pub(super) fn show_line(&mut self, context: &mut Context) {
        self.act(context, |game| {
            if let Coach::Warning(blunder) = &game.coach {
                game.script.write_line(game.live.lineup(), &blunder.line);
            }
        });
    }

    pub(super) fn play_on(&mut self, context: &mut Context) {
        self.act(context, |game| game.coach = Coach::Idle);
    }

    pub(super) fn tell_coach(&mut self, event: &Event) {
        self.coach = match event {
            Event::Moved if !self.live.awaits_person() => Coach::Reviewing { asked: false },
            Event::Moved | Event::TakenBack | Event::Ended(_) => Coach::Idle,
            Event::Hopped(_) | Event::Refused(_) => return,
        };
    }

    /// The coach keeps out of games between people, on the clock, or agreed to be unaided.
    pub(super) fn consult_coach(&mut self, context: &mut Context) {
        let record = self.live.record();
        let casual = !record.agreed.unaided && record.agreed.clock.is_none();
        let wanted = context.settings.coach && casual && record.solo().is_some();
        let Some(game) = self.live.game().draughts().filter(|_| wanted && !self.live.is_over())
        else {
            self.coach = Coach::Idle;
            return context.searches.stop(Lane::Tutor);
        };
        if matches!(self.coach, Coach::Idle) && self.live.awaits_person() {
            self.coach = Coach::Scanning { asked: false };
        }
        let (asked, request): (_, fn(_) -> Request) = match &mut self.coach {
            Coach::Reviewing { asked } => (asked, Request::Review),
            Coach::Scanning { asked } => (asked, Request::Danger),
            _ => return,
        };
        if !std::mem::replace(asked, true) {
            context.searches.start(Job::Tutor(request(game.clone())));
        }
    }

    pub(super) fn endangered(&self) -> Vec<Square> {
        match &self.coach {
            _ if self.hop.is_some() => Vec::new(),
            Coach::Warning(blunder) => blunder.doomed(),
            // With a capture to make there is no running away.
            Coach::Watching(squares) if !self.live.entry().capture_due() => squares.clone(),
            _ => Vec::new(),
        }
    }

    /// With the number in it.
    pub(super) fn warning(&self) -> Option<(Notice, i32)> {
        let Coach::Warning(Blunder { tally, loses_game, .. }) = &self.coach else { return None };
        let notice = match (tally.balance < 0, tally.taken) {
            _ if *loses_game => Notice::LosesGame,
            (false, _) => Notice::LetsCrown,
            (true, 0) => Notice::LosesPieces,
            (true, _) => Notice::BadTrade,
        };
        Some((notice, int(tally.lost)))
    }

    pub(super) fn hint_reason(&self) -> ui::HintReason {
        let Hint::Given(_, found) = self.live.hint() else { return ui::HintReason::default() };
        let merit = match self.live.game().draughts().zip(found.draughts()) {
            Some((game, found)) => learn::merit(game, &found),
            None if self.live.entry().only_move().is_some() => Merit::OnlyMove,
            None => Merit::Best,
        };
        let (merit, count, given) = match merit {
            Merit::OnlyMove => (ui::Merit::OnlyMove, 0, 0),
            Merit::WinsIn(moves) => (ui::Merit::Wins, moves, 0),
            Merit::Takes(taken) => (ui::Merit::Takes, taken, 0),
            Merit::GivesAndTakes(given, taken) => (ui::Merit::GivesAndTakes, taken, given),
            Merit::Crowns => (ui::Merit::Crowns, 0, 0),
            Merit::Trades => (ui::Merit::Trades, 0, 0),
            Merit::Rescues => (ui::Merit::Rescues, 0, 0),
            Merit::Attacks => (ui::Merit::Attacks, 0, 0),
            Merit::LosesLeast => (ui::Merit::LosesLeast, 0, 0),
            Merit::Safe => (ui::Merit::Safe, 0, 0),
            Merit::Best => (ui::Merit::Best, 0, 0),
        };
        ui::HintReason { merit, count: int(count), given: int(given) }
    }
}
