//! A *window* is four rows in a `u64`, the highest in the low 16 bits. Each 16 bits are a *lane*.

use crate::board::rows::{ABOVE, CAPACITY};
use crate::board::{Rows, fitting_col};
use crate::piece::{Block, SHAPES};

/// The low bit of each lane. Multiplying by it copies a row into all four.
pub(crate) const LANES: u64 = 0x0001_0001_0001_0001;

/// The top bit of each lane. It is wall at every width.
const TOP_BITS: u64 = 0x8000 * LANES;

/// A shape in a window, with its box in column 0.
pub(super) struct WindowShape {
    /// Each box row in a lane of its own: 0x0630 is 0x0000_0006_0003_0000.
    cells: u64,
    /// The top bit of each lane that has a cell.
    lanes: u64,
    /// Whether the first lane has none. The second always has one.
    pub starts_low: bool,
}

/// Each field of the 28 shapes as an array, so that an index needs no scaling of its own.
struct WindowShapes {
    cells: [u64; 28],
    lanes: [u64; 28],
    starts_low: [bool; 28],
}

const WINDOW_SHAPES: &WindowShapes = &{
    let mut all = WindowShapes {
        cells: [0; 28],
        lanes: [0; 28],
        starts_low: [false; 28],
    };
    let mut index = 0;
    while index < 28 {
        let shape = SHAPES[index / 4][index % 4] as u64;
        all.cells[index] = (shape | shape << 12 | shape << 24 | shape << 36) & (0xF * LANES);
        all.lanes[index] = occupied_lanes(all.cells[index]);
        all.starts_low[index] = shape & 0xF == 0;
        index += 1;
    }
    all
};

impl WindowShape {
    #[inline]
    pub fn of(block: Block) -> Self {
        let index = 4 * block.kind as usize + block.state as usize;
        Self {
            cells: WINDOW_SHAPES.cells[index],
            lanes: WINDOW_SHAPES.lanes[index],
            starts_low: WINDOW_SHAPES.starts_low[index],
        }
    }

    /// The top bit of each of the shape's lanes that is full in `window`.
    pub const fn completed_lanes(&self, window: u64) -> u64 {
        full_lanes(window) & self.lanes
    }
}

/// The block's cells in the window at `block.row`.
#[inline]
pub(crate) fn window_mask(block: Block) -> u64 {
    WindowShape::of(block).cells << fitting_col(block)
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

    /// [`read`](Self::read) from the two aligned words that hold the window. A load that spans two
    /// recent stores has to wait for both to finish.
    #[inline]
    pub(super) fn read_by_words(&self, index: usize) -> u64 {
        let first = index / 4 * 4;
        let words = u128::from(self.read(first + 4)) << 64 | u128::from(self.read(first));
        (words >> (16 * (index % 4))) as u64
    }

    #[inline]
    pub(super) fn write(&mut self, index: usize, window: u64) {
        debug_assert!(index + 4 <= self.0.len());
        if let Some(rows) = self.0.get_mut(index..).and_then(<[u16]>::first_chunk_mut) {
            *rows = [0, 16, 32, 48].map(|shift| (window >> shift) as u16);
        }
    }
}

/// Where the window at `row` is stored; the padding above, if it is not.
const fn window_index(row: i32) -> usize {
    Rows::index(row, ABOVE + CAPACITY)
}

/// The top bit of each lane of `window` that is full and has a cell of `mask` in it.
pub(crate) const fn completed_lanes(window: u64, mask: u64) -> u64 {
    full_lanes(window) & occupied_lanes(mask)
}

/// Has the top bit of each lane that is full, or floor, and of no other. Its other bits mean nothing.
///
/// Adding one clears a lane's top bit only if the lane is full. The carry into the next lane can't
/// do the same there, since the left wall is its low bit:
///
/// ```text
/// full                 1111_1111 + 1       0000_0000
/// nearest to full      1111_1101 + 1 + 1   1111_1111
/// ```
const fn full_lanes(window: u64) -> u64 {
    !window.wrapping_add(LANES)
}

/// The top bit of each lane that has any of `cells`, none of which is in a top bit.
const fn occupied_lanes(cells: u64) -> u64 {
    cells.wrapping_add(!TOP_BITS) & TOP_BITS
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
