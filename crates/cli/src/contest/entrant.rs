//! Who plays in a match, as the command line says it.

use crate::values::{parse_level, parse_seconds};
use shashka_engine::Level;
use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

const ONE_EFFORT: &str = "give one of time=, nodes=, depth=, level=, random and wary";

#[derive(Clone, Copy, Debug)]
pub enum Effort {
    Time(Duration),
    Nodes(u64),
    Depth(u8),
    Level(Level),
    /// Any legal move.
    Random,
    /// Takes the most that it can for the least that the reply takes.
    Wary,
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub effort: Effort,
    pub hand_set: bool,
    pub weights: Option<PathBuf>,
    pub threads: NonZero<usize>,
    /// The command of another engine.
    pub hub: Option<String>,
}

impl Entrant {
    pub fn repeats_itself(&self) -> bool {
        matches!(self.effort, Effort::Nodes(_) | Effort::Depth(_))
    }

    /// A setting that did nothing would make a match measure the wrong thing.
    fn idle_setting(&self) -> Option<&'static str> {
        let searches = matches!(self.effort, Effort::Time(_) | Effort::Nodes(_) | Effort::Depth(_));
        let learned = searches || matches!(self.effort, Effort::Level(it) if it.is_learned());
        let timed = matches!(self.effort, Effort::Time(_) | Effort::Level(Level::TOP));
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

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // These take the rest, commas and all.
        let rest = |key: &str| text.split_once(key).map(|(before, rest)| (before, rest.to_owned()));
        let (hub, weights) = (rest("hub="), rest("weights="));
        let settings = hub.as_ref().or(weights.as_ref()).map_or(text, |found| found.0);
        let (mut effort, mut hand_set, mut threads) = (None, false, NonZero::<usize>::MIN);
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
                "time" => Effort::Time(parse_seconds(value)?),
                "nodes" => Effort::Nodes(count(1 << 40)?),
                "depth" => Effort::Depth(count(100)? as u8),
                "level" => Effort::Level(parse_level(value)?),
                "random" | "wary" if setting != name => {
                    return Err(format!("{name} takes no value"));
                }
                "random" => Effort::Random,
                "wary" => Effort::Wary,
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
            if effort.replace(given).is_some() {
                return Err(ONE_EFFORT.into());
            }
        }
        let effort = effort.ok_or(ONE_EFFORT)?;
        let weights = weights.filter(|_| hub.is_none()).map(|found| found.1.into());
        let hub = hub.map(|found| found.1);
        let entrant = Self { name: text.into(), effort, hand_set, weights, threads, hub };
        entrant.idle_setting().map_or(Ok(entrant), |fault| Err(fault.into()))
    }
}
