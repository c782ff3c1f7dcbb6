//! The three operations, four rows at a time.
//!
//! A *window* is four rows in a `u64`, the highest in the low 16 bits. Each 16 bits are a *lane*.

use super::rows::{ABOVE, CAPACITY, Rows};
use super::{RowSet, fitting_col};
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

#[inline]
pub(crate) fn overlaps(rows: &Rows, block: Block) -> bool {
    rows.window(block.row) & window_mask(block) != 0
}

/// Sets the cells of a block that fits to `value`, and returns the rows that it completes.
#[inline]
pub(crate) fn add(rows: &mut Rows, block: Block, value: bool) -> RowSet {
    let mask = window_mask(block) & u64::from(value).wrapping_neg();
    let window = rows.window(block.row) | mask;
    let index = Rows::index(block.row, 4);
    for lane in 0..4 {
        rows.0[index + lane] = (window >> (16 * lane)) as u16;
    }
    // The product has a copy of bits 15, 31, 47 and 63 in its top four bits.
    let completed = completed_lanes(window, mask).wrapping_mul(0x0000_2000_4000_8001) >> 60;
    // Rotated, not shifted: the box may start at row −1.
    RowSet(completed.rotate_left(block.row as u32))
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

/// Removes the rows of `set`, tops up with `empty`, and returns how many went.
#[inline]
pub(crate) fn remove(rows: &mut Rows, RowSet(mut set): RowSet, empty: u16) -> u8 {
    let mut removed = 0u8;
    while set != 0 {
        let first = set.trailing_zeros();
        // Adjacent rows go together, up to four.
        let count = (!(set >> first) as u32 | 1 << 4).trailing_zeros();
        set &= u64::MAX << first << count;
        slide_down(
            rows,
            (first as usize).min(CAPACITY - 1),
            count as usize,
            empty,
        );
        removed = removed.wrapping_add(count as u8);
    }
    removed
}

/// Moves the first `len` rows down by `distance`, and puts `empty` rows above them.
///
/// Rows move eight at a time, as one vector. The top 24 always go as three chunks, which overlap
/// if there are fewer: that beats a copy of the right length, a call and a mispredicted branch.
#[inline]
fn slide_down(rows: &mut Rows, mut len: usize, distance: usize, empty: u16) {
    const CHUNK: usize = 8;
    let field = &mut rows.0[ABOVE..];
    if len < CHUNK {
        for row in (0..len + distance).rev() {
            field[row] = row
                .checked_sub(distance)
                .map_or(empty, |above| field[above]);
        }
        return;
    }
    for _ in 0..2 {
        if len > 3 * CHUNK {
            len -= CHUNK;
            field.copy_within(len..len + CHUNK, len + distance);
        }
    }
    let (middle, low) = (len.saturating_sub(2 * CHUNK), len - CHUNK);
    let read = |start: usize| -> [u16; CHUNK] { core::array::from_fn(|row| field[start + row]) };
    let (high_rows, middle_rows, low_rows) = (read(0), read(middle), read(low));
    field[..4].fill(empty);
    field[distance..][..CHUNK].copy_from_slice(&high_rows);
    field[middle + distance..][..CHUNK].copy_from_slice(&middle_rows);
    field[low + distance..][..CHUNK].copy_from_slice(&low_rows);
}
