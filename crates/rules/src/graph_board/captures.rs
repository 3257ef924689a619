//! Every way that one piece can capture. Victims stay in the way until the move ends.

use super::{Board, Jump, Lines, RawMove, mask};
use crate::bits::Bits;
use rustc_hash::FxHashSet;

/// A king among many victims can have millions of routes. After this many jumps, a cell that is
/// reached again with the same victims is not explored again, which drops routes but no move.
pub const MAX_EXHAUSTIVE_JUMPS: u32 = 4096;

/// One pass over the legal moves.
pub struct Walk<'a> {
    /// This is called for each legal move, with the jumps of one way to play it.
    pub visit: &'a mut dyn FnMut(RawMove, &[Jump]),
    /// Only captures that begin with this start and these landings are followed.
    pub prefix: &'a [u8],
    /// The walk follows no further jump once this reaches 0.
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
pub struct CaptureRules {
    pub flies: bool,
    /// The piece need not finish its capture.
    pub may_stop: bool,
    /// The piece is promoted when it lands on one of these cells, and goes on as a flying piece.
    pub promoted_on: u64,
    /// The piece is promoted if its move ends on one of these cells.
    pub promoted_at_end: u64,
    /// No jump from outside these cells may land on one.
    pub barred: u64,
}

/// Walks the captures of the piece on `from`, and returns whether it has any.
pub fn walk(
    board: &Board,
    lines: &Lines,
    from: u8,
    capture_rules: CaptureRules,
    walk: &mut Walk,
) -> bool {
    let occupied = board.occupied() & !u64::only(from);
    let own = board.sides[board.turn];
    let enemies = occupied & !own;
    if !capture_rules.flies && lines.neighbours(from) & enemies == 0 {
        return false;
    }
    let path = Vec::new();
    let seen = None;
    let biys = board.biys;
    let mut search = CaptureSearch {
        lines,
        occupied,
        enemies,
        biys,
        from,
        capture_rules,
        path,
        jumps: 0,
        seen,
        walk,
    };
    search.extend(Landing { at: from, captured: 0, crowned: false });
    search.jumps > 0
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Landing {
    at: u8,
    captured: u64,
    crowned: bool,
}

struct CaptureSearch<'a, 'w> {
    lines: &'a Lines,
    occupied: u64,
    enemies: u64,
    biys: u64,
    from: u8,
    capture_rules: CaptureRules,
    path: Vec<Jump>,
    jumps: u32,
    seen: Option<FxHashSet<Landing>>,
    walk: &'a mut Walk<'w>,
}

impl CaptureSearch<'_, '_> {
    fn extend(&mut self, landing: Landing) {
        let victims = mask(self.jumps_from(landing).map(|(victim, _)| victim));
        for victim in victims.indexes() {
            // Both branches of a fork behind the victim count together, for a man as for a king.
            let branches = self.jumps_from(landing).filter(|jump| jump.0 == victim);
            let landings = branches.fold(0, |all, (_, landings)| all | landings);
            let captured = landing.captured | u64::only(victim);
            let promoted_on = self.capture_rules.promoted_on;
            let landed =
                |at| Landing { at, captured, crowned: landing.crowned || promoted_on.has(at) };
            let goes_on = |&at: &u8| self.jumps_from(landed(at)).next().is_some();
            let onward =
                if self.biys.has(victim) { 0 } else { mask(landings.indexes().filter(goes_on)) };
            for at in (if onward == 0 { landings } else { onward }).indexes() {
                self.land(victim, landed(at), onward != 0);
            }
        }
    }

    fn land(&mut self, victim: u8, landing: Landing, goes_on: bool) {
        let Landing { at: to, captured, crowned } = landing;
        self.jumps = self.jumps.saturating_add(1);
        let prefix = self.walk.prefix;
        let leaves_prefix = prefix.first().is_some_and(|&from| from != self.from)
            || prefix.get(self.path.len() + 1).is_some_and(|&wanted| wanted != to);
        if leaves_prefix || self.walk.jumps_left == 0 {
            return;
        }
        self.walk.jumps_left -= 1;
        if self.jumps > MAX_EXHAUSTIVE_JUMPS && !self.seen.get_or_insert_default().insert(landing) {
            return;
        }
        let crowns = crowned || !goes_on && self.capture_rules.promoted_at_end.has(to);
        self.path.push(Jump { victim, to, crowned: crowns });
        if (!goes_on || self.capture_rules.may_stop) && self.path.len() + 1 >= prefix.len() {
            (self.walk.visit)(RawMove { captured, from: self.from, to, crowns }, &self.path);
        }
        if goes_on {
            self.extend(landing);
        }
        self.path.pop();
    }

    /// A victim and its landings, for each ray that has them.
    fn jumps_from(&self, landing: Landing) -> impl Iterator<Item = (u8, u64)> {
        let flies = self.capture_rules.flies || landing.crowned;
        let barred =
            if self.capture_rules.barred.has(landing.at) { 0 } else { self.capture_rules.barred };
        self.lines.rays(landing.at).iter().filter_map(move |ray| {
            let free = |cell: &u8| !self.occupied.has(*cell);
            let gap = if flies { ray.iter().copied().take_while(free).count() } else { 0 };
            let (&victim, behind) = ray[gap..].split_first()?;
            if !(self.enemies & !landing.captured).has(victim) {
                return None;
            }
            let reach = if flies { behind.len() } else { 1 };
            let landings = mask(behind.iter().copied().take(reach).take_while(free)) & !barred;
            (landings != 0).then_some((victim, landings))
        })
    }
}
