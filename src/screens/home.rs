use super::context::Context;
use super::models::side;
use super::shell::{Handle, Shell};
use super::{art, journey, new_game, players, puzzles};
use shashka_core::learn::Course;
use shashka_core::play::LiveGame;
use shashka_ui::{AppWindow, Home, Screen};
use slint::ComponentHandle;

pub fn connect(ui: &AppWindow, handle: &Handle) {
    ui.global::<Home>().on_play(handle.on_value(|shell, two_players| {
        new_game::offer_opponent(&shell.context, two_players);
        shell.open(Screen::NewGame);
    }));
    ui.global::<Home>().on_return_online(handle.on(Shell::return_online));
}

pub fn show(context: &Context, open_game: Option<&LiveGame>) {
    let home = context.ui.global::<Home>();
    let (lessons, progress) = (&Course::get().lessons, context.progress());
    let learned = lessons.iter().filter(|lesson| lesson.stars(progress) > 0).count();
    home.set_learned(learned as f32 / lessons.len().max(1) as f32);
    home.set_daily_waits(puzzles::daily_waits(context));
    home.set_next_character(journey::next_character(progress).id().into());
    home.set_online_waits(context.access.is_playing(context.players.current));
    home.set_game_open(open_game.is_some());
    if let Some(live) = open_game {
        let (position, record) = (live.game().position(), live.record());
        home.set_diagram(art::diagram(position));
        home.set_level(record.solo_level().map_or(0, |level| level.number().into()));
        home.set_character(journey::id(record.character));
        let owner = record.owner().filter(|&id| Some(id) != context.players.current);
        home.set_owner(players::who(context.players.get(owner)).name);
        home.set_turn(side(position.turn()));
        home.set_your_move(record.solo().is_some() && live.awaits_person());
    }
}
