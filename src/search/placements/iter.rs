use core::iter::FusedIterator;

use super::{Found, Placements};
use crate::piece::{Block, BlockType};
use crate::rules::Spin;
use crate::search::block_set::BlockSet;
use crate::search::tuned::{Batch, PackedSets, Tuned};

/// The iterator of [`Placements`]. It borrows nothing.
#[derive(Clone, Debug)]
pub struct PlacementIter {
    batch: Batch,
    resting: Resting,
    /// Where in `resting` to look next.
    cursor: u32,
    kind: BlockType,
}

#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "there is no allocator to box it with"
)]
enum Resting {
    Tuned(PackedSets),
    General(BlockSet),
}

impl PlacementIter {
    #[inline]
    pub(super) fn new(found: &Found, kind: BlockType) -> Self {
        match found {
            Found::Tuned(tuned) => Self {
                batch: Batch::EMPTY,
                resting: Resting::Tuned(tuned.resting.clone()),
                cursor: tuned.resting.occupied_words(),
                kind,
            },
            Found::General(reach) => Self {
                batch: Batch::EMPTY,
                resting: Resting::General(reach.resting.clone()),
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
        loop {
            if let Some(block) = self.batch.pop() {
                return Some(block);
            }
            match &self.resting {
                Resting::Tuned(sets) => {
                    self.batch = sets.next_batch(&mut self.cursor, self.kind)?
                }
                Resting::General(blocks) => return blocks.next_block(&mut self.cursor, self.kind),
            }
        }
    }
}

impl FusedIterator for PlacementIter {}

/// The iterator of [`Placements::with_spins`].
#[derive(Clone, Debug)]
pub struct SpinIter<'a> {
    // No arrays, so that a loop over it can keep it all in registers.
    placements: &'a Placements<'a>,
    batch: Batch,
    /// All the placements with one spin come before those with the next.
    spin: Spin,
    /// Where among the placements with that spin to look next.
    cursor: u32,
    is_untouched: bool,
}

impl<'a> SpinIter<'a> {
    #[inline]
    pub(super) fn new(placements: &'a Placements<'a>) -> Self {
        Self {
            placements,
            batch: Batch::EMPTY,
            spin: Spin::None,
            cursor: 0,
            is_untouched: true,
        }
    }

    /// Moves on to the next spin, if there is one.
    #[inline]
    fn next_spin(&mut self) -> Option<()> {
        self.spin = match self.spin {
            Spin::None => Spin::Mini,
            Spin::Mini => Spin::Full,
            Spin::Full => return None,
        };
        Some(())
    }

    #[inline(always)]
    fn next_batch(&mut self, tuned: &Tuned) -> Option<Batch> {
        if core::mem::take(&mut self.is_untouched) {
            self.cursor = tuned.with_spin(Spin::None).occupied_words();
        }
        while self.cursor == 0 {
            tuned.by_spin.as_ref()?;
            self.next_spin()?;
            self.cursor = tuned.with_spin(self.spin).occupied_words();
        }
        let kind = self.placements.start.kind;
        tuned
            .with_spin(self.spin)
            .next_batch(&mut self.cursor, kind)
    }

    /// Takes a copy, or the iterator would have to stay in memory for the tuned search too.
    fn next_general(mut self, resting: &BlockSet) -> (Self, Option<Block>) {
        let Placements { start, rules, .. } = *self.placements;
        let may_spin = rules.spins.applies_to(start.kind);
        self.is_untouched = false;
        loop {
            match resting.next_block(&mut self.cursor, start.kind) {
                Some(block) if may_spin && !self.placements.can_lock_as(block, self.spin) => {}
                None if may_spin && self.next_spin().is_some() => self.cursor = 0,
                next => return (self, next),
            }
        }
    }
}

impl Iterator for SpinIter<'_> {
    type Item = (Block, Spin);

    #[inline(always)]
    fn next(&mut self) -> Option<(Block, Spin)> {
        loop {
            if let Some(block) = self.batch.pop() {
                return Some((block, self.spin));
            }
            match &self.placements.found {
                Found::Tuned(tuned) => self.batch = self.next_batch(tuned)?,
                Found::General(reach) => {
                    let (rest, block) = self.clone().next_general(&reach.resting);
                    *self = rest;
                    return Some((block?, self.spin));
                }
            }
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
