//! A set of blocks of one type, on a board of any size.

use crate::{Block, BlockState, BlockType, Size, Spin};

/// A block that fits has its box in row −1 to 38 and in column 0 to 13.
pub(super) const ROWS: usize = Size::MAX_ROWS as usize;
pub(super) const COLUMNS: usize = Size::MAX_WIDTH as usize;

/// For each state and row, one bit for each column.
#[derive(Clone, Debug)]
pub(super) struct BlockSet(pub [[u16; ROWS]; 4]);

impl BlockSet {
    pub const EMPTY: Self = Self([[0; ROWS]; 4]);

    #[inline]
    pub fn columns(&self, state: BlockState, row: i32) -> u16 {
        index_of(row).map_or(0, |index| self.0[state as usize][index])
    }

    #[inline]
    pub fn add_columns(&mut self, state: BlockState, row: i32, columns: u16) {
        if let Some(index) = index_of(row) {
            self.0[state as usize][index] |= columns;
        }
    }

    #[inline]
    pub fn contains(&self, block: Block) -> bool {
        self.columns(block.state, block.row) & shifted(1, block.col) != 0
    }

    #[inline]
    pub fn insert(&mut self, block: Block) {
        self.add_columns(block.state, block.row, shifted(1, block.col));
    }

    #[inline]
    pub fn count(&self) -> usize {
        let rows = self.0.as_flattened().iter();
        rows.map(|row| row.count_ones() as usize).sum()
    }

    pub fn iter(&self, kind: BlockType) -> impl Iterator<Item = Block> {
        let mut cursor = 0;
        core::iter::from_fn(move || self.next_block(&mut cursor, kind))
    }

    /// The first block at or after `cursor`, which starts at 0. Moves `cursor` past it.
    #[inline]
    pub fn next_block(&self, cursor: &mut u32, kind: BlockType) -> Option<Block> {
        loop {
            let index = *cursor / 16;
            let columns = self.0.as_flattened().get(index as usize)? & u16::MAX << (*cursor % 16);
            if columns != 0 {
                *cursor = 16 * index + columns.trailing_zeros() + 1;
                return Some(block_at(kind, index as usize, columns));
            }
            *cursor = 16 * (index + 1);
        }
    }
}

/// Pairs of a placement and a spin, for one type of block.
#[derive(Clone)]
pub(crate) struct LockSet {
    by_spin: [BlockSet; 3],
    kind: BlockType,
}

impl LockSet {
    pub const fn new(kind: BlockType) -> Self {
        let by_spin = [BlockSet::EMPTY; 3];
        Self { by_spin, kind }
    }

    /// Tells whether the pair is new.
    #[inline]
    pub fn insert(&mut self, placement: Block, spin: Spin) -> bool {
        let (set, placement) = (&mut self.by_spin[spin as usize], placement.in_first_state());
        let is_new = !set.contains(placement);
        set.insert(placement);
        is_new
    }

    pub fn pairs(self) -> impl Iterator<Item = (Block, Spin)> + Clone {
        let (mut spins, mut cursor) = (&Spin::ALL[..], 0);
        core::iter::from_fn(move || {
            loop {
                let (&spin, later) = spins.split_first()?;
                match self.by_spin[spin as usize].next_block(&mut cursor, self.kind) {
                    Some(block) => return Some((block, spin)),
                    None => (spins, cursor) = (later, 0),
                }
            }
        })
    }
}

/// The leftmost of `columns`, in the row at this index of a flattened set.
#[inline]
const fn block_at(kind: BlockType, index: usize, columns: u16) -> Block {
    let state = BlockState::from_bits((index / ROWS) as u32);
    let row = (index % ROWS) as i32 - 1;
    Block::new(kind, state, row, columns.trailing_zeros() as i32)
}

/// The row is compared before it is cast, because a `usize` may have only 16 bits.
#[inline]
const fn index_of(row: i32) -> Option<usize> {
    if -1 <= row && row < ROWS as i32 - 1 {
        Some((row + 1) as usize)
    } else {
        None
    }
}

/// Moves columns to the right by any distance, or to the left by a negative one.
#[inline]
pub(super) fn shifted(columns: u16, right: i32) -> u16 {
    ((u64::from(columns) << (right.clamp(-16, 16) + 16)) >> 16) as u16
}

/// Spreads each bit of `seeds` both ways along its run of `open` bits.
///
/// ```text
/// open   0111 0110
/// seeds  0010 0000
/// result 0111 0000
/// ```
#[inline]
pub(super) fn slide(mut seeds: u16, open: u16) -> u16 {
    // Adding a seed to its run carries through every higher bit of the run.
    seeds |= open & !open.wrapping_add(seeds);
    let mut passable = open;
    for distance in [1, 2, 4, 8] {
        seeds |= seeds >> distance & passable;
        passable &= passable >> distance;
    }
    seeds
}

/// What a search has found out about the positions of one block.
#[derive(Clone, Debug)]
pub(super) struct Reach {
    /// Every position that the block can get to.
    pub reached: BlockSet,
    /// Those that can't move down, each under the first state with its shape.
    pub resting: BlockSet,
}

impl Reach {
    pub const NOWHERE: Self = Self {
        reached: BlockSet::EMPTY,
        resting: BlockSet::EMPTY,
    };
}
