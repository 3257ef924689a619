//! A game as a row of the list.

use crate::screens::models::{emblem, int, one_line};
use crate::screens::{art, journey};
use chrono::{Datelike, Local, NaiveDate, NaiveDateTime, Timelike};
use shashka_core::play::{GameResult, PlayerResult};
use shashka_rules::any::Side;
use shashka_store::{Filter, Source, Summary, tags};
use shashka_ui::{Contestant, Day, HistoryRow, RowResult};
use slint::SharedString;

/// More than any card can show.
const LONGEST: usize = 120;

/// A win or a loss is that of the player who was searched for, of the computer's opponent, or else
/// of the viewer.
pub fn row(game: &Summary, filter: &Filter) -> HistoryRow {
    let written = game.facts.source == Source::Written;
    let side =
        filter.named_side(|side| &game.names[side]).or(game.facts.own_side(filter.viewpoint()));
    let own = side.and_then(|side| game.facts.score.for_side(side));
    let result = match (game.facts.score.result, own) {
        (_, Some(PlayerResult::Win)) => RowResult::Win,
        (_, Some(PlayerResult::Loss)) => RowResult::Loss,
        (GameResult::Draw, _) => RowResult::Draw,
        (GameResult::White, _) => RowResult::WhiteWon,
        (GameResult::Black, _) => RowResult::BlackWon,
        (GameResult::Red, _) => RowResult::RedWon,
        (GameResult::Unfinished, _) if written => RowResult::NoResult,
        (GameResult::Unfinished, _) => RowResult::Unfinished,
    };
    let contestant = |side: Side| Contestant {
        emblem: emblem(game.last_position.variant(), side),
        name: brief(&game.names[side]),
        place: game.standings[side].map_or(0, |standing| standing.place.into()),
        computer: game.seats[side].level().is_some(),
    };
    let solo = if let Source::Solo(side) = game.facts.source { Some(side) } else { None };
    let level = Side::ALL.into_iter().find_map(|side| solo.and(game.seats[side].level()));
    let dated = NaiveDate::parse_from_str(&game.date, "%Y.%m.%d").ok();
    let day = match dated {
        _ if !written => day_at(game.saved),
        // It has no time of day, so it is never "today at".
        Some(date) => Day { days_ago: -1, ..day(date.into(), Local::now().naive_local()) },
        None => Day::default(),
    };
    HistoryRow {
        diagram: art::diagram(game.last_position),
        level: level.map_or(0, |level| level.number().into()),
        owner: solo.map(|side| brief(&game.names[side])).unwrap_or_default(),
        character: journey::id(game.character),
        white: contestant(Side::White),
        black: contestant(Side::Black),
        red: contestant(Side::Red),
        written,
        event: brief(&game.event),
        day,
        year: brief(if dated.is_none() { game.date.trim_end_matches(['.', '?']) } else { "" }),
        result,
        note: brief(&game.note),
        favourite: game.favourite,
    }
}

fn brief(text: &str) -> SharedString {
    one_line(&text.chars().take(LONGEST).collect::<String>()).into()
}

/// In seconds since 1970.
pub fn day_at(time: i64) -> Day {
    day(tags::local_time(time).naive_local(), Local::now().naive_local())
}

fn day(then: NaiveDateTime, now: NaiveDateTime) -> Day {
    Day {
        days_ago: int((now.date() - then.date()).num_days()),
        day: int(then.day()),
        month: int(then.month()),
        year: then.year(),
        this_year: then.year() == now.year(),
        time: slint::format!("{}:{:02}", then.hour(), then.minute()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn yesterday_begins_at_midnight_even_across_a_new_year() {
        let day = super::day(
            "2025-12-31T23:59:00".parse().unwrap(),
            "2026-01-01T00:01:00".parse().unwrap(),
        );
        assert_eq!((day.days_ago, day.this_year, day.time.as_str()), (1, false, "23:59"));
    }
}
