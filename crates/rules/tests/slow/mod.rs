//! A plain, slow move generator on a map of squares. It shares no code or table with the real one.

use shashka_rules::{Color, Piece, Position, Role, Square};
use std::collections::{BTreeMap, BTreeSet};

type Place = (i8, i8);
type Board = BTreeMap<Place, Piece>;

const DIAGONAL: [Place; 4] = [(-1, 1), (1, 1), (-1, -1), (1, -1)];
const STRAIGHT: [Place; 4] = [(0, 1), (-1, 0), (1, 0), (0, -1)];
const CROWNING_AT_ONCE: &str =
    "russian russian-majority giveaway diagonal spantsiretti armenian ring islands cross";

struct Rules<'a> {
    position: &'a Position,
    forward: i8,
}

#[derive(Clone)]
struct Capture {
    path: Vec<Place>,
    taken: Vec<Place>,
}

fn square((file, rank): Place) -> Square {
    Square::new(file as u8, rank as u8)
}

impl Rules<'_> {
    fn is(&self, ids: &str) -> bool {
        ids.split(' ').any(|id| id == self.position.variant().id())
    }

    fn is_on_board(&self, (file, rank): Place) -> bool {
        let variant = self.position.variant();
        let holes = match variant.id() {
            "ring" => "d4 e5",
            "islands" => "d4 g5",
            "cross" => "a1 b2 i1 j2 a9 b10 i9 j10",
            _ => "",
        };
        (0..variant.width() as i8).contains(&file)
            && (0..variant.height() as i8).contains(&rank)
            && holes.split_whitespace().all(|hole| hole != square((file, rank)).to_string())
    }

    fn steps(&self, king: bool) -> Vec<Place> {
        let straight = STRAIGHT.into_iter().filter(|_| self.is("turkish armenian"));
        let diagonal = DIAGONAL.into_iter().filter(|_| !self.is("turkish"));
        straight.chain(diagonal).filter(|way| king || way.1 != -self.forward).collect()
    }

    fn jumps(&self, king: bool) -> Vec<Place> {
        let mut ways = if self.is("turkish armenian") { STRAIGHT } else { DIAGONAL }.to_vec();
        ways.extend(STRAIGHT.map(|(x, y)| (2 * x, 2 * y)).iter().filter(|_| self.is("frisian")));
        let never_back =
            self.is("english italian spanish portuguese czech german thai turkish armenian");
        ways.retain(|way| king || !never_back || way.1 != -self.forward);
        ways
    }

    /// The free squares along a line, and the occupied one that ends it.
    fn along(&self, board: &Board, mut at: Place, way: Place) -> (Vec<Place>, Option<Place>) {
        let mut free = Vec::new();
        loop {
            at = (at.0 + way.0, at.1 + way.1);
            if board.contains_key(&at) || !self.is_on_board(at) {
                return (free, board.contains_key(&at).then_some(at));
            }
            free.push(at);
        }
    }

    fn extend(&self, board: &Board, so_far: &Capture, king: bool, came: Place) -> Vec<Capture> {
        let (flies, mut found) = (king && !self.is("english italian"), Vec::new());
        for way in self.jumps(king) {
            let (gap, Some(victim)) = self.along(board, *so_far.path.last().unwrap(), way) else {
                continue;
            };
            let forbidden = !flies && !gap.is_empty()
                || board[&victim].color == self.position.turn()
                || so_far.taken.contains(&victim)
                || self.is("italian") && !king && board[&victim].role == Role::King
                || self.is("turkish armenian") && way == (-came.0, -came.1);
            if forbidden {
                continue;
            }
            let mut after = board.clone();
            after.retain(|&at, _| at != victim || !self.is("turkish armenian thai"));
            let reach = if flies && !self.is("thai") { usize::MAX } else { 1 };
            let (mut stopping, mut going_on) = (Vec::new(), Vec::new());
            for landing in self.along(board, victim, way).0.into_iter().take(reach) {
                let mut longer = so_far.clone();
                longer.path.push(landing);
                longer.taken.push(victim);
                let ahead = [-1, 1].map(|side| (landing.0 + side, landing.1 + self.forward));
                let crowned =
                    self.is(CROWNING_AT_ONCE) && !ahead.iter().any(|&at| self.is_on_board(at));
                going_on.extend(self.extend(&after, &longer, king || crowned, way));
                stopping.push(longer);
            }
            found.extend(if going_on.is_empty() { stopping } else { going_on });
        }
        found
    }

    fn rank(&self, board: &Board, capture: &Capture) -> Vec<usize> {
        let is_king = |at: &Place| usize::from(board[at].role == Role::King);
        let order: Vec<usize> = capture.taken.iter().map(is_king).collect();
        let (pieces, kings, by_king) = (order.len(), order.iter().sum(), is_king(&capture.path[0]));
        match self.position.variant().id() {
            "russian-majority" | "international" | "brazilian" | "canadian" | "turkish"
            | "armenian" => vec![pieces],
            "spanish" | "portuguese" => vec![pieces, kings],
            "italian" => [vec![pieces, by_king, kings], order].concat(),
            "frisian" => vec![100 * (pieces - kings) + 199 * kings, by_king],
            "czech" => vec![by_king],
            _ => vec![],
        }
    }
}

/// The squares of every legal route. `resting` is a king that may make no plain move.
pub fn routes(position: &Position, resting: Option<Square>) -> BTreeSet<Vec<Square>> {
    let rules = Rules { position, forward: if position.turn() == Color::White { 1 } else { -1 } };
    let board: Board =
        position.pieces().map(|(at, piece)| ((at.file as i8, at.rank as i8), piece)).collect();
    let (mut captures, mut plain) = (Vec::new(), Vec::new());
    for (&from, piece) in board.iter().filter(|(_, piece)| piece.color == position.turn()) {
        let (king, mut lifted) = (piece.role == Role::King, board.clone());
        lifted.remove(&from);
        captures.extend(rules.extend(
            &lifted,
            &Capture { path: vec![from], taken: vec![] },
            king,
            (0, 0),
        ));
        let reach = if king && !rules.is("english italian") { usize::MAX } else { 1 };
        for way in rules.steps(king).into_iter().filter(|_| resting != Some(square(from))) {
            plain.extend(
                rules.along(&board, from, way).0.into_iter().take(reach).map(|to| vec![from, to]),
            );
        }
    }
    let best = captures.iter().map(|capture| rules.rank(&board, capture)).max();
    captures.retain(|capture| Some(rules.rank(&board, capture)) == best);
    plain.retain(|_| captures.is_empty() || position.variant().captures_optional());
    let paths = captures.into_iter().map(|capture| capture.path).chain(plain);
    paths.map(|path| path.into_iter().map(square).collect()).collect()
}
