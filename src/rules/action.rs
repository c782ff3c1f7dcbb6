use core::fmt;
use core::str::FromStr;

use super::text::{ParseError, Value};
use crate::piece::Turn;

/// One of the player's moves as a value, for key maps, replays, networks and search paths.
///
/// Each is named after the method of [`Tetris`](crate::Tetris) that plays it, and has that name in
/// text too.
///
/// ```
/// use blockfall::{Action, Tetris};
///
/// let action: Action = "hard_drop".parse()?;
/// assert!(Tetris::from_seed(1).apply(action));
/// assert_eq!(Action::MoveLeft.to_string(), "move_left");
/// # Ok::<(), blockfall::rules::ParseError>(())
/// ```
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

    /// The turn that the action makes, if it is one.
    #[inline]
    pub(crate) const fn turn(self) -> Option<Turn> {
        match self {
            Self::Rotate => Some(Turn::Clockwise),
            Self::RotateBack => Some(Turn::CounterClockwise),
            Self::RotateHalf => Some(Turn::Half),
            _ => None,
        }
    }

    /// The name of the method, and the short one that replays store.
    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::MoveLeft => ("move_left", "left"),
            Self::MoveRight => ("move_right", "right"),
            Self::MoveDown => ("move_down", "down"),
            Self::Rotate => ("rotate", "turn"),
            Self::RotateBack => ("rotate_back", "back"),
            Self::RotateHalf => ("rotate_half", "half"),
            Self::HardDrop => ("hard_drop", "drop"),
            Self::Hold => ("hold", "hold"),
        }
    }

    pub(crate) const fn short_name(self) -> &'static str {
        self.names().1
    }

    pub(crate) fn from_short_name(name: &str) -> Option<Self> {
        (Self::ALL.iter().copied()).find(|action| action.short_name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names().0)
    }
}

/// Letter case, `_`, `-` and spaces around the name make no difference. The short names that replays use,
/// such as `left` and `drop`, are read too.
impl FromStr for Action {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let action: Option<Self> =
            (Self::Hold.read(text.trim(), &[])).or_else(|| Self::from_short_name(text.trim()));
        action.ok_or_else(|| ParseError::unknown("an action", text.trim(), Self::ACCEPTED))
    }
}

/// How a block moved by one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Movement {
    /// To the left.
    Left,
    /// To the right.
    Right,
    /// Down, by the player.
    SoftDrop,
    /// Down, by gravity.
    Gravity,
}

impl Movement {
    /// The rows down and the columns to the right.
    #[inline]
    pub(crate) const fn offset(self) -> (i32, i32) {
        match self {
            Self::Left => (0, -1),
            Self::Right => (0, 1),
            Self::SoftDrop | Self::Gravity => (1, 0),
        }
    }
}
