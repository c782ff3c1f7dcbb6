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

use super::simulation::Simulation;
use super::{MOVES, locking_move};
use crate::fields::NamedFields;
use crate::piece::{Block, BlockState};
use crate::rules::nanos::Nanos;
use crate::rules::{Action, Fall, Falling, Growth, LockReset, Rules, Spin};

/// What a way costs, and how it begins: its first move's place in [`MOVES`], or one of the three below.
/// Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Approach {
    pub ticks: u16,
    pub first: u8,
}

impl Approach {
    const LOCKING: u8 = MOVES.len() as u8;
    const SONIC_DROP: u8 = Self::LOCKING + 1;
    const WAITING: u8 = Self::LOCKING + 2;
    const START: Self = Self {
        ticks: 0,
        first: Self::WAITING,
    };

    fn then(self, first: u8, ticks: u16) -> Self {
        Self {
            ticks: self.ticks.saturating_add(ticks),
            first: if self.ticks == 0 { first } else { self.first },
        }
    }

    /// `None` if the player must wait.
    pub fn first_move(self, rules: &Rules) -> Option<Action> {
        match self.first {
            Self::LOCKING => locking_move(rules),
            Self::SONIC_DROP => Some(Action::HardDrop),
            index => MOVES.get(usize::from(index)).copied(),
        }
    }
}

/// A [`Simulation`] in a few bytes. Its state and column are those of its bucket.
#[derive(Clone, Copy)]
pub(super) struct Node {
    gravity_clock: Nanos,
    rested: Nanos,
    ticks: u16,
    first: u8,
    row: i8,
    lowest_row: u8,
    /// One more than the moves once the block has touched down.
    resets_used: u8,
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
        resets_used: 0,
        lifts: 0,
        is_open: false,
    };

    /// Counts that the rules ignore are left at zero, so that they keep no nodes apart.
    #[inline]
    fn of(block: &Simulation, approach: Approach) -> Self {
        let falling = block.fall.falling();
        let rules = block.around.rules;
        let resets_used = match rules.lock_reset() {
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
        // Gravity that grows goes by the beat, so even with no time passing that can decide on 20G.
        let is_timed = block.pace > 0 || rules.true_20g && rules.gravity_growth != Growth::NONE;
        Self {
            gravity_clock: if is_timed { block.fall.beat() } else { 0 },
            rested: if is_timed { falling.rested } else { 0 },
            ticks: approach.ticks,
            first: approach.first,
            row: falling.block.row as i8,
            lowest_row: falling.lowest_row,
            resets_used: resets_used.try_into().unwrap_or(u8::MAX),
            lifts: lifts.try_into().unwrap_or(u8::MAX),
            is_open: true,
        }
    }

    #[inline]
    fn approach(&self) -> Approach {
        Approach {
            ticks: self.ticks,
            first: self.first,
        }
    }

    #[inline]
    fn stands_for(&self, other: &Self, minds_cost: bool) -> bool {
        (self.row, self.lowest_row) == (other.row, other.lowest_row)
            && self.gravity_clock <= other.gravity_clock
            && self.rested <= other.rested
            && self.resets_used <= other.resets_used
            && self.lifts <= other.lifts
            && (!minds_cost || self.approach() <= other.approach())
    }
}

/// Finds every lock that `start` can get to, and a way there. With `minds_cost` the quickest is among them.
///
/// It is given its nodes, so that a search with no timers can do with less stack.
pub(super) fn search(
    start: &Simulation,
    nodes: &mut [Node],
    minds_cost: bool,
    found: &mut dyn FnMut(Block, Spin, Approach),
) {
    let buckets = 4 * usize::from(start.around.board.width());
    let mut search = Search {
        depth: nodes.len() / buckets.max(1),
        nodes,
        lengths: [0; 64],
        open: 0,
        level: start.fall.falling().lowest_row,
        minds_cost,
        found,
    };
    search.arrive(start, Approach::START);
    while search.open != 0 {
        // The buckets that have open nodes, but none on this level, wait for their row.
        let mut unseen = search.open;
        while unseen != 0 {
            let bucket = unseen.trailing_zeros() as usize;
            match search.take_open(bucket, start) {
                Some((simulation, approach)) => unseen |= search.expand(&simulation, approach),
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
    found: &'a mut dyn FnMut(Block, Spin, Approach),
}

impl Search<'_> {
    /// Returns the buckets that gained a node.
    fn expand(&mut self, from: &Simulation, approach: Approach) -> u64 {
        let mut gained = 0;
        let count = MOVES.len() as u8 + u8::from(from.around.rules.sonic_drop);
        for index in 0..count {
            let (index, action) = match MOVES.get(usize::from(index)) {
                Some(&action) => (index, action),
                None => (Approach::SONIC_DROP, Action::HardDrop),
            };
            let mut moved = *from;
            if moved.apply(action) {
                moved.wait(1);
                gained |= self.arrive(&moved, approach.then(index, 1));
            }
        }
        // Waiting is of use only until the block has fallen.
        if let Some(ticks) = from.ticks_until_it_falls() {
            let mut fallen = *from;
            fallen.wait(ticks);
            let ticks = ticks.try_into().unwrap_or(u16::MAX);
            gained |= self.arrive(&fallen, approach.then(Approach::WAITING, ticks));
        }
        gained
    }

    /// Reports the lock that can follow at once, and keeps the node if it is new.
    #[inline]
    fn arrive(&mut self, block: &Simulation, approach: Approach) -> u64 {
        let rules = block.around.rules;
        if approach.ticks == u16::MAX && rules.gravity_growth != Growth::NONE {
            // Its node could not tell the time, and so how fast it falls.
            return 0;
        }
        if block.has_locked {
            (self.found)(block.fall.block(), block.spin(), approach);
            return 0;
        }
        let gained = self.keep(block, approach);
        let is_resting = block.fall.is_resting();
        // A node that is not kept may still have made a better last move.
        if gained != 0 || is_resting && rules.spins.applies_to(block.fall.block().kind) {
            let can_lock_at_rest = rules.soft_drop_locks() || rules.nanos_at_rest().is_some();
            if rules.drop_locks() || can_lock_at_rest && is_resting {
                let mut dropped = *block;
                dropped.fall.drop(block.around.board);
                (self.found)(
                    dropped.fall.block(),
                    dropped.spin(),
                    approach.then(Approach::LOCKING, 1),
                );
            }
        }
        gained
    }

    #[inline]
    fn keep(&mut self, simulation: &Simulation, approach: Approach) -> u64 {
        let node = Node::of(simulation, approach);
        let block = simulation.fall.block();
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
    fn take_open<'a>(
        &mut self,
        bucket: usize,
        start: &Simulation<'a>,
    ) -> Option<(Simulation<'a>, Approach)> {
        let level = self.level;
        let node = self
            .bucket(bucket)
            .iter_mut()
            .find(|node| node.is_open && node.lowest_row == level)?;
        node.is_open = false;
        let (kind, state) = (
            start.fall.block().kind,
            BlockState::from_bits(bucket as u32),
        );
        let falling = Falling {
            block: Block::new(kind, state, node.row.into(), bucket as i32 / 4),
            rested: node.rested,
            lowest_row: node.lowest_row,
            has_touched: node.resets_used > 0,
            moves: node.resets_used.saturating_sub(1).into(),
            lifts: node.lifts.into(),
            ..Falling::BLANK
        };
        let mut resumed = *start;
        resumed.fall = Fall::resume(falling, node.gravity_clock, start.around.board);
        let since_start = u64::from(node.ticks) * u64::from(start.pace);
        resumed.around.clock = start.around.clock.saturating_add(since_start);
        Some((resumed, node.approach()))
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
