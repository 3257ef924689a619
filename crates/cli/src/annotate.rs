use crate::{Failure, games};
use shashka_core::study::{Depth, annotate};
use shashka_core::texts::{LANGUAGES, Language};
use std::io::{self, Write};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,
    /// Search ten times as long
    #[arg(long)]
    deep: bool,
    /// The language of the comments: en, ru, uz or uz-Cyrl
    #[arg(long, default_value = "en", value_parser = parse_language)]
    language: &'static Language,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let depth = if arguments.deep { Depth::Deep } else { Depth::Usual };
    arguments.games.for_each(|number, game| {
        // The work goes on even if standard error is closed.
        let remark = |text: String| drop(writeln!(io::stderr(), "{text}"));
        if let Some(error) = game.error() {
            remark(format!("error: game {number}, {error}"));
        }
        let reviewed = annotate(game, depth, arguments.language);
        if reviewed.is_none() {
            remark(format!(
                "warning: game {number} has no review, since it is not draughts for two"
            ));
        }
        write!(out, "{}{}", if number > 1 { "\n" } else { "" }, reviewed.as_ref().unwrap_or(game))?;
        out.flush()
    })
}

fn parse_language(code: &str) -> Result<&'static Language, String> {
    let codes = || LANGUAGES.iter().map(|language| language.code).collect::<Vec<_>>().join(", ");
    Language::from_code(code).ok_or_else(|| format!("the languages are {}", codes()))
}
