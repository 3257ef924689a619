//! Back, and what lies on top of a screen.

use crate::harness::{Harness, SECOND, record};
use shashka_core::app::Action;
use shashka_core::controllers::game::GameAction;
use shashka_core::controllers::history::HistoryAction;
use shashka_core::navigation::{GameDialog, Modal, PromptKind, Screen, Toast};
use shashka_core::ports::{PasteAs, Reply};
use shashka_rules::any::Side;

fn way_back(player: &mut Harness) -> Vec<Screen> {
    let mut screens = Vec::new();
    while player.app.depth() > 0 {
        player.act(Action::Back);
        screens.push(player.app.screen());
    }
    screens
}

#[test]
fn back_closes_a_dialog_then_a_half_entered_move_and_then_the_game() {
    let mut player = Harness::in_game(record(None, 1, ""));
    player.in_game_do(GameAction::Show(GameDialog::Menu));
    player.act(Action::Back);
    player.touch("c3");
    assert_eq!(way_back(&mut player), [Screen::Game, Screen::Home]);
    assert!(player.app.game().is_some());
}

#[test]
fn back_leads_from_the_editor_to_its_study_but_not_from_a_new_analysis_to_the_editor() {
    let mut player = Harness::at_home();
    for (actions, way) in [
        (&[Action::SetUpPosition][..], &[Screen::Study, Screen::Home][..]),
        (&[Action::SetUpPosition, Action::AnalysePosition], &[Screen::Home]),
    ] {
        player.act(Action::OpenAnalysis);
        actions.iter().for_each(|action| player.act(action.clone()));
        assert_eq!(way_back(&mut player), way);
    }
}

#[test]
fn back_keeps_a_comment_and_drops_a_search() {
    let mut player = Harness::at_home();
    player.act(Action::OpenAnalysis);
    player.play("c3-d4");
    player.act(Action::Ask(PromptKind::Comment));
    player.act(Action::EditPrompt("Bold".into()));
    player.act(Action::Back);
    assert_eq!(player.app.study().unwrap().study.comment(), "Bold");

    player.open(Screen::History);
    player.act(Action::Ask(PromptKind::Search));
    player.act(Action::EditPrompt("Bold".into()));
    player.act(Action::Back);
    assert_eq!((player.modal(), player.app.history().filter.text.as_str()), (None, ""));
}

#[test]
fn an_import_shows_the_history_and_its_report() {
    let mut player = Harness::at_home();
    player.receive(Reply::Pasted(PasteAs::Games, Some("1. c3-d4 f6-e5 *".into())));
    assert!(matches!(player.modal(), Some(Modal::Imported(report)) if report.added == 1));
    assert_eq!((player.app.screen(), player.app.history().total), (Screen::History, Some(1)));
}

#[test]
fn a_deletion_can_be_taken_back_for_as_long_as_its_toast_is_in_view() {
    for (seconds, games) in [(9, 1), (10, 0)] {
        let mut player = Harness::in_game(record(None, 0, "c3-d4 b6-a5 b2-c3"));
        player.resign(Side::Black);
        player.open(Screen::History);
        player.act(Action::Show(Modal::DeleteGames));
        player.act(Action::History(HistoryAction::DeleteShown));
        assert_eq!(player.app.toast(), Some(&Toast::GamesDeleted(1)));
        player.wait(SECOND * seconds);
        player.act(Action::UndoToast);
        assert_eq!(player.app.history().total, Some(games));
    }
}

#[test]
fn a_screen_with_nothing_to_show_is_not_opened() {
    let mut player = Harness::at_home();
    for screen in [Screen::Game, Screen::Study, Screen::Exercise, Screen::Profile] {
        player.open(screen);
        assert_eq!(player.app.screen(), Screen::Home);
    }
}

#[test]
fn a_position_that_is_pasted_after_the_editor_has_closed_is_not_imported() {
    let mut player = Harness::at_home();
    player.receive(Reply::Pasted(PasteAs::Position, Some("W:Wc3:Bf6".into())));
    assert_eq!((player.app.screen(), player.modal()), (Screen::Home, None));
}
