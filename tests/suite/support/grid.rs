//! The plain model: one cell at a time, with no bits.

use blockfall::{Block, Board, SHAPES, Size};

/// Rows top first, without walls. `.` is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid(pub Vec<Vec<char>>);

/// The `(row, x)` of a block's cells, in a type that can't overflow.
pub fn cells(block: Block) -> Vec<(i64, i64)> {
    let shape = SHAPES[block.kind as usize][block.state as usize];
    let filled = (0..16).filter(|bit| shape >> bit & 1 == 1);
    filled
        .map(|bit| {
            (
                i64::from(block.row) + bit / 4,
                i64::from(block.col) + bit % 4 - 1,
            )
        })
        .collect()
}

impl Grid {
    pub fn empty(size: Size) -> Self {
        Self(vec![
            vec!['.'; size.width().into()];
            size.total_rows().into()
        ])
    }

    pub fn of(board: &Board) -> Self {
        Self(
            board
                .to_string()
                .lines()
                .map(|row| row.chars().collect())
                .collect(),
        )
    }

    pub fn cell(&self, row: i64, x: i64) -> Option<char> {
        self.0
            .get(usize::try_from(row).ok()?)?
            .get(usize::try_from(x).ok()?)
            .copied()
    }

    pub fn hit_test(&self, block: Block) -> bool {
        cells(block)
            .into_iter()
            .any(|(row, x)| self.cell(row, x) != Some('.'))
    }

    pub fn merge(&mut self, block: Block, letter: char) {
        for (row, x) in cells(block) {
            self.0[row as usize][x as usize] = letter;
        }
    }

    pub fn landing(&self, mut block: Block) -> Block {
        while !self.hit_test(block.moved(1, 0)) {
            block.row += 1;
        }
        block
    }

    pub fn erase_lines(&mut self) -> Vec<i32> {
        let full: Vec<_> = (0..self.0.len())
            .filter(|&row| !self.0[row].contains(&'.'))
            .collect();
        for &row in &full {
            let width = self.0.remove(row).len();
            self.0.insert(0, vec!['.'; width]);
        }
        full.into_iter().map(|row| row as i32).collect()
    }

    pub fn text(&self) -> String {
        self.0
            .iter()
            .flat_map(|row| row.iter().chain(&['\n']))
            .collect()
    }
}
