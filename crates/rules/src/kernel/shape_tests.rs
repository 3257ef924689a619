//! The generator is general: other boards and straight moves need a row, not code.

use crate::geometry::{Direction, Geometry};
use crate::movement::{Gait, Movement};
use crate::variant::table::{INTERNATIONAL, RUSSIAN, Row};
use crate::{Position, Variant};

const fn on_board(row: Row, geometry: Geometry, man: Gait, king: Gait) -> Row {
    let Movement { priority, crowns_at_once, .. } = row.movement;
    Row {
        movement: Movement { priority, crowns_at_once, ..Movement::new(geometry, man, king) },
        ..row
    }
}

#[test]
fn twelve_by_twelve_gives_the_canadian_counts() {
    const BASE: Movement = INTERNATIONAL.movement;
    const ROW: Row = Row {
        start_ranks: &[0, 1, 2, 3, 4],
        ..on_board(INTERNATIONAL, Geometry::new(12, 12, true), BASE.man, BASE.king)
    };
    let start = Position::start(Variant(&ROW));
    assert_eq!(start.perft(7), 4_369_366);
    assert_eq!(Position::from_fen(Variant(&ROW), "W:W43-72:B1-30"), Ok(start));
}

#[test]
fn ten_by_eight_gives_the_spantsiretti_counts() {
    const BASE: Movement = RUSSIAN.movement;
    const ROW: Row = on_board(RUSSIAN, Geometry::new(10, 8, true), BASE.man, BASE.king);
    assert_eq!(Position::start(Variant(&ROW)).perft(7), 1_040_706);
}

#[test]
fn straight_moves_give_the_turkish_counts() {
    const STRAIGHT: &[Direction] = &[
        Direction { files: 0, ranks: 1 },
        Direction { files: -1, ranks: 0 },
        Direction { files: 1, ranks: 0 },
        Direction { files: 0, ranks: -1 },
    ];
    const MAN: Gait = Gait { steps: STRAIGHT.split_at(3).0, jumps: STRAIGHT.split_at(3).0 };
    const KING: Gait = Gait { steps: STRAIGHT, jumps: STRAIGHT };
    const BASE: Row = on_board(INTERNATIONAL, Geometry::new(8, 8, false), MAN, KING);
    const ROW: Row = Row {
        movement: Movement { removes_at_once: true, may_reverse: false, ..BASE.movement },
        naming: RUSSIAN.naming,
        start_ranks: &[1, 2],
        ..BASE
    };
    assert_eq!(Position::start(Variant(&ROW)).perft(7), 10_782_308);
    let circling = "W:Wd1,Ke4:BKc4,Kd2,Kd5,d6,Ke3,Ke5,e8,f4,g5,Kh6,h8";
    assert_eq!(Position::from_fen(Variant(&ROW), circling).unwrap().perft(3), 1646);
}
