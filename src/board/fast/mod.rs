//! The twins of the plain loops, for processors with 64-bit words. They work on a
//! [window](window) of four rows at a time, and leave rare cases to the plain loops.

mod slide;
pub(super) mod window;

use slide::{SQUEEZES, WIDEST_GAP, close_gap, slide_into, upper_chunk};
use window::{WindowShape, gather_lanes, window_mask};

use super::rows::{ABOVE, CAPACITY};
use super::{BlockError, Board, RowSet, Rows};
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

#[inline(always)]
pub(super) fn merge(board: &mut Board, block: Block) -> Result<(), BlockError> {
    // The board may just have been copied.
    let Some(merged) = Merged::of(board, block, Rows::read_by_words) else {
        return merge_plainly(board, block.row, block.col, block.kind, block.state);
    };
    board.rows.write(ABOVE + merged.row, merged.window);
    board.stack_top = merged.stack_top as u8;
    if merged.completed != 0 {
        board.full_rows = RowSet(gather_lanes(merged.completed) << merged.row);
    }
    Ok(())
}

#[inline(always)]
pub(super) fn erase_lines(board: &mut Board) {
    let RowSet(full) = core::mem::take(&mut board.full_rows);
    let row = full.trailing_zeros();
    let lanes = full.wrapping_shr(row);
    let are_adjacent = lanes < 1 << WIDEST_GAP && lanes & (lanes + 1) == 0;
    if are_adjacent {
        close_gap(
            board,
            row as usize,
            4 - SQUEEZES.kept[lanes as usize] as usize,
        );
    } else {
        erase_one_by_one(board, full);
    }
}

#[inline(never)]
fn erase_one_by_one(board: &mut Board, full: u64) {
    for row in RowSet(full) {
        close_gap(board, row as usize, 1);
    }
}

/// Reads only `board`, as a wide load of rows that were just stored would have to wait for the stores.
///
/// A search seldom clears a row. With no branch on that, every other lock would take half as long again.
#[inline(always)]
pub(super) fn lock_into(
    board: &Board,
    block: Block,
    after: &mut Board,
) -> Result<RowSet, BlockError> {
    if let Some(merged) = Merged::of(board, block, Rows::read) {
        *after = *board;
        if merged.completed == 0 {
            after.rows.write(ABOVE + merged.row, merged.window);
            after.stack_top = merged.stack_top as u8;
            return Ok(RowSet(0));
        }
        if let Some(upper) = upper_chunk(merged.row, merged.stack_top) {
            let lanes = gather_lanes(merged.completed);
            slide_into(board, &merged, upper, lanes as usize, after);
            return Ok(RowSet(lanes << merged.row));
        }
    }
    match lock_plainly(board, block.row, block.col, block.kind, block.state, after) {
        (rows, None) => Ok(rows),
        (_, Some(error)) => Err(error),
    }
}

/// The window at a block's row, with the block in it.
struct Merged {
    row: usize,
    window: u64,
    /// The top bit of each lane that is now full.
    completed: u64,
    stack_top: usize,
}

impl Merged {
    /// `None` if the block does not fit, its box starts above row 0, or a row is full already.
    #[inline(always)]
    fn of(board: &Board, block: Block, read: impl Fn(&Rows, usize) -> u64) -> Option<Self> {
        let row = block.row as u32 as usize;
        if row >= CAPACITY {
            return None;
        }
        let shape = WindowShape::of(block);
        let window = read(&board.rows, ABOVE + row);
        let mask = window_mask(block);
        (window & mask | board.full_rows.0 == 0).then(|| Self {
            row,
            window: window | mask,
            completed: shape.completed_lanes(window | mask),
            stack_top: usize::from(board.stack_top).min(row + usize::from(shape.starts_low)),
        })
    }
}

/// Takes the block in parts, which fit in registers. Every caller would first store a whole one.
#[cold]
fn merge_plainly(
    board: &mut Board,
    row: i32,
    col: i32,
    kind: BlockType,
    state: BlockState,
) -> Result<(), BlockError> {
    super::merge(board, Block::new(kind, state, row, col))
}

/// Returns a pair for the same reason.
#[cold]
fn lock_plainly(
    board: &Board,
    row: i32,
    col: i32,
    kind: BlockType,
    state: BlockState,
    after: &mut Board,
) -> (RowSet, Option<BlockError>) {
    let result = super::lock_into(board, Block::new(kind, state, row, col), after);
    (result.unwrap_or_default(), result.err())
}
