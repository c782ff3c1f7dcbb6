//! What the rules say about a block on a board. The game and the search both ask here.

use core::num::NonZeroU32;

use super::nanos::Nanos;
use super::timing::nes_entry_delay;
use super::{LockOut, Rules, Turned};
use crate::board::Board;
use crate::piece::{Block, BlockType, Turn};

impl Rules {
    /// A block of this type at its entry point, in its rotation system's first state.
    #[inline]
    #[must_use]
    pub fn spawn(&self, kind: BlockType) -> Block {
        self.rotation
            .spawn(self.size, kind, self.rotation.of(kind).spawn_state)
    }

    /// Where a block from [`spawn`](Self::spawn) or [`previews`](crate::Tetris::previews) is once
    /// it has entered `board`; `None` if it has no room, which ends a game.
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
    /// lines erased.
    #[inline]
    #[must_use]
    pub fn locks_out(&self, block: Block, after: &Board) -> bool {
        let row = match self.lock_out {
            LockOut::Never => return false,
            LockOut::WhollyHidden => block.bottom_row(),
            LockOut::PartlyHidden => block.top_row(),
            LockOut::HiddenAfterClear => after.stack_top().into(),
        };
        row < self.size.hidden_rows().into()
    }

    #[inline]
    pub(crate) fn level_at(&self, lines: u32) -> u32 {
        self.first_level_up.level(
            self.start_level,
            lines / NonZeroU32::from(self.lines_per_level),
        )
    }

    /// The entry delay that follows the lock of `block`.
    #[inline]
    pub(crate) fn entry_delay_after(&self, block: Block) -> Nanos {
        let height = self
            .size
            .total_rows()
            .wrapping_sub(1)
            .wrapping_sub(block.bottom_row() as u8);
        self.entry_delay_at(height)
    }

    /// The entry delay for a block whose lowest cell is `height` rows above the floor.
    #[inline]
    pub(crate) fn entry_delay_at(&self, height: u8) -> Nanos {
        self.entry_delay.unwrap_or_else(|| nes_entry_delay(height))
    }
}
