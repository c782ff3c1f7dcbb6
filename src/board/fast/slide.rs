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

use crate::board::Board;
use crate::board::rows::{ABOVE, CAPACITY};

pub(super) const CHUNK: usize = 8;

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

/// Where a chunk starts that, with the one right above `row`, holds the stack above `row` and the
/// empty rows that take its place. `None` if two are too few, or would reach above the board.
#[inline(always)]
pub(super) fn upper_chunk(row: usize, stack_top: usize) -> Option<usize> {
    let first_row = row.max(2 * CHUNK) - 2 * CHUNK;
    (row >= CHUNK && first_row + WIDEST_GAP <= stack_top).then_some(first_row)
}

#[inline(always)]
pub(super) fn copy_chunk_down(from: &Board, first_row: usize, count: usize, to: &mut Board) {
    debug_assert!(first_row < CAPACITY - CHUNK);
    let index = ABOVE + first_row % (CAPACITY - CHUNK);
    to.rows.0[index + count..][..CHUNK].copy_from_slice(&from.rows.0[index..][..CHUNK]);
}

/// How a window loses some lanes. Those that stay are at most two runs, and multiplying each by a
/// power of two moves it down.
#[derive(Clone, Copy)]
pub(super) struct Squeeze {
    runs: [u64; 2],
    factors: [u64; 2],
    lost: Count,
    /// From the window's row to the one under its lowest full lane.
    under: Count,
}

/// A type that tells the compiler its range, and so spares the bounds checks.
#[derive(Clone, Copy)]
enum Count {
    Zero,
    One,
    Two,
    Three,
    Four,
}

/// For each set of full lanes.
pub(super) static SQUEEZES: [Squeeze; 16] = {
    let mut table = [Squeeze::of(0); 16];
    let mut full = 0;
    while full < table.len() {
        table[full] = Squeeze::of(full);
        full += 1;
    }
    table
};

impl Squeeze {
    const fn of(full: usize) -> Self {
        const COUNTS: [Count; 5] = [
            Count::Zero,
            Count::One,
            Count::Two,
            Count::Three,
            Count::Four,
        ];
        let mut squeeze = Self {
            runs: [0; 2],
            factors: [0; 2],
            lost: COUNTS[full.count_ones() as usize],
            under: COUNTS[(usize::BITS - full.leading_zeros()) as usize],
        };
        let mut lane = 0;
        while lane < 4 {
            if full >> lane & 1 == 0 {
                let factor = 1 << (16 * (full >> lane).count_ones());
                let run = (squeeze.runs[0] != 0 && squeeze.factors[0] != factor) as usize;
                squeeze.runs[run] |= 0xFFFF << (16 * lane);
                squeeze.factors[run] = factor;
            }
            lane += 1;
        }
        squeeze
    }

    pub const fn apply(&self, window: u64) -> u64 {
        ((window & self.runs[0]) * self.factors[0]) | ((window & self.runs[1]) * self.factors[1])
    }

    pub const fn lanes_lost(&self) -> usize {
        self.lost as usize
    }

    pub const fn lane_under_gap(&self) -> usize {
        self.under as usize
    }
}
