//! A perft that makes every leaf, as a bot must, where the library's own only counts them.

use std::hint::black_box;

use blockfall::search::Placements;
use blockfall::{Block, BlockType, Board, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leaves {
    pub count: u64,
    /// The sum of their stack heights.
    pub heights: u64,
}

/// Lists each pair of a placement and a spin, locks it, and reads the height of the stack.
pub fn make(board: &Board, queue: &[BlockType], rules: &Rules) -> Leaves {
    let empty = Board::with_size(rules.size());
    let start = |&kind: &BlockType| {
        let spawn = rules.spawn(kind);
        rules.enter(&empty, spawn).unwrap_or(spawn)
    };
    let starts: Vec<Block> = queue.iter().map(start).collect();
    under(board, &starts, rules)
}

fn under(board: &Board, starts: &[Block], rules: &Rules) -> Leaves {
    match starts {
        [] => leaf(board),
        [last] => sum_over_children(board, *last, rules, leaf),
        [first, rest @ ..] => {
            sum_over_children(board, *first, rules, |child| under(child, rest, rules))
        }
    }
}

fn leaf(board: &Board) -> Leaves {
    Leaves {
        count: 1,
        heights: board.stack_height().into(),
    }
}

#[inline(never)]
fn sum_over_children(
    board: &Board,
    start: Block,
    rules: &Rules,
    leaves_of: impl Fn(&Board) -> Leaves,
) -> Leaves {
    let mut sum = Leaves::default();
    let mut child = *board;
    for (block, spin) in Placements::new(board, start, rules).with_spins() {
        board
            .lock_into(block, &mut child)
            .expect("a placement fits");
        // Or the compiler would work out the height alone.
        black_box((&child, spin));
        let leaves = leaves_of(&child);
        sum.count += leaves.count;
        sum.heights += leaves.heights;
    }
    sum
}
