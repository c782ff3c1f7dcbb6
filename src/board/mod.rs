//! The bit container.

mod edit;
#[cfg(any(test, target_os = "none"))]
pub(crate) mod narrow;
mod picture;
mod row_set;
mod rows;
mod size;
mod text;
#[cfg(not(target_os = "none"))]
pub(crate) mod wide;
mod window;

use core::fmt;

pub use edit::EditError;
#[cfg(target_os = "none")]
pub(crate) use narrow as bits;
pub use picture::PictureError;
pub(crate) use picture::{Picture, Tile};
pub use row_set::RowSet;
pub(crate) use rows::Rows;
pub use size::{Size, SizeError};
#[cfg(not(target_os = "none"))]
pub(crate) use wide as bits;
pub(crate) use window::{LANES, completed_lanes, window_mask};

use crate::piece::Block;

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
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// Small fields first: a Cortex-M0 reaches only the first bytes in one instruction.
#[repr(C)]
pub struct Board {
    /// Kept up to date by `merge`, which has only four rows to look at.
    full_rows: RowSet,
    /// The highest row with a filled cell, or the floor.
    stack_top: u8,
    width: u8,
    height: u8,
    /// An empty row as it is stored: 0xF801 for ten columns.
    walls: u16,
    /// The right wall is thick: it fills every bit up to 15.
    rows: Rows,
}

impl Board {
    /// The empty classic container.
    #[must_use]
    pub const fn new() -> Self {
        Self::with_size(Size::CLASSIC)
    }

    /// An empty container. A board treats hidden and visible rows alike.
    #[must_use]
    pub const fn with_size(size: Size) -> Self {
        let (width, height) = (size.width(), size.total_rows());
        let walls = (!1u16).wrapping_shl(width as u32) | 1;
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
    #[must_use]
    pub fn hit_test(&self, block: Block) -> bool {
        bits::overlaps(&self.rows, block)
    }

    /// Fills the cells of `block`. Full rows stay until [`erase_lines`](Self::erase_lines).
    ///
    /// # Errors
    /// If [`hit_test`](Self::hit_test) rejects the block. Nothing changes.
    #[inline]
    pub fn merge(&mut self, block: Block) -> Result<(), BlockError> {
        self.check(block)?;
        self.fill(block);
        Ok(())
    }

    /// Removes every full row, moves all rows above down, and tells which were removed.
    #[inline]
    pub fn erase_lines(&mut self) -> RowSet {
        let erased = self.full_rows;
        if !erased.is_empty() {
            self.erase_and_count();
        }
        erased
    }

    /// Makes `after` this board with `block` merged and every full row erased, and tells which.
    ///
    /// # Errors
    /// If [`hit_test`](Self::hit_test) rejects the block. Nothing changes.
    #[inline]
    pub fn lock_into(&self, block: Block, after: &mut Self) -> Result<RowSet, BlockError> {
        self.check(block)?;
        *after = *self;
        after.fill(block);
        Ok(after.erase_lines())
    }

    /// Where `block` comes to rest if it falls straight down; `None` if it does not fit where it is.
    #[inline]
    #[must_use]
    pub fn landing(&self, block: Block) -> Option<Block> {
        (!self.hit_test(block)).then(|| self.dropped(block))
    }

    /// A row with its walls: bit 0 is the left wall, so an empty classic row is `0x0801` and a full
    /// one `0x0FFF`. The floor, and every row outside the container, is `0xFFFF`.
    #[inline]
    #[must_use]
    pub const fn row_bits(&self, row: i32) -> u32 {
        if (row as u32) < self.height as u32 {
            self.rows.get(row) as u32 & !(!0b11u32).wrapping_shl(self.width as u32)
        } else {
            SOLID as u32
        }
    }

    /// The rows from the floor up, without walls: bit `x` is the cell in visible column `x`.
    pub fn rows_from_floor(
        &self,
    ) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone {
        (0..self.height)
            .rev()
            .map(|row| u32::from(self.rows.get(row.into()) & !self.walls) >> 1)
    }

    /// For each visible column, how far above the floor its highest filled cell ends.
    #[inline]
    pub fn column_heights(
        &self,
    ) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator + Clone + use<> {
        let (tops, floor) = (self.column_tops(), self.height);
        (0..self.width).map(move |x| floor.wrapping_sub(tops[(usize::from(x) + 1) % 16]))
    }

    /// Whether the container cell is filled. The walls, the floor and all beyond them are.
    #[inline]
    #[must_use]
    pub const fn is_filled(&self, row: i32, col: i32) -> bool {
        col as u32 >= u16::BITS || self.rows.get(row) >> col & 1 == 1
    }

    /// The rows that [`erase_lines`](Self::erase_lines) would remove.
    #[inline]
    #[must_use]
    pub const fn full_rows(&self) -> RowSet {
        self.full_rows
    }

    /// How far above the floor the highest filled cell ends.
    #[inline]
    #[must_use]
    pub const fn stack_height(&self) -> u8 {
        self.height.wrapping_sub(self.stack_top)
    }

    /// Whether no cell is filled.
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.stack_top == self.height
    }

    /// The number of columns between the walls.
    #[inline]
    #[must_use]
    pub const fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows, hidden ones included. It is also the floor's row.
    #[inline]
    #[must_use]
    pub const fn total_rows(&self) -> u8 {
        self.height
    }

    /// [`merge`](Self::merge) for a block that is known to fit.
    #[inline]
    pub(crate) fn fill(&mut self, block: Block) {
        self.full_rows.0 |= bits::add(&mut self.rows, block, true).0;
        self.stack_top = self.stack_top.min(block.top_row() as u8);
    }

    /// [`erase_lines`](Self::erase_lines) for a caller who would only count them.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn erase_and_count(&mut self) -> u8 {
        if self.full_rows.is_empty() {
            return 0;
        }
        let count = bits::remove(
            &mut self.rows,
            core::mem::take(&mut self.full_rows),
            self.walls,
        );
        self.find_stack_top(self.stack_top.wrapping_add(count));
        count
    }

    /// [`landing`](Self::landing) for a block that is known to fit.
    #[inline]
    pub(crate) fn dropped(&self, mut block: Block) -> Block {
        let just_above_stack = i32::from(self.stack_top) - 1 - i32::from(block.bounds().bottom);
        block.row = block.row.max(just_above_stack);
        while !self.supports(block) {
            block = block.moved(1, 0);
        }
        block
    }

    /// For each container column between the walls, its highest filled row, or the floor.
    #[inline]
    pub(crate) fn column_tops(&self) -> [u8; 16] {
        const BYTES: u64 = u64::MAX / 0xFF;
        // Eight bits to eight bytes: copy them to each byte, keep one there, and carry it up.
        let spread = |bits: u8| {
            let kept = (u64::from(bits) * BYTES) & 0x8040_2010_0804_0201;
            (kept + 0x7F * BYTES) >> 7 & BYTES
        };
        let (mut tops, mut open) = ([u64::from(self.stack_top) * BYTES; 2], u16::MAX);
        for row in self.stack_top..self.height {
            open &= !self.rows.get(row.into());
            tops = [
                tops[0].wrapping_add(spread(open as u8)),
                tops[1].wrapping_add(spread((open >> 8) as u8)),
            ];
        }
        (u128::from(tops[1]) << 64 | u128::from(tops[0])).to_le_bytes()
    }

    /// Whether `block` can't move down.
    #[inline]
    pub(crate) fn supports(&self, block: Block) -> bool {
        self.hit_test(block.moved(1, 0))
    }

    /// Puts a row with one hole under the stack. Row 0 must be empty.
    pub(crate) fn push_up(&mut self, hole: u8) {
        self.rows
            .push_up(self.height, !2u16.wrapping_shl(hole.into()));
        self.full_rows.0 >>= 1;
        self.stack_top = self.stack_top.wrapping_sub(1);
    }

    #[inline]
    pub(crate) const fn rows(&self) -> &Rows {
        &self.rows
    }

    #[inline]
    pub(crate) const fn stack_top(&self) -> u8 {
        self.stack_top
    }

    /// No filled cell is above row `from`.
    #[inline]
    fn find_stack_top(&mut self, from: u8) {
        self.stack_top = from;
        while self.rows.get(self.stack_top.into()) == self.walls {
            self.stack_top = self.stack_top.wrapping_add(1);
        }
    }

    /// [`hit_test`](Self::hit_test), with the cause of a hit.
    #[inline]
    pub(crate) fn check(&self, block: Block) -> Result<(), BlockError> {
        if !self.hit_test(block) {
            return Ok(());
        }
        let has_row = |row: i32| (row as u32) < self.height.into();
        let hits_wall = window_mask(block) & (LANES * u64::from(self.walls)) != 0;
        let is_inside = has_row(block.top_row()) && has_row(block.bottom_row()) && !hits_wall;
        Err(if is_inside {
            BlockError::Overlaps
        } else {
            BlockError::Outside
        })
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::new()
    }
}

/// The block's column, or for a far-off one a column that hits just as surely.
///
/// Every shape has a cell in box column 1. So no block fits left of column 0, and a block at
/// column 14 touches bit 15, which is wall at every width.
#[inline]
fn fitting_col(block: Block) -> u32 {
    (block.col as u32).min(14)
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
}

impl fmt::Display for BlockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outside => "the block is outside the board",
            Self::Overlaps => "the block overlaps the stack",
            Self::GameOver => "the game is over",
        })
    }
}

impl core::error::Error for BlockError {}
