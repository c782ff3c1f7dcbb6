//! What a search leaves behind. A kernel's result is in a form that no longer depends on its constants.

use super::block_set::Reach;
use super::packed::{HAS_KERNELS, MARGIN, MAX_WORDS, Packed, SLOTS, WIDTH, WordPair, unrolled};
use crate::piece::Bounds;
use crate::{Block, BlockState, BlockType, Board, Rules};

/// Every position where a block can come to rest, tucks and kicks included.
///
/// The moves are those of the game: left, right, one row down and the rules' turns, in mid-air too.
/// Positions that fill the same cells are one placement.
///
/// It is for a board without a game, such as one that a search looks ahead to, so gravity and the
/// limits on resets and kicks play no part. A game has [`Tetris::placements`](crate::Tetris::placements).
///
/// ```
/// use blockfall::search::Placements;
/// use blockfall::{BlockType, Board, Rules, Spin};
///
/// let rules = Rules::GUIDELINE;
/// let mut board = Board::with_size(rules.size());
/// board.load_stack(
///     "XX........
///      X...XXXXXX
///      XX.XXXXXXX",
/// )?;
/// let placements = Placements::new(&board, rules.spawn(BlockType::T), &rules);
/// assert_eq!(placements.count(), 37);
/// assert!(placements.iter().any(|block| placements.best_spin(block) == Spin::Full));
/// # Ok::<(), blockfall::PictureError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Placements<'a> {
    pub(super) board: &'a Board,
    pub(super) rules: &'a Rules,
    pub(super) start: Block,
    pub(super) found: Found,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "no allocator")]
pub(super) enum Found {
    Tuned(Tuned),
    General(Reach),
}

/// A search builds its `Placements` itself, since moving its result into place would add a fifth to
/// the time. The block is lent: a copy would wait for the narrow stores that have just made it.
pub(super) type Search = for<'a> fn(&'a Board, &Block, &'a Rules) -> Placements<'a>;

impl<'a> Placements<'a> {
    #[inline(always)]
    pub(super) fn of(board: &'a Board, start: &Block, rules: &'a Rules, found: Found) -> Self {
        Self {
            board,
            rules,
            start: *start,
            found,
        }
    }
}

/// Where there are no kernels, their results take no room.
const STATES: usize = if HAS_KERNELS { 4 } else { 0 };

/// The result of a tuned search.
#[derive(Clone, Debug)]
pub(super) struct Tuned {
    /// The placements that can lock with no spin.
    pub unspun: PackedSets,
    /// Those that can lock as a mini and as a full spin, unless none can.
    pub spun: Option<[PackedSets; 2]>,
    pub count: u16,
    /// The number of pairs of a placement and a spin.
    pub count_with_spins: u16,
}

impl Tuned {
    /// Every placement, whatever its spins.
    #[inline]
    pub fn all(&self) -> PackedSets {
        let mut all = self.unspun.clone();
        if let Some(spun) = &self.spun {
            all.add(spun);
        }
        all
    }

    /// Whether `block`, which fits the board, can lock with each [`Spin`](crate::Spin).
    #[inline]
    pub fn spins(&self, block: Block) -> [bool; 3] {
        let unspun = self.unspun.contains(block);
        match &self.spun {
            Some([mini, full]) => [unspun, mini.contains(block), full.contains(block)],
            None => [unspun, false, false],
        }
    }
}

/// A [`Packed`] set of placements for each state.
#[derive(Clone, Debug)]
pub(super) struct PackedSets {
    pairs: Pairs,
    words_used: u8,
    /// The container row of the lowest packed row.
    lowest_row: u8,
}

/// By pair and then by state. A low stack needs few, and a search writes only those.
#[derive(Clone, Copy, Debug)]
enum Pairs {
    One([WordPair; STATES]),
    Two([WordPair; 2 * STATES]),
    Three([WordPair; 3 * STATES]),
}

impl PackedSets {
    pub const EMPTY: Self = Self {
        pairs: Pairs::One([WordPair::EMPTY; STATES]),
        words_used: 0,
        lowest_row: 0,
    };

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn of<const N: usize>(sets: &[Packed<N>; 4], lowest_row: u8) -> Self {
        let pairs = match N {
            ..=2 => Pairs::One(pairs_of(sets)),
            3..=4 => Pairs::Two(pairs_of(sets)),
            _ => Pairs::Three(pairs_of(sets)),
        };
        Self {
            pairs,
            words_used: N as u8,
            lowest_row,
        }
    }

    #[inline]
    fn pairs(&self) -> &[WordPair] {
        match &self.pairs {
            Pairs::One(pairs) => pairs,
            Pairs::Two(pairs) => pairs,
            Pairs::Three(pairs) => pairs,
        }
    }

    fn add(&mut self, others: &[Self]) {
        let pairs: &mut [WordPair] = match &mut self.pairs {
            Pairs::One(pairs) => pairs,
            Pairs::Two(pairs) => pairs,
            Pairs::Three(pairs) => pairs,
        };
        for other in others {
            for (pair, more) in pairs.iter_mut().zip(other.pairs()) {
                pair.either |= more.either;
                pair.upper |= more.upper;
            }
        }
    }

    /// The first batch at or after `cursor`, which starts at 0. Moves `cursor` past it.
    #[inline]
    pub fn next_batch(&self, cursor: &mut u32, kind: BlockType) -> Option<Batch> {
        loop {
            let index = *cursor;
            let pair = *self.pairs().get(index as usize)?;
            *cursor += 1;
            if pair.either != 0 {
                let state = BlockState::from_bits(index);
                let Bounds { bottom, left, .. } = Bounds::of(kind, state);
                let lower_word = index / 4 * 2;
                let row = i32::from(self.lowest_row) - lower_word as i32 - i32::from(bottom);
                return Some(Batch {
                    pair,
                    origin: Block::new(kind, state, row, 1 - i32::from(left)),
                    layout: LAYOUTS.get(usize::from(self.words_used))?,
                });
            }
        }
    }

    /// The block must fit the board.
    #[inline]
    fn contains(&self, block: Block) -> bool {
        let (x, y) = corner_of(block, self.lowest_row);
        debug_assert!(self.words_used > 0);
        let words_used = u32::from(self.words_used.max(1));
        let slot = (y as u32 / words_used) as i32;
        let word = y as u32 % words_used;
        let index = word as usize / 2 * 4 + block.in_first_state().state as usize;
        let pair = self.pairs().get(index).filter(|_| slot < SLOTS);
        pair.is_some_and(|&WordPair { either, upper }| {
            let bits = if word % 2 == 1 { upper } else { either ^ upper };
            bits >> (slot * WIDTH + MARGIN + x) & 1 == 1
        })
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn pairs_of<const N: usize, const LEN: usize>(sets: &[Packed<N>; 4]) -> [WordPair; LEN] {
    let mut pairs = [WordPair::EMPTY; LEN];
    unrolled!(for index in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] {
        if const { index < LEN && index / 4 * 2 < N } {
            pairs[index] = sets[index % 4].pair(index / 4);
        }
    });
    pairs
}

/// The placements in one pair of words. From one to the next is only a few instructions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batch {
    pair: WordPair,
    /// The block in the first column of the pair's lowest row.
    origin: Block,
    layout: &'static Layout,
}

impl Batch {
    pub const EMPTY: Self = Self {
        pair: WordPair::EMPTY,
        origin: Block::new(BlockType::O, BlockState::Top, 0, 0),
        layout: &[[0; 2]; 64],
    };

    #[inline]
    pub fn pop(&mut self) -> Option<Block> {
        let WordPair { either, upper } = self.pair;
        if !HAS_KERNELS || either == 0 {
            return None;
        }
        self.pair.either &= either - 1;
        let bit = either.trailing_zeros();
        let [up, right] = self.layout[bit as usize];
        let up = i32::from(up) + i32::from(upper >> bit & 1 == 1);
        Some(self.origin.moved(-up, right.into()))
    }
}

/// For each bit of a word, its `[up, right]` from the word's origin.
type Layout = [[u8; 2]; 64];

const LAYOUT_COUNT: usize = if HAS_KERNELS { MAX_WORDS + 1 } else { 0 };

/// For each number of words.
static LAYOUTS: [Layout; LAYOUT_COUNT] = {
    let mut layouts = [[[0; 2]; 64]; LAYOUT_COUNT];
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
    let x = block.col + i32::from(block.bounds().left) - 1;
    (x, i32::from(lowest_row) - block.bottom_row())
}
