//! When a block locks, and when the next one enters.

use core::num::NonZeroU32;
use core::time::Duration;

use super::nanos::{Nanos, Time, duration, long_nanos, nes_frames};
use crate::piece::{Block, BlockType};
use crate::stored::fields::{Field, Optional};

/// What restarts the timer of a lock delay. Reaching a new lowest row always does.
///
/// ```
/// use blockfall::{Rules, rules::LockReset};
/// use core::time::Duration;
///
/// let relaxed = Rules::GUIDELINE.with_lock_delay(Duration::from_secs(1), LockReset::Infinite)?;
/// # Ok::<(), blockfall::SettingError>(())
/// ```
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

/// A lock delay.
impl Field for (NonZeroU32, LockReset) {
    #[inline]
    fn number(self) -> u64 {
        let (kind, limit) = match self.1 {
            LockReset::Extended(limit) => (0, limit),
            LockReset::Infinite => (1, 0),
            LockReset::Step => (2, 0),
            LockReset::Counted(limit) => (3, limit),
        };
        kind << 40 | u64::from(limit) << 32 | u64::from(self.0.get())
    }

    #[inline]
    fn with_number(self, number: u64) -> Option<Self> {
        let reset = match (number >> 40, (number >> 32) as u8) {
            (0, limit) => LockReset::Extended(limit),
            (1, 0) => LockReset::Infinite,
            (2, 0) => LockReset::Step,
            (3, limit) => LockReset::Counted(limit),
            _ => return None,
        };
        let Time(nanos) = Time::ZERO.with_number(number & 0xFFFF_FFFF)?;
        Some((NonZeroU32::new(nanos)?, reset))
    }
}

impl Optional for (NonZeroU32, LockReset) {
    const ANY: Self = (NonZeroU32::MIN, LockReset::Step);
}

/// The pause between a lock, or the clear that follows it, and the next block.
///
/// ```
/// use blockfall::rules::{EntryDelay, FRAME};
/// use blockfall::{Rules, Tetris};
///
/// let rules = Rules::GUIDELINE.with_entry_delay(EntryDelay::Fixed(6 * FRAME))?;
/// let mut game = Tetris::with_rules_and_seed(rules, 1);
/// game.hard_drop();
/// assert_eq!((game.block(), game.time_until_next()), (None, Some(6 * FRAME)));
/// # Ok::<(), blockfall::SettingError>(())
/// ```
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

impl Field for EntryDelay {
    #[inline]
    fn number(self) -> u64 {
        match self {
            Self::Fixed(time) => long_nanos(time),
            Self::Nes => 1 << 32,
            Self::NesByPivot => 2 << 32,
        }
    }

    #[inline]
    fn with_number(self, number: u64) -> Option<Self> {
        let fixed = Time::ZERO
            .with_number(number)
            .map(|time| Self::Fixed(duration(time.0)));
        fixed.or([Self::Nes, Self::NesByPivot]
            .into_iter()
            .find(|delay| delay.number() == number))
    }
}
