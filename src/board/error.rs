use core::fmt;

/// Why a block was refused.
///
/// ```
/// use blockfall::{Block, BlockError, BlockState, BlockType, Board};
///
/// let in_the_wall = Block::new(BlockType::I, BlockState::Top, 5, 0);
/// assert_eq!(Board::new().merge(in_the_wall), Err(BlockError::Outside));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockError {
    /// A cell of the block is in a wall, in the floor or above the top row.
    Outside,
    /// A cell of the block is on a filled cell.
    Overlaps,
    /// The game is over, so it takes no new falling block.
    GameOver,
    /// No block is falling.
    NoBlock,
}

impl fmt::Display for BlockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outside => "the block is outside the board",
            Self::Overlaps => "the block overlaps the stack",
            Self::GameOver => "the game is over",
            Self::NoBlock => "no block is falling",
        })
    }
}

impl core::error::Error for BlockError {}

/// Why an edit of the stack was refused.
///
/// ```
/// use blockfall::{Board, EditError};
///
/// assert_eq!(Board::new().push_garbage(1 << 10), Err(EditError::Outside));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditError {
    /// A cell or a row is outside the board.
    Outside,
    /// The stack would stick out of the top.
    NoRoom,
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outside => "a cell of the edit is outside the board",
            Self::NoRoom => "the stack would stick out of the top of the board",
        })
    }
}

impl core::error::Error for EditError {}
