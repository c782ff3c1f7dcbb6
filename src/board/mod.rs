//! The bit container: one `u16` a row, one bit a cell, with the walls and the floor filled in.
//!
//! The first three loops are the heart of the crate, and [`Board`] follows them. Small processors run them
//! as they stand. Those with 64-bit words run their twins in [`fast`], which give the same results.

/// Whether a cell of `block` is on a filled cell, a wall or the floor.
fn hit_test(board: &Board, block: Block) -> bool {
    for (row, cells) in rows_of(block) {
        if board.rows.get(row) & cells != 0 {
            return true;
        }
    }
    false
}

/// Fills the cells of a block, if it fits. `set_row` notes the rows that are then full.
fn merge(board: &mut Board, block: Block) -> Result<(), BlockError> {
    board.check(block)?;
    for (row, cells) in rows_of(block) {
        board.set_row(row, board.rows.get(row) | cells);
    }
    Ok(())
}

/// From the floor up, moves each row down by the number of full rows under it.
fn erase_lines(board: &mut Board) {
    let mut erased = 0;
    for row in (board.stack_top..board.height).rev() {
        let cells = board.rows.get(row.into());
        board.rows.set(row.into(), board.walls);
        if cells == SOLID {
            erased += 1;
        } else {
            board.rows.set((row + erased).into(), cells);
        }
    }
    board.full_rows = RowSet(0);
    board.find_stack_top(board.stack_top + erased);
}

/// All three in turn, on a copy.
fn lock_into(board: &Board, block: Block, after: &mut Board) -> Result<RowSet, BlockError> {
    board.check(block)?;
    *after = *board;
    after.merge(block)?;
    Ok(after.erase_lines())
}

/// Each container row that `block` has cells in, with those cells.
fn rows_of(block: Block) -> impl Iterator<Item = (i32, u16)> {
    let cells = move |down: i32| (block.shape() >> (4 * down) & 0xF) << fitting_col(block);
    let Bounds { top, bottom, .. } = block.bounds();
    (top.into()..i32::from(bottom) + 1).map(move |down| (block.moved(down, 0).row, cells(down)))
}

/// The block's column, or for a far-off one a column that hits just as surely.
///
/// Every shape has a cell in box column 1. So no block fits left of column 0, and a block at
/// column 14 touches bit 15, which is wall at every width.
#[inline]
fn fitting_col(block: Block) -> u32 {
    (block.col as u32).min(14)
}

mod cells;
mod fast;
mod picture;
mod row_set;
mod rows;
mod size;
mod tiles;

pub use cells::EditError;
pub(crate) use fast::IS_CHOSEN as HAS_WIDE_WORDS;
pub(crate) use fast::window::{LANES, completed_lanes, window_mask};
pub use picture::PictureError;
pub use row_set::{RowIter, RowSet};
pub(crate) use rows::Rows;
pub use size::{Size, SizeError};
#[cfg(feature = "serde")]
pub(crate) use tiles::JoinRow;
pub(crate) use tiles::{Tile, TileRow, Tiles};

use crate::piece::{Block, Bounds};

/// The floor, the ceiling, and a full row as it is stored.
const SOLID: u16 = u16::MAX;

/// Which cells are filled: one integer per row, one bit per cell.
///
/// The walls and the floor are stored as filled cells, so one AND finds any collision. Row 0 is
/// the top hidden row, and column 0 is the left wall. In the classic container:
///
/// | | |
/// |---|---|
/// | Columns | 0 is the left wall, 1–10 the field, 11 the right wall |
/// | Rows | 0–3 hidden, 4–23 visible, 24 the floor |
///
/// ```
/// use blockfall::{Block, BlockState, BlockType, Board};
///
/// let mut board = Board::new();
/// board.load_stack("######....")?;
/// let bar = Block::new(BlockType::I, BlockState::Top, 22, 7);
/// assert!(!board.hit_test(bar));
/// board.merge(bar)?;
/// assert_eq!(board.erase_lines().count(), 1);
/// assert_eq!(board.row_bits(23), 0x0801);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board {
    /// The right wall is thick: it fills every bit up to 15.
    rows: Rows,
    /// Kept up to date by `merge`, which has only four rows to look at.
    full_rows: RowSet,
    /// The highest row with a filled cell, or the floor.
    stack_top: u8,
    width: u8,
    height: u8,
    /// An empty row as it is stored: 0xF801 for ten columns.
    walls: u16,
}

impl Board {
    /// The empty classic container.
    pub const fn new() -> Self {
        Self::with_size(Size::CLASSIC)
    }

    /// An empty container. A board treats hidden and visible rows alike.
    pub const fn with_size(size: Size) -> Self {
        let (width, height) = (size.width(), size.total_rows());
        let walls = SOLID << 1 << width | 1;
        let rows = Rows::container(height, walls);
        Self {
            rows,
            full_rows: RowSet(0),
            stack_top: height,
            width,
            height,
            walls,
        }
    }

    /// Whether a cell of `block` is on a filled cell or outside the container.
    #[inline]
    pub fn hit_test(&self, block: Block) -> bool {
        if fast::IS_CHOSEN {
            fast::hit_test(self, block)
        } else {
            hit_test(self, block)
        }
    }

    /// Fills the cells of `block`. Full rows stay until [`erase_lines`](Self::erase_lines).
    ///
    /// # Errors
    /// If [`hit_test`](Self::hit_test) rejects the block. Nothing changes.
    #[inline(always)]
    pub fn merge(&mut self, block: Block) -> Result<(), BlockError> {
        if fast::IS_CHOSEN {
            fast::merge(self, block)
        } else {
            merge(self, block)
        }
    }

    /// Removes every full row, moves all rows above down, and tells which were removed.
    #[inline(always)]
    pub fn erase_lines(&mut self) -> RowSet {
        let erased = self.full_rows;
        if erased.is_empty() {
            return erased;
        }
        if fast::IS_CHOSEN {
            fast::erase_lines(self);
        } else {
            erase_lines(self);
        }
        erased
    }

    /// Makes `after` this board with `block` merged and every full row erased, and tells which.
    ///
    /// This is the quickest way for a search to make a child. What `after` held, and its size,
    /// don't matter, so one board can serve for every child in turn.
    ///
    /// # Errors
    /// If [`hit_test`](Self::hit_test) rejects the block. Nothing changes.
    #[inline(always)]
    pub fn lock_into(&self, block: Block, after: &mut Self) -> Result<RowSet, BlockError> {
        if fast::IS_CHOSEN {
            fast::lock_into(self, block, after)
        } else {
            lock_into(self, block, after)
        }
    }

    /// Where `block` comes to rest if it falls straight down; `None` if it does not fit where it is.
    #[inline]
    #[must_use]
    pub fn landing(&self, block: Block) -> Option<Block> {
        (!self.hit_test(block)).then(|| self.dropped(block))
    }

    /// [`hit_test`](Self::hit_test), with the cause of a hit.
    #[inline]
    pub(crate) fn check(&self, block: Block) -> Result<(), BlockError> {
        if self.hit_test(block) {
            return Err(self.cause_of_hit(block));
        }
        Ok(())
    }

    /// [`landing`](Self::landing) for a block that is known to fit.
    #[inline]
    pub(crate) fn dropped(&self, block: Block) -> Block {
        let rows_above_stack = i32::from(self.stack_top) - 1 - block.bottom_row();
        let mut down = rows_above_stack.max(0);
        while !self.hit_test(block.moved(down + 1, 0)) {
            down += 1;
        }
        block.moved(down, 0)
    }

    /// Whether `block`, which fits, can't move down.
    #[inline]
    pub(crate) fn supports(&self, block: Block) -> bool {
        !self.is_far_under(block) && self.hit_test(block.moved(1, 0))
    }

    /// Whether there is an empty row between the block's box and the stack.
    #[inline]
    pub(crate) fn is_far_under(&self, block: Block) -> bool {
        block.row < i32::from(self.stack_top) - 4
    }

    #[cold]
    fn cause_of_hit(&self, block: Block) -> BlockError {
        let is_outside = |(row, cells)| !self.has_row(row) || cells & self.walls != 0;
        if rows_of(block).any(is_outside) {
            BlockError::Outside
        } else {
            BlockError::Overlaps
        }
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::new()
    }
}

/// Why a block was refused.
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

error! { BlockError:
    Self::Outside => "the block is outside the board";
    Self::Overlaps => "the block overlaps the stack";
    Self::GameOver => "the game is over";
    Self::NoBlock => "no block is falling";
}
