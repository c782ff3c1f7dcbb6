use core::fmt;

/// Why a text is not a fumen, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReadError {
    cause: Cause,
    position: usize,
}

impl ReadError {
    /// What is wrong.
    #[must_use]
    pub const fn cause(&self) -> Cause {
        self.cause
    }

    /// The byte offset in the whole text, from 0, of the character or the number that is wrong.
    #[must_use]
    pub const fn position(&self) -> usize {
        self.position
    }
}

/// What is wrong with a text that is not a fumen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// There is nothing like `v115@` in it, so it may be something else altogether.
    NoPrefix,
    /// It has this version, which is not 115 or 110.
    Version(u16),
    /// Nothing follows the prefix.
    NoPages,
    /// The data ends inside a page.
    CutShort,
    /// This character is none of the 64 digits.
    NotADigit(char),
    /// A run of cells goes past the end of the field.
    RunTooLong,
    /// A run gives a cell a value that is no colour.
    BadCell,
    /// A page has a flag that does not exist.
    BadFlags,
    /// A page's block is partly outside the field.
    BlockOutside,
    /// A comment has a code that is no character.
    BadComment,
}

impl Cause {
    pub(super) const fn at(self, position: usize) -> ReadError {
        ReadError {
            cause: self,
            position,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPrefix => f.write_str("there is no \"v115@\" or \"v110@\""),
            Self::Version(version) => write!(f, "the version is {version}, not 115 or 110"),
            Self::NoPages => f.write_str("there are no pages"),
            Self::CutShort => f.write_str("the data ends inside a page"),
            Self::NotADigit(character) => write!(f, "{character:?} is not a fumen digit"),
            Self::RunTooLong => f.write_str("a run of cells goes past the end of the field"),
            Self::BadCell => f.write_str("a cell has no known colour"),
            Self::BadFlags => f.write_str("a page has an unknown flag"),
            Self::BlockOutside => f.write_str("a block is partly outside the field"),
            Self::BadComment => f.write_str("a comment has an unknown character"),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::NoPrefix => write!(f, "not a fumen: {}", self.cause),
            cause => write!(f, "bad fumen at byte {}: {cause}", self.position),
        }
    }
}

impl core::error::Error for ReadError {}

/// Why a position can't go from a page to a game, or from a game to a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FitError {
    /// The board has this width, and a fumen's is ten.
    Width(u8),
    /// The stack is higher than the rows that there are for it.
    #[non_exhaustive]
    TooHigh {
        /// The height of the stack.
        height: u8,
        /// The rows of the board, or the 23 of a page.
        room: u8,
    },
    /// A block is partly outside the ten columns and 23 rows of a page.
    BlockOutside,
    /// The game is over, so it takes no new position.
    GameOver,
}

impl fmt::Display for FitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Width(width) => write!(f, "a fumen is 10 columns wide, and the board {width}"),
            Self::TooHigh { height, room } => {
                write!(f, "the stack is {height} rows high, and only {room} fit")
            }
            Self::BlockOutside => f.write_str("a block is partly outside a fumen's field"),
            Self::GameOver => f.write_str("the game is over"),
        }
    }
}

impl core::error::Error for FitError {}
