use super::game_type::{self, Declared};
use super::heading::Heading;
use super::lines::Lines;
use super::raw_game::RawGame;
use super::remark::{Remark, Topic};
use super::resolver::Resolver;
use super::result::{self, ResultOrder};
use super::splitter::Splitter;
use super::{Game, Item, MAX_GAME_BYTES, ReadError, graph_board, orientation, tags};
use crate::{Color, Position, Variant, any_board};
use std::collections::VecDeque;
use std::io::Read;

/// The rules of a file that does not name them are guessed from this many games.
const GAMES_TO_GUESS_FROM: usize = 60;

/// The games of a file, one at a time, in memory that does not grow with the file.
///
/// It reads UTF-8, UTF-16 with a byte order mark, and the older encodings that web browsers know. A
/// game's rules are those that its tags name, or else those under which most of the file's first
/// games are legal. A bad game is still returned, with its [`Game::error`]; after an `Err` nothing
/// follows.
pub struct Reader<'a> {
    splitter: Option<Splitter<'a>>,
    /// These games were read early, so that the rules can be guessed from them.
    ahead: VecDeque<RawGame>,
    /// These games were given their rules early, to learn in which order the file writes results.
    /// They come before `ahead`.
    prepared: VecDeque<(RawGame, any_board::Variant)>,
    prepared_bytes: usize,
    order: ResultOrder,
    failure: Option<ReadError>,
    chosen: Option<any_board::Variant>,
    guess: Option<(Variant, String)>,
    leftovers: Vec<Remark>,
}

impl<'a> Reader<'a> {
    /// Reads bytes in any supported encoding. The reader does its own buffering.
    pub fn new(input: impl Read + 'a) -> Self {
        Self::of(Splitter::new(Lines::of_bytes(input), false))
    }

    /// Reads text whose encoding needs no guessing, such as the clipboard's.
    pub fn from_text(text: &'a str) -> Self {
        Self::of(Splitter::new(Lines::of_text(text), false))
    }

    fn of(splitter: Splitter<'a>) -> Self {
        Self {
            splitter: Some(splitter),
            ahead: VecDeque::new(),
            prepared: VecDeque::new(),
            prepared_bytes: 0,
            order: ResultOrder::default(),
            failure: None,
            chosen: None,
            guess: None,
            leftovers: Vec::new(),
        }
    }

    /// Reads every game under these rules, whatever the file says.
    pub fn with_variant(self, variant: Variant) -> Self {
        self.with_any_variant(variant.into())
    }

    #[doc(hidden)]
    pub fn with_any_variant(self, variant: any_board::Variant) -> Self {
        Self { chosen: Some(variant), ..self }
    }

    /// Yields the same games as the iterator does, and also those that are not draughts for two.
    #[doc(hidden)]
    pub fn any_games(
        &mut self,
    ) -> impl Iterator<Item = Result<Game<any_board::Position>, ReadError>> {
        std::iter::from_fn(|| {
            Some(self.next_raw()?.map(|(raw, variant)| match variant {
                any_board::Variant::Draughts(variant) => resolve(raw, variant, self.order).into(),
                any_board::Variant::GraphBoard(_) => graph_board::resolve(raw, variant),
            }))
        })
    }

    /// Warnings about text that was skipped after the last game. They are known once the games have
    /// run out.
    pub fn leftovers(&self) -> &[Remark] {
        &self.leftovers
    }

    /// Returns false if the file has no more games.
    fn read_ahead(&mut self) -> bool {
        let Some(splitter) = &mut self.splitter else { return false };
        match splitter.next_game() {
            Ok(Some(raw)) => self.ahead.push_back(raw),
            ended => {
                self.failure = ended.err();
                self.leftovers = std::mem::take(&mut splitter.leftovers.0);
                self.splitter = None;
            }
        }
        self.splitter.is_some()
    }

    /// Returns the variant that fits the first games best, and the text of a warning about the
    /// guess.
    fn guess(&mut self, first: &RawGame) -> (Variant, String) {
        let bytes = |ahead: &VecDeque<RawGame>| ahead.iter().map(|raw| raw.bytes).sum::<usize>();
        while self.ahead.len() < GAMES_TO_GUESS_FROM
            && bytes(&self.ahead) < MAX_GAME_BYTES
            && self.read_ahead()
        {}
        let is_unnamed = |raw: &&RawGame| {
            matches!(game_type::declared(&raw.tags), Declared::Absent | Declared::Unknown(_))
        };
        let rank = |&variant: &Variant| {
            let mut legal = 0;
            let mut plies = 0;
            let mut mismatches = 0;
            for raw in self.ahead.iter().chain([first]).filter(is_unnamed) {
                let trial = Resolver::new(raw, variant).trial();
                legal += usize::from(trial.end.is_some());
                plies += trial.plies;
                let fits = trial.end.and_then(|end| result::fits_board(raw, &end));
                mismatches += fits.map_or(0, |fits| if fits { -1 } else { 1 });
            }
            // Giveaway has Russian moves, and only its results tell it apart.
            let fits_results = !variant.is_giveaway() || mismatches <= 0;
            (legal, plies, fits_results, variant.is_giveaway() && mismatches < 0)
        };
        // Only Shashka has boards with holes, and it names them.
        let candidates = Variant::ALL.iter().filter(|variant| variant.row().holes.is_empty());
        let ranks: Vec<_> = candidates.clone().map(rank).collect();
        let fitting = candidates.zip(&ranks).filter(|&(_, rank)| Some(rank) == ranks.iter().max());
        let fitting: Vec<Variant> = fitting.map(|(&variant, _)| variant).collect();
        let (&variant, others) = fitting.split_first().unwrap_or((&Variant::RUSSIAN, &[]));
        let others: Vec<&str> = others.iter().map(|other| other.id()).collect();
        let doubt = if others.is_empty() {
            String::new()
        } else {
            format!(", but they fit {} as well", others.join(", "))
        };
        (variant, format!("{variant} was guessed from the moves{doubt}"))
    }

    fn next_raw(&mut self) -> Option<Result<(RawGame, any_board::Variant), ReadError>> {
        if self.prepared.is_empty() && !self.prepare_next() {
            return self.failure.take().map(Err);
        }
        let (raw, variant) = self.prepared.pop_front()?;
        self.prepared_bytes -= raw.bytes;
        // A later game may show in which order this one's result is.
        while variant.draughts().is_some_and(ResultOrder::applies_to)
            && !self.order.is_settled()
            && self.prepared_bytes < MAX_GAME_BYTES
            && self.prepare_next()
        {}
        Some(Ok((raw, variant)))
    }

    /// Returns false if the file has no more games.
    fn prepare_next(&mut self) -> bool {
        if self.ahead.is_empty() {
            self.read_ahead();
        }
        let Some(mut raw) = self.ahead.pop_front() else { return false };
        let variant = self.variant_of(&mut raw);
        if let Some(variant) = variant.draughts() {
            orientation::standardise(variant, &mut raw);
            if ResultOrder::applies_to(variant)
                && !self.order.is_settled()
                && !raw.is_stored
                && let Some(end) = Resolver::new(&raw, variant).trial().end
            {
                self.order.count(&raw, &end);
            }
        }
        // Each game takes some memory, however short its text.
        raw.bytes = raw.bytes.max(size_of::<RawGame>());
        self.prepared_bytes += raw.bytes;
        self.prepared.push_back((raw, variant));
        true
    }

    fn variant_of(&mut self, raw: &mut RawGame) -> any_board::Variant {
        let why = match (self.chosen, game_type::declared(&raw.tags)) {
            (Some(variant), _) | (None, Declared::GraphBoard(variant)) => return variant,
            (None, Declared::Known(variant)) => return variant.into(),
            (None, Declared::Conflicting { named, numbered }) => {
                let plies = |variant| Resolver::new(raw, variant).trial().plies;
                let variant = if plies(numbered) > plies(named) { numbered } else { named };
                raw.warnings.add(Topic::Tag, raw.line, "Variant, GameType", || {
                    format!("Variant says {named} and GameType says {numbered}, so {variant} was guessed")
                });
                return variant.into();
            }
            (None, Declared::Unsupported(game)) => {
                raw.error = Some(Remark::on(
                    Topic::AnotherGame,
                    raw.line,
                    format!("{game} is a game that Shashka does not play"),
                ));
                return any_board::Variant::default();
            }
            (None, Declared::Unknown(value)) => format!("GameType {value} is unknown"),
            (None, Declared::Absent) => "there is no GameType tag".into(),
        };
        let guess = self.guess.take().unwrap_or_else(|| self.guess(raw));
        raw.warnings.add(Topic::GuessedRules, raw.line, "", || format!("{why}, so {}", guess.1));
        self.guess.insert(guess).0.into()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Game, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_raw()?.map(|(mut raw, variant)| {
            if variant.draughts().is_none() {
                let text = format!("{variant} is not a variant of draughts for two");
                raw.error = Some(Remark::on(Topic::AnotherGame, raw.line, text));
            }
            let mut game = resolve(raw, variant.draughts().unwrap_or_default(), self.order);
            Item::flatten_comments(&mut game.items);
            game
        }))
    }
}

#[doc(hidden)]
impl Game<any_board::Position> {
    /// Reads what [`Game::to_stored`] wrote, or clean PDN that an earlier release stored.
    pub fn from_stored(text: &str) -> Option<Self> {
        Reader::of(Splitter::new(Lines::of_text(text), true)).any_games().next()?.ok()
    }
}

fn resolve(raw: RawGame, variant: Variant, order: ResultOrder) -> Game {
    let mut resolver = Resolver::new(&raw, variant);
    let begun = raw.error.clone().map_or_else(|| resolver.start(), Err);
    let mut start = begun.clone().unwrap_or_else(|_| resolver.usual_start());
    let (mut items, end) = match &begun {
        Ok(_) => resolver.line(start, &raw.tokens),
        Err(error) => (vec![resolver.as_comment(&raw.tokens)], Err(error.clone())),
    };
    let mut before_moves = true;
    items.retain(|item| match item {
        // A set-up before the first move is the start.
        Item::Setup(position) if before_moves => {
            start = *position;
            false
        }
        Item::Comment(text) => !text.is_empty(),
        _ => {
            before_moves &= !matches!(item, Item::Move(_));
            true
        }
    });

    let mut warnings = resolver.warnings;
    let variant = start.variant();
    let first_number = raw
        .numbers
        .filter(|_| start != Position::start(variant))
        .map_or(1, |numbers| numbers.0.clamp(1, 9999));
    let result = result::decide(&raw, variant, end.as_ref().ok(), order, &mut warnings);
    let mut tags = raw.tags;
    tags.set("Result", result);
    if let Some(Heading { players: [first, second], .. }) = raw.heading {
        let is_whites = variant.first_mover() == Color::White;
        tags.set(if is_whites { "White" } else { "Black" }, first);
        tags.set(if is_whites { "Black" } else { "White" }, second);
    }
    if let Some(date) = tags.get("Date").and_then(tags::standard_date) {
        tags.set("Date", date);
    }

    let mut game =
        Game { tags, start, first_number, items, warnings: warnings.0, error: end.err() };
    // A game that could not even begin keeps the tags that say why.
    if begun.is_ok() {
        game.declare_rules_and_start();
    }
    game
}
