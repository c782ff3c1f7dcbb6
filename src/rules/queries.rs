//! What the rules say about a block on a board. The game and the search both ask here.

use core::time::Duration;

use super::nanos::{Nanos, long_nanos};
use super::{Attack, Clear, LockOut, LockReset, Rules, Turned};
use crate::{Block, BlockState, BlockType, Board, Turn};

impl Rules {
    /// A block of this type at its entry point, in its rotation system's first state.
    #[inline]
    pub fn spawn(&self, kind: BlockType) -> Block {
        self.spawn_in(kind, self.rotation.of(kind).spawn_state)
    }

    #[inline]
    pub(crate) fn spawn_in(&self, kind: BlockType, state: BlockState) -> Block {
        self.rotation.spawn(self.size, self.spawn_lift, kind, state)
    }

    /// Where a block from [`spawn`](Self::spawn) or [`previews`](crate::Tetris::previews) is once
    /// it has entered `board`; `None` if it has no room, which ends a game. It knows nothing of
    /// [clutch clears](Self::with_clutch): [`Position::enter`](crate::position::Position::enter) does.
    #[inline]
    #[must_use]
    pub fn enter(&self, board: &Board, block: Block) -> Option<Block> {
        if board.hit_test(block) {
            return None;
        }
        Some(block.moved(i32::from(self.spawn_drop && !board.supports(block)), 0))
    }

    /// The block after a turn on `board`, kicks included; `None` if it can't turn.
    #[inline]
    #[must_use]
    pub fn turn(&self, board: &Board, block: Block, turn: Turn) -> Option<Block> {
        self.try_turn(board, block, turn).map(|turned| turned.block)
    }

    #[inline]
    pub(crate) fn try_turn(&self, board: &Board, block: Block, turn: Turn) -> Option<Turned> {
        if turn == Turn::Half && !self.half_turns {
            return None;
        }
        self.rotation.turn(board, block, turn)
    }

    /// The turns that the player can make.
    #[inline]
    pub(crate) const fn turns(&self) -> &'static [Turn] {
        if self.half_turns {
            &[Turn::Clockwise, Turn::CounterClockwise, Turn::Half]
        } else {
            &[Turn::Clockwise, Turn::CounterClockwise]
        }
    }

    /// Whether locking `block` ends the game. `after` is the board with the block merged and its
    /// lines erased. Under [clutch clears](Self::with_clutch), ask only if there were none.
    #[inline]
    pub(crate) fn locks_out(&self, block: Block, after: &Board) -> bool {
        let row = match self.lock_out {
            LockOut::Never => return false,
            LockOut::WhollyHidden => block.bottom_row(),
            LockOut::PartlyHidden => block.top_row(),
            LockOut::HiddenAfterClear => after.stack_top().into(),
        };
        row < self.size.hidden_rows().into()
    }

    /// What `clear` sends when the game's clock shows `elapsed`, before it cancels any garbage.
    pub fn attack_at(&self, clear: Clear, elapsed: Duration) -> Attack {
        (self.attack).attack(clear, self.attack_growth.at(long_nanos(elapsed)))
    }

    /// Whether the drop button locks the block.
    pub(crate) const fn drop_locks(&self) -> bool {
        self.hard_drop && !self.sonic_drop
    }

    /// How long a block can rest; `None` if no timer runs for that.
    #[inline]
    pub(crate) fn nanos_at_rest(&self) -> Option<Nanos> {
        let delay = self.lock_delay.filter(|_| !self.endless_lock_delay);
        delay.map(|(nanos, _)| nanos.get())
    }

    /// `None` if a block locks as soon as a step down is blocked.
    #[inline]
    pub(crate) fn lock_reset(&self) -> Option<LockReset> {
        if self.endless_lock_delay {
            return Some(LockReset::Infinite);
        }
        self.lock_delay.map(|(_, reset)| reset)
    }

    /// Whether a soft drop that is blocked locks the block.
    #[inline]
    pub(crate) fn soft_drop_locks(&self) -> bool {
        self.lock_on_soft_drop || self.lock_reset().is_none()
    }
}
