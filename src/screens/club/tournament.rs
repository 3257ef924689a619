//! The tournaments of this device, and one tournament of either kind: its round, its table and its players.

use super::new_tournament::variant_name;
use super::page::{Page, Row, Words, dialog, joined, minutes_and_seconds, prompt};
use super::standings;
use shashka_core::app::{Action, App as Core, TournamentView};
use shashka_core::club::{LocalTournament, legend, name_of};
use shashka_core::controllers::club::{ClubAction, TournamentTab};
use shashka_core::navigation::{ClubDialog, ClubText};
use shashka_protocol::elo::FIRST_RATING;
use shashka_protocol::{ClassRequest, GameId, Terms};
use shashka_tournament::{Board, Edit, Entrant, Game, Stage, System, Tournament};
use shashka_ui::ClubRowKind as Kind;

pub fn edit(edits: impl IntoIterator<Item = Edit>) -> Action {
    Action::Club(ClubAction::Edit(edits.into_iter().collect()))
}

pub fn watch(game: &Game) -> Option<Action> {
    game.played_as.map(|id| Action::Club(ClubAction::Watch(Some(GameId(id as i64)))))
}

pub fn list(core: &Core, words: Words) -> Page {
    let row = |LocalTournament { id, tournament, .. }: &LocalTournament| {
        let players = words.fill("club.players-count", &[&tournament.entrants.len()]);
        let row = Row::link(&tournament.name).icon("trophy");
        row.detail(joined([standings::stage(tournament.stage(), words), players]))
            .does(Action::Club(ClubAction::OpenTournament(*id)))
    };
    let mut rows: Vec<_> = core.club().tournaments.iter().map(row).collect();
    if rows.is_empty() {
        rows.extend(words.empty("medal", "club.no-tournaments"));
    }
    rows.push(words.note("club.about-server"));
    let new = words.button(
        Kind::Primary,
        "club.new-tournament",
        "plus",
        Action::Club(ClubAction::NewTournament),
    );
    Page { title: words.say("club.tournaments"), rows, bottom: vec![new], ..Page::default() }
}

pub fn page(core: &Core, words: Words) -> Option<Page> {
    let view @ TournamentView { tournament, .. } = core.tournament()?;
    let (stage, own) = (tournament.stage(), own_entrant(core, view));
    let mut page = Page {
        title: tournament.name.clone(),
        menu: Some(dialog(ClubDialog::TournamentMenu)),
        cell_width: standings::cell_width(tournament),
        bottom: next_step(view, own, words).into_iter().collect(),
        ..Page::default()
    };
    let chosen = if stage == Stage::Entering { TournamentTab::Players } else { core.club().tab };
    if stage != Stage::Entering {
        let tab = |key, tab| (key, chosen == tab, Action::Club(ClubAction::ShowTab(tab)));
        page.top.push(words.tabs([
            tab("club.tab.round", TournamentTab::Round),
            tab("club.tab.table", TournamentTab::Table),
            tab("club.tab.players", TournamentTab::Players),
        ]));
    }
    match chosen {
        TournamentTab::Round => page.rows = round(core, view, own, words),
        TournamentTab::Players => page.rows = players(core, view, own, words),
        TournamentTab::Table => {
            if stage == Stage::Finished {
                page.rows.extend(standings::winners(tournament, words));
            }
            page.rows.extend(standings::table(tournament, own, words));
            page.rows.extend([words.note("club.tap-a-name"), words.note(legend(tournament))]);
        }
    }
    Some(page)
}

pub fn own_entrant(core: &Core, view: TournamentView) -> Option<usize> {
    view.online.and(view.tournament.entrant_of(core.online().me()?.player.id.0))
}

/// What the tournament is waiting for on its server.
pub fn countdown(core: &Core, view: TournamentView, words: Words) -> Option<String> {
    let (online, stage) = (view.online?, view.tournament.stage());
    let elapsed = core.time().monotonic.saturating_sub(core.online().tournament_heard_at);
    let left =
        online.millis_left.map(|it| it.saturating_sub(elapsed.as_millis() as u64).div_ceil(1000));
    match (stage, left.map(minutes_and_seconds)) {
        (Stage::BetweenRounds, None) => Some(words.say("club.waits-for-coach")),
        (Stage::BetweenRounds, Some(time)) => Some(words.fill("club.next-round-in", &[&time])),
        (_, time) => Some(words.fill("club.forfeit-in", &[&time?])),
    }
}

/// The one button that moves the tournament on, for the arbiter or for a pupil.
fn next_step(view: TournamentView, own: Option<usize>, words: Words) -> Option<Row> {
    let (tournament, stage) = (view.tournament, view.tournament.stage());
    let is_in = own.is_some_and(|it| !tournament.entrants[it].withdrawn);
    let primary =
        |title: String, icon, action| Some(Row::new(Kind::Primary, title).icon(icon).does(action));
    match (stage, view.online) {
        (Stage::Finished, _) => None,
        (Stage::Entering, _) if view.is_arbiter && tournament.entrants.len() < 2 => None,
        (Stage::Entering | Stage::BetweenRounds, _) if view.is_arbiter => primary(
            words.fill("club.start-round", &[&(tournament.rounds.len() + 1)]),
            "play",
            edit([Edit::PairRound]),
        ),
        (_, Some(online)) if !view.is_arbiter && !is_in => {
            let request = ClassRequest::EnterTournament { tournament: online.id, on: true };
            primary(words.say("club.join"), "plus", Action::Club(ClubAction::AskAsPupil(request)))
        }
        (Stage::Playing, Some(_)) => Some(words.button(
            Kind::Button,
            "club.wall",
            "grid",
            Action::Club(ClubAction::Watch(None)),
        )),
        _ => None,
    }
}

fn round(core: &Core, view: TournamentView, own: Option<usize>, words: Words) -> Vec<Row> {
    let (tournament, last) = (view.tournament, view.tournament.rounds.len().saturating_sub(1));
    let number = core.club().round.unwrap_or(last).min(last);
    let Some(round) = tournament.rounds.get(number) else { return Vec::new() };
    let show = |round: Option<usize>| {
        round.filter(|&it| it <= last).map(|it| Action::Club(ClubAction::ShowRound(it)))
    };
    let title = words.fill("club.round-of", &[&(number + 1), &tournament.planned_rounds()]);
    let mut rows = vec![Row {
        cells: ["club.earlier-round", "club.later-round"].map(|key| words.say(key)).into(),
        actions: vec![show(number.checked_sub(1)), show(Some(number + 1))],
        ..Row::new(Kind::Stepper, "").value(title)
    }];
    rows.extend(countdown(core, view, words).map(|text| Row::new(Kind::Note, text).on(true)));
    if !tournament.opening(number).is_empty() {
        rows.push(Row::new(Kind::Note, words.fill("club.opening", &[&tournament.opening(number)])));
    }
    for (index, game) in round.games.iter().enumerate() {
        let row = pairing(view, Board { round: number, game: index }, game, words);
        rows.push(row.on(own.is_some_and(|it| game.players().contains(&it))));
    }
    for &player in &round.byes {
        let row = Row::link(name_of(&tournament.entrants[player]))
            .detail(words.say("club.bye"))
            .icon("pause");
        rows.push(row.value(bye_points(tournament)).on(own == Some(player)));
    }
    rows
}

pub fn bye_points(tournament: &Tournament) -> String {
    Some(tournament.points_for_bye())
        .filter(|&it| it > 0)
        .map(|it| format!("+{it}"))
        .unwrap_or_default()
}

fn pairing(view: TournamentView, board: Board, game: &Game, words: Words) -> Row {
    let [white, black] = game.players().map(|it| name_of(&view.tournament.entrants[it]));
    let value = match (game.result, view.online) {
        (Some(outcome), _) => standings::score(outcome).into(),
        (None, None) => words.say("club.result"),
        (None, Some(_)) => {
            words.say(if game.played_as.is_some() { "club.live" } else { "club.waiting" })
        }
    };
    let is_live = view.online.is_some() && game.result.is_none() && game.played_as.is_some();
    let action = if view.is_arbiter && !is_live {
        Some(dialog(ClubDialog::Board(board)))
    } else {
        watch(game)
    };
    let mut row = Row::new(Kind::Pairing, white).detail(black).value(value).does(action);
    row.plain.chosen = game.result.is_some().into();
    row.number(board.game / view.tournament.games_a_match() + 1)
}

fn players(core: &Core, view: TournamentView, own: Option<usize>, words: Words) -> Vec<Row> {
    let (tournament, stage) = (view.tournament, view.tournament.stage());
    let mut rows = vec![Row::new(Kind::Note, describe(tournament, view.terms, words))];
    if let Some(online) = view.online {
        rows.push(Row::new(
            Kind::Note,
            words.fill("club.no-show-rule", &[&minutes_and_seconds(online.pace.no_show.into())]),
        ));
    }
    if own.is_some() && stage == Stage::Entering {
        rows.push(Row::new(Kind::Text, words.say("club.you-are-in")).on(true));
    }
    let may_enter = view.is_arbiter && stage != Stage::Finished;
    let others = if may_enter { candidates(core, view) } else { Vec::new() };
    let present: Vec<_> =
        others.iter().filter(|it| it.1).map(|it| Edit::Enter(it.0.clone())).collect();
    if may_enter && view.online.is_none() {
        rows.push(words.button(
            Kind::Button,
            "club.add-players",
            "plus",
            prompt(ClubText::Entrants),
        ));
    } else if !present.is_empty() {
        rows.push(words.button(Kind::Button, "club.enter-present", "plus", edit(present)));
    }
    rows.push(Row::new(
        Kind::Heading,
        words.fill("club.players-count", &[&tournament.entrants.len()]),
    ));
    for (index, entrant) in tournament.entrants.iter().enumerate() {
        let row = Row::link(name_of(entrant)).icon("person").on(own == Some(index));
        let state = if entrant.withdrawn { words.say("club.withdrawn") } else { String::new() };
        rows.push(row.detail(state).does(dialog(ClubDialog::Entrant(index))));
    }
    if !others.is_empty() {
        rows.push(words.heading("club.tap-to-enter"));
    }
    for (entrant, is_present) in others {
        let state = if is_present { words.say("club.here") } else { String::new() };
        rows.push(
            Row::link(&entrant.name).detail(state).icon("plus").does(edit([Edit::Enter(entrant)])),
        );
    }
    rows
}

/// The pupils or the profiles that have not entered, each with whether they are on the server now.
fn candidates(core: &Core, view: TournamentView) -> Vec<(Entrant, bool)> {
    let entrant = |name: &str, id, rating| Entrant {
        name: name.into(),
        player: Some(id),
        rating,
        withdrawn: false,
    };
    let mut all = Vec::new();
    if view.online.is_some() {
        let pupils = core
            .online()
            .shown_class()
            .into_iter()
            .flat_map(|it| &it.pupils)
            .filter(|it| !it.banned);
        all.extend(
            pupils.map(|it| (entrant(&it.player.name, it.player.id.0, FIRST_RATING), it.online)),
        );
    } else {
        let variant = view.terms.variant.parse().unwrap_or_default();
        for profile in &core.roster().players.profiles {
            let rating = profile.rating(variant).unwrap_or(FIRST_RATING);
            all.push((entrant(&profile.name, profile.id.0.get().into(), rating), false));
        }
    }
    let has_entered = |new: &Entrant| {
        view.tournament.entrants.iter().any(|it| it.player == new.player || it.name == new.name)
    };
    all.retain(|it| !has_entered(&it.0));
    all
}

fn describe(tournament: &Tournament, terms: &Terms, words: Words) -> String {
    let format = tournament.format;
    let system = match format.system {
        System::RoundRobin => words.say("club.round-robin"),
        System::Swiss => joined([
            words.say("club.swiss"),
            format!("{}: {}", words.say("club.rounds"), format.rounds),
        ]),
    };
    let clock =
        terms.clock.map(|it| format!("{}\u{a0}+\u{a0}{}", it.base.div_ceil(60), it.increment));
    let two_games = format.two_games.then(|| words.say("club.two-games"));
    joined([
        system,
        variant_name(&terms.variant, words),
        clock.unwrap_or_default(),
        two_games.unwrap_or_default(),
    ])
}
