//! The placements of a block, by whichever search suits the position.

mod iter;
mod legal;
mod paths;

pub use iter::{PlacementIter, SpinIter};
pub use legal::LegalPlacements;

use super::block_set::Reach;
use super::general;
use super::tuned::{self, Tuned};
use crate::board::Board;
use crate::piece::Block;
use crate::rules::{Rules, Spin};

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
    board: &'a Board,
    rules: &'a Rules,
    start: Block,
    found: Found,
}

#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "there is no allocator to box it with"
)]
pub(super) enum Found {
    Tuned(Tuned),
    General(Reach),
}

/// A search builds its `Placements` itself, since moving its result into place would add a fifth to
/// the time. The block is lent: a copy would wait for the narrow stores that have just made it.
pub(super) type Search = for<'a> fn(&'a Board, &Block, &'a Rules) -> Placements<'a>;

impl<'a> Placements<'a> {
    /// Searches from `start`. A start that does not fit has no placements.
    ///
    /// [`Rules::spawn`] gives a start for a board of the rules' own [size](Rules::size).
    #[inline(always)] // Or the result, a kilobyte, is copied out.
    #[must_use]
    pub fn new(board: &'a Board, start: Block, rules: &'a Rules) -> Self {
        let search = tuned::kernel_for(board, &start, rules).unwrap_or(general::search);
        search(board, &start, rules)
    }

    /// By the general search, even where the tuned one would do.
    #[cfg(feature = "proptest")]
    pub(crate) fn general(board: &'a Board, start: Block, rules: &'a Rules) -> Self {
        general::search(board, &start, rules)
    }

    #[inline(always)]
    pub(super) fn of(board: &'a Board, start: &Block, rules: &'a Rules, found: Found) -> Self {
        Self {
            board,
            rules,
            start: *start,
            found,
        }
    }

    pub(super) fn found_mut(&mut self) -> &mut Found {
        &mut self.found
    }

    /// How many there are. Faster than counting the iterator.
    #[inline]
    #[must_use]
    pub fn count(&self) -> usize {
        match &self.found {
            Found::Tuned(tuned) => tuned.count.into(),
            Found::General(reach) => reach.resting.count(),
        }
    }

    /// Each placement once, in one of its type's [distinct states](crate::BlockType::distinct_states).
    /// Compare it with a game's block by [`Block::same_cells`].
    ///
    /// The order differs between targets and versions: break ties by comparing the blocks.
    #[inline(always)]
    #[must_use]
    pub fn iter(&self) -> PlacementIter {
        PlacementIter::new(&self.found, self.start.kind)
    }

    /// Each pair of a placement and a spin with which a block can lock there, once. One placement
    /// can have several: a mini by one turn, a full spin by another, and none by sliding in.
    ///
    /// The iterator's `count` lists nothing, and is as quick as [`count`](Self::count).
    #[inline]
    #[must_use]
    pub fn with_spins(&self) -> SpinIter<'_> {
        SpinIter::new(self)
    }

    /// Whether a placement fills the same cells as `block`.
    #[inline]
    #[must_use]
    pub fn contains(&self, block: Block) -> bool {
        self.could_be(block)
            && match &self.found {
                Found::Tuned(tuned) => tuned.spins(block) != [false; 3],
                Found::General(reach) => reach.resting.contains(block.in_first_state()),
            }
    }

    /// The best spin with which a block can lock at `placement`.
    #[must_use]
    pub fn best_spin(&self, placement: Block) -> Spin {
        match self.spins(placement) {
            [_, _, true] => Spin::Full,
            [_, true, _] => Spin::Mini,
            _ => Spin::None,
        }
    }

    /// Whether a block can lock at `placement` with exactly this spin.
    #[inline]
    #[must_use]
    pub fn can_lock_as(&self, placement: Block, spin: Spin) -> bool {
        self.spins(placement)[spin as usize]
    }

    #[inline]
    pub(super) fn count_with_spins(&self) -> usize {
        match &self.found {
            Found::Tuned(tuned) => tuned.count_with_spins.into(),
            Found::General(_) => self.count_pairs_one_by_one(),
        }
    }

    fn count_pairs_one_by_one(&self) -> usize {
        self.with_spins().fold(0, |count, _| count + 1)
    }

    #[inline]
    fn could_be(&self, block: Block) -> bool {
        block.kind == self.start.kind && !self.board.hit_test(block)
    }

    /// Whether each [`Spin`] is possible at any block.
    fn spins(&self, block: Block) -> [bool; 3] {
        match &self.found {
            Found::Tuned(tuned) if self.could_be(block) => tuned.spins(block),
            Found::General(reach) if self.contains(block) => {
                general::spins_at(self.board, self.start, self.rules, &reach.reached, block)
            }
            _ => [false; 3],
        }
    }
}

impl IntoIterator for Placements<'_> {
    type Item = Block;
    type IntoIter = PlacementIter;

    #[inline]
    fn into_iter(self) -> PlacementIter {
        self.iter()
    }
}

impl IntoIterator for &Placements<'_> {
    type Item = Block;
    type IntoIter = PlacementIter;

    #[inline]
    fn into_iter(self) -> PlacementIter {
        self.iter()
    }
}
