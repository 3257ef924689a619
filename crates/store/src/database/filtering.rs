//! One pass over the history, which finds the games that a filter lets through.

use super::index::Index;
use super::tables::{GameCursor, Reader};
use super::{catalog, history};
use crate::error::Result;
use shashka_core::library::{Counts, Details, Filter, Overview};
use shashka_core::play::{GameId, Score};
use shashka_rules::any::{Side, Variant};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// No more openings than this are offered for a filter.
const MOST_OPENINGS: usize = 100;

pub struct Match {
    pub number: u64,
    pub id: u64,
    pub score: Score,
    pub is_exercise: bool,
    /// The link of the position that follows the filter's, if it asks for one.
    pub next: u16,
    pub sort_text: String,
}

impl Reader {
    /// The matches come oldest first.
    pub(super) fn filter(&self, filter: &Filter) -> Result<(Vec<Match>, Overview)> {
        let (index, mut cursor) = (Index::of(self)?, self.game_cursor());
        let occurrences = filter.position.as_ref().map(|it| index.find(it)).transpose()?;
        let mut occurrences = occurrences.map(|found| found.into_iter().peekable());
        let wanted_variant = filter.position.as_ref().map(|position| position.variant().id());
        let (mut all_details, mut matches) = (index.details(), Vec::new());
        let (mut collections, mut openings) = (BTreeMap::new(), BTreeMap::new());
        let mut exercise_sets = BTreeMap::new();
        let (mut overview, mut last_code) = (Overview::default(), 0);
        catalog::each(self, |number, row| {
            let details = all_details.next().unwrap_or_default();
            let occurrence = occurrences.as_mut().map(|it| it.next_if(|it| it.number == number));
            let facts = match (row.deleted, row.facts()) {
                // An older release may have written the row without knowing the game.
                (false, None) => self.entry(number)?.facts(),
                (false, facts) => facts,
                _ => None,
            };
            let Some(facts) = facts else { return Ok(()) };
            // Comparing two variants is slow, and most games have the same as the one before.
            let is_same = row.variant == last_code && last_code != 0;
            if !is_same && !overview.variants.contains(&facts.variant) {
                overview.variants.push(facts.variant);
            }
            last_code = row.variant;
            *collections.entry(details.collection).or_default() += 1;
            if details.is_exercise {
                *exercise_sets.entry(details.collection).or_default() += 1;
            }
            if !details.opening.is_empty() && filter.accepts_collection(details.collection) {
                *openings.entry(details.opening).or_default() += 1;
            }

            let passes = !matches!(occurrence, Some(None))
                && wanted_variant.is_none_or(|wanted| wanted == facts.variant.id())
                && filter.accepts_facts(GameId(row.id), row.favourite, &facts)
                && filter.accepts_details(&details);
            if !passes {
                return Ok(());
            }
            let player = filter.side_of_player(details.white, details.black);
            if player.is_none() && !filter.player.is_empty()
                || !has_words(filter, &mut cursor, number)?
            {
                return Ok(());
            }
            let side = player.or_else(|| named_side(filter, &details));
            let side = side.or(facts.side_played_by(filter.viewpoint()));
            if filter.accepts_side(&facts, side) {
                side.into_iter().for_each(|side| overview.score.add(facts.score.for_side(side)));
                overview.exercises += usize::from(details.is_exercise);
                matches.push(Match {
                    number,
                    id: row.id,
                    score: facts.score,
                    is_exercise: details.is_exercise,
                    next: occurrence.flatten().map_or(0, |it| it.next),
                    sort_text: filter.sort.key.text(&facts, &details),
                });
            }
            Ok(())
        })?;
        overview.variants = Variant::all().filter(|it| overview.variants.contains(it)).collect();
        (overview.collections, overview.openings) = (counts(collections), counts(openings));
        overview.exercise_sets = counts(exercise_sets);
        overview.openings.sort_by_key(|(_, games)| Reverse(*games));
        overview.openings.truncate(MOST_OPENINGS);
        Ok((matches, overview))
    }
}

fn counts(counted: BTreeMap<&str, usize>) -> Counts {
    counted.into_iter().map(|(name, games)| (name.into(), games)).collect()
}

fn named_side(filter: &Filter, details: &Details) -> Option<Side> {
    let name = |side| [details.white, details.black, details.red][side as usize];
    filter.has_text().then(|| filter.named_side(name))?
}

fn has_words(filter: &Filter, cursor: &mut GameCursor, number: u64) -> Result<bool> {
    if !filter.has_text() {
        return Ok(true);
    }
    let record = cursor.get(number)?;
    Ok(!surely_lacks(record.value(), &filter.text)
        && filter.accepts_words(&history::decode(record.value())?.words()))
}

/// Spares a search the decoding of most records. A search ignores backslashes and the case of other
/// alphabets, so this can judge only a record that has neither in its text.
fn surely_lacks(record: &[u8], wanted: &str) -> bool {
    let is_plain = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let mut plain_words = wanted.split_whitespace().filter(is_plain).peekable();
    if plain_words.peek().is_none() || !record.is_ascii() {
        return false;
    }
    let text = str::from_utf8(record).unwrap_or_default().to_ascii_lowercase();
    !plain_words.all(|word| text.contains(&word.to_ascii_lowercase())) && !text.contains(r"\\")
}
