//! How each shape sits on a board's column heights, for [`drops`](super::drops).

use super::Evaluator;
use super::features::window_rows;
use crate::piece::{Bounds, SHAPES, shape_cells};
use crate::search::popcount::{count_by_nibble, sum_by_lane};

/// One for each `x`, so that all are worked out at once.
pub(super) const COLUMNS: usize = 16;

/// The height of a wall: taller than any block lands.
const WALL: u8 = 100;

/// What the ceilings need to know of a board.
pub(super) struct Surface {
    /// By container column, padded so that all columns can be read from any of the first eight.
    heights: [u8; COLUMNS + 8],
    /// For each number of empty cells up to four, the rows that have so many, by height.
    rows_lacking: [u64; 8],
    /// By visible column.
    pub well_columns: u16,
}

/// How one shape sits on the surface, for each `x`.
#[derive(Default)]
pub(super) struct Fits {
    pub lifts: [u8; COLUMNS],
    /// The empty cells that it covers, and the columns that they are in.
    pub holes: [u8; COLUMNS],
    pub roofs: [u8; COLUMNS],
    /// At most this many filled cells touch its sides.
    pub contacts: [u8; COLUMNS],
}

impl Surface {
    #[inline]
    pub fn of(evaluator: &Evaluator) -> Self {
        let board = evaluator.board;
        let mut heights = [WALL; COLUMNS + 8];
        for (col, height) in (0..COLUMNS as u8).zip(&mut heights) {
            let is_wall = col == 0 || col > board.width();
            let top = evaluator.column_tops[usize::from(col)];
            *height = if is_wall {
                WALL
            } else {
                board.total_rows() - top
            };
        }
        let mut rows_lacking = [0u64; 8];
        // On the narrowest board a flat I fills even an empty row.
        rows_lacking[usize::from(board.width().min(7))] = u64::MAX << board.stack_height();
        let mut row_bit = 1u64 << board.stack_height();
        for row in window_rows(board) {
            let empty_cells = sum_by_lane(count_by_nibble(!board.rows().window(row)));
            for lane in 0..4 {
                row_bit >>= 1;
                rows_lacking[((empty_cells >> (16 * lane)) as u16).min(7) as usize] |= row_bit;
            }
        }
        // Then no ceiling holds, so every drop is treated as one that clears a line.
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
    pub fn clearing_lifts(&self, profile: &Profile) -> u64 {
        (0..4).fold(0, |lifts, row| {
            lifts | self.rows_lacking[usize::from(profile.segments[row].len % 8)] >> row
        })
    }

    /// Kept apart, and free of branches, so that the loop compiles to one run of vector operations.
    #[inline(never)]
    pub fn fits(&self, profile: &Profile) -> Fits {
        let mut fits = Fits::default();
        for x in 0..COLUMNS {
            let height = |col: u8| self.heights[usize::from(col % 8) + x];
            let mut lift = 0;
            for (col, &underside) in (1..5).zip(&profile.undersides) {
                lift = lift.max(height(col).saturating_sub(underside));
            }
            // Sums wrap only for columns that the shape lacks, or past the wall, and those are not read.
            let (mut holes, mut roofs, mut contacts) = (0u8, 0u8, 0u8);
            for index in 0..4 {
                let col = index as u8 + 1;
                let is_own_column = u8::from(col <= profile.width).wrapping_neg();
                let gap = lift
                    .wrapping_add(profile.undersides[index])
                    .wrapping_sub(height(col))
                    & is_own_column;
                (holes, roofs) = (holes.wrapping_add(gap), roofs + gap.min(1));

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
                contacts += touches(before) + touches(after);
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
pub(super) struct Profile {
    pub width: u8,
    pub height: u8,
    /// One bit for each column.
    pub columns: u16,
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
pub(super) static PROFILES: [[Profile; 4]; 7] = {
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
