//! The standings with every result, to show, print or export.

use crate::model::{Game, Outcome, Round, System, Tournament};
use crate::standings::Standing;

/// The results of a round robin have a column for each opponent, and those of a Swiss one for each round.
pub struct CrossTable {
    pub columns: usize,
    /// The leader comes first.
    pub rows: Vec<(Standing, Vec<String>)>,
}

impl CrossTable {
    pub fn of(tournament: &Tournament) -> Self {
        let (standings, is_swiss) =
            (tournament.standings(), tournament.format.system == System::Swiss);
        let columns = if is_swiss { tournament.planned_rounds() } else { standings.len() };
        let mut row_of = vec![0; standings.len()];
        let mut cells = vec![vec![String::new(); columns]; standings.len()];
        for (row, standing) in standings.iter().enumerate() {
            row_of[standing.entrant] = row;
            if !is_swiss {
                cells[row][row] = "×".into();
            }
        }
        let cancelled = Round { games: tournament.cancelled_games(), byes: Vec::new() };
        for (number, round) in tournament.rounds.iter().chain([&cancelled]).enumerate() {
            for games in round.games.chunks(tournament.games_a_match()) {
                let [white, black] = games[0].players();
                for (own, other) in [(white, black), (black, white)] {
                    let Some(points) = points_in(games, own) else { continue };
                    let (row, against) = (row_of[own], row_of[other]);
                    if is_swiss {
                        cells[row][number] = format!("{points} ({})", against + 1);
                    } else {
                        cells[row][against] = points;
                    }
                }
            }
            for &player in round.byes.iter().filter(|_| is_swiss) {
                cells[row_of[player]][number] = format!("{} (–)", tournament.points_for_bye());
            }
        }
        Self { columns, rows: standings.into_iter().zip(cells).collect() }
    }
}

/// Returns `None` until one of the games has a result. A star marks a forfeit, since a spreadsheet
/// would take the usual plus for a formula.
fn points_in(games: &[Game], player: usize) -> Option<String> {
    let points = |game: &Game| Some(game.result?.points()[usize::from(game.black == player)]);
    let sum = games.iter().filter_map(points).reduce(|sum, points| sum + points)?;
    let has_forfeit = games.iter().any(|it| it.result.is_some_and(Outcome::is_forfeit));
    Some(format!("{sum}{}", if has_forfeit { "*" } else { "" }))
}

/// Writes CSV with a byte order mark, which Excel needs to read it as UTF-8. In the column `names`,
/// an apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date.
pub fn to_csv(rows: &[Vec<String>], names: usize) -> Option<Vec<u8>> {
    let mut format = csv::WriterBuilder::new();
    let mut writer = format.terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    for row in rows {
        let cell = |(column, text): (_, &String)| {
            if column == names { as_text(text) } else { text.clone() }
        };
        writer.write_record(row.iter().enumerate().map(cell)).ok()?;
    }
    writer.into_inner().ok()
}

/// In some countries a spreadsheet splits at semicolons, so what follows one may begin a cell too.
fn as_text(name: &str) -> String {
    let is_plain = |part: &str| part.trim_start().chars().next().is_none_or(char::is_alphabetic);
    let parts =
        name.split(';').map(|part| if is_plain(part) { part.into() } else { format!("'{part}") });
    parts.collect::<Vec<_>>().join(";")
}
