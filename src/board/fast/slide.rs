//! Closing the gap that full rows leave.
//!
//! The rows above it move down in *chunks* of eight, each one vector. Moving a whole chunk, empty
//! rows and all, beats a copy of the right length, with its call and its mispredicted branch.
//!
//! A block's window, whose full rows need not be adjacent, is first *squeezed*:
//!
//! ```text
//!           before   squeezed   chunk moved
//! above       .         .            .
//!             a         a            .
//!             b         b            .
//! window     full       0            a
//!             c         0            b
//!            full       c            c
//!             d         d            d
//! ```

use super::Merged;
use crate::board::Board;
use crate::board::rows::{ABOVE, CAPACITY};

const CHUNK: usize = 8;

/// The most rows that one gap has.
pub(super) const WIDEST_GAP: usize = 4;

/// Moves the stack above `row` down by `count` rows, in place.
#[inline(always)]
pub(super) fn close_gap(board: &mut Board, row: usize, count: usize) {
    /// A merge may just have stored these, and a chunk with one of them would have to wait for it.
    const NEAR: usize = 3;
    if !(NEAR + CHUNK..CAPACITY).contains(&row) {
        return move_the_rest(board, row, count);
    }
    let rows = &mut board.rows.0;
    let is_floating = rows[ABOVE + row + count] == board.walls;
    for up in 1..NEAR + 1 {
        rows[ABOVE + row - up + count] = rows[ABOVE + row - up];
    }
    let first_moved = row - NEAR - CHUNK;
    let mut chunk = [0; CHUNK];
    chunk.copy_from_slice(&rows[ABOVE + first_moved..][..CHUNK]);
    rows[ABOVE + first_moved + count..][..CHUNK].copy_from_slice(&chunk);
    if usize::from(board.stack_top) < first_moved + count || is_floating {
        return move_the_rest(board, first_moved, count);
    }
    board.stack_top += count as u8;
}

/// Moves the rows above `end` down, a window at a time, and finds the top of the stack.
#[inline(never)]
fn move_the_rest(board: &mut Board, mut end: usize, count: usize) {
    let top = usize::from(board.stack_top);
    while end >= 4 && end + count > top {
        end -= 4;
        let window = board.rows.read(ABOVE + end);
        board.rows.write(ABOVE + end + count, window);
    }
    for row in (top..end + count).rev() {
        let source = row.checked_sub(count);
        let cells = source.map_or(board.walls, |row| board.rows.get(row as i32));
        board.rows.set(row as i32, cells);
    }
    board.find_stack_top((top + count) as u8);
}

/// Where a chunk starts that, with the one right above `row`, holds the stack above `row`. `None` if two
/// are too few, or the stack is near the ceiling.
#[inline(always)]
pub(super) fn upper_chunk(row: usize, stack_top: usize) -> Option<usize> {
    let first_row = row.max(2 * CHUNK) - 2 * CHUNK;
    (row >= CHUNK && first_row + WIDEST_GAP <= stack_top).then_some(first_row)
}

/// Makes `after`, a copy of `board`, the board whose window has lost its `full` lanes.
///
/// Their number decides only where it loads from. Later loads would wait for a store whose address came late.
#[inline(always)]
pub(super) fn slide_into(
    board: &Board,
    merged: &Merged,
    upper: usize,
    full: usize,
    after: &mut Board,
) {
    let (row, kept) = (merged.row, SQUEEZES.kept[full] as usize);
    // Row 0 as it is after the move: the padding above has as many rows as a window.
    let lowered = &board.rows.0[kept..];
    for first in [upper, row - CHUNK] {
        after.rows.0[ABOVE + first..][..CHUNK].copy_from_slice(&lowered[first..][..CHUNK]);
    }
    // A chunk at the very top has brought the ceiling down with it.
    after.rows.write(ABOVE, board.rows.read(ABOVE));

    let run = |run: usize| (merged.window & SQUEEZES.runs[run][full]) * SQUEEZES.factors[run][full];
    let from_above = board.rows.read(kept + row) & SQUEEZES.freed[full];
    after.rows.write(ABOVE + row, run(0) | run(1) | from_above);
    after.find_stack_top((merged.stack_top + 4 - kept) as u8);
}

/// A type that tells the compiler its range, and so spares the bounds checks.
#[derive(Clone, Copy)]
#[repr(usize)]
pub(super) enum Count {
    Zero,
    One,
    Two,
    Three,
    Four,
}

/// For each set of full lanes, how a window loses them. The lanes that stay are at most two runs, and
/// multiplying each by a power of two moves it down. Each field is an array, so that an index needs no scaling.
pub(super) struct Squeezes {
    runs: [[u64; 16]; 2],
    factors: [[u64; 16]; 2],
    /// The top lanes, which rows from above move into.
    freed: [u64; 16],
    pub kept: [Count; 16],
}

pub(super) const SQUEEZES: &Squeezes = &{
    use Count::*;
    const COUNTS: [Count; 5] = [Zero, One, Two, Three, Four];
    let mut all = Squeezes {
        runs: [[0; 16]; 2],
        factors: [[0; 16]; 2],
        freed: [0; 16],
        kept: [Zero; 16],
    };
    let mut index: usize = 0;
    while index < 4 * 16 {
        let (full, lane) = (index / 4, index % 4);
        all.kept[full] = COUNTS[4 - full.count_ones() as usize];
        all.freed[full] = ((1u128 << (16 * full.count_ones())) - 1) as u64;
        if full >> lane & 1 == 0 {
            let factor = 1 << (16 * (full >> lane).count_ones());
            let run = (all.runs[0][full] != 0 && all.factors[0][full] != factor) as usize;
            all.runs[run][full] |= 0xFFFF << (16 * lane);
            all.factors[run][full] = factor;
        }
        index += 1;
    }
    all
};
