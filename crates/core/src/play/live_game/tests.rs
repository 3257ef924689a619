use super::*;
use shashka_engine::{Engine, Level, Limits, Stop};
use shashka_rules::any::{self, Position};
use shashka_rules::{Reason, Variant};

fn against_computer(start: Position, person: Side) -> LiveGame {
    let seat = |side| if side == person { Seat::Person } else { Seat::Computer(Level::LOWEST) };
    LiveGame::resume(Record::new(
        crate::play::GameId(rand::random()),
        start,
        BySide::from_fn(seat),
        false,
        1,
    ))
    .unwrap()
}

fn answer(live: &LiveGame) -> Answer {
    let found = Engine::new().analyse_any(live.game(), Limits::depth(4), &Stop::new()).unwrap();
    Answer { question: live.question().unwrap(), found }
}

#[test]
fn an_answer_from_before_an_undo_is_dropped_even_in_the_same_position() {
    let mut live = against_computer(Position::start(Variant::RUSSIAN), Side::White);
    live.touch(&Touch::Text("c3-d4".into())).unwrap();
    let late = answer(&live);
    live.undo();
    live.receive(late.clone());
    assert_eq!(live.game().plies(), Plies(0));
    live.redo();
    live.receive(late);
    assert_eq!(live.game().plies(), Plies(1));
    live.receive(answer(&live));
    assert_eq!(live.game().plies(), Plies(2));
}

#[test]
fn the_computers_opening_move_cannot_be_taken_back() {
    let mut live = against_computer(Position::start(Variant::RUSSIAN), Side::Black);
    live.receive(answer(&live));
    assert!(!live.can_undo());
    live.undo();
    assert_eq!(live.game().plies(), Plies(1));
}

#[test]
fn a_draw_is_judged_from_the_computers_side_whoever_is_to_move() {
    for turn in ["W", "B"] {
        for (person, accepted) in [(Side::White, true), (Side::Black, false)] {
            let fen = format!("{turn}:Wa1,c1,e1,g1:Bb8");
            let start = Position::from_fen(Variant::RUSSIAN, &fen).unwrap();
            let mut live = against_computer(start, person);
            live.offer_draw();
            live.receive(answer(&live));
            assert_eq!(live.is_over(), accepted, "{fen} as {person:?}");
        }
    }
}

#[test]
fn a_man_is_crowned_on_the_hop_that_reaches_the_far_row() {
    let start = Position::from_fen(Variant::RUSSIAN, "W:Wh6:Bg7,c5,d2").unwrap();
    let mut live = against_computer(start, Side::White);
    live.touch(&Touch::Text("h6:e1".into())).unwrap();
    let crownings = live.take_events().into_iter().filter_map(|event| match event {
        Event::Hopped(landing) => Some(landing.crowned),
        _ => None,
    });
    assert_eq!(crownings.collect::<Vec<_>>(), [true, false, false]);
}

fn three_people(fen: &str) -> LiveGame {
    let start = Position::from_fen(any::Variant::THREE_PLAYER, fen).unwrap();
    LiveGame::resume(Record::new(
        crate::play::GameId(rand::random()),
        start,
        BySide::default(),
        false,
        1,
    ))
    .unwrap()
}

#[test]
fn two_of_three_play_on_after_a_resignation_which_no_undo_takes_back() {
    let mut live = three_people("W:WAa1:RBa1:BCa1");
    live.touch(&Touch::Text("Aa1-Ab2".into())).unwrap();
    live.concede(Side::Red, Cause::Resigned);
    assert_eq!((live.game().position().turn(), live.can_undo()), (Side::Black, false));
    assert_eq!((live.is_over(), live.lineup().lost(Side::Red)), (false, 1));
    live.concede(Side::Red, Cause::Resigned);
    assert!(!live.is_over());
    live.offer_draw();
    let drawn = Ending { winner: None, cause: Cause::Agreed, out: Some(Side::Red) };
    assert_eq!((live.record().ending, drawn.is_draw()), (Some(drawn), true));
}

#[test]
fn a_game_for_three_ends_when_its_only_person_is_out() {
    let start = Position::from_fen(any::Variant::THREE_PLAYER, "R:WAc3:RAd4:BCa1").unwrap();
    let mut live = against_computer(start, Side::White);
    live.receive(answer(&live));
    let cause = Cause::Rule(Reason::NoPieces);
    let lost = Ending { winner: None, cause, out: Some(Side::White) };
    assert_eq!((live.record().ending, lost.is_draw()), (Some(lost), false));
    let reopened = LiveGame::resume(Record { ending: None, ..live.record().clone() }).unwrap();
    assert_eq!(reopened.record().ending, Some(lost));
}

#[test]
fn one_of_three_whose_time_runs_out_is_out_and_the_next_clock_runs() {
    let mut live = three_people("W:WAa1:RBa1:BCa1");
    let minute = Duration::from_secs(60);
    live.record.agreed.clock = Some(crate::play::Clock::new(minute, minute));
    live.touch(&Touch::Text("Aa1-Ab2".into())).unwrap();
    live.spend_time(minute);
    assert_eq!((live.game().position().count(Side::Red), live.running_clock()), (0, Some(minute)));
    live.spend_time(minute);
    assert_eq!(live.record().ending.map(|it| it.winner), Some(Some(Side::White)));
}

#[test]
fn an_online_game_keeps_its_move_until_the_server_has_spoken() {
    let seats = BySide::new(Seat::Person, Seat::Remote);
    let start = Position::from_fen(Variant::RUSSIAN, "W:Wc3:Bd4").unwrap();
    let judged = Record::new(crate::play::GameId(rand::random()), start, seats, false, 0);
    let mut live = LiveGame::resume(judged.clone()).unwrap();
    live.touch(&Touch::Text("c3:e5".into())).unwrap();
    live.follow(&judged, true);
    assert_eq!((live.game().plies(), live.is_over()), (Plies(1), false));
    let ending = Some(Ending::of(&start, Some(Side::Black), Cause::OutOfTime));
    live.follow(&Record { ending, ..judged }, true);
    assert_eq!((live.game().plies(), live.record().ending), (Plies(0), ending));
}
