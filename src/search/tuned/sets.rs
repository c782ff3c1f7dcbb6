//! What a kernel leaves behind, in a form that no longer depends on its constants.

use super::packed::{MARGIN, MAX_WORDS, Packed, SLOTS, WIDTH, unrolled};
use crate::board::HAS_WIDE_WORDS;
use crate::piece::{Block, BlockState, BlockType, Bounds};
use crate::rules::Spin;

/// Where there are no kernels, their results take no room.
const STORED_WORDS: usize = if HAS_WIDE_WORDS { MAX_WORDS } else { 1 };

/// The result of a tuned search.
#[derive(Clone, Debug)]
pub(in crate::search) struct Tuned {
    pub resting: PackedSets,
    /// For each [`Spin`], the placements that can lock so. `None` if nothing spins.
    pub by_spin: Option<[PackedSets; 3]>,
    pub count: u16,
    /// The number of pairs of a placement and a spin.
    pub count_with_spins: u16,
}

impl Tuned {
    /// The placements that can lock with `spin`, which is `None` unless something spins.
    #[inline]
    pub fn with_spin(&self, spin: Spin) -> &PackedSets {
        debug_assert!(spin == Spin::None || self.by_spin.is_some());
        match (&self.by_spin, spin) {
            (None, _) => &self.resting,
            (Some([none, ..]), Spin::None) => none,
            (Some([_, mini, _]), Spin::Mini) => mini,
            (Some([.., full]), Spin::Full) => full,
        }
    }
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
        unrolled!(for word in [0, 1, 2, 3, 4] {
            if const { word < N } {
                let [a, b, c, d] = sets;
                words[word % STORED_WORDS] = [a.0[word], b.0[word], c.0[word], d.0[word]];
            }
        });
        Self {
            words,
            words_used: N as u8,
            lowest_row,
        }
    }

    /// One bit for each word that holds a position.
    #[inline]
    pub fn occupied_words(&self) -> u32 {
        let used = self.words.iter().take(self.words_used.into());
        used.rfold(0, |bits, by_state| {
            by_state
                .iter()
                .rfold(bits, |bits, &word| 2 * bits + u32::from(word != 0))
        })
    }

    /// The blocks of the first of `occupied_words`, which is taken out of them.
    #[inline]
    pub fn next_batch(&self, occupied_words: &mut u32, kind: BlockType) -> Option<Batch> {
        let index = occupied_words.trailing_zeros();
        let bits = *self.words.as_flattened().get(index as usize)?;
        *occupied_words &= *occupied_words - 1;
        let state = BlockState::from_bits(index);
        let Bounds { bottom, left, .. } = Bounds::of(kind, state);
        let row = i32::from(self.lowest_row) - (index / 4) as i32 - i32::from(bottom);
        let origin = Block::new(kind, state, row, 1 - i32::from(left));
        let layout = LAYOUTS.get(usize::from(self.words_used))?;
        Some(Batch {
            bits,
            origin,
            layout,
        })
    }

    /// The block must fit the board.
    #[inline]
    pub fn contains(&self, block: Block) -> bool {
        let (x, y) = corner_of(block, self.lowest_row);
        debug_assert!(self.words_used > 0);
        let words_used = u32::from(self.words_used.max(1));
        let (slot, word) = ((y as u32 / words_used) as i32, y as u32 % words_used);
        let by_state = self.words.get(word as usize).filter(|_| slot < SLOTS);
        by_state.is_some_and(|words| {
            words[block.state as usize] >> (slot * WIDTH + MARGIN + x) & 1 == 1
        })
    }
}

/// The blocks of one word. From one to the next is only a few instructions.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Batch {
    bits: u64,
    /// The block in the first column of the word's lowest row.
    origin: Block,
    layout: &'static Layout,
}

impl Batch {
    pub const EMPTY: Self = Self {
        bits: 0,
        origin: Block::new(BlockType::O, BlockState::Top, 0, 0),
        layout: &LAYOUTS[0],
    };

    #[inline]
    pub fn pop(&mut self) -> Option<Block> {
        if !HAS_WIDE_WORDS || self.bits == 0 {
            return None;
        }
        let [up, right] = self.layout[self.bits.trailing_zeros() as usize];
        self.bits &= self.bits - 1;
        Some(self.origin.moved(-i32::from(up), right.into()))
    }
}

/// For each bit of a word, its `[up, right]` from the word's origin.
type Layout = [[u8; 2]; 64];

/// For each number of words.
static LAYOUTS: [Layout; STORED_WORDS + 1] = {
    let mut layouts = [[[0; 2]; 64]; STORED_WORDS + 1];
    let mut index = 0;
    while index < layouts.len() * 60 {
        let (words, slot, x) = (index / 60, index % 60 / 10, index % 10);
        layouts[words][MARGIN as usize + index % 60] = [(slot * words) as u8, x as u8];
        index += 1;
    }
    layouts
};

/// The `(x, y)` of a block's bottom left corner, where packed row 0 is this container row.
#[inline]
pub(super) fn corner_of(block: Block, lowest_row: u8) -> (i32, i32) {
    (
        block.col + i32::from(block.bounds().left) - 1,
        i32::from(lowest_row) - block.bottom_row(),
    )
}
