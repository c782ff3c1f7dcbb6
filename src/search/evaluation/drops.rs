//! The best straight drop, found without scoring most of them.
//!
//! The column heights alone give a drop's landing height, holes and column transitions exactly,
//! and lower limits for its other features. That is a *ceiling* on its score, worked out for all
//! columns at once. Only the few drops whose ceiling reaches the best score so far are scored.

use super::features::hole_details;
use super::surface::{COLUMNS, PROFILES, Surface};
use super::{Evaluator, Features};
use crate::piece::{Block, BlockState, BlockType, Bounds};

impl Evaluator<'_> {
    /// The best place for a block that drops straight down from above the board, in any state and
    /// column, and its score; `None` if it would stick out of the top everywhere.
    ///
    /// Among equals the first [distinct state](BlockType::distinct_states) wins, then the leftmost.
    #[must_use]
    pub fn best_drop(&self, kind: BlockType) -> Option<(Block, i64)> {
        let drops = Drops::of(self, kind);
        let scored = |number: usize| {
            let state = BlockState::from_bits((number / COLUMNS) as u32);
            let Bounds { bottom, left, .. } = Bounds::of(kind, state);
            let row = i32::from(self.board.total_rows()) - 1 - i32::from(drops.lifts[number]);
            let col = (number % COLUMNS) as i32 + 1;
            let block = Block::new(kind, state, row - i32::from(bottom), col - i32::from(left));
            Some((block, self.score(block)?, number))
        };

        // Scoring the likeliest winner first rules out most of the rest.
        let mut best = scored(drops.favourite?)?;
        let mut left = drops.reaching(best.1) & !(1 << best.2);
        while left != 0 {
            let other = scored(left.trailing_zeros() as usize)?;
            if (other.1, best.2) > (best.1, other.2) {
                best = other;
            }
            left &= left - 1;
        }
        Some((best.0, best.1))
    }
}

/// Every drop of one type. They are numbered `16 * state + x`, so that a set of them is a `u64`.
struct Drops {
    /// The height of each one's lowest cell.
    lifts: [u8; 4 * COLUMNS],
    ceilings: [i64; 4 * COLUMNS],
    /// Those that stay inside the board, and those that have no ceiling, such as by clearing a line.
    inside: u64,
    unbounded: u64,
    /// The one with the highest ceiling.
    favourite: Option<usize>,
}

impl Drops {
    #[inline]
    fn of(evaluator: &Evaluator, kind: BlockType) -> Self {
        let (board, weights) = (evaluator.board, &evaluator.weights);
        let surface = Surface::of(evaluator);
        let [rows, columns, holes] = evaluator.transitions_and_holes;
        let [hole_depth, rows_with_holes] = if weights.needs_hole_details() {
            hole_details(board)
        } else {
            [0; 2]
        };

        let mut drops = Self {
            lifts: [0; 4 * COLUMNS],
            ceilings: [0; 4 * COLUMNS],
            inside: 0,
            unbounded: 0,
            favourite: None,
        };
        let mut highest = i64::MIN;
        for &state in kind.distinct_states() {
            let profile = &PROFILES[kind as usize][state as usize];
            let height = u32::from(profile.height);
            let fits = surface.fits(profile);
            let clearing_lifts = surface.clearing_lifts(profile);
            let on_bare_floor = Features {
                double_landing_height: height - 1,
                eroded_cells: 0,
                row_transitions: rows + 2 * height,
                column_transitions: columns,
                holes,
                wells: 0,
                hole_depth,
                rows_with_holes,
            };
            let base = weights.score(&on_bare_floor);
            for x in 0..usize::from(board.width() - profile.width).min(COLUMNS - 1) + 1 {
                let (number, lift) = (COLUMNS * state as usize + x, fits.lifts[x]);
                let transitions = i64::from(weights.column_transitions) * i64::from(fits.roofs[x])
                    - i64::from(weights.row_transitions) * i64::from(fits.contacts[x]);
                // A block can shorten only the wells in its own columns.
                let wells = if surface.well_columns >> x & profile.columns == 0 {
                    evaluator.wells as u16
                } else {
                    0
                };
                let change = i64::from(weights.landing_height) * i64::from(lift)
                    + 2 * transitions
                    + i64::from(weights.holes) * i64::from(fits.holes[x])
                    + i64::from(weights.wells) * i64::from(wells);
                let ceiling = base + 2 * change;

                let is_inside = lift.saturating_add(profile.height) <= board.total_rows();
                (drops.lifts[number], drops.ceilings[number]) = (lift, ceiling);
                drops.inside |= u64::from(is_inside) << number;
                drops.unbounded |= (clearing_lifts >> lift & 1) << number;
                // The number rides in the low six bits, so one `max` finds both.
                highest = highest.max(if is_inside {
                    ceiling << 6 | number as i64
                } else {
                    i64::MIN
                });
            }
        }
        drops.favourite = (drops.inside != 0).then_some(highest as usize % (4 * COLUMNS));
        drops
    }

    /// The drops that might score as much as `score`.
    #[inline]
    fn reaching(&self, score: i64) -> u64 {
        let (mut reaching, mut left) = (self.unbounded, self.inside);
        while left != 0 {
            let number = left.trailing_zeros();
            reaching |= u64::from(self.ceilings[number as usize] >= score) << number;
            left &= left - 1;
        }
        reaching & self.inside
    }
}
