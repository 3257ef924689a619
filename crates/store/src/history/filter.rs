//! Which games of the history are wanted.

use super::index::Place;
use super::{Entry, Facts, Source};
use shashka_core::play::{GameId, ProfileId};
use shashka_core::play::{GameResult, PlayerResult};
use shashka_rules::any::{Side, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Computer,
    People,
    Written,
}

/// The default lets every game through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub game: Option<GameId>,
    pub favourites_only: bool,
    pub variant: Option<Variant>,
    pub kind: Option<Kind>,
    pub result: Option<PlayerResult>,
    pub profile: Option<ProfileId>,
    /// Whose wins are wins, where no profile is asked for.
    pub viewer: Option<ProfileId>,
    /// Each of its words must be there, in any case.
    pub text: String,
}

impl Filter {
    pub fn viewpoint(&self) -> Option<ProfileId> {
        self.profile.or(self.viewer)
    }

    /// The one player whose name the search asks for. Wins and losses are then that player's,
    /// unless the filter names a profile.
    pub fn named_side<'a>(&self, name: impl Fn(Side) -> &'a str) -> Option<Side> {
        let matches = |side: &Side| {
            let name = plain(name(*side));
            self.text.split_whitespace().filter(|word| name.contains(&plain(word))).count()
        };
        let best = Side::ALL.into_iter().max_by_key(matches)?;
        let rivals = Side::ALL.iter().filter(|&side| matches(side) == matches(&best)).count();
        (rivals == 1 && self.profile.is_none()).then_some(best)
    }

    fn has_result(&self, facts: &Facts, named: Option<Side>) -> bool {
        let Some(wanted) = self.result else { return true };
        match named.or(facts.side_played_by(self.viewpoint())) {
            Some(side) => facts.score.for_side(side) == Some(wanted),
            // A draw between others is a draw to anyone, unless it is another profile's own game.
            None => {
                let is_draw =
                    wanted == PlayerResult::Draw && facts.score.result == GameResult::Draw;
                is_draw && facts.own_side(None).is_none()
            }
        }
    }

    /// All but what depends on the text, which needs the game itself.
    pub(super) fn index_filter(&self) -> impl Fn(&Place) -> bool {
        let variant = self.variant.map(Facts::code);
        move |Place { id, favourite, deleted, facts, .. }| {
            let kind = match facts.source {
                Source::Solo(_) => Kind::Computer,
                Source::People | Source::Online(_) => Kind::People,
                Source::Written => Kind::Written,
            };
            !deleted
                && (*favourite || !self.favourites_only)
                && self.game.is_none_or(|wanted| wanted.0 == *id)
                && variant.is_none_or(|wanted| wanted == facts.variant_code())
                && self.kind.is_none_or(|wanted| wanted == kind)
                && self.profile.is_none_or(|wanted| facts.side_of(wanted).is_some())
                && (!self.text.trim().is_empty() || self.has_result(facts, None))
        }
    }

    /// `None` if there is nothing to search for.
    pub(super) fn search(&self) -> Option<impl Fn(&Entry, &Facts) -> bool> {
        let wanted: Vec<String> = self.text.split_whitespace().map(plain).collect();
        (!wanted.is_empty()).then_some(move |entry: &Entry, facts: &Facts| {
            let text = plain(&entry.words().join(" "));
            wanted.iter().all(|word| text.contains(word))
                && self.has_result(facts, self.named_side(|side| entry.name(side)))
        })
    }
}

/// Keyboards differ in their apostrophes, many Russians write е for ё, and PDN escapes quotes.
fn plain(text: &str) -> String {
    let letters = text.chars().filter(|&letter| letter != '\\').flat_map(char::to_lowercase);
    let unified = letters.map(|letter| match letter {
        'ʻ' | 'ʼ' | '‘' | '’' | '`' => '\'',
        'ё' => 'е',
        other => other,
    });
    unified.collect()
}
