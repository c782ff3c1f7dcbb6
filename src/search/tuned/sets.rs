//! What a kernel leaves behind, in a form that no longer depends on its constants.

use super::packed::{MARGIN, Packed, SLOTS, WIDTH};
use crate::board::HAS_WIDE_WORDS;
use crate::piece::{Block, BlockState, BlockType};

/// The most words that a kernel uses. Where there are no kernels, their results take no room.
pub(super) const MAX_WORDS: usize = 5;
const STORED_WORDS: usize = if HAS_WIDE_WORDS { MAX_WORDS } else { 1 };

/// The result of a tuned search.
#[derive(Clone, Debug)]
pub(in crate::search) struct Tuned {
    pub resting: PackedSets,
    pub count: u16,
    /// For each [`Spin`](crate::Spin), the T's placements with three corners that can lock so.
    pub corner_spins: Option<[PackedSets; 3]>,
    /// How many more pairs of placement and spin there are than placements.
    pub extra_spins: u16,
}

/// A [`Packed`] set for each state.
#[derive(Clone, Debug)]
pub(in crate::search) struct PackedSets {
    /// Word by word, so that those in use are side by side.
    words: [[u64; 4]; STORED_WORDS],
    words_used: u8,
    /// The container row of the lowest packed row.
    lowest_row: u8,
}

impl PackedSets {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn of<const N: usize>(sets: &[Packed<N>; 4], lowest_row: u8) -> Self {
        let mut words = [[0; 4]; STORED_WORDS];
        for (word, by_state) in words.iter_mut().enumerate().take(N) {
            *by_state = [
                sets[0].0[word],
                sets[1].0[word],
                sets[2].0[word],
                sets[3].0[word],
            ];
        }
        Self {
            words,
            words_used: N as u8,
            lowest_row,
        }
    }

    /// One bit for each word that holds a position.
    #[inline]
    pub fn occupied_words(&self) -> u32 {
        let words = self.words.as_flattened().iter();
        words.rfold(0, |bits, &word| 2 * bits + u32::from(word != 0))
    }

    /// Removes a position, and returns its block.
    #[inline]
    pub fn pop(&mut self, occupied_words: &mut u32, kind: BlockType) -> Option<Block> {
        let index = occupied_words.trailing_zeros() as usize;
        let word = self.words.as_flattened_mut().get_mut(index)?;
        let bit = (word.trailing_zeros() - MARGIN as u32) as u8;
        *word &= *word - 1;
        // Without a branch: where one word ends is as good as random.
        *occupied_words &= *occupied_words - u32::from(*word == 0);

        let (slot, x) = (i32::from(bit) / WIDTH, i32::from(bit) % WIDTH);
        let y = slot * i32::from(self.words_used) + (index / 4) as i32;
        let corner = Block::new(
            kind,
            BlockState::from_bits(index as u32),
            i32::from(self.lowest_row) - y,
            x + 1,
        );
        Some(corner.moved(
            -i32::from(corner.bounds().bottom),
            -i32::from(corner.bounds().left),
        ))
    }

    /// The block must fit the board.
    #[inline]
    pub fn contains(&self, block: Block) -> bool {
        let (x, y) = corner_of(block, self.lowest_row);
        let words_used = u32::from(self.words_used.max(1));
        let (slot, word) = ((y as u32 / words_used) as i32, y as u32 % words_used);
        let by_state = self.words.get(word as usize).filter(|_| slot < SLOTS);
        by_state.is_some_and(|words| {
            words[block.state as usize] >> (slot * WIDTH + MARGIN + x) & 1 == 1
        })
    }
}

/// The `(x, y)` of a block's bottom left corner, where packed row 0 is this container row.
#[inline]
pub(super) fn corner_of(block: Block, lowest_row: u8) -> (i32, i32) {
    (
        block.col + i32::from(block.bounds().left) - 1,
        i32::from(lowest_row) - block.bottom_row(),
    )
}
