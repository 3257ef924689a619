//! One game of the history, with all that the player has added to it.

use super::{PlayedGame, identity};
use chrono::{DateTime, Local};
use serde::{Deserialize, Serialize};
use shashka_core::library::{Details, Facts, Opened, Source, Summary, tags};
use shashka_core::play::{GameId, GameResult};
use shashka_core::problem::Problem;
use shashka_core::serde_as::variant_id;
use shashka_core::study::LONGEST_PDN;
use shashka_rules::any::{BySide, Item, PdnGame, Position, Variant};
use std::ops::Not;

/// A later time cannot be shifted into a time zone.
const LATEST_TIME: i64 = 1 << 37;

/// An entry has either `played` or `written`, unless it is of a kind that a newer release added.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<PlayedGame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<WrittenGame>,
    /// This is the game again as PDN, with the player's comments and variations.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annotation: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    #[serde(skip_serializing_if = "Not::not")]
    pub favourite: bool,
    /// The games that were played here are in the collection with no name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub collection: String,
}

/// A game that came as PDN, or from the analysis board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WrittenGame {
    /// The id comes from [`identity::of`].
    pub id: u64,
    /// When the game was added, in seconds since 1970.
    pub saved: i64,
    #[serde(with = "variant_id")]
    pub variant: Variant,
    pub result: GameResult,
    pub pdn: String,
}

impl WrittenGame {
    /// Returns `None` if the game is too long to keep.
    pub fn of(game: &PdnGame, saved: i64) -> Option<Self> {
        let pdn = Some(game.to_stored()).filter(|text| text.len() <= LONGEST_PDN)?;
        let result = GameResult::of(game);
        Some(Self { id: identity::of(game), saved, variant: game.variant(), result, pdn })
    }
}

impl Entry {
    pub fn facts(&self) -> Option<Facts> {
        if let Some(game) = &self.played {
            let solo = if game.is_online() { Source::Online } else { Source::Solo };
            let source = game.solo().map_or(Source::People, solo);
            let profiles = game.profiles();
            return Some(Facts { variant: game.variant, source, score: game.score()?, profiles });
        }
        let WrittenGame { variant, result, .. } = *self.written.as_ref()?;
        let profiles = BySide::default();
        Some(Facts { variant, source: Source::Written, score: result.into(), profiles })
    }

    /// A written game takes its result from the annotation, where the player may have changed it.
    pub fn annotate(&mut self, pdn: &str) {
        if let Some((written, game)) = self.written.as_mut().zip(PdnGame::from_stored(pdn)) {
            written.result = GameResult::of(&game);
        }
        self.annotation = Some(pdn.into());
    }

    pub fn open(&self) -> Option<Opened> {
        let has_moves = |game: PdnGame| game.items().iter().any(|it| matches!(it, Item::Move(_)));
        let is_record = self.written.as_ref().is_none_or(|game| {
            game.result != GameResult::Unfinished
                && PdnGame::from_stored(&game.pdn).is_some_and(has_moves)
        });
        Some(Opened { summary: self.summary()?, game: self.pdn()?, is_record })
    }

    /// Returns the game as it is exported.
    pub fn pdn(&self) -> Option<PdnGame> {
        let mut game = match &self.annotation {
            Some(text) => PdnGame::from_stored(text)?,
            None => self.original()?,
        };
        tags::set_text(&mut game, tags::NOTE, &self.note);
        Some(game)
    }

    /// Returns the game without the player's additions.
    pub fn original(&self) -> Option<PdnGame> {
        let Some(game) = &self.played else {
            return PdnGame::from_stored(&self.written.as_ref()?.pdn);
        };
        let ended = DateTime::from_timestamp(game.saved.clamp(0, LATEST_TIME), 0)?;
        tags::describe(&game.replay()?.0, game.score()?, ended.with_timezone(&Local).fixed_offset())
    }

    pub fn summary(&self) -> Option<Summary> {
        let facts = self.facts()?;
        let plain = |id, saved, last_position| Summary {
            id: GameId(id),
            facts,
            saved,
            date: String::new(),
            event: String::new(),
            seats: BySide::default(),
            character: None,
            names: BySide::default(),
            standings: BySide::default(),
            last_position,
            note: self.note.clone(),
            favourite: self.favourite,
            opening: String::new(),
            is_exercise: false,
        };
        if let Some(game) = &self.played {
            let (record, last) = game.replay()?;
            return Some(Summary {
                seats: record.seats,
                character: record.character,
                names: record.names,
                standings: record.standings,
                ..plain(game.id, game.saved, last)
            });
        }
        let (written, game) = (self.written.as_ref()?, self.pdn()?);
        // A composition is known by its start, and a game by its end.
        let is_composition = *game.start() != Position::start(game.variant());
        let shown = if is_composition { *game.start() } else { game.replay().position };
        let line = Details::line(&game, &main_line(&game), &self.collection);
        let details = Details::read(&line);
        let problem = details.is_exercise.then(|| Problem::of(&game, GameId(0))).flatten();
        let shown = problem.map_or(shown, |it| it.start.into());
        Some(Summary {
            date: tags::text(&game, "Date"),
            event: tags::text(&game, "Event"),
            opening: details.opening.into(),
            is_exercise: details.is_exercise,
            names: BySide::from_fn(|side| tags::text(&game, tags::player(side))),
            ..plain(written.id, written.saved, shown)
        })
    }

    /// Returns what a search looks in: names, tags, comments and the note.
    pub fn words(&self) -> String {
        let mut words: Vec<&str> = self.played.iter().flat_map(PlayedGame::names).collect();
        let pdn = self.annotation.as_deref().unwrap_or(self.written_pdn());
        let (tags, moves) = pdn.split_once("\n\n").unwrap_or_default();
        let worded =
            tags.lines().filter(|tag| !tag.starts_with("[Note ") && !tag.starts_with("[FEN "));
        words.extend(worded.filter_map(|tag| Some(tag.split_once(' ')?.1)));
        words.extend(moves.split('}').filter_map(|part| Some(part.split_once('{')?.1)));
        words.push(&self.note);
        words.join(" ")
    }

    fn written_pdn(&self) -> &str {
        self.written.as_ref().map_or("", |game| &game.pdn)
    }
}

/// The start of a game, and the position after each move and set-up of its main line.
pub fn main_line(game: &PdnGame) -> Vec<Position> {
    let mut positions = vec![*game.start()];
    for item in game.items() {
        positions.extend(match item {
            Item::Move(played) => positions.last().and_then(|before| before.play(played).ok()),
            Item::Setup(position) => Some(*position),
            _ => None,
        });
    }
    positions
}
