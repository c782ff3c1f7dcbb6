//! The holes of a stack, and the shape of its surface.

use core::cmp::Ordering;

use super::{Shade, Sum, Term, window_rows};
use crate::board::{Board, LANES};

/// Higher than any stack.
const WALL: u8 = 100;

#[inline]
pub(super) fn count(board: &Board, sum: &mut Sum) {
    count_holes(board, sum);
    count_surface(board, sum);
}

#[inline]
pub(super) fn count_uphill(board: &Board, sum: &mut Sum) {
    let middle = board.width() / 2;
    let neighbours = board.column_heights().zip(board.column_heights().skip(1));
    for (boundary, (left, right)) in (1..u8::MAX).zip(neighbours) {
        match boundary.cmp(&middle) {
            Ordering::Less => sum.add(Term::Uphill, left.saturating_sub(right)),
            Ordering::Equal => {}
            Ordering::Greater => sum.add(Term::Uphill, right.saturating_sub(left)),
        }
    }
}

#[inline]
fn count_holes(board: &Board, sum: &mut Sum) {
    const LOW_BITS: u64 = 0x7FFF * LANES;
    let (rows, mut shade) = (board.rows(), Shade::NONE);
    let mut holes_by_window = [0; 10];
    let mut transitions = 0;
    for (row, slot) in window_rows(board, board.stack_top()).zip(&mut holes_by_window) {
        let filled = rows.window(row);
        // Each run of empty cells makes two transitions.
        transitions += 2 * (filled << 1 & !filled).count_ones();
        let shaded = shade.over(filled);
        let holes = shaded & !filled;
        *slot = holes;
        sum.add(Term::Holes, holes.count_ones());
        let overhangs = holes & (!shaded << 1 | !shaded >> 1);
        sum.add(Term::Overhangs, overhangs.count_ones());
        sum.add(Term::Roofs, (holes & rows.window(row - 1)).count_ones());
        // A lane with any hole carries into its top bit, which is wall and so never a hole.
        let rows_with_holes = (holes + LOW_BITS) & !LOW_BITS;
        sum.add(Term::RowsWithHoles, rows_with_holes.count_ones());
    }
    let of_empty_rows = 2 * u32::from(board.stack_height());
    sum.add(
        Term::RowTransitions,
        transitions.saturating_sub(of_empty_rows),
    );

    let mut holes_below = 0;
    for row in window_rows(board, board.stack_top()).rev() {
        let index = (row - i32::from(board.stack_top())) as usize / 4;
        let holes = holes_by_window.get(index).copied().unwrap_or(0);
        let pairs = holes | holes >> 16;
        let over_holes = pairs | pairs >> 32 | holes_below;
        holes_below = (over_holes & 0xFFFF) * LANES;
        sum.add(Term::Cover, (over_holes & rows.window(row)).count_ones());
    }
}

#[inline]
fn count_surface(board: &Board, sum: &mut Sum) {
    // By container column, so that each has two neighbours.
    let mut heights = [WALL; 18];
    // Of the lowest columns, the leftmost.
    let mut lowest = u16::MAX;
    for ((col, slot), height) in (1..).zip(&mut heights[1..16]).zip(board.column_heights()) {
        *slot = height;
        lowest = lowest.min(u16::from(height) << 4 | col);
    }
    let (floor, well) = ((lowest >> 4) as u8, usize::from(lowest % 16).max(1));
    let rim = heights[well - 1].min(heights[well + 1]);
    heights[well] = rim;

    let from_wall = (well - 1).min(usize::from(board.width()).saturating_sub(well));
    sum.add(Term::WellAtWall, from_wall == 0);
    sum.add(Term::WellNearWall, from_wall == 1);
    sum.add(Term::WellDepth, rim.saturating_sub(floor).min(8));
    let bottom_row = i32::from(board.total_rows()) - 1 - i32::from(floor);
    let gaps = !(board.rows().window(bottom_row - 3) | LANES << well);
    let well_rows = gaps.leading_zeros() / 16;
    sum.add(Term::WellRows, well_rows);
    sum.add(Term::FourReady, well_rows == 4);

    let (mut steps, mut high_steps, mut cliffs, mut pits, mut deep_pits) =
        (0u8, 0u8, 0u8, 0u8, 0u8);
    let mut bumpiness = 0u32;
    for col in 1..17 {
        let (left, here, right) = (heights[col - 1], heights[col], heights[col + 1]);
        let step = if here.max(right) == WALL {
            0
        } else {
            here.abs_diff(right)
        };
        let depth = left.min(right).saturating_sub(here);
        bumpiness += u32::from(step);
        steps += u8::from(step >= 1);
        high_steps += u8::from(step >= 2);
        cliffs += u8::from(step >= 3);
        pits += u8::from(depth >= 2);
        deep_pits += u8::from(depth >= 3);
    }
    sum.add(Term::Bumpiness, bumpiness);
    sum.add(Term::Steps, steps);
    sum.add(Term::HighSteps, high_steps);
    sum.add(Term::Cliffs, cliffs);
    sum.add(Term::Pits, pits);
    sum.add(Term::DeepPits, deep_pits);
}
