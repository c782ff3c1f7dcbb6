//! What a block in play remembers, and the resets of its lock delay.

use crate::piece::{Block, BlockState, BlockType};
use crate::rules::nanos::Nanos;
use crate::rules::{LastMove, LockReset};
use crate::stored::fields::{NamedFields, named_fields};

/// Kicks that lift a block could keep it off the ground, and so from locking, for ever. It gets
/// this many more of them than it gets resets.
const SPARE_LIFTS: u16 = 16;

named_fields! {
    /// The part of a [`Fall`](super::Fall) that ends with its block, as saves have it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Falling {
        pub block: Block = Block::new(BlockType::Z, BlockState::Top, -1, 0),
        /// How long it has rested since the lock timer last restarted.
        pub rested: Nanos = 0,
        /// The lowest row that a cell of it has reached.
        pub lowest_row: u8 = 0,
        /// Since it reached that row: whether it has touched down, the shifts and turns that
        /// count against its resets, and its upward kicks.
        pub has_touched: bool = false,
        pub moves: u16 = 0,
        pub lifts: u16 = 0,
        pub last_move: LastMove = LastMove::Other,
        /// The rows of soft drop that will score at the lock.
        pub soft_drop_rows: u8 = 0,
    }
}

impl Falling {
    #[inline]
    pub(super) fn new(block: Block, is_resting: bool) -> Self {
        Self {
            block,
            lowest_row: Self::row_of(block),
            has_touched: is_resting,
            ..Self::BLANK
        }
    }

    /// The row of the lowest cell of a block that fits.
    #[inline]
    pub(super) const fn row_of(block: Block) -> u8 {
        block.bottom_row() as u8
    }

    /// How many more shifts and turns will restart the lock timer; `None` if they are not counted.
    pub fn resets_left(&self, reset: Option<LockReset>) -> Option<u8> {
        let resets = match reset? {
            LockReset::Extended(limit) => limit,
            LockReset::Counted(limit) => limit.saturating_sub(1),
            LockReset::Infinite | LockReset::Step => return None,
        };
        Some(resets.saturating_sub(self.moves.try_into().unwrap_or(u8::MAX)))
    }

    /// Takes the block to its new place, and restarts the lock timer if the move earns that.
    #[inline(always)]
    pub(super) fn count_move(&mut self, to: Block, is_step_down: bool, reset: Option<LockReset>) {
        self.block = to;
        if Self::row_of(to) > self.lowest_row {
            self.lowest_row = Self::row_of(to);
            self.has_touched = false;
            self.rested = 0;
            self.moves = 0;
            self.lifts = 0;
            return;
        }
        let counts = self.has_touched || matches!(reset, Some(LockReset::Counted(_)));
        if counts && !is_step_down {
            self.moves = self.moves.saturating_add(1);
        }
        let restarts_timer = || match reset {
            Some(LockReset::Step) => is_step_down,
            _ => !is_step_down && !self.is_out_of_resets(reset),
        };
        if self.rested > 0 && restarts_timer() {
            self.rested = 0;
        }
    }

    /// Whether a move that leaves the block at rest locks it, for want of resets.
    #[inline]
    pub(super) fn locks_at_once(&self, was_resting: bool, reset: Option<LockReset>) -> bool {
        (!was_resting || matches!(reset, Some(LockReset::Counted(_))))
            && self.is_out_of_resets(reset)
    }

    /// Counts an upward kick, and tells whether the block had one left.
    #[inline]
    pub(super) fn spend_lift(&mut self, reset: Option<LockReset>) -> bool {
        let has_one_left = match reset {
            Some(LockReset::Extended(resets) | LockReset::Counted(resets)) => {
                self.lifts < u16::from(resets) + SPARE_LIFTS
            }
            Some(LockReset::Step) | None => self.lifts < SPARE_LIFTS,
            Some(LockReset::Infinite) => true,
        };
        self.lifts = self.lifts.saturating_add(has_one_left.into());
        has_one_left
    }

    #[inline]
    fn is_out_of_resets(&self, reset: Option<LockReset>) -> bool {
        match reset {
            Some(LockReset::Extended(limit)) => self.moves > limit.into(),
            Some(LockReset::Counted(limit)) => self.moves >= limit.max(1).into(),
            _ => false,
        }
    }
}
