//! Collections, their filters, and the search for a position.

use crate::support::*;
use rand::prelude::*;
use shashka_core::library::{Continuations, Filter, Query, Results, Sort, SortKey};
use shashka_core::play::PlayerResult;
use shashka_core::ports::storage::{Change, Input, Job, Reply, Request};
use shashka_rules::any::{Game, PdnGame, Position, Side, Variant};

fn import(app: &Running, name: &str, text: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    assert_eq!(
        app.import(Job::Import(vec![Input::File(path.clone())])).collection,
        path.file_stem().unwrap().to_str().unwrap()
    );
}

fn continuations(app: &Running, position: Position) -> Continuations {
    app.send(Request::Continuations(Filter {
        position: Some(Box::new(position)),
        ..Filter::default()
    }));
    let Reply::Continuations(_, found) = app.wait_for(|it| matches!(it, Reply::Continuations(..)))
    else {
        unreachable!()
    };
    found
}

#[test]
fn a_collection_is_filtered_and_sorted_apart_from_the_games_played_here() {
    let data = Data::new().with([save(won(1))]);
    let app = data.start();
    let games = [
        ("Фёдоров", "Li", "1987.05.01", "c3-d4 b6-a5 d4-c5 d6:b4 a3:c5 2-0"),
        ("Li", "Федоров", "1991.??.??", "g3-h4 b6-a5 2-0"),
        ("Abel", "Фёдоров", "?", "c3-b4 b6-a5 b4-c5 d6:b4 a3:c5 1-1"),
    ];
    let text = games.map(|(white, black, date, moves)| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n[GameType \"25\"]\n1. {moves}\n\n")
    });
    import(&app, "Cup 1.pdn", &text.concat());
    assert_eq!(app.ids(Filter::in_collection("")), [1]);

    let cup = Filter::in_collection("Cup 1");
    let of_player = Filter { player: "федоров".into(), ..cup.clone() };
    let by = |key| Sort::default().by(key);
    for (filter, whites) in [
        (cup.clone(), "Фёдоров Li Abel"),
        (Filter { side: Some(Side::Black), ..of_player.clone() }, "Li Abel"),
        (Filter { result: Some(PlayerResult::Loss), ..of_player.clone() }, "Li"),
        (Filter { years: Some(1980..=1990), ..cup.clone() }, "Фёдоров"),
        (Filter { opening: Some("opening.kol.name".into()), ..cup.clone() }, "Фёдоров Abel"),
        (Filter { sort: by(SortKey::White), ..cup.clone() }, "Abel Li Фёдоров"),
        (Filter { sort: by(SortKey::Date).by(SortKey::Date), ..cup.clone() }, "Li Фёдоров Abel"),
    ] {
        let found: Vec<_> =
            app.list(filter.clone()).into_iter().map(|it| it.names[Side::White].clone()).collect();
        assert_eq!(found.join(" "), whites, "{filter:?}");
    }
    let overview = app.page(Query { ticket: 77, filter: of_player.clone(), rows: 0..1 }).overview;
    assert_eq!(overview.score, Results { games: 3, wins: 1, draws: 1, losses: 1 });

    app.send(Request::Move(Filter { side: Some(Side::White), ..of_player }, "Best".into()));
    let backup = app.back_up();
    let other = Data::new();
    let mut restored = other.start();
    restored.restore(Job::Restore(backup.path("all.zip")));
    let overview = restored.page(Query { ticket: 78, filter: cup, rows: 0..1 }).overview;
    assert_eq!(overview.collections, [("".into(), 1), ("Best".into(), 1), ("Cup 1".into(), 2)]);
}

#[test]
fn the_index_finds_what_a_replay_of_every_game_finds_also_after_edits() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut random_game = |variant: &str| {
        let mut game = Game::new(Position::start(variant.parse::<Variant>().unwrap()));
        while game.history().len() < 14 && game.outcome().is_none() {
            game.play(game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
        }
        game
    };
    let mut games: Vec<Game> =
        ["russian", "russian", "brazilian"].repeat(100).into_iter().map(&mut random_game).collect();
    let text = (1..)
        .zip(&games)
        .map(|(round, game)| format!("[Round \"{round}\"]\n{}\n", PdnGame::from(game)));
    let data = Data::new();
    let app = data.start();
    import(&app, "random.pdn", &text.collect::<String>());

    let listed =
        app.page(Query { ticket: 77, filter: Filter::in_collection("random"), rows: 0..2 }).games;
    games[0] = random_game("russian");
    app.write([Change::Annotation(listed[0].id, PdnGame::from(&games[0]).to_stored())]);
    app.delete(listed[1].id.0);
    games.remove(1);
    for position in [0, 150, 298].iter().flat_map(|&it| games[it].history().map(|step| *step.0)) {
        let next =
            |game: &Game| game.history().find(|step| *step.0 == position).map(|step| *step.1);
        let found = continuations(&app, position);
        let counted = |played| games.iter().filter(|game| next(game) == Some(played)).count();
        let moves = position.legal_moves().into_iter().filter(|&played| counted(played) > 0);
        assert_eq!(found.moves.len(), moves.count());
        assert!(
            found.moves.iter().all(|(played, results)| results.games == counted(*played)),
            "{}",
            position.fen()
        );
    }
}
