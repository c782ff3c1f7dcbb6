//! Reading a board's cells, and changing them with no block.

use core::hash::{Hash, Hasher};

use super::{Board, RowSet, Rows, SOLID, Size};

impl Board {
    /// A row with its walls: bit 0 is the left wall, so an empty classic row is `0x0801` and a full
    /// one `0x0FFF`. The floor, and every row outside the container, is `0xFFFF`.
    #[inline]
    pub const fn row_bits(&self, row: i32) -> u32 {
        if self.has_row(row) {
            self.rows.get(row) as u32 & !(!0b11 << self.width)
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
        debug_assert!(usize::from(self.width) < tops.len());
        (0..self.width).map(move |x| floor - tops[(usize::from(x) + 1) % 16])
    }

    /// Whether the container cell is filled. The walls, the floor and all beyond them are.
    pub const fn is_filled(&self, row: i32, col: i32) -> bool {
        col as u32 >= u16::BITS || self.rows.get(row) >> col & 1 == 1
    }

    getters! {
        /// The rows that [`erase_lines`](Self::erase_lines) would remove.
        full_rows: RowSet;
        /// The number of columns between the walls.
        width: u8;
    }

    /// How far above the floor the highest filled cell ends.
    pub const fn stack_height(&self) -> u8 {
        self.height - self.stack_top
    }

    /// Whether no cell is filled.
    pub const fn is_empty(&self) -> bool {
        self.stack_top == self.height
    }

    /// The number of rows, hidden ones included. It is also the floor's row.
    pub const fn total_rows(&self) -> u8 {
        self.height
    }

    /// For each container column between the walls, its highest filled row, or the floor.
    #[inline]
    pub(crate) fn column_tops(&self) -> [u8; 16] {
        let mut tops = [u64::from(self.stack_top) * BYTES; 2];
        let mut open = u16::MAX;
        for row in self.stack_top..self.height {
            open &= !self.rows.get(row.into());
            tops[0] += spread(open as u8);
            tops[1] += spread((open >> 8) as u8);
        }
        (u128::from(tops[1]) << 64 | u128::from(tops[0])).to_le_bytes()
    }

    pub(crate) const fn rows(&self) -> &Rows {
        &self.rows
    }

    pub(crate) const fn stack_top(&self) -> u8 {
        self.stack_top
    }

    /// The stack as whole words of four rows, from its top down, with the walls and some floor.
    /// Boards of one size are equal if these are.
    #[inline]
    pub(crate) fn stack_words(&self) -> impl Iterator<Item = u64> {
        self.rows.words(self.stack_top, self.height)
    }

    pub(super) const fn has_row(&self, row: i32) -> bool {
        (row as u32) < self.height as u32
    }
}

/// Hashes the stack alone: the empty rows above it tell no two boards apart.
impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let outline = [self.width, self.height, self.stack_top, 0];
        state.write_u32(u32::from_le_bytes(outline));
        self.stack_words().for_each(|word| state.write_u64(word));
    }
}

/// The low bit of each byte. Multiplying by it copies a byte into all eight.
const BYTES: u64 = u64::MAX / 0xFF;

/// Eight bits to eight bytes: copy them to each byte, keep one there, and carry it up.
///
/// ```text
/// 0b0000_0101 -> 0x00_00_00_00_00_01_00_01
/// ```
#[inline]
fn spread(bits: u8) -> u64 {
    let kept = (u64::from(bits) * BYTES) & 0x8040_2010_0804_0201;
    (kept + 0x7F * BYTES) >> 7 & BYTES
}

impl Board {
    /// A board with these rows, from the floor up: the inverse of
    /// [`rows_from_floor`](Self::rows_from_floor). Bit `x` of a row is the cell in visible column `x`.
    ///
    /// # Errors
    /// If a row has a cell beyond the width, or there are more rows than the size has.
    pub fn from_rows(size: Size, rows: impl IntoIterator<Item = u32>) -> Result<Self, EditError> {
        let mut board = Self::with_size(size);
        let mut free_rows = (0..board.height.into()).rev();
        for cells in rows {
            let row = free_rows.next().ok_or(EditError::NoRoom)?;
            board.set_row(row, board.with_walls(cells)?);
        }
        Ok(board)
    }

    /// Puts a row of garbage under the stack. Bit `x` of `cells` fills visible column `x`.
    ///
    /// # Errors
    /// If the row has a cell beyond the width, or the top row is not empty. Nothing changes.
    pub fn push_garbage(&mut self, cells: u32) -> Result<(), EditError> {
        let row = self.with_walls(cells)?;
        let Some(stack_top) = self.stack_top.checked_sub(1) else {
            return Err(EditError::NoRoom);
        };
        self.rows.push_up(self.height, row);
        self.full_rows.0 = (self.full_rows.0 | u64::from(row == SOLID) << self.height) >> 1;
        self.find_stack_top(stack_top);
        Ok(())
    }

    /// Replaces one row between the ceiling and the floor. `cells` has the walls in it.
    pub(crate) fn set_row(&mut self, row: i32, cells: u16) {
        debug_assert!(self.has_row(row) && cells & self.walls == self.walls);
        self.rows.set(row, cells);
        self.full_rows.0 = self.full_rows.0 & !(1 << row) | u64::from(cells == SOLID) << row;
        if cells != self.walls {
            self.stack_top = self.stack_top.min(row as u8);
        }
        self.find_stack_top(self.stack_top);
    }

    /// No filled cell is above row `from`.
    #[inline]
    pub(super) fn find_stack_top(&mut self, from: u8) {
        self.stack_top = from;
        if self.rows.get(from.into()) == self.walls {
            self.skip_empty_rows();
        }
    }

    #[cold]
    fn skip_empty_rows(&mut self) {
        while self.rows.get(self.stack_top.into()) == self.walls {
            self.stack_top += 1;
        }
    }

    fn with_walls(&self, cells: u32) -> Result<u16, EditError> {
        match cells >> self.width {
            0 => Ok((cells << 1) as u16 | self.walls),
            _ => Err(EditError::Outside),
        }
    }
}

/// Why an edit of the stack was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditError {
    /// A cell or a row is outside the board.
    Outside,
    /// The stack would stick out of the top.
    NoRoom,
}

error! { EditError:
    Self::Outside => "a cell of the edit is outside the board";
    Self::NoRoom => "the stack would stick out of the top of the board";
}
