//! A tournament's table, and its results in words.

use super::page::{Row, Words, dialog};
use shashka_core::club::name_of;
use shashka_core::navigation::ClubDialog;
use shashka_tournament::{CrossTable, Outcome, Stage, Standing, System, Tournament};
use shashka_ui::ClubRowKind as Kind;

/// No window has room for more results in a row.
const MOST_CELLS: usize = 28;

pub fn cell_width(tournament: &Tournament) -> f32 {
    if tournament.format.system == System::Swiss { 50.0 } else { 24.0 }
}

/// `own` is the entrant whose row stands out.
pub fn table(tournament: &Tournament, own: Option<usize>, words: Words) -> Vec<Row> {
    let (table, is_swiss) = (CrossTable::of(tournament), tournament.format.system == System::Swiss);
    let columns = if table.columns <= MOST_CELLS { table.columns } else { 0 };
    let tie_breaks = |both: [String; 2]| both.into_iter().skip(usize::from(!is_swiss)).collect();
    // The rows show places, which players may share, so an opponent's column has the start of their name.
    let initial = |row: &(Standing, _)| {
        name_of(&tournament.entrants[row.0.entrant]).chars().take(2).collect()
    };
    let rounds = (1..=columns).filter(|_| is_swiss).map(|number| number.to_string());
    let mut rows = vec![Row {
        cells: table
            .rows
            .iter()
            .map(initial)
            .take(if is_swiss { 0 } else { columns })
            .chain(rounds)
            .collect(),
        tie_breaks: tie_breaks(
            ["club.column.buchholz", "club.column.berger"].map(|key| words.say(key)),
        ),
        ..Row::new(Kind::Headings, words.say("club.column.player"))
            .value(words.say("club.column.points"))
    }];
    for (standing, mut cells) in table.rows {
        cells.truncate(columns);
        let row = Row::new(Kind::TableRow, name_of(&tournament.entrants[standing.entrant]));
        let row =
            row.number(standing.place).value(standing.points).on(own == Some(standing.entrant));
        rows.push(Row {
            cells,
            tie_breaks: tie_breaks(
                [standing.buchholz, standing.sonneborn_berger].map(|it| it.to_string()),
            ),
            ..row.does(dialog(ClubDialog::Entrant(standing.entrant)))
        });
    }
    rows
}

pub fn winners(tournament: &Tournament, words: Words) -> [Row; 2] {
    let first = tournament.standings().into_iter().filter(|it| it.place == 1);
    let names: Vec<_> = first.map(|it| name_of(&tournament.entrants[it.entrant])).collect();
    let text = words.fill("club.first-place", &[&names.join(", ")]);
    [Row::new(Kind::Picture, "").picture("medal"), Row::new(Kind::Text, text).on(true)]
}

/// A forfeit is written with a plus and a minus, as on a paper table.
pub fn score(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::WhiteWins => "2 : 0",
        Outcome::Draw => "1 : 1",
        Outcome::BlackWins => "0 : 2",
        Outcome::WhiteAbsent => "− : +",
        Outcome::BlackAbsent => "+ : −",
        Outcome::BothAbsent => "− : −",
    }
}

pub fn stage(stage: Stage, words: Words) -> String {
    words.say(match stage {
        Stage::Entering => "club.stage.entering",
        Stage::Playing | Stage::BetweenRounds => "club.stage.playing",
        Stage::Finished => "club.stage.finished",
    })
}
