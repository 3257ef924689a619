//! Every way that one piece can capture. Victims stay in the way until the move ends.

use super::{Board, Leap, Lines, RawMove, mask};
use crate::bits::Bits;
use rustc_hash::FxHashSet;

/// A lattice of victims has millions of ways round it. After this many jumps, a place that is
/// reached again with the same victims is not left again: that drops routes, but no move.
pub const JUMPS_IN_FULL: u32 = 4096;

/// One pass over the legal moves.
pub struct Walk<'a> {
    /// Is told of each legal move, with the jumps of one way to play it.
    pub visit: &'a mut dyn FnMut(RawMove, &[Leap]),
    /// Only captures that begin with this start and these landings are followed.
    pub prefix: &'a [u8],
    /// When it reaches 0, no further jump is followed.
    pub jumps_left: u32,
}

impl Walk<'_> {
    /// Runs `walk` only as far as it takes to learn whether there is a capture.
    pub fn finds_capture(walk: impl FnOnce(&mut Walk) -> bool) -> bool {
        walk(&mut Walk { visit: &mut |_, _| {}, prefix: &[], jumps_left: 0 })
    }
}

/// How a piece captures.
#[derive(Clone, Copy, Default)]
pub struct Hunter {
    pub flies: bool,
    /// It need not finish its capture.
    pub may_stop: bool,
    /// Landing here promotes it, and it goes on flying.
    pub promoted_on: u64,
    /// Ending here promotes it.
    pub promoted_at_end: u64,
    /// No jump from outside these cells may land on one.
    pub barred: u64,
}

/// False if it has no capture.
pub fn walk(board: &Board, lines: &Lines, from: u8, hunter: Hunter, walk: &mut Walk) -> bool {
    let (occupied, own) = (board.occupied() & !u64::only(from), board.sides[board.turn]);
    let enemies = occupied & !own;
    if !hunter.flies && lines.neighbours(from) & enemies == 0 {
        return false;
    }
    let (trail, seen, biys) = (Vec::new(), None, board.biys);
    let mut hunt =
        Hunt { lines, occupied, enemies, biys, from, hunter, trail, jumps: 0, seen, walk };
    hunt.extend(Stop { at: from, captured: 0, crowned: false });
    hunt.jumps > 0
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stop {
    at: u8,
    captured: u64,
    crowned: bool,
}

struct Hunt<'a, 'w> {
    lines: &'a Lines,
    occupied: u64,
    enemies: u64,
    biys: u64,
    from: u8,
    hunter: Hunter,
    trail: Vec<Leap>,
    jumps: u32,
    seen: Option<FxHashSet<Stop>>,
    walk: &'a mut Walk<'w>,
}

impl Hunt<'_, '_> {
    fn extend(&mut self, stop: Stop) {
        let victims = mask(self.jumps_from(stop).map(|(victim, _)| victim));
        for victim in victims.indexes() {
            // Both branches of a fork behind the victim count together, for a man as for a king.
            let branches = self.jumps_from(stop).filter(|jump| jump.0 == victim);
            let landings = branches.fold(0, |all, (_, landings)| all | landings);
            let (captured, promoted_on) =
                (stop.captured | u64::only(victim), self.hunter.promoted_on);
            let landed = |at| Stop { at, captured, crowned: stop.crowned || promoted_on.has(at) };
            let goes_on = |&at: &u8| self.jumps_from(landed(at)).next().is_some();
            let onward =
                if self.biys.has(victim) { 0 } else { mask(landings.indexes().filter(goes_on)) };
            for at in (if onward == 0 { landings } else { onward }).indexes() {
                self.land(victim, landed(at), onward != 0);
            }
        }
    }

    fn land(&mut self, victim: u8, stop: Stop, goes_on: bool) {
        let Stop { at: to, captured, crowned } = stop;
        self.jumps = self.jumps.saturating_add(1);
        let prefix = self.walk.prefix;
        let strays = prefix.first().is_some_and(|&from| from != self.from)
            || prefix.get(self.trail.len() + 1).is_some_and(|&landing| landing != to);
        if strays || self.walk.jumps_left == 0 {
            return;
        }
        self.walk.jumps_left -= 1;
        if self.jumps > JUMPS_IN_FULL && !self.seen.get_or_insert_default().insert(stop) {
            return;
        }
        let crowns = crowned || !goes_on && self.hunter.promoted_at_end.has(to);
        self.trail.push(Leap { victim, to, crowned: crowns });
        if (!goes_on || self.hunter.may_stop) && self.trail.len() + 1 >= prefix.len() {
            (self.walk.visit)(RawMove { captured, from: self.from, to, crowns }, &self.trail);
        }
        if goes_on {
            self.extend(stop);
        }
        self.trail.pop();
    }

    /// A victim and its landings, for each ray that has them.
    fn jumps_from(&self, stop: Stop) -> impl Iterator<Item = (u8, u64)> {
        let flies = self.hunter.flies || stop.crowned;
        let barred = if self.hunter.barred.has(stop.at) { 0 } else { self.hunter.barred };
        self.lines.rays(stop.at).iter().filter_map(move |ray| {
            let free = |cell: &u8| !self.occupied.has(*cell);
            let gap = if flies { ray.iter().copied().take_while(free).count() } else { 0 };
            let (&victim, behind) = ray[gap..].split_first()?;
            if !(self.enemies & !stop.captured).has(victim) {
                return None;
            }
            let reach = if flies { behind.len() } else { 1 };
            let landings = mask(behind.iter().copied().take(reach).take_while(free)) & !barred;
            (landings != 0).then_some((victim, landings))
        })
    }
}
