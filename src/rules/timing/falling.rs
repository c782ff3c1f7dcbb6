use crate::board::Board;
use crate::piece::{Block, BlockState, BlockType, Turn};
use crate::record::{Record, record};
use crate::rules::nanos::Nanos;
use crate::rules::{LastMove, LockReset, Rules, Turned};

/// Kicks that lift a block could keep it off the ground, and so from locking, for ever. It gets
/// this many more of them than it gets resets.
const SPARE_LIFTS: u16 = 16;

record! {
    /// The block in play, with what lock delay and scoring remember about it. The game and the
    /// search both move it through here.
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

/// How a move leaves the block.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub is_resting: bool,
    /// It was in the air before.
    pub has_landed: bool,
    /// It is out of resets, and locks at once.
    pub must_lock: bool,
}

impl Falling {
    #[inline]
    pub fn new(block: Block, board: &Board) -> Self {
        Self {
            block,
            lowest_row: block.bottom_row() as u8,
            has_touched: board.supports(block),
            ..Self::BLANK
        }
    }

    /// Moves the block by one cell, if there is room.
    #[inline(always)]
    pub fn step(&mut self, down: i32, right: i32, board: &Board, rules: &Rules) -> Option<Touch> {
        let block = self.block.moved(down, right);
        if board.hit_test(block) {
            return None;
        }
        self.last_move = LastMove::Other;
        Some(self.move_to(block, down > 0, board, rules.lock_reset()))
    }

    /// Turns the block, if there is room and it has the kick left.
    #[inline(always)]
    pub fn turn(&mut self, turn: Turn, board: &Board, rules: &Rules) -> Option<(Turned, Touch)> {
        let turned = rules.try_turn(board, self.block, turn)?;
        if turned.kick.1 > 0 {
            if self.is_out_of_lifts(rules.lock_reset()) {
                return None;
            }
            self.lifts = self.lifts.saturating_add(1);
        }
        self.last_move = LastMove::of_turn(turn, turned.kick_index);
        Some((
            turned,
            self.move_to(turned.block, false, board, rules.lock_reset()),
        ))
    }

    /// Puts the block where a hard drop leaves it, and tells how many rows that is.
    #[inline]
    pub fn drop(&mut self, board: &Board) -> u8 {
        let landing_row = board.dropped(self.block).row;
        let rows = (landing_row - self.block.row) as u8;
        if rows > 0 {
            (self.block.row, self.last_move) = (landing_row, LastMove::Other);
        }
        rows
    }

    #[inline(always)] // A block that is passed in memory is slow to read back.
    fn move_to(
        &mut self,
        block: Block,
        is_step_down: bool,
        board: &Board,
        reset: Option<LockReset>,
    ) -> Touch {
        let is_resting = board.supports(block);
        let has_landed = is_resting && !board.supports(self.block);
        self.block = block;
        if block.bottom_row() as u8 > self.lowest_row {
            (self.lowest_row, self.has_touched) = (block.bottom_row() as u8, false);
            (self.rested, self.moves, self.lifts) = (0, 0, 0);
        } else {
            self.count_move(is_step_down, reset);
        }
        self.has_touched |= is_resting;
        let locks_at_rest = matches!(reset, Some(LockReset::Counted(_)));
        Touch {
            is_resting,
            has_landed,
            must_lock: (has_landed || is_resting && locks_at_rest) && self.is_out_of_resets(reset),
        }
    }

    #[inline]
    fn count_move(&mut self, is_step_down: bool, reset: Option<LockReset>) {
        let counts = self.has_touched || matches!(reset, Some(LockReset::Counted(_)));
        if counts && !is_step_down {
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
    fn is_out_of_resets(&self, reset: Option<LockReset>) -> bool {
        match reset {
            Some(LockReset::Extended(limit)) => self.moves > limit.into(),
            Some(LockReset::Counted(limit)) => self.moves >= limit.max(1).into(),
            _ => false,
        }
    }

    #[inline]
    fn is_out_of_lifts(&self, reset: Option<LockReset>) -> bool {
        let resets = match reset {
            Some(LockReset::Extended(limit) | LockReset::Counted(limit)) => limit,
            Some(LockReset::Step) | None => 0,
            Some(LockReset::Infinite) => return false,
        };
        self.lifts >= u16::from(resets) + SPARE_LIFTS
    }
}
