use super::{Board, RawMove, Rules, Task, legal_moves};
use crate::Position;

pub struct Perft<'a> {
    pub position: &'a Position,
    pub depth: u8,
}

impl Task for Perft<'_> {
    type Output = u64;

    fn run<R: Rules>(self, rules: R) -> u64 {
        match self.depth {
            0 => 1,
            depth => count(rules, &super::board(self.position), depth, &mut Vec::new()),
        }
    }
}

fn count<R: Rules>(
    rules: R,
    board: &Board<R::Bits>,
    depth: u8,
    stack: &mut Vec<RawMove<R::Bits>>,
) -> u64 {
    let start = stack.len();
    legal_moves(rules, board, stack);
    let leaves = match depth {
        1 => (stack.len() - start) as u64,
        _ => (start..stack.len())
            .map(|next| {
                count(
                    rules,
                    &board.play_unchecked(rules.movement(), &stack[next]),
                    depth - 1,
                    stack,
                )
            })
            .sum(),
    };
    stack.truncate(start);
    leaves
}
