//! What time does to a block: gravity, with its head start and its growth, the instant fall of true
//! 20G, and the lock delay.
//!
//! The game's timeline, the NES and TGM frames and the search for reachable placements all step this
//! one machine. At most one of its timers runs:
//!
//! ```text
//!                   lands, under a lock delay
//!   gravity's beat  ------------------------->  the lock timer
//!   |      ^        <-------------------------  |
//!   |      |            moves off its ledge     |
//!   +-- a row down                              |
//!   |                                           |
//!   +-- blocked, with no lock delay --> LOCK <--+
//! ```

use core::num::NonZeroU32;

use crate::rules::nanos::{FRAME_NANOS, Nanos};
use crate::rules::{Growth, LastMove, LockReset, Turned};
use crate::stored::fields::{NamedFields, named_fields};
use crate::{Block, BlockState, BlockType, Board, Movement, Progress, Rules, Spin, Turn};

/// All that a block's fall depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surroundings<'a> {
    pub board: &'a Board,
    pub rules: &'a Rules,
    /// The level's time for a row, before any growth; `None` with zero gravity.
    pub gravity: Option<NonZeroU32>,
    /// The game's clock, in nanoseconds.
    pub clock: u64,
}

impl<'a> Surroundings<'a> {
    #[inline]
    pub fn new(board: &'a Board, rules: &'a Rules, level: u32, clock: u64) -> Self {
        Self {
            board,
            rules,
            gravity: rules.gravity.nanos_at(level),
            clock,
        }
    }
}

/// A block in play, with its timers. It outlasts the block, as gravity can keep its beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fall {
    falling: LiveBlock,
    /// The time since gravity last moved a block.
    beat: Nanos,
    /// Whether the board supports the block. After a change to the board, call [`Self::lift`].
    is_resting: bool,
}

/// What came of a move.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub has_moved: bool,
    /// It rests now, and was in the air before.
    pub has_landed: bool,
    pub must_lock: bool,
}

impl Effect {
    const fn blocked(must_lock: bool) -> Self {
        Self {
            has_moved: false,
            has_landed: false,
            must_lock,
        }
    }
}

/// Starting and reading.
impl Fall {
    pub const BEFORE_ANY_BLOCK: Self = Self {
        falling: LiveBlock::BLANK,
        beat: 0,
        is_resting: false,
    };

    /// A fall that goes on from a save, or from a node of a search.
    #[inline]
    pub fn resume(falling: LiveBlock, beat: Nanos, board: &Board) -> Self {
        Self {
            falling,
            beat,
            is_resting: board.supports(falling.block),
        }
    }

    /// Begins the fall of a new block, which fits.
    #[inline]
    pub fn enter(&mut self, block: Block, around: &Surroundings) {
        self.enter_without_head_start(block, around.board, around.rules);
        if around.rules.gravity_head_start > 0 {
            let percent = Nanos::from(around.rules.gravity_head_start.min(100));
            let per_row = self.nanos_per_row(around).unwrap_or(0);
            self.beat = per_row / 100 * percent;
        }
    }

    #[inline(always)]
    pub fn enter_without_head_start(&mut self, block: Block, board: &Board, rules: &Rules) {
        self.is_resting = board.supports(block);
        self.falling = LiveBlock::new(block, self.is_resting);
        self.restart_beat(rules);
    }

    pub const fn falling(&self) -> &LiveBlock {
        &self.falling
    }

    pub const fn block(&self) -> Block {
        self.falling.block
    }

    pub const fn beat(&self) -> Nanos {
        self.beat
    }

    pub const fn is_resting(&self) -> bool {
        self.is_resting
    }

    /// What a lock right here would be.
    #[inline]
    pub fn spin(&self, board: &Board, rules: &Rules) -> Spin {
        match self.falling.last_move {
            LastMove::Other => Spin::None,
            turn => rules.spins.judge(board, self.block(), turn),
        }
    }
}

/// Time.
impl Fall {
    /// Gravity that grows is fixed for a row when the row begins, so how time is split can't matter.
    #[inline]
    pub fn nanos_per_row(&self, around: &Surroundings) -> Option<Nanos> {
        let row_began = around.clock.saturating_sub(self.beat.into());
        let growth = around.rules.gravity_growth;
        Some(growth.quickened(around.gravity?, row_began))
    }

    /// Whether this is true 20G.
    #[inline]
    pub fn is_instant(&self, around: &Surroundings) -> bool {
        let is_20g = |nanos| nanos <= FRAME_NANOS.div_ceil(20);
        around.rules.true_20g && self.nanos_per_row(around).is_some_and(is_20g)
    }

    /// Whether true 20G has yet to bring the block down. Step it by gravity until it has.
    #[inline]
    pub fn floats(&self, around: &Surroundings) -> bool {
        self.is_instant(around) && !self.is_resting
    }

    #[inline]
    pub fn gravity_timer(&self, around: &Surroundings) -> Option<Progress> {
        Some(Progress::new(self.beat, self.nanos_per_row(around)?))
    }

    #[inline]
    pub fn lock_timer(&self, rules: &Rules) -> Option<Progress> {
        let total = rules.nanos_at_rest().filter(|_| self.is_resting)?;
        Some(Progress::new(self.falling.rested, total))
    }

    /// When is the next thing due? `None` if time will never move or lock the block.
    #[inline]
    pub fn timer(&self, around: &Surroundings) -> Option<Progress> {
        if self.waits_at_rest(around.rules) {
            self.lock_timer(around.rules)
        } else {
            self.gravity_timer(around)
        }
    }

    /// Lets time pass, no more than is left of the [`timer`](Self::timer).
    #[inline]
    pub fn pass(&mut self, nanos: Nanos, rules: &Rules) {
        if self.waits_at_rest(rules) {
            self.falling.rested += nanos;
        } else {
            self.beat += nanos;
        }
    }

    /// Does what `timer`, which has run out, was waiting for.
    #[inline]
    pub fn fire(&mut self, timer: Progress, around: &Surroundings) -> Effect {
        if self.waits_at_rest(around.rules) {
            return Effect::blocked(true);
        }
        self.beat -= timer.length();
        self.step(Movement::Gravity, around)
    }

    /// For a search, which needs no event for each row: [`pass`](Self::pass) and
    /// [`fire`](Self::fire) for as many rows as `nanos` and the air under the block allow. Tells how
    /// long they took. `None` if there is no such row, or gravity grows.
    #[inline(always)]
    pub fn fall_freely(&mut self, nanos: u64, around: &Surroundings) -> Option<(u64, Effect)> {
        if self.is_resting || around.rules.gravity_growth != Growth::NONE {
            return None;
        }
        let per_row = u64::from(around.gravity?.get());
        let beat = u64::from(self.beat);
        let mut block = self.block();
        let mut used: u64 = 0;
        while used + per_row <= nanos.saturating_add(beat) && !around.board.supports(block) {
            block = block.moved(1, 0);
            used += per_row;
        }
        if used == 0 {
            return None;
        }
        self.beat = beat.saturating_sub(used) as Nanos;
        Some((used.saturating_sub(beat), self.fall_to(block, around)))
    }

    /// The same as a step by gravity for each row from here down to `block`.
    #[inline(always)]
    pub fn fall_to(&mut self, block: Block, around: &Surroundings) -> Effect {
        self.falling.last_move = LastMove::Other;
        self.move_to(block, true, around)
    }

    /// For a game that goes by frames: counts a whole frame at rest.
    pub fn rest_for_a_frame(&mut self, rules: &Rules) {
        if let Some(timer) = self.lock_timer(rules) {
            self.pass(timer.left().min(FRAME_NANOS), rules);
        }
    }

    /// For a game that goes by frames: whether the block rests, with no lock delay left.
    pub fn has_rested_enough(&self, rules: &Rules) -> bool {
        let is_out_of_time = |timer: Progress| timer.left() == 0;
        self.is_resting && rules.lock_reset().is_none()
            || self.lock_timer(rules).is_some_and(is_out_of_time)
    }

    #[inline]
    fn waits_at_rest(&self, rules: &Rules) -> bool {
        self.is_resting && rules.lock_reset().is_some()
    }

    #[inline]
    fn restart_beat(&mut self, rules: &Rules) {
        if !rules.steady_gravity_clock {
            self.beat = 0;
        }
    }
}

/// Moves.
impl Fall {
    /// Moves the block by one cell, if there is room.
    #[inline(always)]
    pub fn step(&mut self, movement: Movement, around: &Surroundings) -> Effect {
        let (down, right) = movement.offset();
        let block = self.block().moved(down, right);
        let is_blocked = match movement {
            Movement::Left | Movement::Right => around.board.hit_test(block),
            Movement::SoftDrop | Movement::Gravity => self.is_resting,
        };
        if is_blocked {
            return Effect::blocked(match movement {
                Movement::Left | Movement::Right => false,
                Movement::SoftDrop => around.rules.soft_drop_locks(),
                Movement::Gravity => around.rules.lock_reset().is_none(),
            });
        }
        if movement == Movement::SoftDrop {
            self.restart_beat(around.rules);
        }
        self.falling.last_move = LastMove::Other;
        self.move_to(block, down > 0, around)
    }

    /// A shortcut for most steps left and right: those that can neither land the block nor touch
    /// its lock delay. If it returns `false`, nothing has changed, and [`Self::step`] must decide.
    #[inline(always)]
    pub fn shift_in_the_air(&mut self, right: i32, board: &Board, rules: &Rules) -> bool {
        let block = self.block().moved(0, right);
        let is_simple = !self.falling.has_touched
            && self.falling.rested == 0
            && !matches!(rules.lock_delay, Some((_, LockReset::Counted(_))))
            && board.is_far_under(block)
            && !board.hit_test(block);
        if is_simple {
            self.falling.block.col = block.col;
            self.falling.last_move = LastMove::Other;
        }
        is_simple
    }

    /// Turns the block, if there is room and it has the kick left.
    #[inline(always)]
    pub fn turn(&mut self, turn: Turn, around: &Surroundings) -> Option<(Turned, Effect)> {
        let turned = around.rules.try_turn(around.board, self.block(), turn)?;
        let (_, up) = turned.kick;
        if up > 0 && !self.falling.spend_lift(around.rules.lock_reset()) {
            return None;
        }
        self.falling.last_move = LastMove::of_turn(turn, turned.kick_index);
        Some((turned, self.move_to(turned.block, false, around)))
    }

    /// Puts the block where a hard drop locks it, and tells how many rows down that is.
    #[inline]
    pub fn drop(&mut self, board: &Board) -> u8 {
        if self.is_resting {
            return 0;
        }
        let landing_row = board.dropped(self.block()).row;
        let rows = landing_row - self.block().row;
        self.falling.block.row = landing_row;
        self.falling.last_move = LastMove::Other;
        self.is_resting = true;
        rows as u8
    }

    // A block that is passed in memory is slow to read back.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn move_to(&mut self, block: Block, is_step_down: bool, around: &Surroundings) -> Effect {
        let reset = around.rules.lock_reset();
        let was_resting = self.is_resting;
        self.is_resting = around.board.supports(block);
        self.falling.count_move(block, is_step_down, reset);
        self.falling.has_touched |= self.is_resting;
        if self.waits_at_rest(around.rules) {
            // A block that slides off its ledge hangs for a whole interval.
            self.beat = 0;
        }
        Effect {
            has_moved: true,
            has_landed: self.is_resting && !was_resting,
            must_lock: self.is_resting && self.falling.locks_at_once(was_resting, reset),
        }
    }
}

/// Changes from outside.
impl Fall {
    /// Lifts the block out of a stack that has changed under it; `false` if it has no room.
    pub fn lift(&mut self, board: &Board) -> bool {
        while board.hit_test(self.block()) {
            if self.block().top_row() <= 0 {
                return false;
            }
            self.falling.block = self.block().moved(-1, 0);
            // The rows that it falls from here are new ground, so they renew its lock delay.
            self.falling.lowest_row -= 1;
            self.cancel_spin();
        }
        self.is_resting = board.supports(self.block());
        self.falling.has_touched |= self.is_resting;
        true
    }

    /// Replaces the block with one that fits, and lets the timers run on. Then call [`Self::lift`].
    pub fn replace_block(&mut self, block: Block) {
        self.falling.block = block;
        self.falling.lowest_row = self.falling.lowest_row.max(LiveBlock::row_of(block));
        self.cancel_spin();
    }

    /// Forgets what new rules have no place for.
    pub fn adapt_to(&mut self, rules: &Rules) {
        let longest_rest = rules.nanos_at_rest().unwrap_or(0);
        self.falling.rested = self.falling.rested.min(longest_rest);
        self.set_soft_drop_rows(self.falling.soft_drop_rows, rules);
    }

    pub const fn cancel_spin(&mut self) {
        self.falling.last_move = LastMove::Other;
    }

    /// They are kept only where they score at the lock.
    #[inline]
    pub fn set_soft_drop_rows(&mut self, rows: u8, rules: &Rules) {
        let will_score = rules.scoring.scores_soft_drop_at_lock();
        self.falling.soft_drop_rows = if will_score { rows } else { 0 };
    }
}

/// Kicks that lift a block could keep it off the ground, and so from locking, for ever. It gets
/// this many more of them than it gets resets.
const SPARE_LIFTS: u16 = 16;

named_fields! {
    /// The part of a [`Fall`] that ends with its block, as saves have it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct LiveBlock {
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

impl LiveBlock {
    #[inline]
    fn new(block: Block, is_resting: bool) -> Self {
        Self {
            block,
            lowest_row: Self::row_of(block),
            has_touched: is_resting,
            ..Self::BLANK
        }
    }

    /// The row of the lowest cell of a block that fits.
    const fn row_of(block: Block) -> u8 {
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
    fn count_move(&mut self, to: Block, is_step_down: bool, reset: Option<LockReset>) {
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
    fn locks_at_once(&self, was_resting: bool, reset: Option<LockReset>) -> bool {
        (!was_resting || matches!(reset, Some(LockReset::Counted(_))))
            && self.is_out_of_resets(reset)
    }

    /// Counts an upward kick, and tells whether the block had one left.
    #[inline]
    fn spend_lift(&mut self, reset: Option<LockReset>) -> bool {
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
