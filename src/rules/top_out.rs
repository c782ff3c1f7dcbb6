use core::fmt;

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
}

impl fmt::Display for GameOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BlockOut => "no room for the block",
            Self::LockOut => "locked above the field",
            Self::GarbageOut => "pushed out by garbage",
            Self::OutOfBlocks => "no blocks left",
        })
    }
}
