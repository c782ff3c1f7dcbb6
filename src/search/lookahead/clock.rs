//! What a placement costs in time.

use crate::{Block, Board, Rules, Spin, Turn};

/// An ordinary block takes about this many presses, and one in so many clears lines.
const USUAL_PRESSES: u64 = 4;
const BLOCKS_FOR_A_CLEAR: u64 = 6;

/// The time from a block's first press to the next block's. The pace after the press that locks
/// passes together with the delays.
#[inline]
pub(super) fn time_of(presses: u32, block: Block, clears: bool, pace: u64, rules: &Rules) -> u64 {
    let entry = rules.entry_delay.after(block, rules.size.total_rows());
    let delays = u64::from(entry) + u64::from(clears) * u64::from(rules.clear_delay.0);
    let moving = pace.saturating_mul(presses.saturating_sub(1).into());
    moving.saturating_add(delays.max(pace))
}

/// The time of an ordinary block, against which others are measured.
pub(super) fn usual_time(block: Block, pace: u64, rules: &Rules) -> u64 {
    let entry = rules.entry_delay.after(block, rules.size.total_rows());
    let clear = u64::from(rules.clear_delay.0) / BLOCKS_FOR_A_CLEAR;
    (pace.saturating_mul(USUAL_PRESSES)).saturating_add(u64::from(entry) + clear)
}

/// Estimates the presses to a block's placements where gravity is too slow to matter. It is exact
/// for a straight drop that nothing is in the way of.
pub(super) struct Presses<'a> {
    start: Block,
    /// The block in each state that it can turn to at the start, with the turns that this takes.
    turned: [Option<(Block, u32)>; 4],
    column_tops: [u8; 16],
    rules: &'a Rules,
}

impl<'a> Presses<'a> {
    #[inline]
    pub fn new(board: &Board, start: Block, rules: &'a Rules) -> Self {
        let turn = |block, turn| rules.turn(board, block, turn);
        let once = |way| turn(start, way).map(|block| (block, 1));
        let clockwise = once(Turn::Clockwise);
        let twice = || Some((turn(clockwise?.0, Turn::Clockwise)?, 2));
        Self {
            start,
            turned: [
                Some((start, 0)),
                clockwise,
                once(Turn::CounterClockwise),
                once(Turn::Half).or_else(twice),
            ],
            column_tops: board.column_tops(),
            rules,
        }
    }

    /// With the press that locks.
    #[inline]
    pub fn to(&self, placement: Block, spin: Spin) -> u32 {
        let turned = self.turned.iter().flatten();
        let sideways = turned
            .filter(|(block, _)| block.shape() == placement.shape())
            .map(|(block, turns)| turns + block.col.abs_diff(placement.col))
            .min()
            .unwrap_or(3);
        let is_covered = |&(row, col): &(i32, i32)| {
            let top = self.column_tops.get(col as usize);
            top.is_some_and(|&top| i32::from(top) < row)
        };
        let is_tucked = spin != Spin::None || placement.container_cells().iter().any(is_covered);
        let rows = placement.row.abs_diff(self.start.row);
        if is_tucked {
            sideways + presses_to_lower(rows, self.rules) + 1 + presses_to_lock(0, self.rules)
        } else {
            sideways + presses_to_lock(rows, self.rules)
        }
    }
}

/// For a block that is this many rows over its placement. The wait for a lock delay counts as one.
#[inline]
pub(super) fn presses_to_lock(rows: u32, rules: &Rules) -> u32 {
    if rules.drop_locks() {
        1
    } else {
        presses_to_lower(rows, rules) + 1
    }
}

#[inline]
fn presses_to_lower(rows: u32, rules: &Rules) -> u32 {
    if rules.sonic_drop { rows.min(1) } else { rows }
}
