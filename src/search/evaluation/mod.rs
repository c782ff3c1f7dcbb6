//! How good a placement is, by the features of the classic one-piece controllers.

mod drops;
mod features;
mod outline;
mod weights;

use crate::board::{Board, LANES, Size, completed_lanes, window_mask};
use crate::piece::Block;
use crate::search::counting::{count_by_nibble, sum_lanes, window_rows};
use features::{hole_details, transitions_and_holes, well_cells, wells_by_lane, wells_in_rows};
use outline::Outline;

pub use features::Features;
pub use weights::Weights;

/// Room for a window at any row.
const ROWS: usize = Size::MAX_ROWS as usize + 4;

/// Scores many placements on one board.
///
/// The scores are those of [`Weights::score`] on [`Features::of`], but faster: the board is
/// measured once, and for most placements only the four rows around the block are measured again.
///
/// ```
/// use blockfall::search::{Evaluator, Placements, Weights};
/// use blockfall::{BlockType, Board, Rules};
///
/// let (board, rules) = (Board::new(), Rules::CLASSIC);
/// let evaluator = Evaluator::new(&board, Weights::DELLACHERIE.with_holes(-700));
/// let best = Placements::new(&board, rules.spawn(BlockType::I), &rules)
///     .iter()
///     .max_by_key(|&block| (evaluator.score(block), block));
/// assert_eq!(best.map(|block| block.preview_size()), Some((4, 1)));
/// ```
#[derive(Clone, Debug)]
pub struct Evaluator<'a> {
    board: &'a Board,
    weights: Weights,
    transitions_and_holes: [u32; 3],
    wells: u32,
    /// For each row, the wells in it.
    row_wells: [u16; ROWS],
    /// For each row, the columns that have a well cell above it.
    wells_above: [u16; ROWS],
    well_columns: u16,
    /// Padded so that four can be read from any column.
    column_tops: [u8; 20],
}

impl<'a> Evaluator<'a> {
    /// Measures `board`.
    #[inline]
    pub fn new(board: &'a Board, weights: Weights) -> Self {
        let mut this = Self {
            board,
            weights,
            transitions_and_holes: transitions_and_holes(board),
            wells: 0,
            row_wells: [0; ROWS],
            wells_above: [0; ROWS],
            well_columns: 0,
            column_tops: [0; 20],
        };
        this.column_tops[..16].copy_from_slice(&board.column_tops());
        let mut columns = 0;
        for row in window_rows(board, board.stack_top()) {
            let wells = wells_in_rows(board, row);
            let cells = well_cells(board.rows().window(row));
            this.wells += sum_lanes(wells);
            let first = (row as usize).min(ROWS - 4);
            for lane in 0..4 {
                this.row_wells[first + lane] = (wells >> (16 * lane)) as u16;
                this.wells_above[first + lane] = columns;
                columns |= (cells >> (16 * lane)) as u16;
            }
            this.well_columns = columns;
        }
        this
    }

    /// The score for locking `block` on the board; `None` if it does not fit. Higher is better.
    #[inline]
    pub fn score(&self, block: Block) -> Option<i64> {
        if !self.weights.needs_hole_details() {
            if let Some(features) = self.remeasure(block) {
                return Some(self.weights.score(&features));
            }
        }
        (!self.board.hit_test(block)).then(|| self.score_on_a_copy(block))
    }

    /// Measures what [`remeasure`](Self::remeasure) can't, with the block really merged.
    #[inline(never)]
    fn score_on_a_copy(&self, block: Block) -> i64 {
        let Some(mut features) = self.remeasure(block) else {
            let needs_details = self.weights.needs_hole_details();
            let features = Features::measure(self.board, block, needs_details);
            return self.weights.score(&features);
        };
        if features.holes() > 0 {
            let mut after = Board::new();
            let locked = self.board.lock_into(block, &mut after);
            debug_assert!(locked.is_ok());
            [features.hole_depth, features.rows_with_holes] = hole_details(&after);
        }
        self.weights.score(&features)
    }

    /// The features but the last two, if the block fits and changes nothing far from it.
    #[inline(always)]
    fn remeasure(&self, block: Block) -> Option<Features> {
        // From row 0 the ceiling would pass for a neighbour.
        let (1..39, 0..14) = (block.row, block.col) else {
            return None;
        };
        let (row, col) = (block.row as usize, block.col as usize);
        let window = |down: i32| self.board.rows().window(block.row + down);
        let mask = window_mask(block);
        let in_the_way = window(0) | (LANES * u64::from(self.wells_above[row]));
        let full_rows = completed_lanes(window(0) | mask, mask) | self.board.full_rows().0;
        if mask & in_the_way | full_rows != 0 {
            return None;
        }

        let outline = Outline::of(block.kind, block.state);
        let [rows, columns, holes] = self.transitions_and_holes;
        // Each of the block's rows and columns adds two transitions, less two for each end that
        // touches a filled cell.
        let changed =
            |count: u32, lines: u8, contacts: u32| count + 2 * u32::from(lines) - 2 * contacts;
        let (beside, over_or_under) = contacts(window, mask, col);
        let old_wells = (0..4).fold(0, |lanes, lane| {
            lanes | u64::from(self.row_wells[row + lane]) << (16 * lane)
        });
        let rows_under_box = u32::from(self.board.total_rows()) - (row as u32 + 1);
        Some(Features {
            double_landing_height: 2 * rows_under_box - u32::from(outline.top_plus_bottom),
            eroded_cells: 0,
            row_transitions: changed(rows, outline.height, beside),
            column_transitions: changed(columns, outline.width, over_or_under),
            holes: holes + self.growth(outline, row, col) - 4,
            wells: self.wells + sum_lanes(wells_by_lane(window, mask)) - sum_lanes(old_wells),
            hole_depth: 0,
            rows_with_holes: 0,
        })
    }

    /// By how much the block raises the columns in all. What it does not fill of that is holes.
    #[inline]
    fn growth(&self, outline: &Outline, row: usize, col: usize) -> u32 {
        const BYTES: u32 = 0x0101_0101;
        let tops = u32::from_le_bytes(core::array::from_fn(|right| self.column_tops[col + right]));
        let own_tops = u32::from_le_bytes(outline.tops) + row as u32 * BYTES;
        // Four subtractions in one. A byte keeps its top bit only if its column rises.
        let rises = (tops | (0x80 * BYTES)) - own_tops;
        let rising = (rises >> 7 & BYTES) * 0x7F;
        (rises & rising).wrapping_mul(BYTES) >> 24
    }
}

/// How many filled cells the block in `mask` touches sideways, and how many above or below.
///
/// A block is four bits wide, so its contacts in the four directions fit side by side in a
/// window, and one popcount that stops at nibbles counts them all.
#[inline]
fn contacts(window: impl Fn(i32) -> u64, mask: u64, col: usize) -> (u32, u32) {
    let nibble = |neighbours: u64, index: u32| (neighbours & mask).rotate_left(4 * index);
    let sideways = nibble(window(0) << 1, 0) | nibble(window(0) >> 1, 1);
    let all = sideways | nibble(window(-1), 2) | nibble(window(1), 3);
    let counts = sum_lanes(count_by_nibble(all.rotate_right(col as u32)));
    let sums = counts + (counts >> 4);
    (sums & 0xF, sums >> 8 & 0xF)
}
