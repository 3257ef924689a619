//! What the Game screen shows: its board, and the most pressing thing to say.

use super::GameController;
use crate::board::{Hand, InputNotice, Scene, Sticker};
use crate::learn::{Blunder, Mood, Praise};
use crate::play::{DrawOffer, Hint, Refusal};
use crate::settings::{Settings, Theme};
use crate::texts::Key;
use shashka_rules::FullMoves;
use shashka_rules::any::{Route, Side};

/// Up to this level, pieces that must capture are marked before any wrong touch.
const LAST_GUIDED_LEVEL: u8 = 3;
/// A draw counter shows once it has no more than this left.
const NEAR_DRAW: FullMoves = FullMoves(7);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameNotice<'a> {
    Reconnecting,
    /// The opponent has this many seconds to come back, if the server has said.
    OpponentAway(Option<u64>),
    Premove,
    DrawOffered,
    Warning(&'a Blunder),
    Input(InputNotice),
    SeekingHint,
    Hint(&'a Route),
    WeighingDraw,
    DrawTooEarly,
    DrawDeclined,
    /// This many of the player's pieces are in danger.
    Danger(usize),
    Praise(Praise),
    Countdown(FullMoves),
}

impl GameController {
    pub fn near(&self) -> Side {
        self.near
    }

    pub fn is_favourite(&self) -> bool {
        self.favourite
    }

    pub fn remark(&self) -> Option<&(Mood, Option<Key>)> {
        self.remark.as_ref()
    }

    /// A game of the journey is played in the journey's theme.
    pub fn theme(&self, settings: &Settings) -> Theme {
        if self.record().character.is_some() { Theme::LookingGlass } else { settings.theme }
    }

    pub fn scene(&self, settings: &Settings) -> Scene<'_> {
        let live = &self.live;
        let hint = if let Hint::Given(route, _) = live.hint() { Some(route) } else { None };
        // The hand is for someone who cannot read a move yet.
        let pointed = hint
            .filter(|_| settings.coach)
            .and_then(|route| live.entry().next_touch(&route.squares().collect::<Vec<_>>()));
        let view = (self.record().variant(), self.near);
        let entry = live.awaits_person().then(|| live.entry());
        Scene {
            guided: self.is_guided(),
            dots: settings.legal_moves,
            traces_captures: self.is_guided(),
            coordinates: settings.coordinates,
            imagined: self.showing_line,
            hint: hint.cloned(),
            lit: self.premove.clone(),
            last: self.record().played.last().filter(|_| !self.showing_line).cloned(),
            stickers: self.endangered().into_iter().map(|at| (at, Sticker::Danger)).collect(),
            hand: pointed.map(|square| Hand { square, pressing: false, waiting: true }),
            ..Scene::new(view, live.lineup(), &self.input, &self.animation, entry)
        }
    }

    pub fn notice(&self) -> Option<GameNotice<'_>> {
        if self.live.is_over() {
            return None;
        }
        let (entry, online) = (self.live.entry(), self.online_notice());
        let refused = |refusal| GameNotice::Input(InputNotice::Refused(refusal));
        let is_pressing = |it: &_| *it != GameNotice::DrawOffered || !self.live.awaits_person();
        let moves_left = self.live.game().moves_to_draw();
        online
            .filter(is_pressing)
            .or(self.warning().map(GameNotice::Warning))
            .or(self.input_notice().map(GameNotice::Input))
            .or((!entry.hops().is_empty()).then_some(refused(Refusal::KeepJumping)))
            .or(self.engine_notice())
            .or_else(|| self.is_guided().then(|| entry.duty_to_capture())?.map(refused))
            .or_else(|| Some(self.endangered().len()).filter(|&it| it > 0).map(GameNotice::Danger))
            .or(self.praise.map(GameNotice::Praise))
            .or(online)
            .or((moves_left <= NEAR_DRAW).then_some(GameNotice::Countdown(moves_left)))
    }

    fn online_notice(&self) -> Option<GameNotice<'_>> {
        let remote = self.remote.as_ref()?;
        if !remote.signed_in {
            Some(GameNotice::Reconnecting)
        } else if remote.game.opponent().away {
            Some(GameNotice::OpponentAway(remote.countdown.map(|it| it.seconds)))
        } else if self.premove.len() == 2 {
            Some(GameNotice::Premove)
        } else {
            let has_offered = remote.game.report.draw_offer == Some(remote.game.own);
            has_offered.then_some(GameNotice::DrawOffered)
        }
    }

    fn input_notice(&self) -> Option<InputNotice> {
        if !self.input.typed.is_empty() && !self.live.awaits_person() {
            return Some(InputNotice::Refused(Refusal::NotYourTurn));
        }
        self.input.notice(Some(self.live.entry()))
    }

    fn engine_notice(&self) -> Option<GameNotice<'_>> {
        match (self.live.hint(), self.live.draw_offer()) {
            (Hint::Wanted, _) => Some(GameNotice::SeekingHint),
            (Hint::Given(route, _), _) => Some(GameNotice::Hint(route)),
            (_, DrawOffer::Made) => Some(GameNotice::WeighingDraw),
            (_, DrawOffer::TooEarly) => Some(GameNotice::DrawTooEarly),
            (_, DrawOffer::Declined) => Some(GameNotice::DrawDeclined),
            (Hint::Unasked, DrawOffer::None) => None,
        }
    }

    /// Whether the duty to capture is pointed out without waiting for a wrong touch.
    fn is_guided(&self) -> bool {
        let is_still = self.live.awaits_person() && self.animation.hop.is_none();
        let record = self.record();
        let is_friendly = record.solo().is_none() && !record.agreed.unaided;
        is_still
            && (is_friendly || record.level().is_some_and(|it| it.number() <= LAST_GUIDED_LEVEL))
    }
}
