//! The seven types of block, and the four ways that each can face.

use core::fmt::{self, Write};
use core::str::FromStr;

/// One of the seven tetrominoes, named after the letter that it looks like on the screen.
///
/// `kind as usize` is its index in [`SHAPES`](crate::SHAPES) and in [`BlockType::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BlockType {
    /// `##.` over `.##`
    Z,
    /// `.##` over `##.`
    S,
    /// `..#` over `###`
    L,
    /// `#..` over `###`
    J,
    /// `####`
    I,
    /// `.#.` over `###`
    T,
    /// `##` over `##`
    O,
}

impl BlockType {
    /// Every type, in the order of [`SHAPES`](crate::SHAPES).
    pub const ALL: [Self; 7] = [
        Self::Z,
        Self::S,
        Self::L,
        Self::J,
        Self::I,
        Self::T,
        Self::O,
    ];

    /// The type's capital letter.
    pub const fn letter(self) -> char {
        b"ZSLJITO"[self.index()] as char
    }

    /// The type that `letter` names, in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'Z' => Some(Self::Z),
            'S' => Some(Self::S),
            'L' => Some(Self::L),
            'J' => Some(Self::J),
            'I' => Some(Self::I),
            'T' => Some(Self::T),
            'O' => Some(Self::O),
            _ => None,
        }
    }

    /// The states that give this type different shapes: one for O, two for I, S and Z, else four.
    #[inline]
    pub const fn distinct_states(self) -> &'static [BlockState] {
        match self {
            Self::O => &[BlockState::Top],
            Self::Z | Self::S | Self::I => &[BlockState::Top, BlockState::Right],
            Self::L | Self::J | Self::T => &BlockState::ALL,
        }
    }

    /// Its place in a table of seven. Index with this: the optimiser forgets an enum's range in an
    /// `Option` or a copied struct, and after a bare cast it would leave a check that can panic.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        let index = self as usize;
        if index < 7 { index } else { 0 }
    }

    /// The type with the index in the low three bits. The spare value, 7, is O too.
    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        match bits & 7 {
            0 => Self::Z,
            1 => Self::S,
            2 => Self::L,
            3 => Self::J,
            4 => Self::I,
            5 => Self::T,
            _ => Self::O,
        }
    }
}

impl fmt::Display for BlockType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// Reads one letter, in either case. Space around it does not matter.
impl FromStr for BlockType {
    type Err = BlockTypeError;

    fn from_str(text: &str) -> Result<Self, BlockTypeError> {
        match *text.as_bytes().trim_ascii() {
            [letter] => Self::from_letter(letter.into()).ok_or(BlockTypeError),
            _ => Err(BlockTypeError),
        }
    }
}

/// A text is not the letter of a [`BlockType`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BlockTypeError;

error! { BlockTypeError:
    Self => "a block type is one of the letters Z, S, L, J, I, T and O";
}

/// Which way a block is turned. Each state is one clockwise turn from the one before.
///
/// For T, L and J a state names the side that the flat edge faces. SRS's states 0, R, 2 and L are
/// `Bottom`, `Left`, `Top` and `Right`, for every type.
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

    /// Its place in a table of four, as [`BlockType::index`] is for a type.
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
