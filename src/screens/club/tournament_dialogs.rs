//! What can be done to a tournament, to one of its boards, and to one of its players.

use super::page::{Page, Row, Words, as_coach, dialog, joined, prompt};
use super::standings::score;
use super::tournament::{bye_points, edit, own_entrant, watch};
use shashka_core::app::{Action, App as Core, TournamentView};
use shashka_core::club::name_of;
use shashka_core::controllers::club::ClubAction;
use shashka_core::navigation::{ClubDialog, ClubText};
use shashka_protocol::{ClassRequest, CoachRequest};
use shashka_tournament::{Board, Edit, MOST_SWISS_ROUNDS, Outcome, Stage, System};
use shashka_ui::ClubRowKind as Kind;

pub fn menu(core: &Core, words: Words) -> Option<Page> {
    let TournamentView { tournament, is_arbiter, online, .. } = core.tournament()?;
    let (stage, rounds) = (tournament.stage(), tournament.format.rounds);
    let mut rows = vec![
        words.link("club.print-table", "file", Action::Club(ClubAction::PrintTable)),
        words.link("club.export-csv", "export", Action::Club(ClubAction::ExportTable)),
    ];
    if online.is_some() && stage != Stage::Entering {
        rows.push(words.link("club.wall", "grid", Action::Club(ClubAction::Watch(None))));
    }
    if !is_arbiter {
        return Some(Page { title: tournament.name.clone(), rows, ..Page::default() });
    }
    if let Some(online) = online.filter(|_| matches!(stage, Stage::Playing | Stage::BetweenRounds))
    {
        let request = CoachRequest::PauseTournament { tournament: online.id, on: !online.paused };
        rows.push(
            words
                .button(Kind::Switch, "club.auto-rounds", "auto", as_coach(request))
                .on(!online.paused),
        );
    }
    if tournament.format.system == System::Swiss && rounds < MOST_SWISS_ROUNDS {
        rows.push(words.link(
            "club.add-round",
            "plus",
            edit([Edit::SetRounds { rounds: rounds + 1 }]),
        ));
    }
    if tournament.format.system == System::Swiss && rounds > tournament.rounds.len().max(1) {
        rows.push(words.link(
            "club.drop-round",
            "minus",
            edit([Edit::SetRounds { rounds: rounds - 1 }]),
        ));
    }
    if tournament.can_end_early() {
        let toggle = edit([Edit::EndEarly { on: !tournament.ends_early }]);
        let row = words.button(Kind::Switch, "club.last-round", "flag", toggle);
        rows.push(row.on(tournament.ends_early));
    }
    if tournament.can_unpair() {
        rows.push(words.link("club.unpair", "undo", edit([Edit::UnpairRound])));
    }
    rows.push(words.link("club.delete-tournament", "trash", dialog(ClubDialog::DeleteTournament)));
    Some(Page { title: tournament.name.clone(), rows, ..Page::default() })
}

pub fn deletion(core: &Core, words: Words) -> Option<Page> {
    let delete = words.button(
        Kind::Danger,
        "club.delete-tournament",
        "trash",
        Action::Club(ClubAction::DeleteTournament),
    );
    let rows = vec![words.note("club.delete-tournament-warning"), delete];
    Some(Page { title: core.tournament()?.tournament.name.clone(), rows, ..Page::default() })
}

pub fn board(core: &Core, board: Board, words: Words) -> Option<Page> {
    let TournamentView { tournament, online, .. } = core.tournament()?;
    let game = tournament.game(board)?;
    let [white, black] = game.players().map(|it| name_of(&tournament.entrants[it]));
    let set = |result| edit([Edit::SetResult { board, result }]);
    let result = |outcome, key, name: &String| {
        let row = Row::link(words.fill(key, &[name])).value(score(outcome));
        row.on(game.result == Some(outcome)).does(set(Some(outcome)))
    };
    let mut rows = vec![
        result(Outcome::WhiteWins, "club.wins", &white),
        result(Outcome::Draw, "club.draw", &white),
        result(Outcome::BlackWins, "club.wins", &black),
    ];
    match online {
        Some(_) => {
            rows.extend(watch(game).map(|action| words.link("club.see-game", "eye", action)))
        }
        None if game.result.is_none() => {
            rows.push(words.button(
                Kind::Button,
                "club.play-here",
                "play",
                Action::Club(ClubAction::Play(board)),
            ));
        }
        None => {}
    }
    if (game.result.is_some() || game.played_as.is_some())
        && board.round + 1 == tournament.rounds.len()
    {
        rows.push(words.link(
            if online.is_some() { "club.replay" } else { "club.clear-result" },
            "undo",
            set(None),
        ));
    }
    rows.extend([
        words.heading("club.forfeit"),
        result(Outcome::WhiteAbsent, "club.absent", &white),
        result(Outcome::BlackAbsent, "club.absent", &black),
        result(Outcome::BothAbsent, "club.both-absent", &white),
    ]);
    Some(Page { title: format!("{white} – {black}"), rows, ..Page::default() })
}

pub fn entrant(core: &Core, index: usize, words: Words) -> Option<Page> {
    let view @ TournamentView { tournament, .. } = core.tournament()?;
    let (entrant, stage, mut rows) =
        (tournament.entrants.get(index)?, tournament.stage(), Vec::new());
    if let Some(it) =
        tournament.standings().iter().find(|it| it.entrant == index && stage != Stage::Entering)
    {
        let totals = [
            ("club.column.place", it.place as u32),
            ("club.column.points", it.points),
            ("club.buchholz", it.buchholz),
            ("club.berger", it.sonneborn_berger),
            ("club.column.wins", it.wins),
        ];
        let shown = totals
            .into_iter()
            .filter(|it| it.0 != "club.buchholz" || tournament.format.system == System::Swiss);
        rows.push(Row::new(
            Kind::Note,
            joined(shown.map(|(key, value)| format!("{}:\u{a0}{value}", words.say(key)))),
        ));
    }
    for (number, round) in (1..).zip(&tournament.rounds) {
        let when = words.fill("club.round", &[&number]);
        for game in round.games.iter().filter(|it| it.players().contains(&index)) {
            let side = usize::from(game.black == index);
            let color = words.say(if side == 0 { "club.as-white" } else { "club.as-black" });
            let row = Row::link(name_of(&tournament.entrants[game.players()[1 - side]]))
                .detail(joined([when.clone(), color]));
            rows.push(
                row.value(game.result.map_or(String::new(), |it| it.points()[side].to_string())),
            );
        }
        if round.byes.contains(&index) {
            rows.push(Row::link(words.say("club.bye")).detail(when).value(bye_points(tournament)));
        }
    }
    if view.online.is_none() {
        rows.push(words.link("club.rename", "edit", prompt(ClubText::EntrantName(index))));
    }
    let change = match view.online {
        _ if view.is_arbiter && entrant.withdrawn => Some(edit([Edit::Enter(entrant.clone())])),
        _ if stage == Stage::Finished => None,
        _ if view.is_arbiter => Some(edit([Edit::Withdraw { entrant: index }])),
        Some(online) if own_entrant(core, view) == Some(index) => {
            let request =
                ClassRequest::EnterTournament { tournament: online.id, on: entrant.withdrawn };
            Some(Action::Club(ClubAction::AskAsPupil(request)))
        }
        _ => None,
    };
    let (kind, key, icon) = if entrant.withdrawn {
        (Kind::Button, "club.return", "plus")
    } else {
        (Kind::Danger, "club.withdraw", "leave")
    };
    rows.extend(change.map(|action| words.button(kind, key, icon, action)));
    Some(Page { title: name_of(entrant), rows, ..Page::default() })
}
