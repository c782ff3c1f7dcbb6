//! The edges of each shape, in box rows and columns.

use crate::piece::{BlockState, BlockType, Bounds, SHAPES, shape_cells};

/// For a column that a shape lacks: so many rows that it meets nothing.
pub(super) const FAR: u8 = 64;

/// ```text
/// ....    tops         1  1  2  FAR
/// ##..    clearances   2  1  1  FAR
/// .##.
/// ....    ends         none, 0..2, 1..3, none
/// ```
#[derive(Clone, Copy)]
pub(super) struct Outline {
    /// For each column, the row of its highest cell.
    pub tops: [u8; 4],
    /// For each column, the rows of the box under its lowest cell.
    pub clearances: [u8; 4],
    /// For each row, its first column and the one after its last.
    pub ends: [[u8; 2]; 4],
    pub width: u8,
    pub height: u8,
    pub top_plus_bottom: u8,
}

static OUTLINES: [[Outline; 4]; 7] = {
    let mut outlines = [[Outline::around(SHAPES[0][0]); 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        outlines[index / 4][index % 4] = Outline::around(SHAPES[index / 4][index % 4]);
        index += 1;
    }
    outlines
};

impl Outline {
    pub fn of(kind: BlockType, state: BlockState) -> &'static Self {
        &OUTLINES[kind as usize][state as usize]
    }

    const fn around(shape: u16) -> Self {
        let bounds = Bounds::around(shape);
        let mut outline = Self {
            tops: [FAR; 4],
            clearances: [FAR; 4],
            ends: [[0; 2]; 4],
            width: bounds.width(),
            height: bounds.height(),
            top_plus_bottom: bounds.top + bounds.bottom,
        };
        let mut index = 0;
        while index < 4 {
            let (row, col) = shape_cells(shape)[index];
            outline.clearances[col as usize] = 3 - row;
            outline.ends[row as usize][1] = col + 1;
            let (row, col) = shape_cells(shape)[3 - index];
            outline.tops[col as usize] = row;
            outline.ends[row as usize][0] = col;
            index += 1;
        }
        outline
    }
}
