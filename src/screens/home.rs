use super::context::Context;
use super::shell::Handle;
use super::{art, new_game};
use crate::play::LiveGame;
use shashka_rules::Color;
use shashka_ui::{AppWindow, Home, Screen};
use slint::ComponentHandle;

pub fn connect(ui: &AppWindow, handle: &Handle) {
    ui.global::<Home>().on_play(handle.on_value(|shell, two_players| {
        new_game::offer_opponent(&shell.context, two_players);
        shell.open(Screen::NewGame);
    }));
}

pub fn show(context: &Context, open_game: Option<&LiveGame>) {
    let home = context.ui.global::<Home>();
    home.set_game_open(open_game.is_some());
    if let Some(live) = open_game {
        let (position, computer) = (live.game().position(), live.record().computer());
        home.set_diagram(art::diagram(position));
        home.set_level(computer.map_or(0, |(_, level)| level.number().into()));
        home.set_white_to_move(position.turn() == Color::White);
        home.set_your_move(computer.is_some() && live.awaits_person());
    }
}
