//! The limits of a search, and the counting of nodes and time against them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use web_time::Instant;

/// The clock and the flag that stops a search are read once in this many nodes.
const NODES_PER_CHECK: u64 = 256;

/// Listing one route or stage of a crowded position takes as long as this many nodes.
const NODES_PER_CAPTURE_WORK: u64 = 4;

/// How far a search may go. It ends at the first limit that it meets.
///
/// A search that is limited by depth alone looks at every line, and so finds every win within that
/// depth. Any other passes over unpromising lines, unless it is [`Limits::full_width`]. The order
/// in which limits are added makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: u8,
    pub(crate) nodes: u64,
    time: Option<Duration>,
    /// With a soft limit, a search that is sure of its move ends well before its time.
    soft_limit: bool,
    full_width: bool,
    pub(crate) contempt: bool,
}

impl Limits {
    /// No search goes deeper than this many plies.
    pub const MAX_DEPTH: u8 = 100;

    /// Limits a search to this many plies (1 to [`Limits::MAX_DEPTH`]). Forced play is followed
    /// beyond them.
    pub const fn depth(plies: u8) -> Self {
        let depth = match plies {
            0 => 1,
            1..Self::MAX_DEPTH => plies,
            _ => Self::MAX_DEPTH,
        };
        Self {
            depth,
            nodes: u64::MAX,
            time: None,
            soft_limit: false,
            full_width: false,
            contempt: false,
        }
    }

    /// Limits a search to this many positions, which gives the same result on every device.
    pub const fn nodes(nodes: u64) -> Self {
        Self::depth(Self::MAX_DEPTH).and_nodes(nodes)
    }

    /// Limits a search to this much time.
    pub const fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::depth(Self::MAX_DEPTH) }
    }

    /// Adds a limit on time.
    pub fn and_time(self, time: Duration) -> Self {
        Self { time: Some(self.time.map_or(time, |own| own.min(time))), ..self }
    }

    /// Adds a limit on positions.
    pub const fn and_nodes(self, nodes: u64) -> Self {
        Self { nodes: if nodes < self.nodes { nodes } else { self.nodes }, ..self }
    }

    /// Adds a limit on depth.
    pub fn and_depth(self, plies: u8) -> Self {
        Self { depth: self.depth.min(plies.max(1)), ..self }
    }

    /// Turns off the pruning of unpromising lines.
    pub const fn full_width(self) -> Self {
        Self { full_width: true, ..self }
    }

    /// Makes a search play for a win: in Russian and English draughts, where good play is nearly
    /// always drawn, it prefers a level position with more pieces. Its scores then favour its own side.
    #[doc(hidden)]
    pub const fn with_contempt(self) -> Self {
        Self { contempt: true, ..self }
    }

    pub(crate) const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Whether unpromising lines are cut short.
    pub(crate) fn is_selective(self) -> bool {
        let by_depth_alone = self.depth < Self::MAX_DEPTH
            && self.nodes == u64::MAX
            && self.time.is_none_or(|time| time == Duration::MAX);
        !self.full_width && !by_depth_alone
    }

    pub(crate) const fn soft_limit(self) -> Self {
        Self { soft_limit: true, ..self }
    }

    pub(crate) fn is_timed(self) -> bool {
        self.time.is_some_and(|time| time < Duration::MAX) && self.nodes == u64::MAX
    }

    /// Returns more nodes than a search within these limits will visit, to size its table by.
    pub(crate) fn node_bound(self) -> u64 {
        let by_depth = 200 << self.depth.min(20).saturating_mul(2);
        let in_time = |time: Duration| (time.as_secs_f64() * 2e7) as u64;
        self.nodes
            .min(by_depth)
            .min(self.time.filter(|_| self.is_timed()).map_or(u64::MAX, in_time))
    }
}

/// Ends a search from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes a flag on which no stop has been requested.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that has this flag return its best move so far.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Stop::request`] has been called.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The search met a limit or was stopped.
pub struct Aborted;

pub struct Budget<'a> {
    pub nodes: u64,
    max_nodes: u64,
    /// No limit needs checking before this many nodes.
    next_check: u64,
    deadline: Option<Instant>,
    /// Under a soft limit, when the search began and the time that it has.
    soft_limit: Option<(Instant, Duration)>,
    stop: &'a Stop,
}

impl<'a> Budget<'a> {
    pub fn start(limits: Limits, stop: &'a Stop) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        let soft_limit = limits.time.filter(|_| limits.soft_limit).map(|it| (Instant::now(), it));
        Self { nodes: 0, max_nodes: limits.nodes, next_check: 0, deadline, soft_limit, stop }
    }

    /// `calm_iterations` is how many in a row have kept the best move and its score.
    pub fn allows_another_iteration(&self, calm_iterations: u8) -> bool {
        let percent = match calm_iterations {
            0 => 50,
            1..=3 => 28,
            4..=7 => 18,
            _ => 10,
        };
        self.soft_limit.is_none_or(|(began, time)| began.elapsed() < time / 100 * percent)
    }

    /// Charges for listing the captures of a crowded position, which can take as long as a search.
    #[cold]
    pub fn spend_on_captures(&mut self, work: u64) -> Result<(), Aborted> {
        self.nodes = self.nodes.saturating_add(work * NODES_PER_CAPTURE_WORK).min(self.max_nodes);
        self.check()
    }

    #[inline(always)]
    pub fn spend_node(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Allows only so many more nodes, and returns the limit to restore afterwards.
    pub fn limit_to(&mut self, nodes: u64) -> u64 {
        let limit = self.max_nodes;
        self.max_nodes = limit.min(self.nodes + nodes);
        self.next_check = 0;
        limit
    }

    pub fn restore_limit(&mut self, limit: u64) {
        self.max_nodes = limit;
    }

    #[cold]
    fn check(&mut self) -> Result<(), Aborted> {
        let late = || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if self.nodes >= self.max_nodes || self.stop.is_requested() || self.nodes > 0 && late() {
            self.next_check = 0;
            return Err(Aborted);
        }
        self.next_check = self.max_nodes.min(self.nodes.saturating_add(NODES_PER_CHECK));
        Ok(())
    }
}
