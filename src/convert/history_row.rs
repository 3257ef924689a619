//! A game as a row of the list.

use super::day::{day, day_at};
use super::pieces::{diagram, emblem};
use super::players::character_id;
use chrono::NaiveDate;
use shashka_core::library::{Filter, Source, Summary};
use shashka_core::openings::opening_name;
use shashka_core::play::{GameResult, PlayerResult};
use shashka_core::texts::{Language, one_line};
use shashka_core::time::Time;
use shashka_rules::any::Side;
use shashka_ui::{Day, HistoryRow, RowPlayer, RowResult};
use slint::SharedString;

/// No card can show this many letters.
const LONGEST: usize = 120;

/// A win or a loss is that of the player who was searched for, of the computer's opponent, or else
/// of the viewer.
pub fn history_row(game: &Summary, filter: &Filter, now: Time, language: &Language) -> HistoryRow {
    let written = game.facts.source == Source::Written;
    let player = filter.side_of_player(&game.names[Side::White], &game.names[Side::Black]);
    let named = player.or(filter.named_side(|side| &game.names[side]));
    let side = named.or(game.facts.own_side(filter.viewpoint()));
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
    let player = |side: Side| RowPlayer {
        emblem: emblem(game.last_position.variant(), side),
        name: brief(&game.names[side]),
        place: game.standings[side].map_or(0, |standing| standing.place.into()),
        computer: game.seats[side].level().is_some(),
    };
    let solo = if let Source::Solo(side) = game.facts.source { Some(side) } else { None };
    let level = Side::ALL.into_iter().find_map(|side| solo.and(game.seats[side].level()));
    let dated = NaiveDate::parse_from_str(&game.date, "%Y.%m.%d").ok();
    let day = match dated {
        _ if !written => day_at(game.saved, now),
        // A PDN date has no time of day, so it is never shown as "today at".
        Some(date) => Day { days_ago: -1, ..day(date.into(), now.local.naive_local()) },
        None => Day::default(),
    };
    HistoryRow {
        diagram: diagram(game.last_position),
        level: level.map_or(0, |level| level.number().into()),
        owner: solo.map(|side| brief(&game.names[side])).unwrap_or_default(),
        character: character_id(game.character),
        white: player(Side::White),
        black: player(Side::Black),
        red: player(Side::Red),
        written,
        event: brief(&game.event),
        day,
        year: brief(if dated.is_none() { game.date.trim_end_matches(['.', '?']) } else { "" }),
        result,
        note: brief(&game.note),
        favourite: game.favourite,
        date: brief(game.date.trim_end_matches(['.', '?'])),
        opening: brief(opening_name(&game.opening, language)),
        exercise: 0,
        solved: false,
    }
}

fn brief(text: &str) -> SharedString {
    one_line(&text.chars().take(LONGEST).collect::<String>()).into()
}
