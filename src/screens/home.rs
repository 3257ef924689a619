//! The Home screen.

use crate::convert::{character_id, diagram, int, lesson_row, refill, side};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::game::GameController;
use shashka_core::controllers::new_game::NewGameAction;
use shashka_core::controllers::puzzles::{PuzzlesAction, has_solved_daily};
use shashka_core::learn::{Course, next_character};
use shashka_core::online::Access;
use shashka_core::profiles::{Day, Roster};
use shashka_core::time::Time;
use shashka_ui::{AppWindow, Home};
use slint::ComponentHandle;

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<Home>(), dispatcher;
        on_play(two_players) => Action::NewGame(NewGameAction::Open { two_players }),
        on_open_puzzles() => Action::Puzzles(PuzzlesAction::OpenRound),
        on_return_online() => Action::ReturnOnline,
    }
}

pub fn draw(
    window: &AppWindow,
    roster: &Roster,
    game: Option<&GameController>,
    access: &Access,
    now: Time,
) {
    let (home, course, progress) = (window.global::<Home>(), Course::get(), roster.progress());
    home.set_learned(course.lessons_done(progress) as f32 / course.lessons.len().max(1) as f32);
    let (done, goal) = (progress.day(now.today()), Day::GOAL);
    let parts =
        [(done.lessons, goal.lessons), (done.puzzles, goal.puzzles), (done.games, goal.games)];
    home.set_goal(refill(
        home.get_goal(),
        parts.map(|(done, goal)| f32::from(done.min(goal)) / f32::from(goal)),
    ));
    home.set_next_lesson(lesson_row(course.next_lesson(progress), progress));
    home.set_stars(int(progress.stars()));
    home.set_daily_waits(!has_solved_daily(progress, now.today()));
    home.set_next_character(next_character(progress).id().into());
    home.set_online_waits(access.is_playing(roster.players.current));
    home.set_homework(int(progress.homework.tasks_left()));
    home.set_has_homework(
        progress.homework.list.iter().any(|it| !it.reported || it.tasks_left().next().is_some()),
    );
    home.set_game_open(game.is_some());
    if let Some(live) = game.map(GameController::live) {
        let (position, record) = (live.game().position(), live.record());
        home.set_diagram(diagram(position));
        home.set_level(record.solo_level().map_or(0, |level| level.number().into()));
        home.set_character(character_id(record.character));
        home.set_turn(side(position.turn()));
        home.set_your_move(record.solo().is_some() && live.awaits_person());
    }
}
