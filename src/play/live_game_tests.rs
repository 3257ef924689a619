use super::*;
use shashka_engine::{Engine, Level, Limits, Stop};
use shashka_rules::Position;
use shashka_rules::{ByColor, Variant};

fn against_computer(start: Position, person: Color) -> LiveGame {
    let seat = |color| if color == person { Seat::Person } else { Seat::Computer(Level::LOWEST) };
    LiveGame::resume(Record::new(start, ByColor::from_fn(seat), false, 1)).unwrap()
}

fn answer(live: &LiveGame) -> Answer {
    let found = Engine::new().analyse(live.game(), Limits::depth(4), &Stop::new()).unwrap();
    Answer { question: live.question().unwrap(), found }
}

#[test]
fn an_answer_from_before_an_undo_is_dropped_even_in_the_same_position() {
    let mut live = against_computer(Position::start(Variant::RUSSIAN), Color::White);
    live.play_text("c3-d4").unwrap();
    let late = answer(&live);
    live.undo();
    live.hear(late.clone());
    assert_eq!(live.game().plies(), Plies(0));
    live.redo();
    live.hear(late);
    assert_eq!(live.game().plies(), Plies(1));
    live.hear(answer(&live));
    assert_eq!(live.game().plies(), Plies(2));
}

#[test]
fn the_computers_opening_move_cannot_be_taken_back() {
    let mut live = against_computer(Position::start(Variant::RUSSIAN), Color::Black);
    live.hear(answer(&live));
    assert!(!live.can_undo());
    live.undo();
    assert_eq!(live.game().plies(), Plies(1));
}

#[test]
fn a_draw_is_judged_from_the_computers_side_whoever_is_to_move() {
    for turn in ["W", "B"] {
        for (person, accepted) in [(Color::White, true), (Color::Black, false)] {
            let fen = format!("{turn}:Wa1,c1,e1,g1:Bb8");
            let start = Position::from_fen(Variant::RUSSIAN, &fen).unwrap();
            let mut live = against_computer(start, person);
            live.offer_draw();
            live.hear(answer(&live));
            assert_eq!(live.is_over(), accepted, "{fen} as {person:?}");
        }
    }
}

#[test]
fn a_man_is_crowned_on_the_hop_that_reaches_the_far_row() {
    let start = Position::from_fen(Variant::RUSSIAN, "W:Wh6:Bg7,c5,d2").unwrap();
    let mut live = against_computer(start, Color::White);
    live.play_text("h6:e1").unwrap();
    let crownings = live.take_events().into_iter().filter_map(|event| match event {
        Event::Hopped(landing) => Some(landing.crowned),
        _ => None,
    });
    assert_eq!(crownings.collect::<Vec<_>>(), [true, false, false]);
}
