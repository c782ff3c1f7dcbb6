//! The best straight drop, found without scoring most of them.
//!
//! The tops of the columns alone give a drop's landing height, holes and column transitions exactly,
//! and lower limits for its other features. That is a *ceiling* on its score. Only the few drops
//! whose ceiling reaches the best score so far are scored.

use super::features::hole_details;
use super::outline::{FAR, Outline};
use super::{Evaluator, Features};
use crate::board::{LANES, completed_lanes, window_mask};
use crate::piece::{Block, BlockState, BlockType, Bounds};

/// Drops are numbered `COLUMNS * state + column`, so that a set of them is a `u64`.
const COLUMNS: usize = 16;

/// For a drop that clears a line. It leaves six bits free.
const NO_CEILING: i64 = i64::MAX >> 6;

impl Evaluator<'_> {
    /// The best place for a block that drops straight down from above the board, in any state and
    /// column, and its score; `None` if it would stick out of the top everywhere.
    ///
    /// Among equals the first [distinct state](BlockType::distinct_states) wins, then the leftmost.
    pub fn best_drop(&self, kind: BlockType) -> Option<(Block, i64)> {
        let (board, weights) = (self.board, &self.weights);
        let has_ceilings = weights.never_rewards_roughness() && board.full_rows().is_empty();
        let [rows, columns, holes] = self.transitions_and_holes;
        let [hole_depth, rows_with_holes] = match weights.needs_hole_details() {
            true => hole_details(board),
            false => [0; 2],
        };
        let mut tops = [0; COLUMNS + 8];
        for (col, top) in (1..COLUMNS as u8).zip(&mut tops[2..]) {
            *top = self.column_tops[usize::from(col)] * u8::from(col <= board.width());
        }

        let mut ceilings = [0; 4 * COLUMNS];
        let mut landing_rows = [0; 4 * COLUMNS];
        let mut drops: u64 = 0;
        let mut highest = i64::MIN;
        for &state in kind.distinct_states() {
            let (outline, bounds) = (Outline::of(kind, state), Bounds::of(kind, state));
            let fits = Fits::of(outline, &tops);
            let in_row_zero = weights.score(&Features {
                double_landing_height: 2 * u32::from(board.total_rows())
                    - 2
                    - u32::from(outline.top_plus_bottom),
                eroded_cells: 0,
                row_transitions: rows + 2 * u32::from(outline.height),
                column_transitions: columns,
                holes,
                wells: 0,
                hole_depth,
                rows_with_holes,
            });
            let end = usize::from(board.width() + 1 - bounds.right).min(14);
            for col in usize::from(1 - bounds.left)..end {
                let row = i32::from(fits.rows_under[col]) - 4;
                let block = Block::new(kind, state, row, col as i32);
                if block.top_row() < 0 {
                    continue;
                }
                let mask = window_mask(block);
                // A block can shorten only the wells in its own columns.
                let spares_wells = mask & (LANES * u64::from(self.well_columns)) == 0;
                let transitions = i64::from(weights.column_transitions)
                    * i64::from(fits.roofs[col])
                    - i64::from(weights.row_transitions) * i64::from(fits.contacts[col]);
                let change = 2 * transitions
                    - i64::from(weights.landing_height) * i64::from(block.row)
                    + i64::from(weights.holes) * i64::from(fits.holes[col])
                    + i64::from(weights.wells) * i64::from(self.wells) * i64::from(spares_wells);
                let clears = completed_lanes(board.rows().window(block.row) | mask, mask) != 0;
                let ceiling = if has_ceilings && !clears {
                    in_row_zero + 2 * change
                } else {
                    NO_CEILING
                };

                let number = COLUMNS * state as usize + col;
                ceilings[number] = ceiling;
                landing_rows[number] = block.row as i8;
                drops |= 1 << number;
                // The number rides in the low six bits, so one `max` finds both.
                highest = highest.max(ceiling << 6 | number as i64);
            }
        }
        let scored = |number: usize| {
            let state = BlockState::from_bits((number / COLUMNS) as u32);
            let (row, col) = (landing_rows[number].into(), (number % COLUMNS) as i32);
            let block = Block::new(kind, state, row, col);
            Some((block, self.score(block)?, number))
        };

        // Scoring the likeliest winner first rules out most of the rest.
        let mut best = scored((drops != 0).then_some(highest as usize % (4 * COLUMNS))?)?;
        let mut rivals: u64 = 0;
        for number in numbers(drops & !(1 << best.2)) {
            rivals |= u64::from(ceilings[number] >= best.1) << number;
        }
        for number in numbers(rivals) {
            let other = scored(number)?;
            if (other.1, best.2) > (best.1, other.2) {
                best = other;
            }
        }
        Some((best.0, best.1))
    }
}

#[inline]
fn numbers(mut drops: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let number = (drops != 0).then(|| drops.trailing_zeros() as usize)?;
        drops &= drops - 1;
        Some(number)
    })
}

/// How one shape sits on the stack, for each column of its box.
#[derive(Default)]
struct Fits {
    /// The row under its box.
    rows_under: [u8; COLUMNS],
    /// The empty cells that it covers, and the columns that they are in.
    holes: [u8; COLUMNS],
    roofs: [u8; COLUMNS],
    /// At most this many filled cells touch its sides.
    contacts: [u8; COLUMNS],
}

impl Fits {
    /// `tops` has the highest filled row of each column from −1 on, which is 0 in the walls.
    ///
    /// Kept apart, and free of branches, so that the loop compiles to one run of vector operations.
    #[inline(never)]
    fn of(outline: &Outline, tops: &[u8; COLUMNS + 8]) -> Self {
        let mut fits = Self::default();
        for col in 0..COLUMNS {
            // Counted from the column left of the box.
            let top = |right: u8| tops[col + usize::from(right % 8)];
            let stop = |index: usize| top(index as u8 + 1) + outline.clearances[index];
            let row_under = stop(0).min(stop(1)).min(stop(2)).min(stop(3));
            fits.rows_under[col] = row_under;
            for index in 0..4 {
                let is_own_column = outline.clearances[index] != FAR;
                let gap = (stop(index) - row_under) & u8::from(is_own_column).wrapping_neg();
                fits.holes[col] += gap;
                fits.roofs[col] += gap.min(1);

                let [first, end] = outline.ends[index];
                let next_row = (row_under + index as u8).saturating_sub(3);
                let touches = |right| next_row.saturating_sub(top(right)).min(1);
                fits.contacts[col] +=
                    (touches(first) + touches(end + 1)) & u8::from(end != 0).wrapping_neg();
            }
        }
        fits
    }
}
