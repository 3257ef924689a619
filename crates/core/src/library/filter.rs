//! Which games of the history are wanted.

use super::normalise::normalise;
use super::{Details, Facts, Sort, Source};
use crate::play::{GameId, GameResult, PlayerResult, ProfileId};
use serde::{Deserialize, Serialize};
use shashka_rules::any::{Position, Side, Variant};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Computer,
    People,
    Written,
}

/// The default lets every game through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    pub game: Option<GameId>,
    pub favourites_only: bool,
    pub variant: Option<Variant>,
    pub kind: Option<Kind>,
    pub result: Option<PlayerResult>,
    pub profile: Option<ProfileId>,
    /// Whose wins count as wins, where no profile is asked for.
    pub viewer: Option<ProfileId>,
    /// A game must have each of these words, in upper or lower case.
    pub text: String,
    /// The games that were played here are in the collection with no name.
    pub collection: Option<String>,
    /// One of the players must have each of these words in their name.
    pub player: String,
    /// The side of that player, or else of whoever the result is about.
    pub side: Option<Side>,
    pub years: Option<RangeInclusive<u16>>,
    pub opening: Option<String>,
    /// The main line must pass through this position.
    pub position: Option<Box<Position>>,
    pub sort: Sort,
}

impl Filter {
    pub fn in_collection(name: &str) -> Self {
        Self { collection: Some(name.into()), ..Self::default() }
    }

    /// The name of the collection that is asked for, unless that is the games played here.
    pub fn named_collection(&self) -> Option<&str> {
        self.collection.as_deref().filter(|name| !name.is_empty())
    }

    pub fn viewpoint(&self) -> Option<ProfileId> {
        self.profile.or(self.viewer)
    }

    pub fn has_text(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// Checks all that does not depend on the text, so that most games need not be read.
    pub fn accepts_facts(&self, id: GameId, favourite: bool, facts: &Facts) -> bool {
        let kind = match facts.source {
            Source::Solo(_) => Kind::Computer,
            Source::People | Source::Online(_) => Kind::People,
            Source::Written => Kind::Written,
        };
        (favourite || !self.favourites_only)
            && self.game.is_none_or(|wanted| wanted == id)
            && self.variant.is_none_or(|wanted| wanted.id() == facts.variant.id())
            && self.kind.is_none_or(|wanted| wanted == kind)
            && self.profile.is_none_or(|wanted| facts.side_of(wanted).is_some())
    }

    pub fn accepts_collection(&self, name: &str) -> bool {
        // Comparing with an empty `String` is very slow in glibc on processors with AVX-512.
        let is_wanted = |it: &String| if it.is_empty() { name.is_empty() } else { it == name };
        self.collection.as_ref().is_none_or(is_wanted)
    }

    pub fn accepts_details(&self, details: &Details) -> bool {
        self.accepts_collection(details.collection)
            && self.opening.as_ref().is_none_or(|wanted| wanted == details.opening)
            && self
                .years
                .as_ref()
                .is_none_or(|it| details.year().is_some_and(|year| it.contains(&year)))
    }

    /// The side of the player whom `player` names. If it fits both, `side` decides.
    pub fn side_of_player(&self, white: &str, black: &str) -> Option<Side> {
        if self.player.is_empty() {
            return None;
        }
        let words = Some(normalise(&self.player)).filter(|words| !words.trim().is_empty())?;
        let fits = |(side, name): &(Side, &str)| {
            let name = normalise(name);
            self.side.is_none_or(|wanted| wanted == *side)
                && words.split_whitespace().all(|word| name.contains(word))
        };
        [(Side::White, white), (Side::Black, black)].into_iter().find(fits).map(|it| it.0)
    }

    pub fn accepts_words(&self, words: &str) -> bool {
        let words = normalise(words);
        self.text.split_whitespace().all(|word| words.contains(&normalise(word)))
    }

    /// The one player whose name the search asks for. Wins and losses are then that player's,
    /// unless the filter names a profile.
    pub fn named_side<'a>(&self, name: impl Fn(Side) -> &'a str) -> Option<Side> {
        let matches = |side: &Side| {
            let name = normalise(name(*side));
            self.text.split_whitespace().filter(|word| name.contains(&normalise(word))).count()
        };
        let best = Side::ALL.into_iter().max_by_key(matches)?;
        let rivals = Side::ALL.iter().filter(|&side| matches(side) == matches(&best)).count();
        (rivals == 1 && self.profile.is_none()).then_some(best)
    }

    /// `side` is that of the player whom the filter is about, if the game has one.
    pub fn accepts_side(&self, facts: &Facts, side: Option<Side>) -> bool {
        if self.side.is_some() && self.side != side {
            return false;
        }
        let Some(wanted) = self.result else { return true };
        match side {
            Some(side) => facts.score.for_side(side) == Some(wanted),
            // A draw between others is a draw to anyone, unless it is another profile's own game.
            None => {
                let is_draw =
                    wanted == PlayerResult::Draw && facts.score.result == GameResult::Draw;
                is_draw && facts.own_side(None).is_none()
            }
        }
    }
}

/// Reads `1987`, or two years with a dash or a space between.
pub fn read_years(text: &str) -> Option<RangeInclusive<u16>> {
    let parts = text.split(|it: char| it.is_whitespace() || "-–—.".contains(it));
    let year = |part: &str| part.parse().ok().filter(|year| (1000..=9999).contains(year));
    match parts.filter(|part| !part.is_empty()).map(year).collect::<Option<Vec<u16>>>()?[..] {
        [year] => Some(year..=year),
        [one, other] => Some(one.min(other)..=one.max(other)),
        _ => None,
    }
}

pub fn years_text(years: &RangeInclusive<u16>) -> String {
    let (first, last) = (years.start(), years.end());
    if first == last { first.to_string() } else { format!("{first}–{last}") }
}
