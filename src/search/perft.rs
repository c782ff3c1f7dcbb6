use super::found::Placements;
use crate::{Block, BlockType, Board, Rules};

/// Counts the ways to place the blocks of `queue` one after another: the standard check, and
/// benchmark, of a placement generator. Each [pair of cells and spin](Placements::with_spins) is a way
/// of its own, so to count cells alone, turn the rules' [spins](Rules::with_spins) off.
///
/// `board` should have the size of `rules`. Each block starts
/// where it would be after entering an empty board, and has no placements if
/// the stack is in the way. Full rows clear after each placement. There is no hold and no lock out.
/// The function recurses once for each block of the queue.
///
/// ```
/// use blockfall::BlockType::{I, L, O};
/// use blockfall::{Board, Rules, search::perft_with_spins};
///
/// let rules = Rules::GUIDELINE;
/// assert_eq!(perft_with_spins(&Board::with_size(rules.size()), &[I, O, L], &rules), 5266);
/// ```
pub fn perft_with_spins(board: &Board, queue: &[BlockType], rules: &Rules) -> u64 {
    let empty = Board::with_size(rules.size());
    let starts = BlockType::ALL.map(|kind| {
        let spawn = rules.spawn(kind);
        rules.enter(&empty, spawn).unwrap_or(spawn)
    });
    count(board, queue, rules, &starts)
}

fn count(board: &Board, queue: &[BlockType], rules: &Rules, starts: &[Block; 7]) -> u64 {
    let start = |kind: &BlockType| starts[*kind as usize];
    match queue {
        [] => 1,
        [last] => count_leaves(board, start(last), rules),
        [first, last] => {
            let last = start(last);
            sum_over_children(
                board,
                start(first),
                rules,
                #[inline(always)]
                |child| count_leaves(child, last, rules),
            )
        }
        [first, rest @ ..] => sum_over_children(board, start(first), rules, |child| {
            count(child, rest, rules, starts)
        }),
    }
}

/// The last block's placements are counted, not played.
#[inline(always)]
fn count_leaves(board: &Board, start: Block, rules: &Rules) -> u64 {
    Placements::new(board, start, rules).count_with_spins() as u64
}

#[inline(never)]
fn sum_over_children(
    board: &Board,
    start: Block,
    rules: &Rules,
    value_of: impl Fn(&Board) -> u64,
) -> u64 {
    // Each child is made a turn early, as a search of rows that were just stored would wait for the stores.
    let (mut made, mut waiting) = (&mut { *board }, &mut { *board });
    let mut sum: Option<u64> = None;
    for (block, _) in Placements::new(board, start, rules).with_spins() {
        let locked = board.lock_into(block, made);
        debug_assert!(locked.is_ok());
        sum = Some(sum.map_or(0, |sum| sum.saturating_add(value_of(waiting))));
        core::mem::swap(&mut made, &mut waiting);
    }
    sum.map_or(0, |sum| sum.saturating_add(value_of(waiting)))
}
