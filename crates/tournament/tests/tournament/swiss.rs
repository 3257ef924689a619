use super::*;
use shashka_tournament::{MOST_SWISS_ROUNDS, Stage};

fn played(players: usize, rounds: usize, seed: u64) -> Tournament {
    let (mut tournament, rng) =
        (tournament(swiss(rounds), players), &mut StdRng::seed_from_u64(seed));
    tournament.entrants.iter_mut().for_each(|it| it.rating = rng.random_range(1000..2000));
    for _ in 0..rounds {
        play_round(&mut tournament, rng);
        assert!(seats_everyone_once(&tournament), "{players} players, seed {seed}");
    }
    assert_eq!(tournament.stage(), Stage::Finished);
    tournament
}

fn repeats_nothing(tournament: &Tournament) -> bool {
    let mut byes: Vec<_> = tournament.rounds.iter().flat_map(|it| it.byes.clone()).collect();
    byes.sort_unstable();
    has_no_repeat(&meetings(tournament)) && has_no_repeat(&byes)
}

#[test]
fn from_2_to_200_players_nothing_repeats_and_colours_stay_balanced() {
    for players in (2..=60).chain((67..=200).step_by(19)) {
        let rounds = (players / 2usize).min(9);
        let tournament = played(players, rounds, players as u64);
        assert!(repeats_nothing(&tournament), "{players}");
        for colors in (0..players).map(|it| colors(&tournament, it)) {
            assert!(colors.iter().sum::<i32>().abs() <= 2, "{players}: {colors:?}");
            assert!(
                colors.windows(3).all(|it| it.iter().sum::<i32>().abs() < 3),
                "{players}: {colors:?}"
            );
        }
    }
}

#[test]
fn a_small_field_is_never_paired_into_a_corner() {
    for (players, seed) in
        (3..=12usize).flat_map(|players| (0..20).map(move |seed| (players, seed)))
    {
        for spare in 0..3 {
            let rounds = (players.next_multiple_of(2) - 1 - spare).clamp(1, MOST_SWISS_ROUNDS);
            assert!(
                repeats_nothing(&played(players, rounds, seed)),
                "{players} in {rounds}, seed {seed}"
            );
        }
    }
}

#[test]
fn with_more_rounds_than_opponents_repeats_come_last_and_are_spread() {
    let mut tournament = played(4, 6, 1);
    assert!(meetings(&tournament).chunks(2).all(|two| two[0] == two[1]));
    tournament.rounds.truncate(3);
    assert!(repeats_nothing(&tournament));
}

#[test]
fn the_upper_half_meets_the_lower_the_last_has_the_bye_and_then_winners_meet() {
    let mut tournament = tournament(swiss(3), 9);
    tournament.apply(Edit::PairRound).unwrap();
    assert_eq!(
        (&*pairs(&tournament), &tournament.rounds[0].byes[..]),
        ("1-5 6-2 3-7 8-4", &[8][..])
    );
    finish_round(
        &mut tournament,
        |[white, _]| if white < 4 { Outcome::WhiteWins } else { Outcome::BlackWins },
    );
    let points = tournament.points();
    tournament.apply(Edit::PairRound).unwrap();
    let unequal = tournament.current_games().filter(|(_, it)| points[it.white] != points[it.black]);
    assert_eq!((unequal.count(), points[tournament.rounds[1].byes[0]]), (1, 0));
}

#[test]
fn latecomers_and_withdrawals_leave_every_round_whole() {
    for seed in 0..100 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut tournament = tournament(swiss(5), rng.random_range(16..30));
        for _ in 0..5 {
            play_round(&mut tournament, rng);
            assert!(seats_everyone_once(&tournament) && repeats_nothing(&tournament), "{seed}");
            let count = tournament.entrants.len();
            let edit = if rng.random() {
                entrant(count + 1)
            } else {
                Edit::Withdraw { entrant: rng.random_range(0..count) }
            };
            assert_eq!(
                tournament.apply(edit.clone()).is_err(),
                tournament.rounds.len() == 5 && matches!(edit, Edit::Enter(_))
            );
        }
    }
}
