//! The cells of a page.

use core::{fmt, iter};

use crate::{BlockType, Cell};

pub(super) const WIDTH: usize = 10;
/// Without the garbage row.
pub(super) const HEIGHT: usize = 23;
/// With the garbage row.
pub(super) const CELLS: u32 = (WIDTH * (HEIGHT + 1)) as u32;

/// What each stored value stands for. A block's type has the value of its cells.
const COLOURS: [Cell; 9] = [
    Cell::Empty,
    Cell::Locked(BlockType::I),
    Cell::Locked(BlockType::L),
    Cell::Locked(BlockType::O),
    Cell::Locked(BlockType::Z),
    Cell::Locked(BlockType::T),
    Cell::Locked(BlockType::J),
    Cell::Locked(BlockType::S),
    Cell::Garbage,
];

/// A falling block and its ghost are no part of a field, so they are empty.
pub(super) fn value_of(cell: Cell) -> u32 {
    let found = COLOURS.iter().position(|&colour| colour == cell);
    found.unwrap_or(0) as u32
}

pub(super) fn cell_of(value: u32) -> Option<Cell> {
    COLOURS.get(value as usize).copied()
}

pub(super) type Row = [Cell; WIDTH];

pub(super) const EMPTY_ROW: Row = [Cell::Empty; WIDTH];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Field {
    /// From the top down.
    pub rows: [Row; HEIGHT],
    pub garbage: Row,
}

impl Field {
    pub const EMPTY: Self = Self {
        rows: [EMPTY_ROW; HEIGHT],
        garbage: EMPTY_ROW,
    };

    /// In the order in which they are stored.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let stack = self.rows.as_flattened();
        stack.iter().chain(&self.garbage).copied()
    }

    pub fn cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        let stack = self.rows.as_flattened_mut();
        stack.iter_mut().chain(&mut self.garbage)
    }

    pub fn height(&self) -> u8 {
        let from_top = self.rows.iter().skip_while(|&row| *row == EMPTY_ROW);
        from_top.count() as u8
    }

    /// Rows that are not given are empty, and those that have no room are dropped.
    pub fn set_rows_from_floor(&mut self, rows: impl Iterator<Item = Row>) {
        let padded = rows.chain(iter::repeat(EMPTY_ROW));
        for (slot, row) in self.rows.iter_mut().rev().zip(padded) {
            *slot = row;
        }
    }

    pub fn erase_lines(&mut self) {
        let from_floor = self.rows.into_iter().rev();
        self.set_rows_from_floor(from_floor.filter(|row| row.contains(&Cell::Empty)));
    }

    pub fn rise(&mut self) {
        let garbage = core::mem::replace(&mut self.garbage, EMPTY_ROW);
        self.set_rows_from_floor(iter::once(garbage).chain(self.rows.into_iter().rev()));
    }

    pub fn mirror(&mut self) {
        self.rows.iter_mut().for_each(|row| row.reverse());
    }
}

/// The stack from its top down, and then the garbage row.
impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stack = self.rows.iter().skip_while(|&row| *row == EMPTY_ROW);
        stack.chain([&self.garbage]).try_for_each(|row| {
            f.write_str("\n")?;
            row.iter().try_for_each(|cell| write!(f, "{cell}"))
        })
    }
}
