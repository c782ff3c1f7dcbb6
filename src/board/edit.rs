//! Building and changing a stack with no text.

use core::fmt;

use super::{Board, RowSet, Rows, SOLID, Size};

impl Board {
    /// A board with these rows, from the floor up: the inverse of
    /// [`rows_from_floor`](Self::rows_from_floor). Bit `x` of a row is the cell in visible column `x`.
    ///
    /// # Errors
    /// If a row has a cell beyond the width, or there are more rows than the size has.
    pub fn from_rows(size: Size, rows: impl IntoIterator<Item = u32>) -> Result<Self, EditError> {
        let mut board = Self::with_size(size);
        let mut stored = [0; Size::MAX_ROWS as usize];
        let mut slots = stored.iter_mut().take(size.total_rows().into());
        for cells in rows {
            *slots.next().ok_or(EditError::NoRoom)? = board.container_bits(cells)?;
        }
        board.rows = Rows::container(board.height, board.walls);
        board.rows.add_from_floor(board.height, stored.into_iter());
        let is_full = |row: u8| u64::from(board.rows.get(row.into()) == SOLID);
        board.full_rows = RowSet((0..board.height).rfold(0, |rows, row| rows << 1 | is_full(row)));
        board.find_stack_top(0);
        Ok(board)
    }

    /// Puts a row of garbage under the stack. Bit `x` of `cells` fills visible column `x`.
    ///
    /// # Errors
    /// If the row has a cell beyond the width, or the top row is not empty. Nothing changes.
    pub fn push_garbage(&mut self, cells: u32) -> Result<(), EditError> {
        let row = self.container_bits(cells)? | self.walls;
        let Some(stack_top) = self.stack_top.checked_sub(1) else {
            return Err(EditError::NoRoom);
        };
        self.rows.push_up(self.height, row);
        self.full_rows.0 = (self.full_rows.0 | u64::from(row == SOLID) << self.height) >> 1;
        self.find_stack_top(stack_top);
        Ok(())
    }

    fn container_bits(&self, cells: u32) -> Result<u16, EditError> {
        match cells >> self.width {
            0 => Ok((cells << 1) as u16),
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

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outside => "a cell of the edit is outside the board",
            Self::NoRoom => "the stack would stick out of the top of the board",
        })
    }
}

impl core::error::Error for EditError {}
