//! The legal captures of a position that has too many routes to walk one by one.
//!
//! A king among twenty men can have billions of routes, but what it can do next depends only on
//! where it stands and what it has taken. So the search goes a jump at a time, and keeps one set of
//! squares for each set of victims. It serves the variants in which taking more always ranks
//! higher; the others have no such positions.

use super::captures::{jumping_men, rank};
use super::{Board, RawMove};
use crate::bits::Bits;
use crate::cache::MemorySize;
use crate::movement::Movement;
use rustc_hash::FxHashMap;

/// All that a capture's next jump depends on, besides its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
struct Stage<B> {
    captured: B,
    king: bool,
    /// The shift of the last jump where the next may not reverse it, and otherwise 0.
    shift: i8,
}

/// The squares that the piece can stand on at each stage with the same number of victims.
/// Without the alias, serde would try to borrow the reference from its input.
type StaticMovement = &'static Movement;

type Layer<B> = FxHashMap<Stage<B>, B>;

/// One jump of a route.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub victim: u8,
    pub to: u8,
    /// Whether the piece is a king when it lands.
    pub king: bool,
}

/// A capture, and the jumps of one way to play it.
pub type RawRoute<B> = (RawMove<B>, Vec<Jump>);

/// One capturing piece, with the board and the rules that it moves by.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "wire", serde(bound = "B: crate::wire::Wire"))]
struct Mover<B> {
    #[cfg_attr(feature = "wire", serde(with = "crate::wire::movement"))]
    movement: StaticMovement,
    board: Board<B>,
    from: u8,
}

/// Every legal route of one piece.
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "wire", serde(bound = "B: Bits + crate::wire::Wire"))]
struct PieceGraph<B> {
    mover: Mover<B>,
    /// The layers are indexed by the number of victims. They keep only the squares that lie on a
    /// legal route.
    layers: Vec<Layer<B>>,
}

/// Every legal capture of a position, with all the ways to play it.
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "wire", serde(bound = "B: Bits + crate::wire::Wire"))]
pub struct CaptureGraph<B> {
    pub moves: Vec<RawMove<B>>,
    pieces: Vec<PieceGraph<B>>,
}

/// Appends the legal captures to `list`, and returns the number of stages that it visited.
pub fn best_captures<B: Bits>(
    movement: &'static Movement,
    board: &Board<B>,
    list: &mut Vec<RawMove<B>>,
) -> u64 {
    let start = list.len();
    let mut best_rank = 0;
    let mut stages = 0;
    for mover in movers(movement, board) {
        let mut layer = mover.first_layer();
        while !layer.is_empty() {
            layer = mover.next_layer(&layer);
            stages += layer.len() as u64;
            for (stage, &squares) in &layer {
                let rank = mover.rank(stage);
                if rank > best_rank {
                    best_rank = rank;
                    list.truncate(start);
                }
                if rank == best_rank {
                    list.extend(squares.indexes().map(|to| mover.ending(stage, to)));
                }
            }
        }
    }
    let mut moves = list.split_off(start);
    sort_and_merge(&mut moves);
    list.append(&mut moves);
    stages
}

/// Where one route of a move crowns the man and another does not, the move crowns it.
fn sort_and_merge<B: Bits>(moves: &mut Vec<RawMove<B>>) {
    moves.sort_unstable_by_key(|it| (it.from, it.to, it.captured.widen(), !it.crowns));
    moves.dedup_by(|later, earlier| later.is_same_move(earlier));
}

fn movers<B: Bits>(
    movement: &'static Movement,
    board: &Board<B>,
) -> impl Iterator<Item = Mover<B>> {
    let pieces = jumping_men(movement, board, board.turn) | board.sides[board.turn] & board.kings;
    pieces.indexes().map(move |from| Mover { movement, board: *board, from })
}

impl<B: Bits> CaptureGraph<B> {
    pub fn new(movement: &'static Movement, board: &Board<B>) -> Self {
        let mut graph = Self { moves: Vec::new(), pieces: Vec::new() };
        let mut best_rank = 0;
        for mover in movers(movement, board) {
            let layers = mover.all_layers();
            let rank = layers.iter().flatten().map(|(stage, _)| mover.rank(stage)).max();
            let rank = rank.filter(|_| layers.len() > 1).unwrap_or(0);
            if rank > best_rank {
                best_rank = rank;
                graph.moves.clear();
                graph.pieces.clear();
            }
            if rank == best_rank && layers.len() > 1 {
                graph.pieces.push(PieceGraph::prune(mover, layers, rank, &mut graph.moves));
            }
        }
        sort_and_merge(&mut graph.moves);
        graph
    }

    /// One route of a legal move.
    pub fn route_of(&self, played: &RawMove<B>) -> Option<Vec<Jump>> {
        let piece = self.piece(played.from)?;
        let mut layers = piece.layers.get(..=played.captured.count() as usize)?.iter().rev();
        let last = layers.next()?;
        let ends = |stage: &Stage<B>| {
            last.get(stage).is_some_and(|squares| squares.has(played.to))
                && piece.mover.ending(stage, played.to) == *played
        };
        let mut stage = piece.mover.stages_with(played.captured).find(ends)?;
        let mut at = played.to;
        let mut route = Vec::new();
        for layer in layers {
            let (earlier, from) = piece.step_back(layer, &stage, at)?;
            let victim = (stage.captured ^ earlier.captured).lowest();
            route.push(Jump { victim, to: at, king: stage.king });
            stage = earlier;
            at = from;
        }
        route.reverse();
        Some(route)
    }

    /// Returns up to `most` legal routes that begin with these landings.
    pub fn routes_along(&self, from: u8, landings: &[u8], most: usize) -> Vec<RawRoute<B>> {
        let mut routes = Vec::new();
        if let Some(piece) = self.piece(from) {
            let start = (piece.mover.start(), from);
            piece.follow(start, landings, &mut Vec::new(), most, &mut routes);
        }
        routes
    }

    fn piece(&self, from: u8) -> Option<&PieceGraph<B>> {
        self.pieces.iter().find(|piece| piece.mover.from == from)
    }
}

impl<B: Bits> MemorySize for CaptureGraph<B> {
    fn bytes(&self) -> usize {
        let layers = self.pieces.iter().flat_map(|piece| &piece.layers);
        layers.map(Layer::capacity).sum::<usize>() * size_of::<(Stage<B>, B)>()
    }
}

impl<B: Bits> PieceGraph<B> {
    /// Keeps the squares from which a capture of this rank can be finished, and adds those
    /// captures to `moves`.
    fn prune(
        mover: Mover<B>,
        mut reached: Vec<Vec<(Stage<B>, B)>>,
        rank: u64,
        moves: &mut Vec<RawMove<B>>,
    ) -> Self {
        let mut layers = vec![Layer::default()];
        while let Some(candidates) = reached.pop() {
            let later = &layers[layers.len() - 1];
            let mut layer = Layer::default();
            for (stage, squares) in candidates {
                let mut useful = B::NONE;
                if mover.rank(&stage) == rank {
                    useful = squares;
                    moves.extend(squares.indexes().map(|to| mover.ending(&stage, to)));
                } else if !later.is_empty() {
                    mover.jumps(&stage, squares, |next, landings, shift| {
                        if later.get(&next).is_some_and(|&onward| (onward & landings).any()) {
                            let victim = next.captured ^ stage.captured;
                            useful = useful | mover.jump_origins(&stage, victim, shift) & squares;
                        }
                    });
                }
                if useful.any() {
                    layer.insert(stage, useful);
                }
            }
            layers.push(layer);
        }
        layers.reverse();
        Self { mover, layers }
    }

    fn follow(
        &self,
        (stage, at): (Stage<B>, u8),
        landings: &[u8],
        path: &mut Vec<Jump>,
        most: usize,
        routes: &mut Vec<RawRoute<B>>,
    ) {
        let jumps = self.legal_jumps(&stage, at);
        if jumps.is_empty() && path.len() >= landings.len() {
            routes.push((self.mover.ending(&stage, at), path.clone()));
        }
        for (next, jump) in jumps {
            if routes.len() < most && landings.get(path.len()).is_none_or(|&to| to == jump.to) {
                path.push(jump);
                self.follow((next, jump.to), landings, path, most, routes);
                path.pop();
            }
        }
    }

    fn legal_jumps(&self, stage: &Stage<B>, at: u8) -> Vec<(Stage<B>, Jump)> {
        let later = &self.layers[stage.captured.count() as usize + 1];
        let mut found = Vec::new();
        self.mover.jumps(stage, B::only(at), |next, landings, _| {
            let victim = (next.captured ^ stage.captured).lowest();
            let legal = later.get(&next).map_or(B::NONE, |&onward| onward & landings);
            found.extend(legal.indexes().map(|to| (next, Jump { victim, to, king: next.king })));
        });
        found
    }

    /// A stage and a square of `layer` from which one jump leads to this stage and square.
    fn step_back(&self, layer: &Layer<B>, stage: &Stage<B>, at: u8) -> Option<(Stage<B>, u8)> {
        let without = |victim: u8| stage.captured ^ B::only(victim);
        let mut earlier_stages =
            stage.captured.indexes().flat_map(|victim| self.mover.stages_with(without(victim)));
        earlier_stages.find_map(|earlier| {
            let squares = *layer.get(&earlier)?;
            let mut starts = B::NONE;
            self.mover.jumps(&earlier, squares, |next, landings, shift| {
                if next == *stage && landings.has(at) {
                    let victim = stage.captured ^ earlier.captured;
                    starts = self.mover.jump_origins(&earlier, victim, shift) & squares;
                }
            });
            starts.any().then(|| (earlier, starts.lowest()))
        })
    }
}

impl<B: Bits> Mover<B> {
    fn start(&self) -> Stage<B> {
        Stage { captured: B::NONE, king: self.board.kings.has(self.from), shift: 0 }
    }

    fn first_layer(&self) -> Layer<B> {
        Layer::from_iter([(self.start(), B::only(self.from))])
    }

    fn next_layer(&self, layer: &Layer<B>) -> Layer<B> {
        let mut later = Layer::with_capacity_and_hasher(layer.len(), Default::default());
        for (stage, &squares) in layer {
            self.jumps(stage, squares, |next, landings, _| {
                let known = later.entry(next).or_insert(B::NONE);
                *known = *known | landings;
            });
        }
        later
    }

    /// Returns the layers as lists, which take less memory than maps.
    fn all_layers(&self) -> Vec<Vec<(Stage<B>, B)>> {
        let mut layers = Vec::new();
        let mut layer = self.first_layer();
        while !layer.is_empty() {
            let later = self.next_layer(&layer);
            layers.push(std::mem::replace(&mut layer, later).into_iter().collect());
        }
        layers
    }

    /// Every stage that could have these victims.
    fn stages_with(&self, captured: B) -> impl Iterator<Item = Stage<B>> {
        let movement = self.movement;
        let directions = if movement.may_reverse { &[][..] } else { movement.king.jumps };
        let shifts = directions.iter().map(|&direction| movement.geometry.shift(direction) as i8);
        shifts
            .chain([0])
            .flat_map(move |shift| [true, false].map(|king| Stage { captured, king, shift }))
    }

    fn empty(&self, stage: &Stage<B>) -> B {
        let lifted = if self.movement.removes_at_once { stage.captured } else { B::NONE };
        self.board.empty(self.movement) | B::only(self.from) | lifted
    }

    /// Calls `visit` with the stage, the landings and the shift of each jump from any of the
    /// squares.
    #[inline]
    fn jumps(&self, stage: &Stage<B>, squares: B, mut visit: impl FnMut(Stage<B>, B, i32)) {
        let movement = self.movement;
        let color = self.board.turn;
        let immune = if stage.king || movement.men_take_kings { B::NONE } else { self.board.kings };
        let targets = self.board.sides[!color] & !(stage.captured | immune);
        let empty = self.empty(stage);
        let flies = stage.king && movement.kings_fly;
        for &direction in if stage.king { movement.king.jumps } else { movement.man.jumps } {
            let direction = if stage.king { direction } else { direction.facing(color) };
            let shift = movement.geometry.shift(direction);
            if shift == -i32::from(stage.shift) {
                continue;
            }
            let reached = ray(squares, shift, if flies { empty } else { B::NONE });
            for victim in (reached & targets & empty.shifted(-shift)).indexes().map(B::only) {
                let passable = if flies && movement.kings_land_anywhere { empty } else { B::NONE };
                let landings = ray(victim, shift, passable) & empty;
                let next = Stage {
                    captured: stage.captured | victim,
                    king: stage.king || movement.crowns_at_once && self.is_far_rank(landings),
                    shift: if movement.may_reverse { 0 } else { shift as i8 },
                };
                visit(next, landings, shift);
            }
        }
    }

    /// The squares from which the victim can be jumped with this shift.
    fn jump_origins(&self, stage: &Stage<B>, victim: B, shift: i32) -> B {
        let flies = stage.king && self.movement.kings_fly;
        ray(victim, -shift, if flies { self.empty(stage) } else { B::NONE })
    }

    fn is_far_rank(&self, squares: B) -> bool {
        (squares & B::narrow(self.movement.crowning[self.board.turn])).any()
    }

    fn rank(&self, stage: &Stage<B>) -> u64 {
        rank(self.movement, stage.captured, self.board.kings, self.start().king, 0)
    }

    fn ending(&self, stage: &Stage<B>, to: u8) -> RawMove<B> {
        let crowns = !self.start().king && (stage.king || self.is_far_rank(B::only(to)));
        RawMove { captured: stage.captured, from: self.from, to, crowns }
    }
}

/// The squares beyond `starts`, up to and including the first that is not `passable`.
#[inline]
fn ray<B: Bits>(starts: B, shift: i32, passable: B) -> B {
    let mut front = starts.shifted(shift);
    let mut reached = front;
    while (front & passable).any() {
        front = (front & passable).shifted(shift);
        reached = reached | front;
    }
    reached
}
