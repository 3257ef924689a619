//! Every board takes the same input.

use crate::harness::{Harness, record};
use shashka_core::app::Action;
use shashka_core::board::InputNotice;
use shashka_core::controllers::exercise::Run;
use shashka_core::controllers::puzzles::PuzzlesAction;
use shashka_rules::any::Side;

fn each_board() -> [Harness; 3] {
    let [mut analysis, mut editor] = [(); 2].map(|()| Harness::at_home());
    analysis.act(Action::OpenAnalysis);
    editor.act(Action::OpenAnalysis);
    editor.act(Action::SetUpPosition);
    [Harness::in_game(record(None, 0, "")), analysis, editor]
}

#[test]
fn a_typed_move_is_played_in_a_game_an_analysis_and_the_editor() {
    for mut player in each_board() {
        player.type_move("C3-d4");
        let screen = player.app.screen();
        assert_eq!(
            [player.side_on("c3"), player.side_on("d4")],
            [None, Some(Side::White)],
            "{screen:?}"
        );
    }
}

#[test]
fn text_that_is_no_move_is_told_and_back_clears_it_before_it_leaves() {
    for mut player in each_board() {
        let screen = player.app.screen();
        player.type_move("z9");
        assert_eq!(
            player.app.scene().unwrap().notice,
            Some(InputNotice::TypedUnknown),
            "{screen:?}"
        );
        player.act(Action::Back);
        assert_eq!((player.app.screen(), player.app.scene().unwrap().notice), (screen, None));
    }
}

#[test]
fn a_puzzle_is_solved_with_typed_moves() {
    let mut player = Harness::at_home();
    player.act(Action::Puzzles(PuzzlesAction::OpenDaily));
    player.settle();
    let Run::Puzzle(run) = &player.app.exercise().unwrap().run else { panic!("it is a lesson") };
    let (puzzle, mut position) = (run.puzzle, run.puzzle.start);
    for played in &puzzle.solution {
        if position.turn() == puzzle.start.turn() {
            player.type_move(&position.long_form(played).unwrap());
        }
        position = position.play(played).unwrap();
    }
    assert_eq!(player.app.roster().progress().puzzles_solved(), 1);
}
