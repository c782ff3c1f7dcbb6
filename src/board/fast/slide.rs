//! Closing the gap that full rows leave.

use super::window::LANES;
use crate::board::Board;

/// Rows move eight at a time, as one vector.
const CHUNK: usize = 8;

/// A gap must have a whole chunk above it, padding included.
pub(super) const FIRST_ROW: usize = 4;

/// Moves the rows stored before `index` down by `count`, which is 1 to 4, and puts empty rows
/// above them. They are read from `from`, or else from `to` itself.
#[inline(always)]
pub(super) fn slide_down(from: Option<&Board>, to: &mut Board, index: usize, count: usize) {
    /// The lanes of the window at index `count` that are padding, above row 0.
    static PADDING: [u64; 5] = [!0, !0 >> 16, !0 >> 32, !0 >> 48, 0];
    let &Board { walls, height, .. } = from.unwrap_or(to);
    if usize::from(height) <= 3 * CHUNK {
        move_chunks::<3>(from, to, index, count);
    } else {
        move_chunks::<5>(from, to, index, count);
    }
    to.rows
        .write(count, (LANES * u64::from(walls)) | PADDING[count]);
}

/// The top chunks overlap if there are fewer rows. That beats a copy of the right length, with its
/// call and its mispredicted branch.
#[inline(always)]
fn move_chunks<const N: usize>(from: Option<&Board>, to: &mut Board, index: usize, count: usize) {
    let start = |chunk: usize| index.saturating_sub(CHUNK * (chunk + 1));
    let mut chunks = [[0; CHUNK]; N];
    for (chunk, rows) in chunks.iter_mut().enumerate() {
        rows.copy_from_slice(&from.unwrap_or(to).rows.0[start(chunk)..][..CHUNK]);
    }
    for (chunk, rows) in chunks.iter().enumerate() {
        to.rows.0[start(chunk) + count..][..CHUNK].copy_from_slice(rows);
    }
}

/// The window without its full `lanes`, the others moved down, and how many went.
///
/// ```text
/// a       0
/// full    0
/// b       a
/// full    b
/// ```
#[inline]
pub(super) fn squeezed(window: u64, lanes: u64) -> (u64, u8) {
    let Squeeze {
        groups,
        factors,
        count,
    } = &SQUEEZES[lanes as usize];
    debug_assert!((1..=4).contains(count));
    let kept = ((window & groups[0]) * factors[0]) | ((window & groups[1]) * factors[1]);
    (kept, (count - 1) % 4 + 1)
}

/// The lanes that stay are at most two runs. Multiplying each by a power of two moves it down.
#[derive(Clone, Copy)]
struct Squeeze {
    groups: [u64; 2],
    factors: [u64; 2],
    count: u8,
}

/// For each set of full lanes.
static SQUEEZES: [Squeeze; 16] = {
    let mut table = [Squeeze {
        groups: [0; 2],
        factors: [0; 2],
        count: 0,
    }; 16];
    let mut index = 0;
    while index < 16 * 4 {
        let (full, lane) = (index / 4, 3 - index % 4);
        let squeeze = &mut table[full];
        if full >> lane & 1 == 1 {
            squeeze.count += 1;
        } else {
            let factor = 1 << (16 * squeeze.count);
            let group = (squeeze.groups[0] != 0 && squeeze.factors[0] != factor) as usize;
            squeeze.groups[group] |= 0xFFFF << (16 * lane);
            squeeze.factors[group] = factor;
        }
        index += 1;
    }
    table
};
