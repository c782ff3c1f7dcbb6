//! The twins of the plain loops, for processors with 64-bit words. They work on a
//! [window](window) of four rows at a time, and leave rare cases to the plain loops.

mod slide;
pub(super) mod window;

use slide::{FIRST_ROW, slide_down, squeezed};
use window::{completed_lanes, gather_lanes, window_index, window_mask};

use super::rows::{ABOVE, CAPACITY};
use super::{BlockError, Board, RowSet};
use crate::piece::{Block, BlockState, BlockType};

/// Wasm has 32-bit pointers but 64-bit words. `--cfg blockfall_plain` lets checks run the plain loops.
pub(crate) const IS_CHOSEN: bool = cfg!(all(
    any(target_pointer_width = "64", target_family = "wasm"),
    not(blockfall_plain)
));

#[inline]
pub(super) fn hit_test(board: &Board, block: Block) -> bool {
    board.rows.window(block.row) & window_mask(block) != 0
}

#[inline]
pub(super) fn merge(board: &mut Board, block: Block) {
    let (index, mask) = (window_index(block.row), window_mask(block));
    let merged = board.rows.read(index) | mask;
    board.rows.write(index, merged);
    // Rotated, not shifted: the box may start at row −1.
    board.full_rows.0 |= gather_lanes(completed_lanes(merged, mask)).rotate_left(block.row as u32);
    board.stack_top = board.stack_top.min(block.top_row() as u8);
}

#[inline]
pub(super) fn erase_lines(board: &mut Board) {
    let mut full = board.full_rows.0;
    if full.trailing_zeros() < FIRST_ROW as u32 {
        return erase_plainly(board);
    }
    let mut top = board.stack_top;
    while full != 0 {
        let row = full.trailing_zeros();
        // Adjacent rows go together, up to four.
        let count = (!(full >> row) as u32 | 1 << 4).trailing_zeros();
        full &= u64::MAX << row << count;
        let index = ABOVE + (row as usize).clamp(FIRST_ROW, CAPACITY - 1);
        slide_down(None, board, index, count as usize);
        top += count as u8;
    }
    board.full_rows = RowSet(0);
    board.find_stack_top(top);
}

/// Reads only `board` and writes only `after`. A wide load of rows that were just stored one
/// window at a time would have to wait for the stores to finish.
#[inline(always)]
pub(super) fn lock_into(
    board: &Board,
    block: Block,
    after: &mut Board,
) -> Result<RowSet, BlockError> {
    let Block {
        row,
        col,
        kind,
        state,
    } = block;
    if !(FIRST_ROW as i32..CAPACITY as i32).contains(&row) {
        return lock_plainly(board, row, col, kind, state, after);
    }
    let (index, mask) = (ABOVE + row as usize, window_mask(block));
    let window = board.rows.read(index);
    if window & mask | board.full_rows.0 != 0 {
        return lock_plainly(board, row, col, kind, state, after);
    }
    let merged = window | mask;
    let completed = completed_lanes(merged, mask);
    let top = board.stack_top.min(row as u8 + u8::from(mask as u16 == 0));
    *after = *board;
    if completed == 0 {
        after.rows.write(index, merged);
        after.stack_top = top;
        return Ok(RowSet(0));
    }
    let lanes = gather_lanes(completed);
    let (kept, count) = squeezed(merged, lanes);
    after.rows.write(index, kept);
    slide_down(Some(board), after, index, count.into());
    after.find_stack_top(top + count);
    Ok(RowSet(lanes << row))
}

#[cold]
fn erase_plainly(board: &mut Board) {
    super::erase_lines(board);
}

/// Takes the block in parts, or every caller would first copy it to the stack.
#[cold]
fn lock_plainly(
    board: &Board,
    row: i32,
    col: i32,
    kind: BlockType,
    state: BlockState,
    after: &mut Board,
) -> Result<RowSet, BlockError> {
    super::lock_into(board, Block::new(kind, state, row, col), after)
}
