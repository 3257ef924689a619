use super::*;
use shashka_tournament::Stage;

fn schedule(players: usize) -> Vec<String> {
    let (mut tournament, rng) = (tournament(ROUND_ROBIN, players), &mut StdRng::seed_from_u64(1));
    let mut rounds = Vec::new();
    while tournament.stage() != Stage::Finished {
        play_round(&mut tournament, rng);
        rounds.push(pairs(&tournament));
    }
    rounds
}

#[test]
fn the_rounds_are_those_of_the_berger_tables() {
    assert_eq!(schedule(2), ["1-2"]);
    assert_eq!(schedule(4), ["1-4 2-3", "4-3 1-2", "2-4 3-1"]);
    assert_eq!(schedule(5), ["2-5 3-4", "5-3 1-2", "3-1 4-5", "1-4 2-3", "4-2 5-1"]);
    assert_eq!(
        schedule(6),
        ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    );
    let eight = [
        "1-8 2-7 3-6 4-5",
        "8-5 6-4 7-3 1-2",
        "2-8 3-1 4-7 5-6",
        "8-6 7-5 1-4 2-3",
        "3-8 4-2 5-1 6-7",
        "8-7 1-6 2-5 3-4",
        "4-8 5-3 6-2 7-1",
    ];
    assert_eq!(schedule(8), eight);
    assert_eq!(schedule(10)[8], "5-10 6-4 7-3 8-2 9-1");
}

#[test]
fn everyone_meets_once_with_balanced_colours_and_one_free_round_at_most() {
    for players in (2..=40).chain([99, 200]) {
        let (mut tournament, rng) =
            (tournament(ROUND_ROBIN, players), &mut StdRng::seed_from_u64(2));
        for _ in 0..tournament.planned_rounds() {
            play_round(&mut tournament, rng);
            assert!(seats_everyone_once(&tournament), "{players}");
        }
        let met = meetings(&tournament);
        assert!(has_no_repeat(&met) && met.len() == players * (players - 1) / 2, "{players}");
        assert_eq!(tournament.stage(), Stage::Finished);
        assert!(
            (0..players).all(|it| colors(&tournament, it).iter().sum::<i32>().abs() <= 1),
            "{players}"
        );
        assert_eq!(tournament.points().iter().sum::<u32>() as usize, 2 * met.len());
    }
}

#[test]
fn latecomers_catch_up_on_every_game() {
    for seed in 0..200 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut tournament = tournament(ROUND_ROBIN, rng.random_range(2..10));
        while tournament.stage() != Stage::Finished {
            if tournament.entrants.len() < 12 && rng.random_bool(0.3) {
                tournament.apply(entrant(tournament.entrants.len() + 1)).unwrap();
            }
            play_round(&mut tournament, rng);
            assert!(seats_everyone_once(&tournament) && !pairs(&tournament).is_empty(), "{seed}");
        }
        let (met, players) = (meetings(&tournament), tournament.entrants.len());
        assert!(has_no_repeat(&met) && met.len() == players * (players - 1) / 2, "{seed}");
    }
}

#[test]
fn a_latecomer_plays_at_once_and_nobody_waits_for_someone_who_has_gone_home() {
    for (players, leaves) in (4..=20).flat_map(|it| [(it, false), (it, true)]) {
        let (mut tournament, rng) =
            (tournament(ROUND_ROBIN, players), &mut StdRng::seed_from_u64(3));
        play_round(&mut tournament, rng);
        tournament.apply(entrant(players + 1)).unwrap();
        if leaves {
            tournament.apply(Edit::Withdraw { entrant: 1 }).unwrap();
        }
        let planned = tournament.planned_rounds();
        play_round(&mut tournament, rng);
        assert!(tournament.rounds[1].byes.len() <= 1 && colors(&tournament, players).len() == 1);
        while tournament.stage() != Stage::Finished {
            play_round(&mut tournament, rng);
            assert!(seats_everyone_once(&tournament), "{players}");
        }
        let (rounds, met) = (tournament.rounds.len(), meetings(&tournament));
        assert!(rounds <= planned + 2 && has_no_repeat(&met), "{players}: {rounds} of {planned}");
        assert_eq!(tournament.points().iter().sum::<u32>() as usize, (players + 1) * players);
    }
}
