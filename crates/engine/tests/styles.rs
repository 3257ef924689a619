//! A style shows in the moves, and never costs a man.
#![cfg(test)]

use shashka_engine::{Engine, Knowledge, Level, Stop, Style};
use shashka_rules::{Game, Move, Position, Variant};

fn choices(style: Style, position: Position) -> Vec<Move> {
    let (game, level) = (Game::new(position), Level::new(8).unwrap());
    // Only levels with the hand-set evaluation are given styles in the app.
    let engine = || Engine::new().with_knowledge(Knowledge::HandSet).with_style(style);
    let choose = |seed| engine().play(&game, level, seed, &Stop::new());
    (0..40).map(|seed| choose(seed).unwrap().chosen).collect()
}

#[test]
fn the_sly_keep_to_the_side_and_the_proud_take_the_centre() {
    let central = |style| {
        let moves = choices(style, Position::start(Variant::RUSSIAN));
        moves.iter().filter(|played| (2..=5).contains(&played.to().file)).count()
    };
    assert!(central(Style::Sly) + 20 < central(Style::Proud));
}

#[test]
fn the_hasty_push_their_foremost_man() {
    let position = Position::from_fen(Variant::RUSSIAN, "W:Wa1,c1,e1,d4:Bb8,d8,f8,h8").unwrap();
    let pushes = |style| choices(style, position).iter().filter(|it| it.from().rank == 3).count();
    assert!(pushes(Style::Hasty) > pushes(Style::Even).max(20));
}

#[test]
fn each_style_plays_its_kind_of_move_more_often_than_an_even_player() {
    let spread = "W:Wa1,c1,g1,b2,e3,b4:Bb8,d8,f8,h8,g7,h6";
    for (style, fen, typical) in [
        (Style::Sleepy, spread, "c1-d2 g1-f2 g1-h2"),
        (Style::Hurried, spread, "c1-d2 g1-f2 g1-h2 b2-a3 b2-c3"),
        (Style::Racing, spread, "b4-a5 b4-c5"),
        (Style::Huddled, spread, "b2-a3 b2-c3 c1-d2 g1-f2"),
        (Style::Paired, spread, "b2-c3 c1-d2 e3-d4"),
        (Style::Guarding, "W:Wa1,c1,e1,g1,a3:Bb8,d8,f8,h8,g7,h6,b6,d6,f6", "a3-b4"),
        (Style::Flanking, spread, "b4-a5 b4-c5 e3-d4 b2-a3 b2-c3 c1-d2"),
        (Style::Attacking, "W:Wa1,c1,g1,h4:Bb8,d8,h8,f6", "h4-g5"),
        (Style::Giving, "W:Wa1,c1,g1,b2,c3,d4:Bb8,d8,f8,h8,g7,f6", "d4-e5"),
    ] {
        let position = Position::from_fen(Variant::RUSSIAN, fen).unwrap();
        let typical: Vec<Move> =
            typical.split(' ').map(|it| position.parse_move(it).unwrap()).collect();
        let (game, level) = (Game::new(position), Level::new(2).unwrap());
        let count = |style| {
            let choose =
                |seed| Engine::new().with_style(style).play(&game, level, seed, &Stop::new());
            (0..200).filter(|&seed| typical.contains(&choose(seed).unwrap().chosen)).count()
        };
        assert!(count(style) > count(Style::Even) + 10, "{style:?}");
    }
}

#[test]
fn no_style_gives_a_man_away() {
    let position = Position::from_fen(Variant::RUSSIAN, "W:Wc3,g1,h2:Bc5,b6,h8").unwrap();
    let gift = position.parse_move("c3-d4").unwrap();
    use Style::*;
    let styles = [Hasty, Sly, Proud, Sleepy, Hurried, Racing, Attacking, Huddled, Paired];
    for style in styles.into_iter().chain([Guarding, Giving, Flanking]) {
        assert!(!choices(style, position).contains(&gift), "{style:?}");
    }
}
