use super::*;
use shashka_tournament::{CrossTable, EditError, MOST_ENTRANTS, Stage};

const FIRST: Board = Board { round: 0, game: 0 };

#[test]
fn a_name_enters_once_and_the_field_has_its_limits() {
    let mut tournament = tournament(swiss(3), 0);
    tournament.apply(entrant("Анора")).unwrap();
    assert_eq!(tournament.apply(entrant("аНОРА")), Err(EditError::AlreadyEntered));
    assert_eq!(tournament.apply(Edit::PairRound), Err(EditError::TooFewEntrants));
    tournament.apply(Edit::Withdraw { entrant: 0 }).unwrap();
    assert!(tournament.entrants.is_empty());
    let mut full = super::tournament(swiss(3), MOST_ENTRANTS);
    assert_eq!(full.apply(entrant("One more")), Err(EditError::TooManyEntrants));
}

#[test]
fn a_round_waits_for_its_results_and_can_be_taken_back_until_one_comes() {
    let mut tournament = tournament(ROUND_ROBIN, 4);
    tournament.apply(Edit::PairRound).unwrap();
    assert_eq!(tournament.apply(Edit::PairRound), Err(EditError::WrongStage));
    tournament.apply(Edit::SetResult { board: FIRST, result: Some(Outcome::Draw) }).unwrap();
    assert_eq!(tournament.apply(Edit::UnpairRound), Err(EditError::WrongStage));
    tournament.apply(Edit::SetResult { board: FIRST, result: None }).unwrap();
    tournament.apply(Edit::UnpairRound).unwrap();
    assert_eq!(tournament, super::tournament(ROUND_ROBIN, 4));
}

#[test]
fn an_old_result_can_be_corrected_but_not_cleared_and_the_arbiters_stands() {
    let mut tournament = tournament(ROUND_ROBIN, 4);
    tournament.apply(Edit::PairRound).unwrap();
    tournament.game_mut(FIRST).unwrap().played_as = Some(7);
    assert!(tournament.record(7, Outcome::Draw) && !tournament.record(7, Outcome::WhiteWins));
    finish_round(&mut tournament, |_| Outcome::Draw);
    tournament.apply(Edit::PairRound).unwrap();
    assert_eq!(
        tournament.apply(Edit::SetResult { board: FIRST, result: None }),
        Err(EditError::WrongStage)
    );
    tournament.apply(Edit::SetResult { board: FIRST, result: Some(Outcome::BlackWins) }).unwrap();
    assert_eq!(tournament.points(), [0, 1, 1, 2]);
    let nowhere = Board { round: usize::MAX, game: 0 };
    assert_eq!(
        tournament.apply(Edit::SetResult { board: nowhere, result: None }),
        Err(EditError::NotFound)
    );
}

#[test]
fn someone_who_leaves_a_round_robin_forfeits_what_is_left_unless_they_return() {
    let mut tournament = tournament(ROUND_ROBIN, 4);
    tournament.apply(Edit::PairRound).unwrap();
    tournament.apply(Edit::Withdraw { entrant: 3 }).unwrap();
    let play_out = |tournament: &mut Tournament| {
        finish_round(tournament, |_| Outcome::Draw);
        while tournament.apply(Edit::PairRound).is_ok() {
            finish_round(tournament, |_| Outcome::Draw);
        }
        (tournament.points(), tournament.stage())
    };
    assert_eq!(play_out(&mut tournament), (vec![4, 4, 4, 0], Stage::Finished));
    assert_eq!(CrossTable::of(&tournament).rows[3].1, ["0*", "0*", "0*", "×"]);

    tournament.apply(entrant(4)).unwrap();
    assert_eq!(play_out(&mut tournament), (vec![4, 3, 3, 2], Stage::Finished));
}

#[test]
fn a_round_robin_that_ends_early_counts_only_its_rounds_and_can_go_on_later() {
    let mut tournament = tournament(ROUND_ROBIN, 4);
    assert_eq!(tournament.apply(Edit::EndEarly { on: true }), Err(EditError::WrongStage));
    for edit in [Edit::PairRound, Edit::Withdraw { entrant: 3 }, Edit::EndEarly { on: true }] {
        tournament.apply(edit).unwrap();
    }
    assert_eq!((tournament.stage(), tournament.planned_rounds()), (Stage::Playing, 1));
    finish_round(&mut tournament, |_| Outcome::Draw);
    assert_eq!((tournament.stage(), tournament.points()), (Stage::Finished, vec![2, 1, 1, 0]));
    assert_eq!(tournament.apply(Edit::PairRound), Err(EditError::WrongStage));

    for edit in [Edit::EndEarly { on: false }, Edit::PairRound, Edit::EndEarly { on: true }] {
        tournament.apply(edit).unwrap();
    }
    tournament.apply(Edit::UnpairRound).unwrap();
    assert_eq!(tournament.stage(), Stage::BetweenRounds);
}

#[test]
fn a_match_has_both_colours_one_opening_and_a_bye_worth_two_wins() {
    let mut tournament = tournament(Format { two_games: true, ..swiss(3) }, 3);
    tournament.openings = vec!["c3-d4".into(), "g3-h4".into()];
    tournament.apply(Edit::PairRound).unwrap();
    assert_eq!((&*pairs(&tournament), tournament.points()), ("1-2 2-1", vec![0, 0, 4]));
    assert_eq!([0, 1, 2].map(|round| tournament.opening(round)), ["c3-d4", "g3-h4", "c3-d4"]);
}

#[test]
fn a_tournament_that_names_a_missing_player_is_not_consistent() {
    let mut tournament = tournament(ROUND_ROBIN, 4);
    tournament.apply(Edit::PairRound).unwrap();
    assert!(tournament.is_consistent());
    tournament.rounds[0].games[0].black = 4;
    assert!(!tournament.is_consistent());
}

#[test]
fn whoever_has_withdrawn_leaves_the_list_when_the_first_round_is_taken_back() {
    let mut tournament = tournament(ROUND_ROBIN, 4);
    for edit in [Edit::PairRound, Edit::Withdraw { entrant: 3 }, Edit::UnpairRound] {
        tournament.apply(edit).unwrap();
    }
    assert_eq!(tournament, super::tournament(ROUND_ROBIN, 3));

    tournament.apply(Edit::PairRound).unwrap();
    tournament.rounds[0].byes = vec![0; 4];
    assert!(!tournament.is_consistent());
}
