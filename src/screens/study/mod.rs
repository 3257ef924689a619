//! The Study screen, around its board.

mod editing;
mod engine;
mod notation;
mod openings;
mod review;

use crate::convert::{chosen_side, history_row, int, refill, side};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::new_game::NewGameAction;
use shashka_core::controllers::study::{Step, StudyAction, StudyController, StudyTab};
use shashka_core::library::Filter;
use shashka_core::play::ProfileId;
use shashka_core::study::{NodeId, Tree};
use shashka_core::texts::Language;
use shashka_core::time::Time;
use shashka_core::variants::is_for_three;
use shashka_rules::any::{Position, Side};
use shashka_ui::{self as ui, AppWindow};
use slint::ComponentHandle;

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    editing::connect(window, dispatcher);
    wire! { window.global::<ui::Study>(), dispatcher;
        on_open_board() => Action::OpenAnalysis,
        on_review_last_game() => Action::ReviewLastGame,
        on_set_up() => Action::SetUpPosition,
        on_offer_to_play_on() => Action::OfferToPlayOn(None),
        on_choose_side(side) => Action::OfferToPlayOn(Some(chosen_side(side))),
        on_play_on() => Action::NewGame(NewGameAction::PlayFromHere),
        on_show(tab) => Action::Study(StudyAction::ShowTab(match tab {
            ui::StudyTab::Moves => StudyTab::Moves,
            ui::StudyTab::Review => StudyTab::Review,
            ui::StudyTab::Engine => StudyTab::Engine,
            ui::StudyTab::Openings => StudyTab::Openings,
            ui::StudyTab::Annotate => StudyTab::Annotate,
        })),
        on_step(step) => Action::Study(StudyAction::Step(match step {
            ui::Step::First => Step::First,
            ui::Step::Back => Step::Back,
            ui::Step::Forward => Step::Forward,
            ui::Step::Last => Step::Last,
            ui::Step::Up => Step::Up,
            ui::Step::Down => Step::Down,
        })),
        on_go_to(node) => Action::Study(StudyAction::GoTo(NodeId(node as usize))),
        on_seek(part) => Action::Study(StudyAction::Seek(part)),
        on_toggle_playing() => Action::Study(StudyAction::TogglePlaying),
        on_play_line(rank) => Action::Study(StudyAction::PlayLine(rank as usize)),
        on_toggle_review() => Action::Study(StudyAction::ToggleReview),
        on_deepen_review() => Action::Study(StudyAction::DeepenReview),
        on_toggle_own_mistakes() => Action::Study(StudyAction::ToggleOwnMistakes),
        on_go_to_turning_point() => Action::Study(StudyAction::GoToTurningPoint),
        on_show_refutation() => Action::Study(StudyAction::ShowRefutation),
        on_show_line(rank) => Action::Study(StudyAction::ShowLine(rank as usize)),
        on_play_known(index) => Action::Study(StudyAction::PlayKnown(index as usize)),
        on_show_games() => Action::ShowPositionsGames,
        on_next_mistake() => Action::Study(StudyAction::NextMistake),
        on_show_better() => Action::Study(StudyAction::ShowBetter),
        on_try_again() => Action::Study(StudyAction::TryAgain),
        on_flip() => Action::Study(StudyAction::Flip),
        on_cut() => Action::Study(StudyAction::Cut),
        on_promote() => Action::Study(StudyAction::Promote),
        on_toggle_favourite() => Action::Study(StudyAction::ToggleFavourite),
        on_copy_fen() => Action::Study(StudyAction::CopyFen),
        on_copy_game() => Action::Study(StudyAction::CopyGame),
        on_save_picture() => Action::Study(StudyAction::SavePicture),
        on_export() => Action::Study(StudyAction::Export),
        on_share_game() => Action::Study(StudyAction::ShareGame),
        on_share_picture() => Action::Study(StudyAction::SharePicture),
        on_add_to_history() => Action::Study(StudyAction::AddToHistory),
        on_delete() => Action::Study(StudyAction::DeleteGame),
    }
}

pub fn draw(
    window: &AppWindow,
    screen: &StudyController,
    viewer: Option<ProfileId>,
    now: Time,
    language: &Language,
) {
    let (shown, study) = (window.global::<ui::Study>(), &screen.study);
    let (tree, position) = (study.tree(), study.position());
    let seen_by = Filter { viewer, ..Filter::default() };
    shown.set_variant(position.variant().id().into());
    shown.set_filed(screen.filed.is_some());
    shown.set_game(
        screen
            .filed
            .as_ref()
            .map(|it| history_row(it, &seen_by, now, language))
            .unwrap_or_default(),
    );
    shown.set_note(screen.note().into());
    shown.set_tab(match screen.tab {
        StudyTab::Moves => ui::StudyTab::Moves,
        StudyTab::Review => ui::StudyTab::Review,
        StudyTab::Engine => ui::StudyTab::Engine,
        StudyTab::Openings => ui::StudyTab::Openings,
        StudyTab::Annotate => ui::StudyTab::Annotate,
    });
    shown.set_turn(side(position.turn()));
    shown.set_of_three(is_for_three(position.variant()));
    shown.set_analysable(position.draughts().is_some());
    shown.set_can_move(!screen.entry.all_routes().is_empty());
    shown.set_node(int(study.at.0));
    shown.set_move(notation::numbered(window, tree, study.at));
    shown.set_can_back(study.at != Tree::ROOT);
    shown.set_can_forward(tree.next(study.at).is_some());
    shown.set_has_moves(tree.next(Tree::ROOT).is_some());
    shown.set_playing(screen.playing);
    shown.set_can_cut(study.can_cut());
    shown.set_can_promote(study.can_promote());
    notation::draw(window, screen);
    engine::draw(window, screen);
    review::draw(window, screen, language);
    openings::draw(window, screen, language);
    editing::draw(window, screen);
}

pub fn draw_play_from(
    window: &AppWindow,
    position: Option<Position>,
    chosen: Side,
    two_players: bool,
) {
    window.global::<ui::NewGame>().set_two_players(two_players);
    let shown = window.global::<ui::Study>();
    let mut sides: Vec<Side> = position.iter().flat_map(Position::sides_left).collect();
    // White comes first even where Black begins.
    sides.sort_by_key(|&side| side != Side::White);
    shown.set_sides(refill(shown.get_sides(), sides.into_iter().map(side)));
    shown.set_play_as(side(chosen));
}
