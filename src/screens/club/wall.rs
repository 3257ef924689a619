//! Games that are watched: one, or all of a tournament's round beside its standings.

use super::page::{Page, Row, Words, joined, minutes_and_seconds, shown};
use super::{standings, tournament};
use crate::convert::diagram;
use shashka_core::app::{Action, App as Core};
use shashka_core::controllers::club::ClubAction;
use shashka_core::controllers::online::WatchedGame;
use shashka_protocol::{Color, Game, GameId};
use shashka_rules::any::Side;
use shashka_tournament::Outcome;
use shashka_ui::{ClubRowKind as Kind, WallBoard, WallSeat};

pub fn page(core: &Core, words: Words) -> Page {
    let online = core.online();
    let find = |id: GameId| online.watched.iter().find(|it| it.game.report.id == id);
    let mut page = Page { title: words.say("club.watching"), ..Page::default() };
    if let Some(id) = online.game {
        page.boards.extend(find(id).map(|it| board(core, it, words)));
        let review = page.boards.iter().filter_map(|it| it.1.clone());
        page.bottom.extend(
            review.map(|action| words.button(Kind::Button, "club.review", "analyse", action)),
        );
        if online.hidden_games.contains(&id) {
            page.rows.extend(words.empty("teacher-oops", "club.not-watchable"));
        }
    } else if let Some(view) = core.tournament() {
        let games = view.tournament.current_games().map(|it| it.1).collect::<Vec<_>>();
        // Of a match, the later game that has begun is shown.
        let latest = games
            .chunks(view.tournament.games_a_match())
            .filter_map(|it| it.iter().rev().find_map(|it| it.played_as));
        page.boards.extend(
            latest.filter_map(|id| find(GameId(id as i64))).map(|it| board(core, it, words)),
        );
        page.title = joined([
            view.tournament.name.clone(),
            words.fill("club.round", &[&view.tournament.rounds.len()]),
        ]);
        page.top.extend(
            tournament::countdown(core, view, words)
                .map(|text| Row::new(Kind::Note, text).on(true)),
        );
        page.rows = standings::table(view.tournament, tournament::own_entrant(core, view), words);
        page.rows
            .iter_mut()
            .for_each(|row| (row.cells, row.tie_breaks, row.actions) = Default::default());
    }
    page
}

pub fn result(game: &Game) -> Option<&'static str> {
    let end = game.end.as_ref()?;
    Some(standings::score(match end.winner {
        Some(Color::White) => Outcome::WhiteWins,
        Some(Color::Black) => Outcome::BlackWins,
        None if end.reason == "left" => Outcome::BothAbsent,
        None => Outcome::Draw,
    }))
}

/// Only a game that has ended can be opened, so a watcher has no analysis of a live one.
fn board(
    core: &Core,
    WatchedGame { game, heard_at }: &WatchedGame,
    words: Words,
) -> (WallBoard, Option<Action>) {
    let (report, clock) =
        (&game.report, game.clock(core.time().monotonic.saturating_sub(*heard_at)));
    let [white, black] =
        [(Side::White, &report.white), (Side::Black, &report.black)].map(|(side, seat)| WallSeat {
            name: shown(&game.record.names[side]).into(),
            rating: seat.rating.map(|it| it.to_string()).unwrap_or_default().into(),
            clock: clock
                .map(|it| minutes_and_seconds(it.left[side].as_millis().div_ceil(1000) as u64))
                .unwrap_or_default()
                .into(),
            to_move: report.end.is_none() && game.position.turn() == side,
        });
    let played = &game.record.played;
    let dots = if played.len().is_multiple_of(2) { "…" } else { "." };
    let last = played.last().map(|route| format!("{}{dots} {route}", played.len().div_ceil(2)));
    let status =
        result(report).map(String::from).or(last).unwrap_or_else(|| words.say("club.no-moves"));
    let review = report.end.as_ref().map(|_| Action::Club(ClubAction::Review(report.id)));
    (
        WallBoard {
            diagram: diagram(game.position),
            white,
            black,
            status: status.into(),
            action: -1,
        },
        review,
    )
}
