//! A tree of moves, laid out as a list.

use super::{NodeId, Tree};

/// A row of the move list. Its depth is how many variations it is inside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    /// One round, in the order of turns. `opens` marks the start of a variation.
    Moves {
        depth: usize,
        opens: bool,
        number: u32,
        moves: [Option<NodeId>; 3],
    },
    Comment {
        depth: usize,
        text: String,
    },
    /// A set-up or a withdrawal.
    Apart {
        depth: usize,
        node: NodeId,
    },
}

impl Row {
    pub fn has(&self, wanted: NodeId) -> bool {
        match self {
            Row::Moves { moves, .. } => moves.contains(&Some(wanted)),
            Row::Comment { .. } => false,
            Row::Apart { node, .. } => *node == wanted,
        }
    }
}

pub fn rows(tree: &Tree) -> Vec<Row> {
    let mut rows = Vec::new();
    add_comment(tree[Tree::ROOT].comment(), 0, &mut rows);
    tree.next(Tree::ROOT).into_iter().for_each(|first| add_line(tree, first, 0, &mut rows));
    rows
}

fn add_comment(text: String, depth: usize, rows: &mut Vec<Row>) {
    let text = readable(&text);
    rows.extend((!text.is_empty()).then_some(Row::Comment { depth, text }));
}

/// A comment without commands such as `[%clock 0:09:58]`, which are for programs.
pub fn readable(text: &str) -> String {
    let mut parts = text.split("[%");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
    [first].into_iter().chain(rest).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn add_line(tree: &Tree, first: NodeId, depth: usize, rows: &mut Vec<Row>) {
    for at in [first].into_iter().chain(tree.line(first)) {
        let Some(before) = tree[at].parent else { return };
        add_comment(tree[at].preface(), depth, rows);
        let (position, number) = (tree[before].position, tree[before].number);
        let column = position.variant().turn_order(position.turn());
        match rows.last_mut() {
            _ if tree[at].played.is_none_or(|played| played.withdraws().is_some()) => {
                rows.push(Row::Apart { depth, node: at });
            }
            Some(Row::Moves { moves, .. })
                if moves[..column].contains(&Some(before)) && at != first =>
            {
                moves[column] = Some(at);
            }
            _ => {
                let moves = std::array::from_fn(|place| (place == column).then_some(at));
                rows.push(Row::Moves { depth, opens: at == first && depth > 0, number, moves });
            }
        }
        add_comment(tree[at].comment(), depth, rows);
        tree.variations(at).iter().for_each(|&other| add_line(tree, other, depth + 1, rows));
    }
}
