//! The storage under a board: one `u16` a row, read four rows at a time.
//!
//! ```text
//! index 0..4    padding above row 0
//! index 4..44   rows 0 to 39
//! index 44..47  padding, so that a window can start at row 39
//! ```
//!
//! A *window* is four rows in a `u64`, the highest in the low 16 bits. Each 16 bits are a *lane*.

use super::Size;
use crate::piece::{Block, SHAPES};

const ABOVE: usize = 4;
const CAPACITY: usize = Size::MAX_ROWS as usize;
const LEN: usize = ABOVE + CAPACITY + 3;
const LAST_WINDOW: u32 = LEN as u32 - 4;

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
///
/// Every shape has a cell in box column 1. So no block fits left of column 0, and a block at
/// column 14 touches bit 15, which is wall at every width: far-off columns are sent there.
#[inline]
pub(crate) fn window_mask(block: Block) -> u64 {
    WINDOW_SHAPES[block.kind as usize][block.state as usize] << (block.col as u32).min(14)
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

/// Bits 15, 31, 47 and 63 as bits 0 to 3. The product has a copy of each in its top four bits.
#[inline]
pub(super) const fn gather_lanes(top_bits: u64) -> u64 {
    top_bits.wrapping_mul(0x0000_2000_4000_8001) >> 60
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Rows([u16; LEN]);

impl Rows {
    /// The first `height` rows are `row`; all else is `padding`.
    pub const fn new(height: u8, row: u16, padding: u16) -> Self {
        let mut rows = [padding; LEN];
        let mut index = 0;
        while index < CAPACITY && index < height as usize {
            rows[ABOVE + index] = row;
            index += 1;
        }
        Self(rows)
    }

    /// One row. Every row that is not stored reads as padding.
    #[inline]
    pub const fn get(&self, row: i32) -> u16 {
        self.0[Self::index(row, LEN as u32 - 1)]
    }

    /// What row `down` of a box lies on, for each box from row −1 down.
    #[inline]
    pub fn under_box_row(&self, down: u8) -> &[u16] {
        &self.0[ABOVE - 1 + usize::from(down % 4)..][..CAPACITY]
    }

    /// The last `count` of the first `height` rows. `count` is at most `height`.
    #[inline]
    pub fn lowest(&self, height: u8, count: usize) -> &[u16] {
        let end = usize::from(height).clamp(count, CAPACITY);
        &self.0[ABOVE + end - count..][..count]
    }

    /// The four rows from `row` down. A window that is not stored reads as padding.
    #[inline]
    pub fn window(&self, row: i32) -> u64 {
        let index = Self::index(row, LAST_WINDOW);
        let lane = |lane: usize| u64::from(self.0[index + lane]) << (16 * lane);
        lane(0) | lane(1) | lane(2) | lane(3)
    }

    #[inline]
    pub fn set_window(&mut self, row: i32, window: u64) {
        let index = Self::index(row, LAST_WINDOW);
        for lane in 0..4 {
            self.0[index + lane] = (window >> (16 * lane)) as u16;
        }
    }

    /// Removes the rows whose bits are set in `rows`, and tops up with `padding & empty`.
    #[inline]
    pub fn remove(&mut self, mut rows: u64, empty: u16) {
        while rows != 0 {
            let first = rows.trailing_zeros();
            // At most four, which is as far as the padding reaches.
            let count = (!(rows >> first) as u32 | 1 << ABOVE).trailing_zeros();
            rows ^= ((1 << count) - 1) << first;
            self.slide_down((first + count) as i16, count as usize, empty);
        }
    }

    /// Fills each row before `end` from `count` rows above it.
    ///
    /// All 40 rows are blended, whatever `end` is: without a branch this compiles to five vector
    /// operations, which beats a copy of the right length.
    #[inline]
    fn slide_down(&mut self, end: i16, count: usize, empty: u16) {
        let before = self.0;
        let is_before = |row: usize, end: i16| ((row as i16).wrapping_sub(end) >> 15) as u16;
        for row in 0..CAPACITY {
            let from_padding = if row < 8 {
                is_before(row, count as i16)
            } else {
                0
            };
            let above = before[ABOVE - count + row] & !(from_padding & !empty);
            let own = before[ABOVE + row];
            self.0[ABOVE + row] = own ^ ((own ^ above) & is_before(row, end));
        }
    }

    /// Moves the first `height` rows up by one, dropping row 0, and puts `bottom` under them.
    pub fn push_up(&mut self, height: u8, bottom: u16) {
        let mut carried = bottom;
        for row in self.upward_mut(height) {
            carried = core::mem::replace(row, carried);
        }
    }

    /// ORs `cells` into the first `height` rows, from the last of them upward.
    pub fn add_from_floor(&mut self, height: u8, cells: impl Iterator<Item = u16>) {
        for (row, cells) in self.upward_mut(height).zip(cells) {
            *row |= cells;
        }
    }

    fn upward_mut(&mut self, height: u8) -> impl Iterator<Item = &mut u16> {
        self.0[ABOVE..ABOVE + CAPACITY.min(height.into())]
            .iter_mut()
            .rev()
    }

    #[inline]
    const fn index(row: i32, last: u32) -> usize {
        let index = (row as u32).wrapping_add(ABOVE as u32);
        if index <= last { index as usize } else { 0 }
    }
}
