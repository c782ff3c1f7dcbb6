//! The settings for when a block locks and when the next one enters.

use core::time::Duration;

use super::nanos::{Nanos, nes_frames};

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
}

/// The NES entry delay for a block whose lowest cell is `height` rows above the floor.
#[inline]
pub(crate) fn nes_entry_delay(height: u8) -> Nanos {
    let band = (height.min(14) + 2) / 4;
    nes_frames(10 + 2 * band)
}
