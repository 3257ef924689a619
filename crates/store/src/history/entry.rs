//! One game of the history, with all that the player has added to it.

use super::{Change, Facts, Written, read_pdn, tags};
use crate::game_file::GameFile;
use shashka_core::play::GameResult;
use shashka_core::play::{Character, GameId, Seat, Standing};
use shashka_rules::any::{BySide, Item, PdnGame, Position, Side};

#[derive(Debug)]
pub enum Body {
    Played(Box<GameFile>),
    Written(Box<Written>),
}

#[derive(Debug)]
pub struct Entry {
    pub body: Body,
    pub annotation: Option<String>,
    pub note: String,
    pub favourite: bool,
}

/// What a row of the history shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub id: GameId,
    pub facts: Facts,
    /// When it ended here, or was imported.
    pub saved: i64,
    /// These two are tags of a written game.
    pub date: String,
    pub event: String,
    pub seats: BySide<Seat>,
    pub character: Option<Character>,
    pub names: BySide<String>,
    pub standings: BySide<Option<Standing>>,
    pub last_position: Position,
    pub note: String,
    pub favourite: bool,
}

/// A game to go through.
#[derive(Debug)]
pub struct Opened {
    pub summary: Summary,
    pub game: PdnGame,
    /// Its main line is how a game went, and not the player's own tries.
    pub is_record: bool,
}

impl Opened {
    pub(crate) fn of_played(game: Box<GameFile>, favourite: bool) -> Option<Self> {
        Entry { favourite, ..Entry::new(Body::Played(game)) }.open()
    }
}

impl Entry {
    pub fn new(body: Body) -> Self {
        Self { body, annotation: None, note: String::new(), favourite: false }
    }

    pub fn id(&self) -> u64 {
        match &self.body {
            Body::Played(game) => game.id,
            Body::Written(game) => game.id,
        }
    }

    /// A change to another game does nothing.
    pub fn amend(&mut self, change: &Change) {
        match *change {
            Change::Favourite { id, on } if id == self.id() => self.favourite = on,
            Change::Note { id, ref text } if id == self.id() => self.note.clone_from(text),
            Change::Annotation { id, ref pdn } if id == self.id() => {
                self.annotation = Some(pdn.clone());
            }
            _ => {}
        }
    }

    pub fn open(&self) -> Option<Opened> {
        let has_moves = |game: PdnGame| game.items().iter().any(|it| matches!(it, Item::Move(_)));
        let is_record = match &self.body {
            Body::Played(_) => true,
            Body::Written(game) => {
                game.result != GameResult::Unfinished && read_pdn(&game.pdn).is_some_and(has_moves)
            }
        };
        Some(Opened { summary: self.summary()?, game: self.pdn()?, is_record })
    }

    /// As it is exported.
    pub fn pdn(&self) -> Option<PdnGame> {
        let mut game = match (&self.annotation, &self.body) {
            (Some(text), _) => read_pdn(text)?,
            (None, Body::Written(game)) => read_pdn(&game.pdn)?,
            (None, Body::Played(game)) => tags::describe(game)?,
        };
        tags::set_text(&mut game, tags::NOTE, &self.note);
        Some(game)
    }

    pub fn summary(&self) -> Option<Summary> {
        let (id, note, favourite) = (GameId(self.id()), self.note.clone(), self.favourite);
        Some(match &self.body {
            Body::Played(game) => {
                let (record, last_position) = game.replay().filter(|_| game.has_ended())?;
                Summary {
                    id,
                    facts: Facts::of_played(game),
                    saved: game.saved,
                    date: String::new(),
                    event: String::new(),
                    seats: record.seats,
                    character: record.character,
                    names: record.names,
                    standings: record.standings,
                    last_position,
                    note,
                    favourite,
                }
            }
            Body::Written(written) => {
                let game = self.pdn()?;
                // A composition is known by its start, and a game by its end.
                let is_composition = *game.start() != Position::start(game.variant());
                Summary {
                    id,
                    facts: Facts::of_written(written),
                    saved: written.saved,
                    date: tags::text(&game, "Date"),
                    event: tags::text(&game, "Event"),
                    seats: BySide::default(),
                    character: None,
                    names: BySide::from_fn(|side| tags::text(&game, tags::player(side))),
                    standings: BySide::default(),
                    last_position: if is_composition {
                        *game.start()
                    } else {
                        game.replay().position
                    },
                    note,
                    favourite,
                }
            }
        })
    }

    pub fn name(&self, side: Side) -> &str {
        match &self.body {
            Body::Played(game) => game.names()[side as usize],
            Body::Written(game) => {
                let values = game.pdn.lines().map_while(|line| line.strip_prefix('['));
                let mut named =
                    values.filter_map(|it| it.strip_prefix(tags::player(side))?.strip_prefix(' '));
                named.next().unwrap_or_default()
            }
        }
    }

    /// What a search looks in: names, tags, comments and the note.
    pub fn words(&self) -> Vec<&str> {
        let (mut words, pdn) = match &self.body {
            Body::Played(game) => (game.names().to_vec(), ""),
            Body::Written(game) => (Vec::new(), &*game.pdn),
        };
        let pdn = self.annotation.as_deref().unwrap_or(pdn);
        let (tags, moves) = pdn.split_once("\n\n").unwrap_or_default();
        let worded =
            tags.lines().filter(|tag| !tag.starts_with("[Note ") && !tag.starts_with("[FEN "));
        words.extend(worded.filter_map(|tag| Some(tag.split_once(' ')?.1)));
        words.extend(moves.split('}').filter_map(|part| Some(part.split_once('{')?.1)));
        words.push(&self.note);
        words
    }

    /// The lines that would make it again.
    pub fn into_changes(self) -> Vec<Change> {
        let id = self.id();
        let game = match self.body {
            Body::Played(game) => Change::Game(game),
            Body::Written(game) => Change::Written(game),
        };
        let additions = [
            self.annotation.map(|pdn| Change::Annotation { id, pdn }),
            (!self.note.is_empty()).then_some(Change::Note { id, text: self.note }),
            self.favourite.then_some(Change::Favourite { id, on: true }),
        ];
        [game].into_iter().chain(additions.into_iter().flatten()).collect()
    }
}
