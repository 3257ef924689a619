use super::generate::count_plain_moves;
use super::{Board, Cpu, RawMove, Rules, Task, can_capture, legal_moves};

pub struct Perft {
    pub board: Board<u128>,
    pub depth: u8,
}

impl Task for Perft {
    type Output = u64;

    fn run<R: Rules>(self, rules: R) -> u64 {
        let mut counter = Counter { rules, cpu: Cpu::detect(), stack: Vec::new() };
        match self.depth {
            0 => 1,
            1 => counter.moves(&self.board.resize()),
            depth => counter.leaves(&self.board.resize(), depth),
        }
    }
}

struct Counter<R: Rules> {
    rules: R,
    cpu: Cpu,
    stack: Vec<RawMove<R::Bits>>,
}

impl<R: Rules> Counter<R> {
    fn leaves(&mut self, board: &Board<R::Bits>, depth: u8) -> u64 {
        self.cpu.run(
            #[inline(always)]
            || {
                let start = self.stack.len();
                let mut leaves = 0;
                legal_moves(self.rules, board, &mut self.stack);
                for next in start..self.stack.len() {
                    let child = board.play_unchecked(self.rules.movement(), &self.stack[next]);
                    leaves += if depth == 2 {
                        self.moves(&child)
                    } else {
                        self.leaves(&child, depth - 1)
                    };
                }
                self.stack.truncate(start);
                leaves
            },
        )
    }

    /// Plain moves can be counted without listing them.
    #[inline(always)]
    fn moves(&mut self, board: &Board<R::Bits>) -> u64 {
        if !can_capture(self.rules, board) {
            return count_plain_moves(self.rules, board).into();
        }
        let start = self.stack.len();
        legal_moves(self.rules, board, &mut self.stack);
        self.stack.drain(start..).len() as u64
    }
}
