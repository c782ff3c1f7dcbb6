//! A *window* is four rows in a `u64`, the highest in the low 16 bits. Each 16 bits are a *lane*.

use super::{Rows, fitting_col};
use crate::piece::{Block, SHAPES};

/// The low bit of each lane. Multiplying by it copies a row into all four.
pub(crate) const LANES: u64 = 0x0001_0001_0001_0001;

/// [`SHAPES`] with each box row in a lane of its own: 0x0630 is 0x0000_0006_0003_0000.
static WINDOW_SHAPES: [[u64; 4]; 7] = {
    let mut table = [[0; 4]; 7];
    let mut index = 0;
    while index < 28 * 4 {
        let (kind, state, row) = (index / 16, index / 4 % 4, index % 4);
        table[kind][state] += ((SHAPES[kind][state] >> (4 * row) & 0xF) as u64) << (16 * row);
        index += 1;
    }
    table
};

/// The block's cells in the window at `block.row`.
#[inline]
pub(crate) fn window_mask(block: Block) -> u64 {
    WINDOW_SHAPES[block.kind as usize][block.state as usize] << fitting_col(block)
}

impl Rows {
    /// The four rows from `row` down. A window that is not stored reads as padding.
    #[inline]
    pub fn window(&self, row: i32) -> u64 {
        let index = Self::index(row, 4);
        let lane = |lane: usize| u64::from(self.0[index + lane]) << (16 * lane);
        lane(0) | lane(1) | lane(2) | lane(3)
    }
}

/// The top bit of each lane of `window` that is full and has a cell of `mask` in it.
///
/// ```text
/// low 15 bits of the row + 1   carries into the top bit only if the row is full
/// mask + 0x7FFF                carries only if the block is in the row, so never for the floor
/// ```
#[inline]
pub(crate) const fn completed_lanes(window: u64, mask: u64) -> u64 {
    const LOW_BITS: u64 = 0x7FFF * LANES;
    ((window & LOW_BITS) + LANES) & mask.wrapping_add(LOW_BITS) & !LOW_BITS
}
