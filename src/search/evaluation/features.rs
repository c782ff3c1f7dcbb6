//! The features of a placement, computed on four rows at once.

use crate::board::{Board, LANES};
use crate::piece::Block;
use crate::search::popcount::{count_by_nibble, sum_by_lane, sum_lanes};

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
    #[must_use]
    pub fn of(board: &Board, block: Block) -> Option<Self> {
        (!board.hit_test(block)).then(|| Self::measure(board, block, true))
    }

    /// Twice the height of the block's middle above the floor, before lines clear. The lowest row
    /// is at height 0.
    #[must_use]
    pub const fn double_landing_height(&self) -> u32 {
        self.double_landing_height
    }

    /// The lines cleared times the block's own cells in them.
    #[must_use]
    pub const fn eroded_cells(&self) -> u32 {
        self.eroded_cells
    }

    /// Changes between filled and empty along each row. Walls are filled, so an empty row has two.
    #[must_use]
    pub const fn row_transitions(&self) -> u32 {
        self.row_transitions
    }

    /// Changes between filled and empty down each column. The sky is empty and the floor filled.
    #[must_use]
    pub const fn column_transitions(&self) -> u32 {
        self.column_transitions
    }

    /// Empty cells with a filled cell anywhere above.
    #[must_use]
    pub const fn holes(&self) -> u32 {
        self.holes
    }

    /// For each empty cell between two filled ones: 1, plus the run of empty cells below it.
    #[must_use]
    pub const fn wells(&self) -> u32 {
        self.wells
    }

    /// Filled cells with a hole anywhere below.
    #[must_use]
    pub const fn hole_depth(&self) -> u32 {
        self.hole_depth
    }

    /// Rows that have a hole.
    #[must_use]
    pub const fn rows_with_holes(&self) -> u32 {
        self.rows_with_holes
    }

    /// The block must fit. Without `with_hole_details` the last two features are left at zero.
    pub(super) fn measure(board: &Board, block: Block, with_hole_details: bool) -> Self {
        let mut after = Board::new();
        let erased = board.lock_into(block, &mut after).unwrap_or_default();
        let own_rows = (0..4).filter(|&down| erased.contains(block.row + down));
        let own_cells = own_rows.fold(0, |cells, down| cells | block.shape() & 0xF << (4 * down));

        let [row_transitions, column_transitions, holes] = transitions_and_holes(&after);
        let wells = window_rows(&after)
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

/// The first row of each window of the stack, from its top down.
#[inline]
pub(super) fn window_rows(board: &Board) -> impl DoubleEndedIterator<Item = i32> {
    let top = i32::from(board.stack_top());
    (0..board.stack_height().div_ceil(4)).map(move |index| top + 4 * i32::from(index))
}

/// Each window of the stack from the top, with the cells right above each of its cells, and its holes.
#[inline]
fn scan_down(board: &Board) -> impl Iterator<Item = [u64; 3]> {
    let (mut row_above, mut cover) = (0, 0);
    window_rows(board).map(move |row| {
        let filled = board.rows().window(row);
        let above = filled << 16 | row_above;
        let mut covered = above | cover;
        covered |= covered << 16;
        covered |= covered << 32;
        (row_above, cover) = (filled >> 48, covered >> 48);
        [filled, above, covered & !filled]
    })
}

/// Row transitions, column transitions and holes.
#[inline]
pub(super) fn transitions_and_holes(board: &Board) -> [u32; 3] {
    // Transitions come in pairs, at the ends of a run of empty cells, so count where runs start.
    // Each row above the stack is one run, and each column's first run has only one end.
    let (mut row_runs, mut column_runs, mut all_holes) = (u32::from(board.stack_top()), 0u32, 0u32);
    for [filled, above, holes] in scan_down(board) {
        row_runs += (!filled & filled << 1).count_ones();
        column_runs += (!filled & above).count_ones();
        all_holes += holes.count_ones();
    }
    [
        2 * row_runs,
        2 * column_runs + u32::from(board.width()),
        all_holes,
    ]
}

/// The empty cells between two filled ones.
#[inline]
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
    let (mut wells, mut deeper, mut down) = (0u64, four, 3i32);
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
    let (mut depth, mut empty_below) = (0u32, 0);
    for row in window_rows(board).rev() {
        let filled = board.rows().window(row);
        let mut over_empty = !filled | empty_below << 48;
        over_empty |= over_empty >> 16;
        over_empty |= over_empty >> 32;
        depth += (filled & over_empty).count_ones();
        empty_below = over_empty;
    }
    // A lane's top bit is wall, so only a carry out of a hole can set it.
    let holed_lanes = |[.., holes]: [u64; 3]| (holes + 0x7FFF * LANES) & (0x8000 * LANES);
    [
        depth,
        scan_down(board).fold(0, |sum, window| sum + holed_lanes(window).count_ones()),
    ]
}
