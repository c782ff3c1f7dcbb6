use crate::piece::Block;
use crate::rules::nanos::Nanos;
use crate::rules::{LastMove, LockReset};

/// Kicks that lift a block could keep it off the ground, and so out of reach of the lock delay,
/// for ever. It gets this many more of them than it gets resets.
const SPARE_LIFTS: u16 = 16;

/// The block in play, with what lock delay and scoring remember about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Falling {
    pub block: Block,
    /// How long it has rested since the lock timer last restarted.
    pub rested: Nanos,
    /// The lowest row that a cell of it has reached.
    pub lowest_row: u8,
    /// Since it reached that row: whether it has touched down, its shifts and turns after
    /// touching down, and its upward kicks.
    pub has_touched: bool,
    pub moves: u16,
    pub lifts: u16,
    pub last_move: LastMove,
    /// The rows of the current unbroken soft drop.
    pub soft_drop_rows: u8,
}

impl Falling {
    #[inline]
    pub const fn new(block: Block, is_resting: bool) -> Self {
        Self {
            block,
            rested: 0,
            lowest_row: block.bottom_row() as u8,
            has_touched: is_resting,
            moves: 0,
            lifts: 0,
            last_move: LastMove::Other,
            soft_drop_rows: 0,
        }
    }

    /// Records a step down, a shift or a turn that ends at `block`.
    #[inline]
    pub fn move_to(&mut self, block: Block, is_step_down: bool, reset: Option<LockReset>) {
        self.block = block;
        let bottom_row = block.bottom_row() as u8;
        if bottom_row > self.lowest_row {
            (self.lowest_row, self.has_touched) = (bottom_row, false);
            (self.rested, self.moves, self.lifts) = (0, 0, 0);
            return;
        }
        if self.has_touched && !is_step_down {
            self.moves = self.moves.saturating_add(1);
        }
        let restarts_timer = match reset {
            Some(LockReset::Step) => is_step_down,
            _ => !is_step_down && !self.is_out_of_resets(reset),
        };
        if restarts_timer {
            self.rested = 0;
        }
    }

    #[inline]
    pub fn is_out_of_resets(&self, reset: Option<LockReset>) -> bool {
        matches!(reset, Some(LockReset::Extended(limit)) if self.moves > limit.into())
    }

    #[inline]
    pub fn is_out_of_lifts(&self, reset: Option<LockReset>) -> bool {
        let resets = match reset {
            Some(LockReset::Extended(limit)) => limit,
            Some(LockReset::Step) => 0,
            _ => return false,
        };
        self.lifts >= u16::from(resets) + SPARE_LIFTS
    }
}
