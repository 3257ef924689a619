//! A hand-set evaluation: one side's share of all that is on the board. So an even exchange is
//! bad among three, and good for whoever leads between two.

use shashka_rules::any::{BySide, Side};
use shashka_rules::graph_board::{Board, Lines, Rules};
use shashka_rules::kernel::Bits;

const MAN: i32 = 100;
const PROMOTED: i32 = 290;
/// The bonus for a man that is so many steps from its promotion.
const NEARLY_PROMOTED: [i32; 14] = [0, 62, 42, 30, 22, 17, 13, 10, 8, 7, 6, 5, 5, 5];
/// A man with a friend beside it is harder to jump.
const SUPPORTED: i32 = 3;
/// The penalty for each rank that a biy has strayed from its own end.
const ADVANCED_BIY: i32 = -3;
/// The penalty for each empty square beside a biy, across which it might be jumped.
const EXPOSED_BIY: i32 = -2;

pub struct Evaluation {
    lines: &'static Lines,
    sides: &'static [Side],
    steps_to_promotion: BySide<Vec<u8>>,
    /// The value of all the pieces at the start. Scaling by it makes a man worth about 100.
    scale: i32,
}

impl Evaluation {
    pub fn new(rules: Rules) -> Self {
        let ruleset = rules.ruleset();
        let steps = |side| {
            (0..ruleset.cells).map(|cell| (ruleset.steps_to_promotion)(side, cell)).collect()
        };
        let scale = Board::start(rules).occupied().count() as i32 * MAN;
        Self {
            lines: (ruleset.lines)(),
            sides: ruleset.sides,
            steps_to_promotion: BySide::from_fn(steps),
            scale,
        }
    }

    pub fn estimate(&self, board: &Board, side: Side) -> i32 {
        let others = self.sides.iter().filter(|&&other| other != side);
        let own = self.material(board, side);
        self.share(own, own + others.map(|&other| self.material(board, other)).sum::<i32>())
    }

    /// What a draw is worth to each player who is still in.
    pub fn draw(&self, board: &Board) -> i32 {
        self.share(1, board.sides_left() as i32)
    }

    fn share(&self, own: i32, all: i32) -> i32 {
        let players = self.sides.len() as i32;
        (players * own - all) * self.scale / ((players - 1) * all.max(1))
    }

    fn material(&self, board: &Board, side: Side) -> i32 {
        let own = board.sides[side];
        let steps = |cell| self.steps_to_promotion[side][usize::from(cell)];
        let man = |cell| {
            let friends = (self.lines.neighbours(cell) & own).count().min(2) as i32;
            MAN + NEARLY_PROMOTED[usize::from(steps(cell))] + friends * SUPPORTED
        };
        let biy = |cell| {
            let advance = (NEARLY_PROMOTED.len() as i32 - 4 - i32::from(steps(cell))).max(0);
            let open = (self.lines.neighbours(cell) & !board.occupied()).count() as i32;
            2 * MAN + advance * ADVANCED_BIY + open * EXPOSED_BIY
        };
        board.men(side).indexes().map(man).sum::<i32>()
            + (own & board.biys).indexes().map(biy).sum::<i32>()
            + (own & board.promoted).count() as i32 * PROMOTED
    }
}
