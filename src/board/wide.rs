//! The three operations, a [window](super::window) of four rows at a time.

use super::RowSet;
use super::rows::{ABOVE, CAPACITY, Rows};
use super::window::{completed_lanes, window_mask};
use crate::piece::Block;

#[inline]
pub(crate) fn overlaps(rows: &Rows, block: Block) -> bool {
    rows.window(block.row) & window_mask(block) != 0
}

/// Sets the cells of a block that fits, unless `value` is false, and returns the rows that it completes.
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
