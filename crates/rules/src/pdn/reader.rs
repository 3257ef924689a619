use super::game_type::{self, Declared};
use super::lines::Lines;
use super::raw_game::RawGame;
use super::remark::{Remark, Topic};
use super::resolver::Resolver;
use super::splitter::Splitter;
use super::{Game, Item, MAX_GAME_BYTES, ReadError, lined, tags};
use crate::any::{self, Sheet};
use crate::{Position, Variant};
use std::collections::VecDeque;
use std::io::Read;

/// A file that does not name its rules is judged by this many games.
const GAMES_JUDGED: usize = 60;

/// The games of a file, one at a time, in memory that does not grow with the file.
///
/// It reads UTF-8, UTF-16, cp1251, cp866 and cp1252. A game's rules are those that its tags name,
/// or else those under which most of the file's first games are legal. A bad game is still
/// returned, with its [`Game::error`]; after an `Err` nothing follows.
pub struct Reader<'a> {
    splitter: Option<Splitter<'a>>,
    /// Read early, to guess the rules from.
    ahead: VecDeque<RawGame>,
    failure: Option<ReadError>,
    chosen: Option<any::Variant>,
    guess: Option<(Variant, String)>,
    leftovers: Vec<Remark>,
}

impl<'a> Reader<'a> {
    /// It does its own buffering, and reads the start of the input at once.
    pub fn new(input: impl Read + 'a) -> Self {
        let (splitter, failure) = match Lines::open(input) {
            Ok(lines) => (Some(Splitter::new(lines)), None),
            Err(error) => (None, Some(error.into())),
        };
        let (ahead, leftovers) = Default::default();
        Self { splitter, ahead, failure, chosen: None, guess: None, leftovers }
    }

    /// Reads every game under these rules, whatever the file says.
    pub fn with_variant(self, variant: Variant) -> Self {
        self.with_any_variant(variant.into())
    }

    #[doc(hidden)]
    pub fn with_any_variant(self, variant: any::Variant) -> Self {
        Self { chosen: Some(variant), ..self }
    }

    /// The same games, and also those that are not draughts for two.
    #[doc(hidden)]
    pub fn sheets(&mut self) -> impl Iterator<Item = Result<Sheet, ReadError>> {
        std::iter::from_fn(|| {
            Some(self.next_raw()?.map(|(raw, variant)| match variant {
                any::Variant::Draughts(variant) => resolve(raw, variant).into(),
                any::Variant::Lined(_) => lined::resolve(raw, variant),
            }))
        })
    }

    /// Once the games have run out: what was skipped after the last one.
    pub fn leftovers(&self) -> &[Remark] {
        &self.leftovers
    }

    /// False if there is nothing more.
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

    /// The variant, and a sentence that owns up to the guess.
    fn guess(&mut self, first: &RawGame) -> (Variant, String) {
        let bytes = |ahead: &VecDeque<RawGame>| ahead.iter().map(|raw| raw.bytes).sum::<usize>();
        while self.ahead.len() < GAMES_JUDGED
            && bytes(&self.ahead) < MAX_GAME_BYTES
            && self.read_ahead()
        {}
        let is_unnamed = |raw: &&RawGame| {
            matches!(game_type::declared(&raw.tags), Declared::Absent | Declared::Unknown(_))
        };
        let merit = |&variant: &Variant| {
            let tried = self
                .ahead
                .iter()
                .chain([first])
                .filter(is_unnamed)
                .map(|raw| Resolver::new(raw, variant).try_out());
            tried.fold((0, 0), |(legal, plies), (played, whole)| {
                (legal + usize::from(whole), plies + played)
            })
        };
        // Only Shashka has boards with holes, and it names them.
        let candidates = Variant::ALL.iter().filter(|variant| variant.row().holes.is_empty());
        let merits: Vec<(usize, usize)> = candidates.clone().map(merit).collect();
        let fitting =
            candidates.zip(&merits).filter(|&(_, merit)| Some(merit) == merits.iter().max());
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

    fn next_raw(&mut self) -> Option<Result<(RawGame, any::Variant), ReadError>> {
        if self.ahead.is_empty() {
            self.read_ahead();
        }
        let Some(mut raw) = self.ahead.pop_front() else { return self.failure.take().map(Err) };
        let variant = self.variant_of(&mut raw);
        Some(Ok((raw, variant)))
    }

    fn variant_of(&mut self, raw: &mut RawGame) -> any::Variant {
        let why = match (self.chosen, game_type::declared(&raw.tags)) {
            (Some(variant), _) | (None, Declared::Lined(variant)) => return variant,
            (None, Declared::Known(variant)) => return variant.into(),
            (None, Declared::Unsupported(game)) => {
                raw.error = Some(Remark::on(
                    Topic::AnotherGame,
                    raw.line,
                    format!("{game} is a game that Shashka does not play"),
                ));
                return any::Variant::default();
            }
            (None, Declared::Unknown(value)) => format!("GameType {value} is unknown"),
            (None, Declared::Absent) => "there is no GameType tag".into(),
        };
        let guess = self.guess.take().unwrap_or_else(|| self.guess(raw));
        raw.warnings.add_on(Topic::GuessedRules, raw.line, || format!("{why}, so {}", guess.1));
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
            resolve(raw, variant.draughts().unwrap_or_default())
        }))
    }
}

fn resolve(mut raw: RawGame, variant: Variant) -> Game {
    game_type::orient(variant, &mut raw);
    let mut resolver = Resolver::new(&raw, variant);
    let begun = raw.error.clone().map_or_else(|| resolver.start(), Err);
    let mut start = begun.clone().unwrap_or_else(|_| resolver.usual_start());
    let (mut items, error) = match &begun {
        Ok(_) => resolver.line(start, &raw.tokens),
        Err(error) => (vec![resolver.as_comment(&raw.tokens)], Some(error.clone())),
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

    let (mut warnings, variant) = (resolver.warnings, start.variant());
    let first_number = raw
        .numbers
        .filter(|_| start != Position::start(variant))
        .map_or(1, |numbers| numbers.0.clamp(1, 9999));
    let (mut tags, line) = (raw.tags, raw.line);
    let tagged = tags.get("Result").filter(|&result| !["*", "?", "-"].contains(&result));
    if let (Some(tagged), Some(score)) = (tagged, raw.score)
        && tags::score(tagged) != Some(score)
    {
        warnings.add(line, || {
            "the result after the moves differs from the Result tag, which was kept".into()
        });
    }
    match (tagged.map(tags::score), raw.score) {
        (Some(None), _) => {}
        (Some(Some(score)), _) | (None, Some(score)) => {
            tags.set("Result", game_type::spell(score, variant))
        }
        (None, None) => tags.set("Result", "*"),
    }
    if let Some(date) = tags.get("Date").and_then(tags::standard_date) {
        tags.set("Date", date);
    }

    let mut game = Game { tags, start, first_number, items, warnings: warnings.0, error };
    // A game that could not even begin keeps the tags that say why.
    if begun.is_ok() {
        game.declare_rules_and_start();
    }
    game
}
