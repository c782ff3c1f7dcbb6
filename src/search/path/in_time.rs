//! The search over all that a falling block remembers: its timers, resets and kicks.
//!
//! Time goes in ticks. In each, the player presses one button or none, and then gravity and the
//! lock delay run. A block forgets its resets on each new lowest row, so the search takes those rows
//! from the top down and keeps only the nodes of the present one and of those to come.
//!
//! Of two nodes at one position, one that is no worse in anything stands for both. That, and a
//! fixed number of nodes for each state and column, can lose a way that needs just the right beat
//! of gravity. Every way that is found can be played.

use core::cell::Cell;

use super::{MOVES, locking_move};
use crate::board::Board;
use crate::piece::{Block, BlockState};
use crate::record::Record;
use crate::rules::nanos::Nanos;
use crate::rules::{Action, Falling, LockReset, Rules, Spin, Touch};

/// How time passes around a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// Zero if none does.
    pub between_presses: Nanos,
    pub per_row: Option<Nanos>,
    pub gravity_clock: Nanos,
}

impl Pace {
    pub const TIMELESS: Self = Self {
        between_presses: 0,
        per_row: None,
        gravity_clock: 0,
    };
}

/// What a way costs, and how it begins: its first move's place in [`MOVES`], or one of the two below.
/// Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Way {
    pub ticks: u16,
    pub first: u8,
}

impl Way {
    const LOCKING: u8 = MOVES.len() as u8;
    const WAITING: u8 = Self::LOCKING + 1;
    const START: Self = Self {
        ticks: 0,
        first: Self::WAITING,
    };

    fn then(self, first: u8, ticks: u32) -> Self {
        Self {
            ticks: self.ticks.saturating_add(ticks.min(u16::MAX.into()) as u16),
            first: if self.ticks == 0 { first } else { self.first },
        }
    }

    /// `None` if the player must wait.
    pub fn first_move(self, rules: &Rules) -> Option<Action> {
        match self.first {
            Self::LOCKING => locking_move(rules),
            index => MOVES.get(usize::from(index)).copied(),
        }
    }
}

/// A block in play, as the game would move it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight<'a> {
    pub board: &'a Board,
    pub rules: &'a Rules,
    pub pace: Pace,
    pub falling: Falling,
    pub has_locked: bool,
}

impl Flight<'_> {
    /// Plays a shift, a turn or a step down, and tells whether the block moved.
    #[inline]
    pub fn play(&mut self, action: Action) -> bool {
        let (falling, board, rules) = (&mut self.falling, self.board, self.rules);
        let touch = match (action, action.turn()) {
            (_, Some(turn)) => falling.turn(turn, board, rules).map(|turned| turned.1),
            (Action::MoveLeft, _) => falling.step(0, -1, board, rules),
            (Action::MoveRight, _) => falling.step(0, 1, board, rules),
            _ => falling.step(1, 0, board, rules),
        };
        let Some(touch) = touch else {
            return false;
        };
        if action == Action::MoveDown && !rules.steady_gravity_clock {
            self.pace.gravity_clock = 0;
        }
        self.touch_down(touch);
        self.land_at_20g();
        true
    }

    #[inline]
    pub fn land_at_20g(&mut self) {
        if self.rules.lands_at_once(self.pace.per_row) {
            self.fall(u32::MAX);
        }
    }

    #[inline]
    pub fn is_resting(&self) -> bool {
        self.board.supports(self.falling.block)
    }

    pub fn spin(&self) -> Spin {
        self.rules
            .spins
            .judge(self.board, self.falling.block, self.falling.last_move)
    }

    /// Lets the game's timers run.
    #[inline]
    pub fn pass(&mut self, mut nanos: u64) {
        let waits_at_rest = self.rules.lock_reset().is_some();
        if self.has_locked || nanos == 0 {
            return;
        }
        if !(waits_at_rest && self.is_resting()) {
            let Some(per_row) = self.pace.per_row.filter(|&nanos| nanos > 0).map(u64::from) else {
                return;
            };
            let clock = u64::from(self.pace.gravity_clock) + nanos;
            if clock < per_row {
                self.pace.gravity_clock = clock as Nanos;
                return;
            }
            let due = (clock / per_row).min(u8::MAX.into()) as u32;
            let rows = self.fall(due);
            nanos = clock - u64::from(rows) * per_row;
            if !(waits_at_rest && self.is_resting()) {
                self.has_locked = rows < due;
                self.pace.gravity_clock = nanos as Nanos;
                return;
            }
        }
        if let Some(delay) = self.rules.nanos_at_rest() {
            self.falling.rested =
                (u64::from(self.falling.rested) + nanos).min(delay.into()) as Nanos;
            self.has_locked |= self.falling.rested == delay;
        }
    }

    /// Falls by up to this many rows, and tells by how many. One long step counts as short ones do.
    #[inline]
    fn fall(&mut self, rows: u32) -> u32 {
        let (block, mut fallen) = (self.falling.block, 0);
        while fallen < rows
            && !self.has_locked
            && !self.board.supports(block.moved(fallen as i32, 0))
        {
            fallen += 1;
        }
        if fallen > 0 {
            let touch = self.falling.step(fallen as i32, 0, self.board, self.rules);
            touch.into_iter().for_each(|touch| self.touch_down(touch));
        }
        fallen
    }

    #[inline]
    fn touch_down(&mut self, touch: Touch) {
        if touch.is_resting && self.rules.lock_reset().is_some() {
            self.pace.gravity_clock = 0;
        }
        self.has_locked |= touch.must_lock;
    }
}

/// A [`Flight`] in a few bytes. Its state and column are those of its bucket.
#[derive(Clone, Copy)]
pub(super) struct Node {
    gravity_clock: Nanos,
    rested: Nanos,
    ticks: u16,
    first: u8,
    row: i8,
    lowest_row: u8,
    /// One more than the moves once the block has touched down.
    wear: u8,
    lifts: u8,
    is_open: bool,
}

impl Node {
    pub const BLANK: Self = Self {
        gravity_clock: 0,
        rested: 0,
        ticks: 0,
        first: 0,
        row: 0,
        lowest_row: 0,
        wear: 0,
        lifts: 0,
        is_open: false,
    };

    /// Counts that the rules ignore are left at zero, so that they keep no nodes apart.
    #[inline]
    fn of(
        &Flight {
            falling,
            pace,
            rules,
            ..
        }: &Flight,
        way: Way,
    ) -> Self {
        let wear = match rules.lock_reset() {
            Some(LockReset::Extended(_)) => {
                falling.moves.saturating_add(falling.has_touched.into())
            }
            Some(LockReset::Counted(_)) => falling.moves.saturating_add(1),
            _ => 0,
        };
        let lifts = if rules.lock_reset() == Some(LockReset::Infinite) {
            0
        } else {
            falling.lifts
        };
        let is_timed = pace.between_presses > 0;
        Self {
            gravity_clock: if is_timed { pace.gravity_clock } else { 0 },
            rested: if is_timed { falling.rested } else { 0 },
            ticks: way.ticks,
            first: way.first,
            row: falling.block.row as i8,
            lowest_row: falling.lowest_row,
            wear: wear.min(u8::MAX.into()) as u8,
            lifts: lifts.min(u8::MAX.into()) as u8,
            is_open: true,
        }
    }

    #[inline]
    fn way(&self) -> Way {
        Way {
            ticks: self.ticks,
            first: self.first,
        }
    }

    #[inline]
    fn stands_for(&self, other: &Self, minds_cost: bool) -> bool {
        (self.row, self.lowest_row) == (other.row, other.lowest_row)
            && self.gravity_clock <= other.gravity_clock
            && self.rested <= other.rested
            && self.wear <= other.wear
            && self.lifts <= other.lifts
            && (!minds_cost || self.way() <= other.way())
    }
}

/// Finds every lock that `start` can get to, and a way there. With `minds_cost` the quickest is among them.
///
/// It is given its nodes, so that a search with no timers can do with less stack.
pub(super) fn search(
    start: &Flight,
    nodes: &mut [Node],
    minds_cost: bool,
    found: &mut dyn FnMut(Block, Spin, Way),
) {
    let buckets = 4 * usize::from(start.board.width());
    let mut search = Search {
        depth: nodes.len() / buckets.max(1),
        nodes,
        lengths: [0; 64],
        open: 0,
        level: start.falling.lowest_row,
        minds_cost,
        found,
    };
    search.arrive(start, Way::START);
    while search.open != 0 {
        // The buckets that have open nodes, but none on this level, wait for their row.
        let mut unseen = search.open;
        while unseen != 0 {
            let bucket = unseen.trailing_zeros() as usize;
            match search.take_open(bucket, start) {
                Some((flight, way)) => unseen |= search.expand(&flight, way),
                None => unseen &= unseen - 1,
            }
        }
        search.next_level();
    }
}

struct Search<'a> {
    /// `depth` of them for each column and state.
    nodes: &'a mut [Node],
    depth: usize,
    lengths: [u8; 64],
    /// One bit for each bucket that has nodes.
    open: u64,
    /// The lowest row of the nodes that are being expanded.
    level: u8,
    minds_cost: bool,
    found: &'a mut dyn FnMut(Block, Spin, Way),
}

impl Search<'_> {
    /// Returns the buckets that gained a node.
    fn expand(&mut self, from: &Flight, way: Way) -> u64 {
        let (tick, mut gained) = (u64::from(from.pace.between_presses), 0);
        for (index, action) in (0..).zip(MOVES) {
            let mut flight = *from;
            if flight.play(action) {
                flight.pass(tick);
                gained |= self.arrive(&flight, way.then(index, 1));
            }
        }
        // Waiting is of use only until the block has fallen.
        if let (Some(per_row), 1.., false) = (from.pace.per_row, tick, from.is_resting()) {
            let ticks = u64::from(per_row.saturating_sub(from.pace.gravity_clock))
                .div_ceil(tick)
                .max(1);
            let mut flight = *from;
            flight.pass(ticks * tick);
            gained |= self.arrive(&flight, way.then(Way::WAITING, ticks as u32));
        }
        gained
    }

    /// Reports the lock that can follow at once, and keeps the node if it is new.
    #[inline]
    fn arrive(&mut self, flight: &Flight, way: Way) -> u64 {
        if flight.has_locked {
            (self.found)(flight.falling.block, flight.spin(), way);
            return 0;
        }
        let (rules, gained) = (flight.rules, self.keep(flight, way));
        // A node that is not kept may still have made a better last move.
        if gained != 0 || rules.spins.applies_to(flight.falling.block.kind) && flight.is_resting() {
            let can_lock_at_rest = rules.soft_drop_locks() || rules.nanos_at_rest().is_some();
            if rules.hard_drop || can_lock_at_rest && flight.is_resting() {
                let mut dropped = *flight;
                dropped.falling.drop(flight.board);
                (self.found)(
                    dropped.falling.block,
                    dropped.spin(),
                    way.then(Way::LOCKING, 1),
                );
            }
        }
        gained
    }

    #[inline]
    fn keep(&mut self, flight: &Flight, way: Way) -> u64 {
        let (node, block) = (Node::of(flight, way), flight.falling.block);
        let bucket = (4 * block.col as usize + block.state as usize) % 64;
        let (level, minds_cost) = (self.level, self.minds_cost);
        if self
            .bucket(bucket)
            .iter()
            .any(|old| old.stands_for(&node, minds_cost))
        {
            return 0;
        }
        self.retain(bucket, |old| !node.stands_for(old, minds_cost));
        if usize::from(self.lengths[bucket]) == self.depth && node.lowest_row > level {
            // The way down matters more than knowing where the block has been.
            let mut has_room = false;
            self.retain(bucket, |old| {
                old.is_open || core::mem::replace(&mut has_room, true)
            });
        }
        if usize::from(self.lengths[bucket]) == self.depth {
            return 0;
        }
        self.lengths[bucket] += 1;
        self.bucket(bucket)
            .last_mut()
            .into_iter()
            .for_each(|slot| *slot = node);
        self.open |= 1 << bucket;
        1 << bucket
    }

    #[inline]
    fn take_open<'a>(&mut self, bucket: usize, start: &Flight<'a>) -> Option<(Flight<'a>, Way)> {
        let level = self.level;
        let node = self
            .bucket(bucket)
            .iter_mut()
            .find(|node| node.is_open && node.lowest_row == level)?;
        node.is_open = false;
        let (kind, state) = (
            start.falling.block.kind,
            BlockState::from_bits(bucket as u32),
        );
        let falling = Falling {
            block: Block::new(kind, state, node.row.into(), bucket as i32 / 4),
            rested: node.rested,
            lowest_row: node.lowest_row,
            has_touched: node.wear > 0,
            moves: node.wear.saturating_sub(1).into(),
            lifts: node.lifts.into(),
            ..Falling::BLANK
        };
        let pace = Pace {
            gravity_clock: node.gravity_clock,
            ..start.pace
        };
        Some((
            Flight {
                falling,
                pace,
                ..*start
            },
            node.way(),
        ))
    }

    /// Drops the nodes that are done, and moves on to the highest row that has any left.
    fn next_level(&mut self) {
        let (mut buckets, mut level) = (self.open, u8::MAX);
        while buckets != 0 {
            let bucket = buckets.trailing_zeros() as usize;
            buckets &= buckets - 1;
            self.retain(bucket, |node| node.is_open);
            match self.bucket(bucket).iter().map(|node| node.lowest_row).min() {
                Some(row) => level = level.min(row),
                None => self.open &= !(1 << bucket),
            }
        }
        self.level = level;
    }

    #[inline]
    fn bucket(&mut self, bucket: usize) -> &mut [Node] {
        let first = bucket * self.depth;
        self.nodes
            .get_mut(first..first + usize::from(self.lengths[bucket % 64]))
            .unwrap_or_default()
    }

    #[inline]
    fn retain(&mut self, bucket: usize, mut keeps: impl FnMut(&Node) -> bool) {
        let (nodes, mut kept) = (Cell::from_mut(self.bucket(bucket)).as_slice_of_cells(), 0);
        for (slot, node) in nodes
            .iter()
            .zip(nodes.iter().map(Cell::get).filter(|node| keeps(node)))
        {
            slot.set(node);
            kept += 1;
        }
        self.lengths[bucket % 64] = kept;
    }
}
