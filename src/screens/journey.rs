//! The Looking-Glass journey's screen.

use crate::convert::{int, refill};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::new_game::NewGameAction;
use shashka_core::learn::{self, Voice};
use shashka_core::play::Character;
use shashka_core::profiles::Progress;
use shashka_ui::{AppWindow, Journey, JourneyStop};
use slint::ComponentHandle;

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    wire! { window.global::<Journey>(), dispatcher;
        on_meet(index) => Character::ALL.get(index as usize).map(|&it| Action::NewGame(NewGameAction::Meet(it))),
    }
}

pub fn draw(window: &AppWindow, progress: &Progress) {
    let journey = window.global::<Journey>();
    let stops = Character::ALL.map(|character| JourneyStop {
        id: character.id().into(),
        about: Voice(character).about().into(),
        level: character.level().number().into(),
        open: learn::is_open(character, progress),
        beaten: progress.beaten.contains(&character),
    });
    journey.set_stops(refill(journey.get_stops(), stops));
    journey.set_beaten(int(progress.beaten.len()));
}
