//! Building and changing a stack with no text.

use super::{Board, EditError, SOLID, Size};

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
    pub(super) fn skip_empty_rows(&mut self) {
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
