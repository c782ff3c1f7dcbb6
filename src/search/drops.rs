//! The best straight drop, found without scoring most of them.
//!
//! The column heights alone give a drop's landing height, holes and column transitions exactly,
//! and lower limits for its other features. That is a *ceiling* on its score, worked out for all
//! columns at once. Only the few drops whose ceiling reaches the best score so far are scored.

use super::features::{hole_details, window_rows};
use super::popcount::{count_by_nibble, sum_by_lane};
use super::{Evaluator, Features};
use crate::piece::{Block, BlockState, BlockType, Bounds, SHAPES, shape_cells};

/// Drops are numbered `16 * state + x`, so that a set of them is a `u64`.
const LANES: usize = 16;

/// The height of a wall: taller than any block lands.
const WALL: u8 = 100;

impl Evaluator<'_> {
    /// The best place for a block that drops straight down from above the board, in any state and
    /// column, and its score; `None` if it would stick out of the top everywhere.
    ///
    /// Among equals the first [distinct state](BlockType::distinct_states) wins, then the leftmost.
    #[must_use]
    pub fn best_drop(&self, kind: BlockType) -> Option<(Block, i64)> {
        let drops = Drops::of(self, kind);
        let scored = |number: usize| {
            let state = BlockState::from_bits((number / LANES) as u32);
            let Bounds { bottom, left, .. } = Bounds::of(kind, state);
            let row = i32::from(self.board.total_rows()) - 1 - i32::from(drops.lifts[number]);
            let col = (number % LANES) as i32 + 1;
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

/// Every drop of one type, by number.
struct Drops {
    /// The height of each one's lowest cell.
    lifts: [u8; 4 * LANES],
    ceilings: [i64; 4 * LANES],
    /// Those that stay inside the board, and those that have no ceiling because they clear a line.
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
        let [depth, holed_rows] = if weights.needs_hole_details() {
            hole_details(board)
        } else {
            [0; 2]
        };
        let [
            landing_weight,
            _,
            row_weight,
            column_weight,
            hole_weight,
            well_weight,
            ..,
        ] = weights.0.map(i64::from);

        let mut drops = Self {
            lifts: [0; 4 * LANES],
            ceilings: [0; 4 * LANES],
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
            let on_bare_floor = Features([
                height.wrapping_sub(1),
                0,
                rows.wrapping_add(2 * height),
                columns,
                holes,
                0,
                depth,
                holed_rows,
            ]);
            let base = weights.score(&on_bare_floor);
            for x in 0..usize::from(board.width().wrapping_sub(profile.width)).min(LANES - 1) + 1 {
                let (number, lift) = (LANES * state as usize + x, fits.lifts[x]);
                let transitions = column_weight * i64::from(fits.roofs[x])
                    - row_weight * i64::from(fits.contacts[x]);
                // A block can shorten only the wells in its own columns.
                let wells = if surface.well_columns >> x & profile.columns == 0 {
                    evaluator.wells as u16
                } else {
                    0
                };
                let change = landing_weight * i64::from(lift)
                    + 2 * transitions
                    + hole_weight * i64::from(fits.holes[x])
                    + well_weight * i64::from(wells);
                let ceiling = base.wrapping_add(2 * change);

                let is_inside = lift.saturating_add(profile.height) <= board.total_rows();
                (drops.lifts[number], drops.ceilings[number]) = (lift, ceiling);
                drops.inside |= u64::from(is_inside) << number;
                drops.unbounded |= (clearing_lifts.wrapping_shr(lift.into()) & 1) << number;
                highest = highest.max(if is_inside {
                    ceiling << 6 | number as i64
                } else {
                    i64::MIN
                });
            }
        }
        drops.favourite = (drops.inside != 0).then_some(highest as usize % (4 * LANES));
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

/// What the ceilings need to know of a board.
struct Surface {
    /// By container column, padded so that all lanes can be read from any of the first eight.
    heights: [u8; LANES + 8],
    /// For each number of empty cells up to four, the rows that have so many, by height.
    rows_lacking: [u64; 8],
    /// By visible column.
    well_columns: u16,
}

/// How one shape sits on the surface, for each `x`.
#[derive(Default)]
struct Fits {
    lifts: [u8; LANES],
    /// The empty cells that it covers, and the columns that they are in.
    holes: [u8; LANES],
    roofs: [u8; LANES],
    /// At most this many filled cells touch its sides.
    contacts: [u8; LANES],
}

impl Surface {
    #[inline]
    fn of(evaluator: &Evaluator) -> Self {
        let board = evaluator.board;
        let mut heights = [WALL; LANES + 8];
        for (col, height) in (0..LANES as u8).zip(&mut heights) {
            let is_wall = col.wrapping_sub(1) >= board.width();
            let top = evaluator.column_tops[usize::from(col)];
            *height = if is_wall {
                WALL
            } else {
                board.total_rows().wrapping_sub(top)
            };
        }
        let mut rows_lacking = [0u64; 8];
        // On the narrowest board a flat I fills even an empty row.
        rows_lacking[usize::from(board.width().min(7))] =
            u64::MAX.wrapping_shl(board.stack_height().into());
        let mut row_bit = 1u64.wrapping_shl(board.stack_height().into());
        for row in window_rows(board) {
            let empty_cells = sum_by_lane(count_by_nibble(!board.rows().window(row)));
            for lane in 0..4 {
                row_bit >>= 1;
                rows_lacking[((empty_cells >> (16 * lane)) as u16).min(7) as usize] |= row_bit;
            }
        }
        if !evaluator.weights.never_rewards_roughness() || !board.full_rows().is_empty() {
            rows_lacking = [u64::MAX; 8];
        }
        Self {
            heights,
            rows_lacking,
            well_columns: evaluator.well_columns >> 1,
        }
    }

    /// The lifts at which the shape fills a row.
    #[inline]
    fn clearing_lifts(&self, profile: &Profile) -> u64 {
        (0..4).fold(0, |lifts, row| {
            lifts | self.rows_lacking[usize::from(profile.segments[row].len % 8)] >> row
        })
    }

    /// Kept apart, and free of branches, so that the loop compiles to one run of vector operations.
    #[inline(never)]
    fn fits(&self, profile: &Profile) -> Fits {
        let mut fits = Fits::default();
        for x in 0..LANES {
            let height = |col: u8| self.heights[usize::from(col % 8) + x];
            let mut lift = 0;
            for (col, &underside) in (1..5).zip(&profile.undersides) {
                lift = lift.max(height(col).saturating_sub(underside));
            }
            let (mut holes, mut roofs, mut contacts) = (0u8, 0u8, 0u8);
            for index in 0..4 {
                let col = index as u8 + 1;
                let is_own_column = u8::from(col <= profile.width).wrapping_neg();
                let gap = lift
                    .wrapping_add(profile.undersides[index])
                    .wrapping_sub(height(col))
                    & is_own_column;
                (holes, roofs) = (holes.wrapping_add(gap), roofs.wrapping_add(gap.min(1)));

                let Segment {
                    above_bottom,
                    before,
                    after,
                    ..
                } = profile.segments[index];
                let touches = |col: u8| {
                    height(col)
                        .saturating_sub(lift.saturating_add(above_bottom))
                        .min(1)
                };
                contacts = contacts.wrapping_add(touches(before) + touches(after));
            }
            (
                fits.lifts[x],
                fits.holes[x],
                fits.roofs[x],
                fits.contacts[x],
            ) = (lift, holes, roofs, contacts);
        }
        fits
    }
}

/// A shape, measured from its own bottom left corner.
#[derive(Clone, Copy)]
struct Profile {
    width: u8,
    height: u8,
    /// One bit for each column.
    columns: u16,
    /// For each column, how far its lowest cell is above the bottom.
    undersides: [u8; 4],
    segments: [Segment; 4],
}

/// One row of a shape. Its ends are columns counted from the one left of the shape.
#[derive(Clone, Copy)]
struct Segment {
    above_bottom: u8,
    before: u8,
    after: u8,
    len: u8,
}

/// Columns and rows that a shape does not have are so high that they touch nothing.
static PROFILES: [[Profile; 4]; 7] = {
    let no_row = Segment {
        above_bottom: WALL,
        before: 0,
        after: 0,
        len: 0,
    };
    let blank = Profile {
        width: 0,
        height: 0,
        columns: 0,
        undersides: [WALL; 4],
        segments: [no_row; 4],
    };
    let mut profiles = [[blank; 4]; 7];
    let mut index = 0;
    while index < 28 * 4 {
        let (shape, cell) = (SHAPES[index / 16][index / 4 % 4], index % 4);
        let Bounds {
            top,
            bottom,
            left,
            right,
        } = Bounds::around(shape);
        let (row, col) = shape_cells(shape)[cell];
        let (x, above_bottom) = (col - left, bottom - row);
        let profile = &mut profiles[index / 16][index / 4 % 4];
        (profile.width, profile.height) = (right - left + 1, bottom - top + 1);
        profile.undersides[x as usize] = above_bottom;
        profile.columns = (1 << profile.width) - 1;
        let segment = &mut profile.segments[above_bottom as usize];
        *segment = Segment {
            above_bottom,
            before: x - segment.len,
            after: x + 2,
            len: segment.len + 1,
        };
        index += 1;
    }
    profiles
};
