//! The game that the research literature measures evaluators on.
//!
//! Blocks are uniformly random, with no preview or hold, and drop straight down from above the
//! board in any state and column. One that sticks out of the top, before lines clear, loses.

use blockfall::rand_core::Rng;
use blockfall::search::Weights;
use blockfall::{Block, BlockType, Board, Size, SizeError};

const WIDTH: u8 = 10;
/// Room above the board for a block to start in.
const HIDDEN_ROWS: u8 = 4;
pub const TALLEST: u8 = 40 - HIDDEN_ROWS;

#[derive(Default)]
pub struct Outcome {
    pub lines: u64,
    pub pieces: u64,
}

pub struct Protocol {
    weights: Weights,
    size: Size,
    /// For each type, every state and column at the very top.
    starts: [Vec<Block>; 7],
}

impl Protocol {
    pub fn new(weights: Weights, height: u8) -> Result<Self, SizeError> {
        let size = Size::new(WIDTH, height, HIDDEN_ROWS)?;
        let empty = Board::with_size(size);
        let starts = BlockType::ALL.map(|kind| {
            let across = |&state| (0..WIDTH).map(move |x| size.block_at(kind, state, x.into(), -4));
            let all = kind.distinct_states().iter().flat_map(across);
            all.filter(|&block| !empty.hit_test(block)).collect()
        });
        Ok(Self {
            weights,
            size,
            starts,
        })
    }

    /// Plays one game, and shows it to `report` now and then while it lasts.
    pub fn play(&self, rng: &mut impl Rng, mut report: impl FnMut(&Outcome)) -> Outcome {
        let mut board = Board::with_size(self.size);
        let mut outcome = Outcome::default();
        loop {
            let kind = (u64::from(rng.next_u32()) * 7) >> 32;
            outcome.pieces += 1;
            let Some(block) = self.choose(&board, &self.starts[kind as usize]) else {
                return outcome;
            };
            board.merge(block).expect("a landing fits");
            outcome.lines += u64::from(board.erase_lines().count());
            if outcome.pieces % (1 << 18) == 0 {
                report(&outcome);
            }
        }
    }

    /// The first best landing that stays inside the board.
    fn choose(&self, board: &Board, starts: &[Block]) -> Option<Block> {
        let (mut best, mut best_score) = (None, i64::MIN);
        for &start in starts {
            let landing = board.landing(start)?;
            // The start's highest cell is in the top row, so this is how far that cell has come.
            if landing.row - start.row < HIDDEN_ROWS.into() {
                continue;
            }
            let score = self.weights.evaluate(board, landing)?;
            if score > best_score {
                (best, best_score) = (Some(landing), score);
            }
        }
        best
    }
}
