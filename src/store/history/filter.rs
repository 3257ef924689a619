//! Which games of the history are wanted.

use super::index::Place;
use super::{Entry, Facts, Source};
use crate::play::{GameId, ProfileId};
use crate::store::{Fortune, Verdict};
use shashka_rules::any::Variant;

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
    pub fortune: Option<Fortune>,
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

    /// All but the text, which needs the game itself.
    pub(super) fn sieve(&self) -> impl Fn(&Place) -> bool {
        let variant = self.variant.map(Facts::code);
        move |Place { id, favourite, deleted, facts, .. }| {
            let kind = match facts.source {
                Source::Solo(_) => Kind::Computer,
                Source::People | Source::Online(_) => Kind::People,
                Source::Written => Kind::Written,
            };
            // A draw is a draw to anyone.
            let fortune = || match facts.own_side(self.viewpoint()) {
                Some(side) => facts.score.for_side(side),
                None => (facts.score.verdict == Verdict::Draw).then_some(Fortune::Draw),
            };
            !deleted
                && (*favourite || !self.favourites_only)
                && self.game.is_none_or(|wanted| wanted.0 == *id)
                && variant.is_none_or(|wanted| wanted == facts.variant_code())
                && self.kind.is_none_or(|wanted| wanted == kind)
                && self.profile.is_none_or(|wanted| facts.side_of(wanted).is_some())
                && self.fortune.is_none_or(|wanted| Some(wanted) == fortune())
        }
    }

    /// `None` if there is nothing to search for.
    pub(super) fn search(&self) -> Option<impl Fn(&Entry) -> bool> {
        let wanted: Vec<String> = self.text.split_whitespace().map(plain).collect();
        (!wanted.is_empty()).then_some(move |entry: &Entry| {
            let text = plain(&entry.words().join(" "));
            wanted.iter().all(|word| text.contains(word))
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
