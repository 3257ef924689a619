//! The Game screen, around its board.

mod move_list;
mod panels;
mod result;
mod status;

use crate::convert::{character_id, chosen_side, refill, side};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::game::{GameAction, GameController, Rematch};
use shashka_core::controllers::new_game::NewGameAction;
use shashka_core::learn::Mood;
use shashka_core::navigation::Screen;
use shashka_core::openings::{OPENING_PLIES, opening_name, opening_of};
use shashka_core::profiles::Roster;
use shashka_core::settings::Settings;
use shashka_core::texts::Language;
use shashka_ui::{self as ui, AppWindow};
use slint::ComponentHandle;

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<ui::Game>(), dispatcher;
        on_undo() => Action::Game(GameAction::Undo),
        on_redo() => Action::Game(GameAction::Redo),
        on_hint() => Action::Game(GameAction::Hint),
        on_show_line() => Action::Game(GameAction::ShowLine),
        on_play_on() => Action::Game(GameAction::PlayOn),
        on_flip() => Action::Game(GameAction::Flip),
        on_grant_take_back() => Action::Game(GameAction::GrantTakeBack),
        on_offer_draw() => Action::Game(GameAction::OfferDraw),
        on_agree_draw() => Action::Game(GameAction::AgreeToDraw),
        on_concede(side) => Action::Game(GameAction::Concede(chosen_side(side))),
        on_leave() => Action::Game(GameAction::LeaveFor(Screen::Home)),
        on_new_game() => Action::Game(GameAction::LeaveFor(Screen::NewGame)),
        on_toggle_favourite() => Action::Game(GameAction::ToggleFavourite),
        on_toggle_watching() => Action::Game(GameAction::ToggleWatching),
        on_open_moment(best) => Action::OpenMoment { best },
        on_rematch() => Action::NewGame(NewGameAction::Rematch),
        on_change_level(by) => Action::NewGame(NewGameAction::ChangeLevel(by as i8)),
    }
}

pub fn draw(window: &AppWindow, game: &GameController, roster: &Roster, settings: &Settings) {
    let (shown, live) = (window.global::<ui::Game>(), game.live());
    shown.set_variant(live.game().variant().id().into());
    shown.set_people(refill(shown.get_people(), game.people_left().map(side)));
    shown.set_solo(live.record().solo().is_some());
    shown.set_online(game.online_id().is_some());
    shown.set_forbids_watching(game.forbids_watching());
    shown.set_board_turns(live.record().board_turns);
    shown.set_turn(side(live.game().position().turn()));
    shown.set_can_undo(live.can_undo() || !live.entry().hops().is_empty());
    shown.set_can_redo(live.can_redo());
    shown.set_can_hint(live.can_hint());
    shown.set_character(character(game));
    shown.set_rematch_wish(match game.rematch() {
        None => ui::Rematch::None,
        Some(Rematch::Asked) => ui::Rematch::Asked,
        Some(Rematch::Offered) => ui::Rematch::Offered,
    });
    panels::draw(&shown, game, &roster.players);
    status::draw(window, game);
    move_list::draw(window, live.game());
    result::draw(&shown, game, roster, settings);
}

pub fn draw_tournament(window: &AppWindow, is_in_tournament: bool) {
    window.global::<ui::Game>().set_in_tournament(is_in_tournament);
}

fn character(game: &GameController) -> ui::Character {
    let (mood, line) = game.remark().cloned().unwrap_or((Mood::Calm, None));
    let id = character_id(game.record().character);
    ui::Character { id, mood: mood.id().into(), line: line.unwrap_or_default().into() }
}

/// A learner is spared the names of openings.
pub fn draw_opening(
    window: &AppWindow,
    game: &GameController,
    settings: &Settings,
    language: &Language,
) {
    let played = game.live().game();
    let is_shown = !settings.learner && played.history().len() <= OPENING_PLIES;
    let positions = played.history().map(|(before, _)| before).chain([played.position()]);
    let opening = opening_of(positions.map_while(|it| it.draughts().copied())).filter(|_| is_shown);
    window
        .global::<ui::Game>()
        .set_opening(opening_name(opening.unwrap_or_default(), language).into());
}
