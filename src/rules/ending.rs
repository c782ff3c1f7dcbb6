//! How a game ends.

use core::fmt;
use core::time::Duration;

use super::nanos::long_nanos;

/// Which locks end the game. A new block that overlaps the stack always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LockOut {
    /// None.
    Never,
    /// One with all four cells in hidden rows.
    WhollyHidden,
    /// One with any cell in a hidden row, even if a line clears.
    PartlyHidden,
    /// One that leaves any filled cell in a hidden row once lines are erased.
    HiddenAfterClear,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum GameOver {
    /// A new block overlapped the stack, or an edit of the stack left no room for the falling one.
    BlockOut,
    /// A block locked too high: see [`LockOut`].
    LockOut,
    /// Garbage pushed the stack or the falling block out of the top.
    GarbageOut,
    /// Every block of a [script](crate::Tetris::script_blocks), a held one too, has locked.
    OutOfBlocks,
    /// The player reached the [`Goal`], and has won.
    GoalReached,
    /// The host [ended](crate::Tetris::end) the game.
    Ended,
}

impl fmt::Display for GameOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BlockOut => "no room for the block",
            Self::LockOut => "locked above the field",
            Self::GarbageOut => "pushed out by garbage",
            Self::OutOfBlocks => "no blocks left",
            Self::GoalReached => "goal reached",
            Self::Ended => "ended by the host",
        })
    }
}

/// What wins a game. It ends at the instant when the goal is reached, before anything else happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Goal {
    /// Clearing this many lines, as in Sprint.
    Lines(u32),
    /// Lasting this long, as in Ultra.
    Time(Duration),
    /// Scoring this many points.
    Score(u64),
    /// Reaching this level.
    Level(u32),
    /// Locking this many blocks.
    Blocks(u32),
    /// Clearing this many lines that have garbage, as in a dig race. They count from when the game
    /// was last given a goal of this kind: a change of the number alone keeps the count.
    GarbageLines(u32),
}

impl Goal {
    /// What is left of a stored number beside the kind of goal: in nanoseconds, 36 years.
    pub(crate) const LARGEST: u64 = 1 << 60;

    pub(super) const fn capped(self) -> Self {
        match self {
            Self::Time(time) if long_nanos(time) > Self::LARGEST => {
                Self::Time(Duration::from_nanos(Self::LARGEST))
            }
            Self::Score(points) if points > Self::LARGEST => Self::Score(Self::LARGEST),
            _ => self,
        }
    }
}
