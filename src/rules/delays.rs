//! When a block locks, and when the next one enters.

use core::time::Duration;

use super::nanos::{Nanos, long_nanos, nes_frames};
use crate::piece::{Block, BlockType};

/// What restarts the timer of a lock delay. Reaching a new lowest row always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LockReset {
    /// This many shifts and turns, counted once the block has touched down at its lowest row so
    /// far. After one more, the block locks as soon as it touches down again, unless that is on a
    /// new lowest row.
    Extended(u8),
    /// Every shift and turn.
    Infinite,
    /// Moving down a row, and nothing else.
    Step,
    /// Every shift and turn since the lowest row so far counts, in mid-air too. From the one with
    /// this number on, the block locks as soon as it rests. Tetra League has 15.
    Counted(u8),
}

/// The pause between a lock, or the clear that follows it, and the next block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum EntryDelay {
    /// Always this long.
    Fixed(Duration),
    /// 10 to 18 NES frames, more the higher the block locked.
    Nes,
    /// The same, but by the height of the block's pivot, as on the cartridge.
    NesByPivot,
}

impl EntryDelay {
    /// The delay that follows the lock of `block` on a board of `total_rows`.
    #[inline]
    pub(crate) fn after(self, block: Block, total_rows: u8) -> Nanos {
        let row = match self {
            Self::Fixed(time) => return long_nanos(time) as Nanos,
            Self::Nes => block.bottom_row(),
            Self::NesByPivot => {
                let is_upright_i = block.kind == BlockType::I && block.top_row() == block.row;
                block.row + 1 + i32::from(is_upright_i)
            }
        };
        let height = (i32::from(total_rows) - 1 - row).min(14) as u8;
        nes_frames(10 + 2 * ((height + 2) / 4))
    }
}
