//! Counting four rows at a time: the gaps in a stack, and the bits of several words at once.

use crate::board::{Board, LANES};

/// The first row of each window from `top` to the floor.
#[inline]
pub(super) fn window_rows(board: &Board, top: u8) -> impl DoubleEndedIterator<Item = i32> + use<> {
    let count = board.total_rows().saturating_sub(top).div_ceil(4);
    (0..i32::from(count)).map(move |index| i32::from(top) + 4 * index)
}

/// Follows the shade that filled cells cast, down the windows of a board.
pub(super) struct Shade(u64);

impl Shade {
    pub const NONE: Self = Self(0);

    /// The cells of the next window that are filled or have a filled cell anywhere above.
    ///
    /// ```text
    /// .#..      .#..
    /// ...#  to  .#.#
    /// #...      ##.#
    /// ```
    #[inline]
    pub fn over(&mut self, window: u64) -> u64 {
        let pairs = window | window << 16;
        let shade = pairs | pairs << 32 | self.0;
        self.0 = (shade >> 48) * LANES;
        shade
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gaps {
    /// Runs of empty cells along the rows of the stack.
    pub runs: u32,
    /// Empty cells in the shade.
    pub holes: u32,
    /// Holes right under a filled cell.
    pub roofs: u32,
    /// Holes beside a cell that is open to the sky.
    pub overhangs: u32,
    pub rows_with_holes: u32,
}

impl Gaps {
    #[inline(always)] // So that a caller pays only for the counts that it reads.
    pub fn of(board: &Board) -> Self {
        const LOW_BITS: u64 = 0x7FFF * LANES;
        let mut gaps = Self::default();
        let mut shade = Shade::NONE;
        let mut row_above: u64 = 0;
        for row in window_rows(board, board.stack_top()) {
            let filled = board.rows().window(row);
            let shaded = shade.over(filled);
            let holes = shaded & !filled;
            gaps.runs += (filled << 1 & !filled).count_ones();
            gaps.holes += holes.count_ones();
            gaps.roofs += (holes & (filled << 16 | row_above)).count_ones();
            gaps.overhangs += (holes & (!shaded << 1 | !shaded >> 1)).count_ones();
            // A lane with any hole carries into its top bit, which is wall and so never a hole.
            gaps.rows_with_holes += ((holes + LOW_BITS) & !LOW_BITS).count_ones();
            row_above = filled >> 48;
        }
        gaps
    }
}

/// The filled cells that have a hole anywhere below.
#[inline]
pub(super) fn hole_depth(board: &Board) -> u32 {
    let mut depth: u32 = 0;
    let mut empty_below: u64 = 0;
    for row in window_rows(board, board.stack_top()).rev() {
        let filled = board.rows().window(row);
        let mut over_empty = !filled | empty_below << 48;
        over_empty |= over_empty >> 16;
        over_empty |= over_empty >> 32;
        depth += (filled & over_empty).count_ones();
        empty_below = over_empty;
    }
    depth
}

// The rest is the usual popcount in two halves, so that several words can share the second. Default
// compiler flags give x86-64 no popcount instruction.

const BYTES: u64 = u64::MAX / 0xFF;

/// Replaces each nibble with the number of its bits that are set.
#[inline]
pub(super) const fn count_by_nibble(bits: u64) -> u64 {
    let pairs = bits - (bits >> 1 & (0x55 * BYTES));
    (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES))
}

/// Replaces each byte with the sum of its nibbles.
pub(super) const fn sum_by_byte(nibbles: u64) -> u64 {
    (nibbles & (0x0F * BYTES)) + (nibbles >> 4 & (0x0F * BYTES))
}

/// The sum of the eight bytes, which must fit in one.
pub(super) const fn sum_bytes(bytes: u64) -> u8 {
    (bytes.wrapping_mul(BYTES) >> 56) as u8
}

/// Replaces each 16-bit lane with the sum of its nibbles.
#[inline]
pub(super) const fn sum_by_lane(nibbles: u64) -> u64 {
    let bytes = sum_by_byte(nibbles);
    (bytes + (bytes >> 8)) & (0xFF * LANES)
}

/// The sum of the four lanes, which must fit in one.
pub(super) const fn sum_lanes(lanes: u64) -> u32 {
    (lanes.wrapping_mul(LANES) >> 48) as u32
}
