//! A *window* is four rows in a `u64`, the highest in the low 16 bits. Each 16 bits are a *lane*.

use crate::board::rows::{ABOVE, CAPACITY};
use crate::board::{Rows, fitting_col};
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
        self.read(window_index(row))
    }

    /// The words that hold the rows from `top` to just above `floor`.
    #[inline]
    pub(in crate::board) fn words(&self, top: u8, floor: u8) -> impl Iterator<Item = u64> {
        let end = usize::from(floor).min(CAPACITY).div_ceil(4);
        (usize::from(top) / 4..end).map(|word| self.read(ABOVE + 4 * word))
    }

    #[inline]
    pub(super) fn read(&self, index: usize) -> u64 {
        debug_assert!(index + 4 <= self.0.len());
        let Some(rows) = self.0.get(index..).and_then(<[u16]>::first_chunk::<4>) else {
            return u64::MAX;
        };
        let lane = |lane: usize| u64::from(rows[lane]) << (16 * lane);
        lane(0) | lane(1) | lane(2) | lane(3)
    }

    #[inline]
    pub(super) fn write(&mut self, index: usize, window: u64) {
        for (lane, row) in self.0[index..][..4].iter_mut().enumerate() {
            *row = (window >> (16 * lane)) as u16;
        }
    }
}

/// Where the window at `row` is stored; the padding above, if it is not.
#[inline]
pub(super) const fn window_index(row: i32) -> usize {
    Rows::index(row, ABOVE + CAPACITY)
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
    ((window & LOW_BITS) + LANES) & (mask + LOW_BITS) & !LOW_BITS
}

/// The top bit of each lane, as four bits side by side.
///
/// ```text
/// 0x8000_0000_8000_8000 -> 0b1011
/// ```
#[inline]
pub(super) const fn gather_lanes(top_bits: u64) -> u64 {
    // The product has a copy of bits 15, 31, 47 and 63 in its top four bits.
    top_bits.wrapping_mul(0x0000_2000_4000_8001) >> 60
}
