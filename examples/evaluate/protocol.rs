//! The game that the research literature measures evaluators on.
//!
//! Blocks are uniformly random, with no preview or hold, and drop straight down from above the
//! board in any state and column. One that sticks out of the top, before lines clear, loses.

use blockfall::rand_core::Rng;
use blockfall::search::{Evaluator, Weights};
use blockfall::{BlockType, Board, Size};

#[derive(Default)]
pub struct Outcome {
    pub lines: u64,
    pub pieces: u64,
}

/// Plays one game, and shows it to `report` now and then while it lasts.
pub fn play(
    size: Size,
    weights: Weights,
    rng: &mut impl Rng,
    mut report: impl FnMut(&Outcome),
) -> Outcome {
    let mut board = Board::with_size(size);
    let mut outcome = Outcome::default();
    loop {
        let kind = BlockType::ALL[((u64::from(rng.next_u32()) * 7) >> 32) as usize];
        outcome.pieces += 1;
        let Some((block, _)) = Evaluator::new(&board, weights).best_drop(kind) else {
            return outcome;
        };
        board.merge(block).expect("a drop fits");
        outcome.lines += u64::from(board.erase_lines().count());
        if outcome.pieces % (1 << 18) == 0 {
            report(&outcome);
        }
    }
}
