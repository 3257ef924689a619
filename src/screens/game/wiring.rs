//! Which method answers each of the Game screen's callbacks.

use super::GameScreen;
use crate::screens::models::chosen_side;
use crate::screens::shell::Handle;
use shashka_ui::{AppWindow, Game, Screen};
use slint::ComponentHandle;

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let callbacks = ui.global::<Game>();
    macro_rules! wire {
        (|$game:ident, $context:ident| $($callback:ident($($argument:ident),*) => $body:expr,)+) => {$(
            let shell = handle.clone();
            callbacks.$callback(move |$($argument),*| {
                shell.with(|shell| shell.in_game(|$game: &mut GameScreen, $context| $body))
            });
        )+};
    }
    wire! { |game, context|
        on_pressed(x, y) => game.press(context, (x, y)),
        on_released(x, y, dragged) => game.release(context, (x, y), dragged),
        on_move_cursor(right, down) => game.move_cursor(context, right, down),
        on_hide_cursor() => game.hide_cursor(context),
        on_press_enter() => game.press_enter(context),
        on_erase() => game.erase(context),
        on_type(key) => game.type_key(context, &key),
        on_undo() => game.undo(context),
        on_redo() => game.act(context, |game| game.live.redo()),
        on_hint() => game.act(context, |game| game.live.ask_for_hint()),
        on_show_line() => game.show_line(context),
        on_play_on() => game.play_on(context),
        on_flip() => game.answer(context, |game| game.flips += 1),
        on_show(dialog) => game.show_dialog(context, dialog),
        on_grant_take_back() => game.answer(context, |game| game.live.undo()),
        on_offer_draw() => game.offer_draw(context),
        on_agree_draw() => game.want_draw(context),
        on_concede(side) => game.concede(context, chosen_side(side)),
        on_leave() => game.leave_for(context, Screen::Home),
        on_new_game() => game.leave_for(context, Screen::NewGame),
        on_toggle_favourite() => game.toggle_favourite(context),
    }
}
