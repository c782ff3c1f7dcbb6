use core::iter::FusedIterator;

use crate::search::block_set::BlockSet;
use crate::search::found::{Batch, Found, PackedSets, Placements};
use crate::{Block, BlockType, Spin};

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
#[allow(clippy::large_enum_variant, reason = "no allocator")]
enum Resting {
    Tuned(PackedSets),
    General(BlockSet),
}

impl PlacementIter {
    #[inline(always)] // Or it is built aside and copied.
    pub(super) fn new(found: &Found, kind: BlockType) -> Self {
        Self {
            batch: Batch::EMPTY,
            resting: Resting::of(found),
            cursor: 0,
            kind,
        }
    }
}

impl Resting {
    #[inline(never)]
    fn of(found: &Found) -> Self {
        match found {
            Found::Tuned(tuned) if tuned.spun.is_none() => Self::Tuned(tuned.unspun.clone()),
            Found::Tuned(tuned) => Self::Tuned(tuned.all()),
            Found::General(reach) => Self::General(reach.resting.clone()),
        }
    }
}

impl Iterator for PlacementIter {
    type Item = Block;

    #[inline(always)]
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
    /// What a tuned search found for `spin`. All of one spin come before all of the next.
    sets: &'a PackedSets,
    spin: Spin,
    /// Where to look next: in `sets`, or in what the general search found.
    cursor: u32,
}

impl<'a> SpinIter<'a> {
    #[inline]
    pub(super) fn new(placements: &'a Placements<'a>) -> Self {
        Self {
            placements,
            batch: Batch::EMPTY,
            sets: match &placements.found {
                Found::Tuned(tuned) => &tuned.unspun,
                Found::General(_) => &PackedSets::EMPTY,
            },
            spin: Spin::None,
            cursor: 0,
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
            let kind = self.placements.start.kind;
            // Looking through the empty `sets` of a general search moves the cursor.
            let start = self.cursor;
            if let Some(batch) = self.sets.next_batch(&mut self.cursor, kind) {
                self.batch = batch;
                continue;
            }
            let spun = match &self.placements.found {
                Found::Tuned(tuned) => tuned.spun.as_ref()?,
                Found::General(reach) => {
                    let (pair, cursor) = next_pair(self.placements, &reach.resting, start)?;
                    self.cursor = cursor;
                    return Some(pair);
                }
            };
            self.spin = match self.spin {
                Spin::None => Spin::Mini,
                Spin::Mini => Spin::Full,
                Spin::Full => return None,
            };
            self.sets = &spun[usize::from(self.spin == Spin::Full)];
            self.cursor = 0;
        }
    }

    #[inline]
    fn count(self) -> usize {
        if self.cursor == 0 && self.spin == Spin::None {
            self.placements.count_with_spins()
        } else {
            self.fold(0, |count, _| count + 1)
        }
    }
}

impl FusedIterator for SpinIter<'_> {}

/// The general search's pair at `cursor`, and the cursor after it. The low two bits of a cursor
/// count the spins of a placement that are already listed, and the rest is a place in `resting`.
fn next_pair(
    placements: &Placements,
    resting: &BlockSet,
    cursor: u32,
) -> Option<((Block, Spin), u32)> {
    let mut place = cursor / 4;
    let block = resting.next_block(&mut place, placements.start.kind)?;
    if !placements.rules.spins.applies_to(block.kind) {
        return Some(((block, Spin::None), 4 * place));
    }
    let possible = Spin::ALL.into_iter().zip(placements.spins(block));
    let mut spins = possible.filter_map(|(spin, is_possible)| is_possible.then_some(spin));
    let spin = spins.nth(cursor as usize % 4)?;
    let next = spins.next().map_or(4 * place, |_| cursor + 1);
    Some(((block, spin), next))
}
