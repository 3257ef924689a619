//! Who plays in a match, as the command line says it.

use crate::values::{parse_level, parse_seconds};
use shashka_engine::Level;
use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

const ONE_LIMIT: &str = "give one of time=, nodes=, depth=, level=, random and wary";

#[derive(Clone, Copy, Debug)]
pub enum SearchLimit {
    Time(Duration),
    Nodes(u64),
    Depth(u8),
    Level(Level),
    /// The player picks any legal move.
    Random,
    /// The player maximises the pieces that it captures, less those that the reply captures.
    Wary,
}

#[derive(Clone, Debug)]
pub struct PlayerSpec {
    pub name: String,
    pub limit: SearchLimit,
    pub hand_set: bool,
    pub weights: Option<PathBuf>,
    pub threads: NonZero<usize>,
    /// The command of another engine.
    pub hub: Option<String>,
}

impl PlayerSpec {
    pub fn is_deterministic(&self) -> bool {
        matches!(self.limit, SearchLimit::Nodes(_) | SearchLimit::Depth(_))
    }

    /// A setting that did nothing would make a match measure the wrong thing.
    fn unused_setting(&self) -> Option<&'static str> {
        let searches = matches!(
            self.limit,
            SearchLimit::Time(_) | SearchLimit::Nodes(_) | SearchLimit::Depth(_)
        );
        let learned = searches || matches!(self.limit, SearchLimit::Level(it) if it.is_learned());
        let timed = matches!(self.limit, SearchLimit::Time(_) | SearchLimit::Level(Level::TOP));
        let threaded = self.threads.get() > 1;
        if self.hub.is_some() && (!searches || self.hand_set || threaded) {
            Some("a Hub engine takes only time=, nodes= or depth=")
        } else if self.weights.is_some() && (self.hand_set || !learned) {
            Some("this player uses no weights")
        } else if self.hand_set && !learned {
            Some("hand-set needs a search, or a level that uses weights")
        } else {
            (threaded && !timed).then_some("threads= needs time= or the top level")
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // These settings take the rest of the text, commas and all.
        let rest = |key: &str| text.split_once(key).map(|(before, rest)| (before, rest.to_owned()));
        let hub = rest("hub=");
        let weights = rest("weights=");
        let settings = hub.as_ref().or(weights.as_ref()).map_or(text, |found| found.0);
        let mut limit = None;
        let mut hand_set = false;
        let mut threads = NonZero::<usize>::MIN;
        for setting in settings.split(',').filter(|setting| !setting.is_empty()) {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let count = |most: u64| {
                value
                    .parse()
                    .ok()
                    .filter(|count| (1..=most).contains(count))
                    .ok_or(format!("{name} is a whole number from 1 to {most}"))
            };
            let given = match name {
                "time" => SearchLimit::Time(parse_seconds(value)?),
                "nodes" => SearchLimit::Nodes(count(1 << 40)?),
                "depth" => SearchLimit::Depth(count(100)? as u8),
                "level" => SearchLimit::Level(parse_level(value)?),
                "random" | "wary" if setting != name => {
                    return Err(format!("{name} takes no value"));
                }
                "random" => SearchLimit::Random,
                "wary" => SearchLimit::Wary,
                "hand-set" => {
                    hand_set = match value {
                        _ if setting == name => true,
                        "yes" | "true" | "on" | "1" => true,
                        "no" | "false" | "off" | "0" => false,
                        _ => return Err("hand-set is yes or no".into()),
                    };
                    continue;
                }
                "threads" => {
                    threads = NonZero::new(count(64)? as usize).unwrap_or(threads);
                    continue;
                }
                _ => return Err(format!("there is no setting called {name}")),
            };
            if limit.replace(given).is_some() {
                return Err(ONE_LIMIT.into());
            }
        }
        let limit = limit.ok_or(ONE_LIMIT)?;
        let weights = weights.filter(|_| hub.is_none()).map(|found| found.1.into());
        let hub = hub.map(|found| found.1);
        let player_spec = Self { name: text.into(), limit, hand_set, weights, threads, hub };
        player_spec.unused_setting().map_or(Ok(player_spec), |fault| Err(fault.into()))
    }
}
