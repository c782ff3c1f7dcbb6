use super::Placements;
use crate::board::Board;
use crate::piece::{Block, BlockType};
use crate::rules::Rules;

/// Counts the ways to place the blocks of `queue` one after another: the standard check, and
/// benchmark, of a placement generator.
///
/// `board` should have the size of `rules`. Each block starts
/// where it would be after entering an empty board, and has no placements if
/// the stack is in the way. Full rows clear after each placement. There is no hold and no lock out.
/// The function recurses once for each block of the queue.
///
/// ```
/// use blockfall::BlockType::{I, L, O};
/// use blockfall::{Board, Rules, search::perft};
///
/// let rules = Rules::GUIDELINE;
/// assert_eq!(perft(&Board::with_size(rules.size()), &[I, O, L], &rules), 5266);
/// ```
#[must_use]
pub fn perft(board: &Board, queue: &[BlockType], rules: &Rules) -> u64 {
    let empty = Board::with_size(rules.size());
    let starts = BlockType::ALL.map(|kind| {
        let spawn = rules.spawn(kind);
        rules.enter(&empty, spawn).unwrap_or(spawn)
    });
    count(board, queue, rules, &starts)
}

fn count(board: &Board, queue: &[BlockType], rules: &Rules, starts: &[Block; 7]) -> u64 {
    let (first, rest) = match queue {
        [] => return 1,
        [last] => return leaves(board, starts[*last as usize], rules),
        [first, rest @ ..] => (*first, rest),
    };
    let mut nodes = 0u64;
    let mut blocks = Placements::new(board, starts[first as usize], rules).iter();
    let mut next = blocks.next();
    while let Some(block) = next {
        // Taken a step early, so that decoding it overlaps the search below.
        next = blocks.next();
        let mut after = *board;
        after.fill(block);
        after.erase_lines();
        nodes = nodes.saturating_add(match rest {
            [last] => leaves(&after, starts[*last as usize], rules),
            _ => count(&after, rest, rules, starts),
        });
    }
    nodes
}

/// The last block's placements are counted, not played.
#[inline]
fn leaves(board: &Board, start: Block, rules: &Rules) -> u64 {
    Placements::new(board, start, rules).count() as u64
}
