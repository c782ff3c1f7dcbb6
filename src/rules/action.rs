use crate::piece::Turn;

/// One of the player's moves as a value, for key maps, replays, networks and search paths.
///
/// Each is named after the method of [`Tetris`](crate::Tetris) that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Action {
    /// One column to the left.
    MoveLeft,
    /// One column to the right.
    MoveRight,
    /// One row down: a soft drop.
    MoveDown,
    /// A quarter turn clockwise.
    Rotate,
    /// A quarter turn counter-clockwise.
    RotateBack,
    /// A half turn.
    RotateHalf,
    /// Down to the stack, and lock.
    HardDrop,
    /// Swap with the held block.
    Hold,
}

impl Action {
    /// Every action.
    pub const ALL: &'static [Self] = &[
        Self::MoveLeft,
        Self::MoveRight,
        Self::MoveDown,
        Self::Rotate,
        Self::RotateBack,
        Self::RotateHalf,
        Self::HardDrop,
        Self::Hold,
    ];
}

impl From<Turn> for Action {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Clockwise => Self::Rotate,
            Turn::CounterClockwise => Self::RotateBack,
            Turn::Half => Self::RotateHalf,
        }
    }
}
