use core::iter::FusedIterator;

use super::{Found, Placements};
use crate::piece::{Block, BlockType};
use crate::rules::Spin;
use crate::search::block_set::BlockSet;
use crate::search::tuned::PackedSets;

/// The iterator of [`Placements`]. It borrows nothing.
#[derive(Clone, Debug)]
pub struct PlacementIter {
    left: Left,
    /// Where in `left` to look next.
    cursor: u32,
    kind: BlockType,
}

#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "there is no allocator to box it with"
)]
enum Left {
    Tuned(PackedSets),
    General(BlockSet),
}

impl PlacementIter {
    #[inline]
    pub(super) fn new(found: &Found, kind: BlockType) -> Self {
        match found {
            Found::Tuned(tuned) => Self {
                left: Left::Tuned(tuned.resting.clone()),
                cursor: tuned.resting.occupied_words(),
                kind,
            },
            Found::General(reach) => Self {
                left: Left::General(reach.resting.clone()),
                cursor: 0,
                kind,
            },
        }
    }
}

impl Iterator for PlacementIter {
    type Item = Block;

    #[inline]
    fn next(&mut self) -> Option<Block> {
        match &mut self.left {
            Left::Tuned(sets) => sets.pop(&mut self.cursor, self.kind),
            Left::General(blocks) => blocks.pop(&mut self.cursor, self.kind),
        }
    }
}

impl FusedIterator for PlacementIter {}

/// The iterator of [`Placements::with_spins`].
#[derive(Clone, Debug)]
pub struct SpinIter<'a> {
    placements: &'a Placements<'a>,
    blocks: PlacementIter,
    /// Whether any placement may have a spin.
    may_spin: bool,
    /// The last placement, and the spins of it that are still to come.
    last: Option<(Block, [bool; 3])>,
    is_untouched: bool,
}

impl<'a> SpinIter<'a> {
    #[inline]
    pub(super) fn new(placements: &'a Placements<'a>) -> Self {
        Self {
            placements,
            blocks: placements.iter(),
            may_spin: placements.may_spin(),
            last: None,
            is_untouched: true,
        }
    }

    #[inline]
    fn next_with_spin(&mut self) -> Option<(Block, Spin)> {
        loop {
            if let Some((block, spins)) = &mut self.last {
                let mut left = [Spin::None, Spin::Mini, Spin::Full].into_iter();
                if let Some(spin) = left.find(|&spin| core::mem::take(&mut spins[spin as usize])) {
                    return Some((*block, spin));
                }
            }
            let block = self.blocks.next()?;
            self.last = None;
            if !self.placements.would_spin(block) {
                return Some((block, Spin::None));
            }
            self.last = Some((block, self.placements.spins_at(block)));
        }
    }
}

impl Iterator for SpinIter<'_> {
    type Item = (Block, Spin);

    #[inline]
    fn next(&mut self) -> Option<(Block, Spin)> {
        self.is_untouched = false;
        if self.may_spin {
            self.next_with_spin()
        } else {
            Some((self.blocks.next()?, Spin::None))
        }
    }

    #[inline]
    fn count(self) -> usize {
        if self.is_untouched {
            self.placements.count_with_spins()
        } else {
            self.fold(0, |count, _| count + 1)
        }
    }
}

impl FusedIterator for SpinIter<'_> {}
