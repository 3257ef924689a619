//! A club player's work: reviews, edits, collections and exercises.

use crate::harness::{Harness, record};
use shashka_core::app::{Action, Choice};
use shashka_core::controllers::exercise::{ExerciseAction, Run};
use shashka_core::controllers::history::HistoryAction;
use shashka_core::controllers::new_game::NewGameAction;
use shashka_core::controllers::puzzles::PuzzlesAction;
use shashka_core::controllers::study::{ReviewState, Step, StudyAction, StudyController, StudyTab};
use shashka_core::library::tags::Field;
use shashka_core::navigation::{Modal, PromptError, PromptKind, Screen, Toast};
use shashka_core::play::GameResult;
use shashka_core::ports::{PasteAs, Reply};
use shashka_core::search::Lane;
use shashka_core::study::NodeId;
use shashka_rules::any::Side;
use std::time::Duration;

const SHOT: &str = "W:Wc1,d2,c3,g1,h2:Bc5,g5,d8,b8,a7";
const DAY: Duration = Duration::from_secs(24 * 3600);

fn study(family: &Harness) -> &StudyController {
    family.app.study().unwrap()
}

fn in_study(family: &mut Harness, action: StudyAction) {
    family.act(Action::Study(action));
    if matches!(action, StudyAction::MakeExercise) {
        family.search(Lane::Analysis).into_iter().for_each(|reply| family.receive(reply));
    }
    family.settle();
}

fn paste(family: &mut Harness, pdn: &str) {
    family.receive(Reply::Pasted(PasteAs::Games, Some(pdn.into())));
    family.settle();
    family.act(Action::Back);
}

fn open_first_game(family: &mut Harness) {
    family.act(Action::History(HistoryAction::OpenGame(0)));
    family.settle();
}

fn choose(family: &mut Harness, choice: Choice) {
    let Some(Modal::List(list)) = family.modal() else { panic!("{:?}", family.modal()) };
    let index = family.app.offered(list).iter().position(|it| it.choice == choice);
    family.act(Action::Choose(index.unwrap()));
}

fn is_solved(family: &Harness) -> bool {
    matches!(&family.app.exercise().unwrap().run, Run::Problem(run) if run.solved)
}

#[test]
fn a_review_outlasts_a_restart_and_its_mistake_comes_back_until_it_is_learned() {
    let mut family = Harness::in_game(record(Some(SHOT), 1, "g1-f2 a7-b6 h2-g3 b8-a7"));
    family.resign(Side::White);
    family.act(Action::ReviewLastGame);
    family.settle();
    let judged =
        |family: &Harness| study(family).review.judged().map(|it| it.cloned()).collect::<Vec<_>>();
    let found = judged(&family);
    in_study(&mut family, StudyAction::ToggleOwnMistakes);
    assert!(study(&family).review.mistakes().all(|it| it.0 % 2 == 0));
    family.act(Action::Back);

    let mut family = family.restart();
    family.open(Screen::History);
    open_first_game(&mut family);
    assert_eq!((study(&family).review.state(), judged(&family)), (ReviewState::Done, found));

    let due = |family: &Harness| {
        family.app.roster().progress().own_mistakes.due(family.app.time().today())
    };
    let has_shot = |family: &Harness| {
        due(family).iter().any(|it| {
            it.solution.len() == 3
                && it.start.count(shashka_rules::Color::White) == 5
                && it.start.fen().contains("g1")
        })
    };
    assert!(due(&family).is_empty());
    for days in [1, 7] {
        family.wait(DAY * days);
        family.open(Screen::Puzzles);
        assert!(has_shot(&family));
        family.act(Action::Puzzles(PuzzlesAction::OpenOwnMistakes));
        family.play("c3-d4 d2-h6");
        assert!(is_solved(&family) && !has_shot(&family));
    }
    family.wait(DAY * 30);
    family.open(Screen::Puzzles);
    assert!(!has_shot(&family));
}

#[test]
fn the_refutation_is_played_to_the_end_of_the_exchange() {
    let fen = "B:Wc1,d2,c3,g1,h2:Bc5,h6,d8,b8,a7";
    let mut family = Harness::in_game(record(Some(fen), 0, "h6-g5 h2-g3 a7-b6"));
    family.resign(Side::Black);
    family.act(Action::ReviewLastGame);
    family.settle();
    in_study(&mut family, StudyAction::GoTo(NodeId(1)));
    in_study(&mut family, StudyAction::ShowRefutation);
    let position = study(&family).study.position();
    assert!(position.count(Side::Black) < position.count(Side::White), "{}", position.fen());
    assert!(!position.legal_moves().iter().any(|it| it.is_capture()) && !study(&family).playing);
}

#[test]
fn every_edit_can_be_taken_back_and_the_tags_reach_the_history() {
    let mut family = Harness::at_home();
    paste(&mut family, "[GameType \"25\"]\n1. c3-d4 f6-g5 *");
    open_first_game(&mut family);
    let pdn = |family: &Harness| study(family).study.pdn().to_string();
    let before = pdn(&family);
    family.answer(PromptKind::Tag(Field::White), "=1+1 \"]{<b>");
    for date in ["soon", "31.02.2026"] {
        family.answer(PromptKind::Tag(Field::Date), date);
        assert_eq!(family.app.modals().prompt().unwrap().error, Some(PromptError::NotADate));
    }
    family.act(Action::Answer("9.3.2024".into()));
    in_study(&mut family, StudyAction::SetResult(GameResult::Black));
    in_study(&mut family, StudyAction::Step(Step::Forward));
    in_study(&mut family, StudyAction::ShowTab(StudyTab::Annotate));
    in_study(&mut family, StudyAction::ToggleSign(0));
    family.touch("f6 g5 d4 d4");
    let after = pdn(&family);
    assert!(after.contains("1. c3-d4! {[%csl G18][%cal G1116]}"), "{after}");
    for (action, text) in [(StudyAction::Undo, &before), (StudyAction::Redo, &after)] {
        (0..6).for_each(|_| in_study(&mut family, action));
        assert_eq!(pdn(&family), *text);
    }

    family.open(Screen::Home);
    let mut family = family.restart();
    family.open(Screen::History);
    let game = family.app.history().game(0).unwrap();
    assert_eq!(
        (game.names[Side::White].as_str(), game.date.as_str()),
        ("=1+1 \"]{<b>", "2024.03.09")
    );
    assert_eq!(game.facts.score.result, GameResult::Black);
}

#[test]
fn an_edit_is_saved_at_once() {
    let mut family = Harness::at_home();
    family.act(Action::OpenAnalysis);
    family.type_move("c3-d4");
    in_study(&mut family, StudyAction::ToggleSign(0));
    let mut family = family.restart_unwarned();
    family.act(Action::OpenAnalysis);
    assert!(study(&family).study.pdn().to_string().contains("1. c3-d4!"));
}

#[test]
fn the_opening_tree_leads_to_a_game_at_its_position() {
    let mut family = Harness::at_home();
    let games = ["c3-d4 f6-g5 b2-c3 g7-f6 2-0", "c3-d4 b6-a5 1-1", "c3-b4 f6-g5 0-2"];
    paste(&mut family, &games.map(|it| format!("[GameType \"25\"]\n1. {it}\n\n")).concat());
    family.act(Action::OpenAnalysis);
    in_study(&mut family, StudyAction::ShowTab(StudyTab::Openings));
    let first = &study(&family).explorer.moves[0];
    assert_eq!((first.results.wins, first.results.draws, first.is_in_book), (1, 1, true));
    in_study(&mut family, StudyAction::PlayKnown(0));
    assert_eq!(study(&family).explorer.games, Some(2));
    family.act(Action::ShowPositionsGames);
    assert_eq!(family.app.history().total, Some(2));
    open_first_game(&mut family);
    assert_eq!(study(&family).study.at, NodeId(1));

    family.act(Action::Back);
    family.act(Action::Back);
    let board = study(&family);
    assert_eq!((board.filed.is_none(), board.tab), (true, StudyTab::Openings));
    assert_eq!(board.explorer.games, Some(2));
    family.act(Action::Back);
    assert_eq!(family.app.screen(), Screen::Home);
}

#[test]
fn a_coach_makes_an_exercise_and_it_is_solved_with_its_solution_hidden() {
    let mut family = Harness::at_home();
    family.act(Action::OpenAnalysis);
    in_study(&mut family, StudyAction::MakeExercise);
    assert_eq!(family.app.toast(), Some(&Toast::NothingToFind));
    family.act(Action::SetUpPosition);
    family.answer(PromptKind::Fen, SHOT);
    family.act(Action::AnalysePosition);
    in_study(&mut family, StudyAction::MakeExercise);
    choose(&mut family, Choice::NewCollection);
    family.act(Action::Answer(" Week\t1 ".into()));
    assert_eq!(
        (family.app.toast(), family.modal()),
        (Some(&Toast::ExerciseAdded("Week 1".into())), None)
    );

    family.open(Screen::History);
    assert_eq!(family.app.history().total, Some(0));
    family.act(Action::Show(Modal::List(shashka_core::navigation::ListUse::ShowCollection)));
    choose(&mut family, Choice::Collection("Week 1".into()));
    open_first_game(&mut family);
    assert_eq!(family.app.screen(), Screen::Exercise);
    family.play("g1-f2");
    assert!(
        !is_solved(&family) && family.app.exercise().unwrap().board.attempt.played().is_empty()
    );
    family.play("c3-d4 d2-h6");
    assert!(is_solved(&family));
    family.act(Action::Exercise(ExerciseAction::GoOn));
    assert_eq!(
        (family.app.screen(), family.app.roster().progress().exercises.len()),
        (Screen::History, 1)
    );
}

#[test]
fn another_winning_move_solves_an_exercise() {
    let mut family = Harness::at_home();
    paste(&mut family, "[GameType \"25\"]\n[FEN \"W:Wa7,c1,e1,g1,h2:Bh6\"]\n1. a7-b8 *");
    open_first_game(&mut family);
    family.play("h2-g3");
    assert!(is_solved(&family));
}

#[test]
fn a_ballot_opens_the_game_and_a_position_is_played_on_by_two_people_with_a_clock() {
    let mut family = Harness::at_home();
    family.set("ballot", true);
    family.start_game(true);
    assert!(family.plies() >= 3);
    family.resign(Side::White);
    family.set("clock", true);
    family.act(Action::OpenAnalysis);
    family.play("c3-d4");
    family.act(Action::OfferToPlayOn(None));
    family.act(Action::NewGame(NewGameAction::SetTwoPlayers(true)));
    family.act(Action::NewGame(NewGameAction::PlayFromHere));
    let record = family.game().record();
    assert_eq!(
        (record.people().count(), record.played.len(), record.start.turn()),
        (2, 0, Side::Black)
    );
    assert!(record.agreed.clock.is_some());
}
