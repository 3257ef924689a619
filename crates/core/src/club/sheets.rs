//! A cross-table and sign-in cards in words, to print or to export.

use crate::texts::{Language, one_line};
use shashka_protocol::Card;
use shashka_tournament::{CrossTable, Entrant, System, Tournament};
use shashka_worksheet as print;

/// No name that can be typed is longer, and a server's is cut to this.
const LONGEST_NAME: usize = 60;

/// A deleted account has no name.
pub fn name_of(entrant: &Entrant) -> String {
    let name = one_line(&entrant.name.chars().take(LONGEST_NAME).collect::<String>());
    if name.is_empty() { "—".into() } else { name }
}

/// The key of the words that explain a cross-table.
pub fn legend(tournament: &Tournament) -> &'static str {
    if tournament.format.system == System::Swiss {
        "club.legend.swiss"
    } else {
        "club.legend.round-robin"
    }
}

/// The headings, and then a row for each player. A row begins with its number and the name.
pub fn table_rows(tournament: &Tournament, language: &Language) -> Vec<Vec<String>> {
    let (table, is_swiss) = (CrossTable::of(tournament), tournament.format.system == System::Swiss);
    let say = |key: &str| language.say(key);
    let totals = [
        "club.column.points",
        "club.buchholz",
        "club.berger",
        "club.column.wins",
        "club.column.place",
    ];
    let is_shown = |column: usize| is_swiss || totals[column] != "club.buchholz";
    let shown = || (0..totals.len()).filter(|&column| is_shown(column));
    let numbers = (1..=table.columns).map(|number| number.to_string());
    let headings = ["№".into(), say("club.column.player")].into_iter().chain(numbers);
    let mut rows = vec![headings.chain(shown().map(|column| say(totals[column]))).collect()];
    for (number, (it, cells)) in (1..).zip(table.rows) {
        let totals = [it.points, it.buchholz, it.sonneborn_berger, it.wins, it.place as u32];
        let start = [format!("{number}"), name_of(&tournament.entrants[it.entrant])];
        rows.push(
            start
                .into_iter()
                .chain(cells)
                .chain(shown().map(|it| totals[it].to_string()))
                .collect(),
        );
    }
    rows
}

/// A card's QR code opens the server's page, with the code after `#`, which no request carries.
/// Without a page, it holds the code alone.
pub fn cards_sheet(
    class: &str,
    (page, address): (&str, &str),
    cards: &[Card],
    language: &Language,
) -> print::Cards {
    let card = |Card { player, code }: &Card| print::Card {
        name: one_line(&player.name),
        link: if page.is_empty() { code.clone() } else { format!("{page}#card={code}") },
        code: code.clone(),
    };
    let how = if page.is_empty() { "club.card.how-to-type" } else { "club.card.how" };
    print::Cards {
        title: class.into(),
        address: if page.is_empty() { address } else { page }.into(),
        advice: [how, "club.card.secret"].map(|key| language.say(key)).into(),
        cards: cards.iter().map(card).collect(),
    }
}
