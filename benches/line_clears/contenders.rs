//! What is timed. To add your own, copy `PlainLoop`, change it, and name it in `all`.

use blockfall::{Block, Board};

use crate::{Contender, Entry};

/// The first is the baseline. A name is also that of a folder, so keep it to letters, digits and `_`.
pub fn all() -> Vec<Entry> {
    vec![
        Entry::of::<PlainLoop>(),
        Entry::of::<LockInto>(),
        Entry::of::<MergeAndErase>(),
    ]
}

/// The loop that anyone would write: 24 rows and four of floor.
struct PlainLoop;

impl Contender for PlainLoop {
    const NAME: &str = "plain";
    type Board = [u16; 28];

    fn convert(board: &Board) -> [u16; 28] {
        std::array::from_fn(|row| board.row_bits(row as i32) as u16)
    }

    fn row_bits(rows: &[u16; 28], row: i32) -> u32 {
        rows[row as usize].into()
    }

    #[inline(always)]
    fn lock(rows: &[u16; 28], block: Block, after: &mut [u16; 28]) -> Option<bool> {
        const EMPTY: u16 = 0x0801;
        const FULL: u16 = 0x0FFF;
        let cells = |down: usize| (block.shape() >> (4 * down) & 0xF) << block.col;
        let top = block.row as usize;

        *after = *rows;
        let under_block = after.get_mut(top..top + 4)?;
        if (0..4).any(|down| under_block[down] & cells(down) != 0) {
            return None;
        }
        for (down, row) in under_block.iter_mut().enumerate() {
            *row |= cells(down);
        }
        let mut has_erased = false;
        for row in top..top + 4 {
            if after[row] == FULL {
                after.copy_within(..row, 1);
                after[0] = EMPTY;
                has_erased = true;
            }
        }
        Some(has_erased)
    }
}

struct LockInto;

impl Contender for LockInto {
    const NAME: &str = "lock_into";
    type Board = Board;

    fn convert(board: &Board) -> Board {
        *board
    }

    fn row_bits(board: &Board, row: i32) -> u32 {
        board.row_bits(row)
    }

    #[inline(always)]
    fn lock(board: &Board, block: Block, after: &mut Board) -> Option<bool> {
        Some(!board.lock_into(block, after).ok()?.is_empty())
    }
}

struct MergeAndErase;

impl Contender for MergeAndErase {
    const NAME: &str = "copy_merge_erase";
    type Board = Board;

    fn convert(board: &Board) -> Board {
        *board
    }

    fn row_bits(board: &Board, row: i32) -> u32 {
        board.row_bits(row)
    }

    #[inline(always)]
    fn lock(board: &Board, block: Block, after: &mut Board) -> Option<bool> {
        *after = *board;
        after.merge(block).ok()?;
        Some(!after.erase_lines().is_empty())
    }
}
