//! The features of a placement, computed on four rows at once.

use crate::search::counting::{
    Gaps, count_by_nibble, hole_depth, sum_by_lane, sum_lanes, window_rows,
};
use crate::{Block, Board};

/// What the classic one-piece evaluators look at. All but the first two describe the board after
/// lines are erased, and count hidden rows like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Features {
    pub(super) double_landing_height: u32,
    pub(super) eroded_cells: u32,
    pub(super) row_transitions: u32,
    pub(super) column_transitions: u32,
    pub(super) holes: u32,
    pub(super) wells: u32,
    pub(super) hole_depth: u32,
    pub(super) rows_with_holes: u32,
}

impl Features {
    /// The features of locking `block` on `board`; `None` if it does not fit.
    #[inline]
    pub fn of(board: &Board, block: Block) -> Option<Self> {
        (!board.hit_test(block)).then(|| Self::measure(board, block, true))
    }

    getters! {
        /// Twice the height of the block's middle above the floor, before lines clear. The lowest row
        /// is at height 0.
        double_landing_height: u32;
        /// The lines cleared times the block's own cells in them.
        eroded_cells: u32;
        /// Changes between filled and empty along each row. Walls are filled, so an empty row has two.
        row_transitions: u32;
        /// Changes between filled and empty down each column. The sky is empty and the floor filled.
        column_transitions: u32;
        /// Empty cells with a filled cell anywhere above.
        holes: u32;
        /// For each empty cell between two filled ones: 1, plus the run of empty cells below it.
        wells: u32;
        /// Filled cells with a hole anywhere below.
        hole_depth: u32;
        /// Rows that have a hole.
        rows_with_holes: u32;
    }

    /// The block must fit. Without `with_hole_details` the last two features are left at zero.
    pub(super) fn measure(board: &Board, block: Block, with_hole_details: bool) -> Self {
        let mut after = Board::new();
        let erased = board.lock_into(block, &mut after).unwrap_or_default();
        let own_rows = (0..4).filter(|&down| erased.contains(block.row + down));
        let own_cells = own_rows.fold(0, |cells, down| cells | block.shape() & 0xF << (4 * down));

        let [row_transitions, column_transitions, holes] = transitions_and_holes(&after);
        let wells = window_rows(&after, after.stack_top())
            .map(|row| sum_lanes(wells_in_rows(&after, row)))
            .sum();
        let [hole_depth, rows_with_holes] = if with_hole_details && holes > 0 {
            hole_details(&after)
        } else {
            [0; 2]
        };
        Self {
            double_landing_height: double_height(board, block),
            eroded_cells: erased.count() * own_cells.count_ones(),
            row_transitions,
            column_transitions,
            holes,
            wells,
            hole_depth,
            rows_with_holes,
        }
    }
}

#[inline]
fn double_height(board: &Board, block: Block) -> u32 {
    let last_row = i32::from(board.total_rows()) - 1;
    (2 * last_row - block.top_row() - block.bottom_row()) as u32
}

/// Row transitions, column transitions and holes.
#[inline]
pub(super) fn transitions_and_holes(board: &Board) -> [u32; 3] {
    // Transitions come in pairs, at the ends of a run of empty cells. Each row above the stack is
    // one run, and each column's first run has only one end.
    let gaps = Gaps::of(board);
    let rows = 2 * (gaps.runs + u32::from(board.stack_top()));
    let columns = 2 * gaps.roofs + u32::from(board.width());
    [rows, columns, gaps.holes]
}

/// The empty cells between two filled ones.
pub(super) const fn well_cells(filled: u64) -> u64 {
    !filled & filled << 1 & filled >> 1
}

/// The wells of each lane of the first window, with the cells of `extra` filled too.
/// `window(n)` is the window `n` rows below it.
#[inline]
pub(super) fn wells_by_lane(window: impl Fn(i32) -> u64, extra: u64) -> u64 {
    // A well cell counts once in each of the sets "at least n deep". No two are side by side, so
    // two sets fit in one word, and no nibble of two such words adds up to over 8.
    let one = well_cells(window(0) | extra);
    let two = one & !(window(1) | extra >> 16);
    let three = two & !(window(2) | extra >> 32);
    let four = three & !(window(3) | extra >> 48);
    let mut nibbles = count_by_nibble(one | two << 1) + count_by_nibble(three | four << 1);
    let mut wells: u64 = 0;
    let mut deeper: u64 = four;
    let mut down: i32 = 3;
    loop {
        wells += sum_by_lane(nibbles);
        down += 1;
        deeper &= !window(down);
        if deeper == 0 {
            return wells;
        }
        nibbles = count_by_nibble(deeper);
    }
}

#[inline]
pub(super) fn wells_in_rows(board: &Board, row: i32) -> u64 {
    wells_by_lane(|down| board.rows().window(row + down), 0)
}

/// Hole depth and rows with holes.
pub(super) fn hole_details(board: &Board) -> [u32; 2] {
    [hole_depth(board), Gaps::of(board).rows_with_holes]
}
