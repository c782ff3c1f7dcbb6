//! Varied inputs for the benchmarks: too many, and too random, for a branch predictor to learn.

#![allow(dead_code, reason = "each benchmark uses a part")]

use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::{Block, BlockState, BlockType, Board, Pcg32, Size};

pub struct Dice(Pcg32);

impl Dice {
    pub fn new() -> Self {
        Self(Pcg32::seed_from_u64(2026))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn kind(&mut self) -> BlockType {
        BlockType::ALL[self.below(7)]
    }

    /// Anywhere in or just around the classic container.
    pub fn block(&mut self) -> Block {
        let state = BlockState::ALL[self.below(4)];
        Block::new(
            self.kind(),
            state,
            self.below(24) as i32 - 1,
            self.below(11) as i32 - 1,
        )
    }

    /// `height` rows, top first, with about `tenths` of the cells filled and no row full.
    pub fn rows(&mut self, height: usize, tenths: usize) -> Vec<String> {
        let row = |_| {
            let gap = self.below(10);
            (0..10)
                .map(|x| {
                    if x != gap && self.below(10) < tenths {
                        '#'
                    } else {
                        '.'
                    }
                })
                .collect()
        };
        (0..height).map(row).collect()
    }
}

pub fn board_of(size: Size, rows: &[String]) -> Board {
    let mut board = Board::with_size(size);
    board.load_stack(&rows.join("\n")).unwrap();
    board
}

/// The baseline: a container of ten columns with each operation as a plain loop over rows. The last
/// four rows are the floor.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Plain([u16; ROWS]);

const ROWS: usize = 28;

impl Plain {
    pub fn of(board: &Board) -> Self {
        Self(std::array::from_fn(|row| board.row_bits(row as i32) as u16))
    }

    #[inline]
    pub fn hit_test(&self, block: Block) -> bool {
        for down in 0..4 {
            let cells = u32::from(block.shape() >> (4 * down) & 0xF);
            if cells == 0 {
                continue;
            }
            let row = block.row + down;
            if !(0..ROWS as i32).contains(&row) || !(0..12).contains(&block.col) {
                return true;
            }
            if cells << block.col & (u32::from(self.0[row as usize]) | !0xFFF) != 0 {
                return true;
            }
        }
        false
    }

    #[inline]
    pub fn merge(&mut self, block: Block) -> bool {
        if self.hit_test(block) {
            return false;
        }
        for down in 0..4 {
            let cells = block.shape() >> (4 * down) & 0xF;
            if cells != 0 {
                self.0[(block.row + down) as usize] |= cells << block.col;
            }
        }
        true
    }

    /// One pass from the floor up, copying each row that stays.
    #[inline]
    pub fn erase_lines(&mut self) -> u32 {
        let mut kept_from = ROWS - 4;
        for row in (0..ROWS - 4).rev() {
            if self.0[row] != 0x0FFF {
                kept_from -= 1;
                self.0[kept_from] = self.0[row];
            }
        }
        self.0[..kept_from].fill(0x0801);
        kept_from as u32
    }
}
