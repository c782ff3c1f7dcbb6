//! The features of a placement, computed on four rows at once.

use crate::board::{Board, LANES, window_mask};
use crate::piece::Block;

/// What the classic one-piece evaluators look at. All but the first two describe the board after
/// lines are erased, and count hidden rows like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Features(pub(super) [u32; 8]);

impl Features {
    /// The features of locking `block` on `board`; `None` if it does not fit.
    #[inline]
    #[must_use]
    pub fn of(board: &Board, block: Block) -> Option<Self> {
        (!board.hit_test(block)).then(|| Self::measure::<true>(board, block))
    }

    /// Twice the height of the block's middle above the floor, before lines clear. The lowest row
    /// is at height 0.
    #[must_use]
    pub const fn double_landing_height(&self) -> u32 {
        self.0[0]
    }

    /// The lines cleared times the block's own cells in them.
    #[must_use]
    pub const fn eroded_cells(&self) -> u32 {
        self.0[1]
    }

    /// Changes between filled and empty along each row. Walls are filled, so an empty row has two.
    #[must_use]
    pub const fn row_transitions(&self) -> u32 {
        self.0[2]
    }

    /// Changes between filled and empty down each column. The sky is empty and the floor filled.
    #[must_use]
    pub const fn column_transitions(&self) -> u32 {
        self.0[3]
    }

    /// Empty cells with a filled cell anywhere above.
    #[must_use]
    pub const fn holes(&self) -> u32 {
        self.0[4]
    }

    /// For each empty cell between two filled ones: 1, plus the run of empty cells below it.
    #[must_use]
    pub const fn wells(&self) -> u32 {
        self.0[5]
    }

    /// Filled cells with a hole anywhere below.
    #[must_use]
    pub const fn hole_depth(&self) -> u32 {
        self.0[6]
    }

    /// Rows that have a hole.
    #[must_use]
    pub const fn rows_with_holes(&self) -> u32 {
        self.0[7]
    }

    /// The block must fit. Without `HOLE_DETAILS` the last two features are left at zero.
    #[inline]
    pub(super) fn measure<const HOLE_DETAILS: bool>(board: &Board, block: Block) -> Self {
        let mut after = *board;
        after.fill(block);
        let mut eroded = 0;
        if !after.full_rows().is_empty() {
            let erased = after.erase_lines();
            let own_cells = block
                .cells()
                .into_iter()
                .filter(|&(row, _)| erased.contains(row));
            eroded = erased.count().wrapping_mul(own_cells.count() as u32);
        }
        let last_row = i32::from(board.total_rows()) - 1;
        let double_height = (2 * last_row)
            .wrapping_sub(block.top_row())
            .wrapping_sub(block.bottom_row());
        let [rows, columns, holes, wells, depth, holed_rows] =
            stack_features::<HOLE_DETAILS>(&after);
        Self([
            double_height as u32,
            eroded,
            rows,
            columns,
            holes,
            wells,
            depth,
            holed_rows,
        ])
    }
}

#[inline]
fn stack_features<const HOLE_DETAILS: bool>(board: &Board) -> [u32; 6] {
    let _ = window_mask;
    let (top, floor) = (i32::from(board.stack_top()), i32::from(board.total_rows()));
    let walls = u64::from(board.empty_row());
    let (mut gaps, mut roofs, mut holes, mut wells, mut holed_rows) =
        (0u32, 0u32, 0u32, 0u32, 0u32);
    let (mut last_row, mut cover) = (walls, 0u64);
    let mut row = top;
    while row < floor {
        let filled = window(board, row);
        let empty = !filled;
        let above = filled << 16 | last_row;
        let mut covered = above | cover;
        covered |= covered << 16;
        covered |= covered << 32;
        gaps = gaps.wrapping_add((empty & filled << 1).count_ones());
        roofs = roofs.wrapping_add((empty & above).count_ones());
        holes = holes.wrapping_add((empty & covered).count_ones());
        if HOLE_DETAILS {
            let lanes = ((empty & covered).wrapping_add(0x7FFF * LANES)) >> 15 & LANES;
            holed_rows = holed_rows.wrapping_add((lanes.wrapping_mul(LANES) >> 48) as u32);
        }
        let mut shaft = empty & filled << 1 & filled >> 1;
        let mut below = row;
        while shaft != 0 {
            wells = wells.wrapping_add(shaft.count_ones());
            below += 1;
            shaft &= !window(board, below);
        }
        (last_row, cover) = (filled >> 48, covered >> 48);
        row += 4;
    }
    let mut depth = 0u32;
    if HOLE_DETAILS {
        let mut empty_below = 0;
        let mut row = floor;
        while row > top {
            row -= 4;
            let filled = board.rows().window(row)
                & if row < 0 {
                    u64::MAX << (16 * -row).min(63)
                } else {
                    u64::MAX
                };
            let mut empty = !filled | empty_below << 48;
            empty |= empty >> 16;
            empty |= empty >> 32;
            depth = depth.wrapping_add((filled & empty & !(walls * LANES)).count_ones());
            empty_below = empty & 0xFFFF;
        }
    }
    [
        2 * (gaps + top as u32),
        2 * roofs + u32::from(board.width()),
        holes,
        wells,
        depth,
        holed_rows,
    ]
}

#[inline]
fn window(board: &Board, row: i32) -> u64 {
    board.rows().window(row)
}
