//! The holes of a stack, and the shape of its surface.

use core::cmp::Ordering;

use super::{Sum, Term};
use crate::board::{Board, LANES};
use crate::search::counting::{Gaps, hole_depth};

/// Higher than any stack.
const WALL: u8 = 100;

#[inline]
pub(super) fn count(board: &Board, sum: &mut Sum) {
    count_holes(board, sum);
    count_surface(board, sum);
}

/// The heights of the lowest column, and of the highest of the middle four.
#[inline]
pub(super) fn floor_and_middle(board: &Board) -> (u8, u8) {
    let heights = board.column_heights();
    let left_of_middle = usize::from(board.width() / 2).saturating_sub(2);
    let middle = heights.clone().skip(left_of_middle).take(4).max();
    (heights.min().unwrap_or(0), middle.unwrap_or(0))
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
    let gaps = Gaps::of(board);
    sum.add(Term::Holes, gaps.holes);
    sum.add(Term::Overhangs, gaps.overhangs);
    sum.add(Term::Roofs, gaps.roofs);
    sum.add(Term::RowsWithHoles, gaps.rows_with_holes);
    sum.add(Term::Cover, hole_depth(board));
    // Each run of empty cells makes two transitions, and an empty row has one run.
    let extra_runs = gaps.runs.saturating_sub(board.stack_height().into());
    sum.add(Term::RowTransitions, 2 * extra_runs);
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
        let is_at_wall = here.max(right) == WALL;
        let step = if is_at_wall { 0 } else { here.abs_diff(right) };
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
