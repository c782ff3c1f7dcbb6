use core::fmt::{self, Write};
use core::str::FromStr;

use super::BlockState;

/// One of the seven tetrominoes, named after the letter that it looks like on the screen.
///
/// `kind as usize` is its index in [`SHAPES`](crate::SHAPES) and in [`BlockType::ALL`].
///
/// ```
/// use blockfall::BlockType;
///
/// assert_eq!("t".parse(), Ok(BlockType::T));
/// assert_eq!(BlockType::T.to_string(), "T");
/// ```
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
    #[must_use]
    pub const fn letter(self) -> char {
        match self {
            Self::Z => 'Z',
            Self::S => 'S',
            Self::L => 'L',
            Self::J => 'J',
            Self::I => 'I',
            Self::T => 'T',
            Self::O => 'O',
        }
    }

    /// The type that `letter` names, in either case.
    #[must_use]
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
    #[must_use]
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
///
/// ```
/// assert!("TT".parse::<blockfall::BlockType>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BlockTypeError;

impl fmt::Display for BlockTypeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a block type is one of the letters Z, S, L, J, I, T and O")
    }
}

impl core::error::Error for BlockTypeError {}
