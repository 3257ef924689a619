use super::*;
use crate::play::GameResult;
use crate::play::{LiveGame, Seat, Touch};
use shashka_engine::Level;
use shashka_rules::any::Position;

const RUSSIAN: Variant = Variant::Draughts(shashka_rules::Variant::RUSSIAN);

fn id(number: u32) -> Option<ProfileId> {
    number.try_into().ok().map(ProfileId)
}

fn three() -> Players {
    let profile = |number| Profile {
        id: id(number).unwrap(),
        name: format!("P{number}"),
        picture: 1,
        progress: Progress::default(),
        careers: BTreeMap::new(),
    };
    Players { profiles: (1..=3).map(profile).collect(), ..Players::default() }
}

/// Profile 0 is a guest.
fn game(white: u32, black: u32, plies: usize) -> Record {
    let seats = BySide::new(Seat::Person, Seat::Person);
    let mut live = LiveGame::resume(Record::new(
        crate::play::GameId(rand::random()),
        Position::start(RUSSIAN),
        seats,
        false,
        0,
    ))
    .unwrap();
    ["c3-d4", "f6-g5", "b2-c3"][..plies]
        .iter()
        .for_each(|text| live.touch(&Touch::Text(text.to_string())).unwrap());
    Record { profiles: BySide::new(id(white), id(black)), ..live.record().clone() }
}

fn ratings(players: &Players) -> Vec<Option<i32>> {
    players.profiles.iter().map(|profile| profile.rating(RUSSIAN)).collect()
}

#[test]
fn a_worked_evening_of_three_games() {
    let mut players = three();
    // Level at 1500: 32 × 0.5.
    players.count(&game(1, 2, 3), GameResult::White.into(), 0);
    assert_eq!(ratings(&players), [Some(1516), Some(1484), None]);
    // 1500 against 1516 expects 0.477: 32 × 0.523 is 16.7.
    players.count(&game(1, 3, 3), GameResult::Black.into(), 0);
    assert_eq!(ratings(&players), [Some(1499), Some(1484), Some(1517)]);
    // 1517 against 1484 expects 0.547: 32 × 0.453 is 14.5.
    let after = players.count(&game(3, 2, 3), GameResult::White.into(), 0);
    assert_eq!(after[Side::White], Some(Standing { place: 1, rating: 1531, change: 14 }));
    assert_eq!(after[Side::Black], Some(Standing { place: 3, rating: 1470, change: -14 }));
    assert_eq!(players.profiles[0].rating(Variant::SHATRA), None);
}

#[test]
fn only_one_profile_beating_another_from_the_start_moves_a_rating() {
    let seats = BySide::new(Seat::Person, Seat::Computer(Level::TOP));
    let set_up = Position::from_fen(RUSSIAN, "W:Wa1:Bh8").unwrap();
    for (record, result, games) in [
        (game(1, 2, 3), GameResult::Draw, 1),
        (game(1, 2, 3), GameResult::Unfinished, 0),
        (game(1, 2, 2), GameResult::White, 0),
        (game(1, 0, 3), GameResult::White, 1),
        (game(1, 9, 3), GameResult::White, 1),
        (Record { seats, ..game(1, 0, 3) }, GameResult::White, 1),
        (Record { start: set_up, ..game(1, 2, 3) }, GameResult::White, 0),
    ] {
        let mut players = three();
        players.count(&record, result.into(), 0);
        let career = players.profiles[0].careers.get("russian").cloned().unwrap_or_default();
        let tallies = career.by_level.values().chain([&career.against_people]);
        assert_eq!(
            tallies.map(|it| it.wins + it.draws + it.losses).sum::<u32>(),
            games,
            "{record:?}"
        );
        assert_eq!(ratings(&players), [None; 3], "{record:?}");
    }
}

#[test]
fn a_long_career_keeps_its_first_and_its_latest_points() {
    let mut career = Career::default();
    (0..1000).for_each(|at| career.rate(Point { at, rating: 0 }));
    let times: Vec<i64> = career.ratings.iter().map(|point| point.at).collect();
    assert!(times.len() <= MOST_POINTS && times.is_sorted() && times[0] == 0);
    assert!(times.ends_with(&(950..1000).collect::<Vec<_>>()));
}

#[test]
fn a_game_for_three_is_tallied_and_not_rated() {
    let start = Position::start(Variant::THREE_PLAYER);
    let mut live = LiveGame::resume(Record::new(
        crate::play::GameId(rand::random()),
        start,
        BySide::default(),
        false,
        0,
    ))
    .unwrap();
    ["Aa3-Ab4", "Bg3-Bf4", "Cc3-Cd4"]
        .iter()
        .for_each(|text| live.touch(&Touch::Text(text.to_string())).unwrap());
    let profiles = BySide::new(id(1), id(2)).with_red(id(3));
    let mut players = three();
    for score in
        [GameResult::Red.into(), Score { result: GameResult::Draw, out: Some(Side::Black) }]
    {
        players.count(&Record { profiles, ..live.record().clone() }, score, 0);
    }
    let careers = players.profiles.iter().map(|profile| &profile.careers["three-player"]);
    let tallies =
        careers.clone().map(|it| it.against_people).map(|it| [it.wins, it.draws, it.losses]);
    assert_eq!(tallies.collect::<Vec<_>>(), [[0, 1, 1], [0, 0, 2], [1, 1, 0]]);
    assert!(careers.into_iter().all(|career| career.ratings.is_empty()));
}
