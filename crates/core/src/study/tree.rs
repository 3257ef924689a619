//! The moves of a game as a tree, from PDN and back with nothing lost.

use super::SIGNS;
use super::review::Step;
use shashka_rules::any::{Game, Item, Move, PdnGame, Position};
use std::ops::Index;

/// An id stays valid for as long as the tree lives, even once its move is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub usize);

#[derive(Clone, Debug)]
pub struct Node {
    pub parent: Option<NodeId>,
    /// The first child continues the line, and the others begin variations.
    pub children: Vec<NodeId>,
    /// `None` at the start, and where the position is set up anew.
    pub played: Option<Move>,
    pub position: Position,
    /// The number of the next move.
    pub number: u32,
    /// What stands before the first move of a variation.
    preface: Vec<Item>,
    /// Marks and comments.
    remarks: Vec<Item>,
}

impl Node {
    pub fn preface(&self) -> String {
        comments(&self.preface)
    }

    pub fn comment(&self) -> String {
        comments(&self.remarks)
    }

    /// The move's marks, such as `!?`.
    pub fn marks(&self) -> &str {
        let marks = self.remarks.iter().find_map(|item| match item {
            Item::Strength(marks) => Some(&**marks),
            Item::Nag(nag) => SIGNS.get(usize::from(*nag).checked_sub(1)?).copied(),
            _ => None,
        });
        marks.unwrap_or_default()
    }
}

fn comments(items: &[Item]) -> String {
    let texts = items.iter().filter_map(|item| match item {
        Item::Comment(text) => Some(&**text),
        _ => None,
    });
    texts.collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Debug)]
pub struct Tree(Vec<Node>);

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.0]
    }
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn read(game: &PdnGame) -> Self {
        let (parent, children, played, preface, remarks) = Default::default();
        let (position, number) = (*game.start(), game.first_number());
        let mut tree =
            Self(vec![Node { parent, children, played, position, number, preface, remarks }]);
        tree.read_line(Self::ROOT, game.items(), false);
        tree
    }

    /// The tree as PDN items, or `None` if PDN has no way to say it.
    pub fn items(&self) -> Option<Vec<Item>> {
        let mut items = self[Self::ROOT].remarks.clone();
        self.next(Self::ROOT).map_or(Some(()), |first| self.write_line(first, &mut items))?;
        Some(items)
    }

    pub fn has(&self, id: NodeId) -> bool {
        id.0 < self.0.len()
    }

    pub fn next(&self, at: NodeId) -> Option<NodeId> {
        self[at].children.first().copied()
    }

    /// The nodes from the one after `at` to the end of its line.
    pub fn line(&self, at: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.next(at), |&at| self.next(at))
    }

    /// The moves that could be played in place of `at`, if `at` continues its line.
    pub fn variations(&self, at: NodeId) -> &[NodeId] {
        let siblings = self[at].parent.map(|parent| &self[parent].children);
        siblings.and_then(|siblings| siblings.strip_prefix(&[at])).unwrap_or_default()
    }

    /// The first move of the innermost variation that holds `at`, or `None` on the main line.
    pub fn fork(&self, at: NodeId) -> Option<NodeId> {
        self.back_from(at)
            .find(|&it| self[it].parent.is_some_and(|parent| self.next(parent) != Some(it)))
    }

    /// The game that leads to `at`, since the start or the last set-up.
    pub fn game(&self, at: NodeId) -> Game {
        let moves: Vec<Move> = self.back_from(at).map_while(|it| self[it].played).collect();
        let start = self.back_from(at).nth(moves.len()).unwrap_or(Self::ROOT);
        let mut game = Game::new(self[start].position);
        // Each move was legal when it entered the tree.
        let _ = moves.iter().rev().try_for_each(|played| game.play(played));
        game
    }

    /// Like [`Tree::game`], for the analysis, which knows only draughts for two.
    pub fn draughts(&self, at: NodeId) -> Option<shashka_rules::Game> {
        self.game(at).draughts()
    }

    /// The step that leads to `at`, for a review, which knows only draughts for two.
    pub fn step(&self, at: NodeId, is_wanted: bool) -> Option<Step> {
        let played = self[at].played.and_then(|played| played.draughts());
        Some(Step { played, position: *self[at].position.draughts()?, is_wanted })
    }

    pub(super) fn add(&mut self, at: NodeId, played: &Move, fixed: bool) -> Option<NodeId> {
        if let Some(known) = self.child(at, played, 0) {
            return Some(known);
        }
        // A variation stands in place of a move. Where none follows, it begins a move earlier.
        let closed = match self.next(at) {
            Some(next) => self[next].played.is_none(),
            None => fixed && self.fork(at).is_none(),
        };
        if !closed {
            return self.grow(at, Some(*played), self[at].position.play(played).ok()?).into();
        }
        let (parent, last) = (self[at].parent?, self[at].played?);
        let twin = self.child(parent, &last, 1).filter(|&twin| twin != at);
        let twin = twin.unwrap_or_else(|| self.grow(parent, Some(last), self[at].position));
        self.add(twin, played, false)
    }

    pub(super) fn set_comment(&mut self, at: NodeId, text: &str) {
        let remarks = &mut self.0[at.0].remarks;
        remarks.retain(|item| !matches!(item, Item::Comment(_)));
        remarks.extend(Some(Item::comment(text)).filter(|it| *it != Item::comment("")));
    }

    pub(super) fn set_sign(&mut self, at: NodeId, sign: Option<&str>) {
        let remarks = &mut self.0[at.0].remarks;
        remarks.retain(|item| !matches!(item, Item::Strength(_) | Item::Nag(1..=6)));
        remarks.splice(..0, sign.map(|sign| Item::Strength(sign.into())));
    }

    pub(super) fn cut(&mut self, at: NodeId) -> Option<NodeId> {
        let parent = self[at].parent?;
        self.0[parent.0].children.retain(|&child| child != at);
        Some(parent)
    }

    pub(super) fn promote(&mut self, at: NodeId) -> Option<()> {
        let fork = self.fork(at)?;
        let parent = self[fork].parent?;
        self.0[parent.0].children.sort_by_key(|&child| child != fork);
        Some(())
    }

    /// The nodes from `at` back to the root.
    pub fn back_from(&self, at: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(at), |&it| self[it].parent)
    }

    fn child(&self, at: NodeId, played: &Move, skipped: usize) -> Option<NodeId> {
        self[at].children.iter().copied().skip(skipped).find(|&it| self[it].played == Some(*played))
    }

    fn grow(&mut self, at: NodeId, played: Option<Move>, position: Position) -> NodeId {
        let (id, before) = (NodeId(self.0.len()), &self[at]);
        let ends_move = played.is_some() && before.position.ends_round(&position);
        let (number, (children, preface, remarks)) =
            (before.number + u32::from(ends_move), Default::default());
        self.0.push(Node {
            parent: Some(at),
            children,
            played,
            position,
            number,
            preface,
            remarks,
        });
        self.0[at.0].children.push(id);
        id
    }

    fn read_line(&mut self, from: NodeId, items: &[Item], is_variation: bool) {
        let (mut at, mut preface) = (from, Vec::new());
        for item in items {
            let (played, position) = match item {
                Item::Move(played) => (Some(*played), self[at].position.play(played).ok()),
                Item::Setup(position) => (None, Some(*position)),
                Item::Variation(inside) => {
                    self.read_line(self[at].parent.unwrap_or(at), inside, true);
                    continue;
                }
                remark => {
                    let before_first = is_variation && at == from;
                    (if before_first { &mut preface } else { &mut self.0[at.0].remarks })
                        .push(remark.clone());
                    continue;
                }
            };
            let Some(position) = position else { return };
            at = self.grow(at, played, position);
            self.0[at.0].preface = std::mem::take(&mut preface);
        }
    }

    fn write_line(&self, first: NodeId, items: &mut Vec<Item>) -> Option<()> {
        for at in [first].into_iter().chain(self.line(first)) {
            let node = &self[at];
            items.extend_from_slice(&node.preface);
            items.push(node.played.map_or(Item::Setup(node.position), Item::Move));
            items.extend_from_slice(&node.remarks);
            for &other in self.variations(at) {
                let mut inside = Vec::new();
                node.played.and_then(|_| self.write_line(other, &mut inside))?;
                items.push(Item::Variation(inside));
            }
        }
        Some(())
    }
}
