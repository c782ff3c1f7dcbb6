use core::fmt;
use std::vec::Vec;

use crate::{Block, Board, SHAPES, Size};

/// The plain model of a [`Board`]: a character for each cell, and no bits. It is the oracle for the
/// engine's own tests, and for a port of it.
///
/// Its rows are those of the container, top first, without the walls. `.` is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid(pub Vec<Vec<char>>);

impl Grid {
    /// No cell filled.
    pub fn empty(size: Size) -> Self {
        Self::of(&Board::with_size(size))
    }

    /// The cells of `board`, as `#`.
    pub fn of(board: &Board) -> Self {
        let cell = |cells: u32, x: u8| if cells >> x & 1 == 1 { '#' } else { '.' };
        let row = |cells: u32| (0..board.width()).map(|x| cell(cells, x)).collect();
        Self(board.rows_from_floor().rev().map(row).collect())
    }

    /// The `(row, x)` of a block's cells, in a type that can't overflow.
    pub fn cells_of(block: Block) -> Vec<(i64, i64)> {
        let shape = SHAPES[block.kind as usize][block.state as usize];
        let filled = (0..16).filter(|bit| shape >> bit & 1 == 1);
        let (top, left) = (i64::from(block.row), i64::from(block.col) - 1);
        filled.map(|bit| (top + bit / 4, left + bit % 4)).collect()
    }

    /// What is in a cell; `None` outside the grid.
    pub fn cell(&self, row: i64, x: i64) -> Option<char> {
        let cells = self.0.get(usize::try_from(row).ok()?)?;
        cells.get(usize::try_from(x).ok()?).copied()
    }

    /// Whether a cell of `block` is filled or outside.
    pub fn hit_test(&self, block: Block) -> bool {
        let mut cells = Self::cells_of(block).into_iter();
        cells.any(|(row, x)| self.cell(row, x) != Some('.'))
    }

    /// Writes `letter` in the cells of `block`.
    ///
    /// # Panics
    /// If one of them is outside.
    pub fn merge(&mut self, block: Block, letter: char) {
        for (row, x) in Self::cells_of(block) {
            self.0[row as usize][x as usize] = letter;
        }
    }

    /// Where a block that fits comes to rest.
    #[must_use]
    pub fn landing(&self, mut block: Block) -> Block {
        while !self.hit_test(block.moved(1, 0)) {
            block = block.moved(1, 0);
        }
        block
    }

    /// Removes every full row, and tells which.
    pub fn erase_lines(&mut self) -> Vec<i32> {
        let full: Vec<usize> = (0..self.0.len())
            .filter(|&row| !self.0[row].contains(&'.'))
            .collect();
        for &row in &full {
            let width = self.0.remove(row).len();
            self.0.insert(0, vec!['.'; width]);
        }
        full.into_iter().map(|row| row as i32).collect()
    }
}

/// One line for each row, as a [`Board`] displays.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.iter().flat_map(|row| row.iter().chain(&['\n']))).try_for_each(|cell| cell.fmt(f))
    }
}
