/// Which way a block is turned. Each state is one clockwise turn from the one before.
///
/// For T, L and J a state names the side that the flat edge faces. SRS's states 0, R, 2 and L are
/// `Bottom`, `Left`, `Top` and `Right`, for every type.
///
/// ```
/// use blockfall::{Block, BlockState, BlockType};
///
/// assert_eq!(Block::new(BlockType::I, BlockState::Right, 0, 0).preview_size(), (1, 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BlockState {
    /// The flat edge is up: a T points down.
    Top,
    /// The flat edge is on the right: a T points left.
    Right,
    /// The flat edge is down: a T points up.
    Bottom,
    /// The flat edge is on the left: a T points right.
    Left,
}

/// A direction of turning.
///
/// ```
/// use blockfall::{BlockState, Turn};
///
/// assert_eq!(BlockState::Top.turned(Turn::Clockwise), BlockState::Right);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Turn {
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn counter-clockwise.
    CounterClockwise,
    /// Two quarter turns as one move.
    Half,
}

impl BlockState {
    /// Every state, in the order of [`SHAPES`](crate::SHAPES).
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    /// The state after `turn`.
    #[inline]
    #[must_use]
    pub const fn turned(self, turn: Turn) -> Self {
        let quarters = match turn {
            Turn::Clockwise => 1,
            Turn::Half => 2,
            Turn::CounterClockwise => 3,
        };
        Self::from_bits(self as u32 + quarters)
    }

    /// Its place in a table of four, as [`BlockType::index`](super::BlockType::index) is for a type.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize % 4
    }

    /// The state with the index in the low two bits.
    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        match bits & 3 {
            0 => Self::Top,
            1 => Self::Right,
            2 => Self::Bottom,
            _ => Self::Left,
        }
    }
}

impl Turn {
    /// The turn that undoes this one.
    #[inline]
    pub(crate) const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::CounterClockwise,
            Self::CounterClockwise => Self::Clockwise,
            Self::Half => Self::Half,
        }
    }
}
