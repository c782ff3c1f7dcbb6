//! The placements of a block, by whichever search suits the position.

mod iter;

use core::time::Duration;

use super::found::{Found, Placements};
use super::{general, tuned};
use crate::search::block_set::LockSet;
use crate::search::path::{Finesse, Path, Reachable};
use crate::{Block, Board, Rules, Spin};

pub use iter::{PlacementIter, SpinIter};

impl<'a> Placements<'a> {
    /// Searches from `start`. A start that does not fit has no placements.
    ///
    /// [`Rules::spawn`] gives a start for a board of the rules' own [size](Rules::size).
    #[inline(always)] // Or the result, a kilobyte, is copied out.
    pub fn new(board: &'a Board, start: Block, rules: &'a Rules) -> Self {
        let search = tuned::kernel_for(board, &start, rules).unwrap_or(general::search);
        search(board, &start, rules)
    }

    /// How many there are. Faster than counting the iterator.
    #[inline]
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
    pub fn iter(&self) -> PlacementIter {
        PlacementIter::new(&self.found, self.start.kind)
    }

    /// Each pair of a placement and a spin with which a block can lock there, once. One placement
    /// can have several: a mini by one turn, a full spin by another, and none by sliding in.
    ///
    /// The iterator's `count` lists nothing, and is as quick as [`count`](Self::count).
    #[inline]
    pub fn with_spins(&self) -> SpinIter<'_> {
        SpinIter::new(self)
    }

    /// Whether a placement fills the same cells as `block`.
    #[inline]
    pub fn contains(&self, block: Block) -> bool {
        self.could_be(block)
            && match &self.found {
                Found::Tuned(tuned) => tuned.spins(block) != [false; 3],
                Found::General(reach) => reach.resting.contains(block.in_first_state()),
            }
    }

    /// The best spin with which a block can lock at `placement`.
    pub fn best_spin(&self, placement: Block) -> Spin {
        match self.spins(placement) {
            [_, _, true] => Spin::Full,
            [_, true, _] => Spin::Mini,
            _ => Spin::None,
        }
    }

    /// Whether a block can lock at `placement` with exactly this spin.
    #[inline]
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

/// The moves to a placement.
impl<'a> Placements<'a> {
    /// A shortest sequence of moves that locks the block at `placement`. It need not spin where one
    /// could: pass [`best_spin`](Self::best_spin) to [`path_with_spin`](Self::path_with_spin) for that.
    ///
    /// The path is for a block that has just entered at the start, at the rules'
    /// [start level](crate::Rules::with_start_level). `None` if true 20G or the limits on resets and
    /// kicks keep it from getting there.
    pub fn path(&self, placement: Block) -> Option<Path> {
        self.reachable()?.path_to(placement, None)
    }

    /// [`path`](Self::path) for a lock with exactly this spin.
    pub fn path_with_spin(&self, placement: Block, spin: Spin) -> Option<Path> {
        self.reachable()?.path_to(placement, Some(spin))
    }

    /// The fewest presses that lock the block at `placement`, where holding a button until the block
    /// stops is one press. It is for the same block as [`path`](Self::path). For a spin, or from a
    /// game's real state, see [`Reachable::finesse`].
    ///
    /// ```
    /// use blockfall::search::{Key, Placements};
    /// use blockfall::{Action, BlockType, Board, Rules};
    ///
    /// let rules = Rules::GUIDELINE;
    /// let (board, start) = (Board::with_size(rules.size()), rules.spawn(BlockType::O));
    /// let in_the_corner = board.landing(start.moved(0, -4)).unwrap();
    /// let keys = Placements::new(&board, start, &rules).finesse(in_the_corner).unwrap();
    /// assert!(keys.eq([Key::Hold(Action::MoveLeft), Key::Tap(Action::HardDrop)]));
    /// ```
    pub fn finesse(&self, placement: Block) -> Option<Finesse> {
        self.reachable()?.finesse_to(placement, None)
    }

    fn reachable(&self) -> Option<Reachable<'a>> {
        Reachable::at_start(self.start, self.board, self.rules, Duration::ZERO)
    }
}

/// Exactly what [`Tetris::place`](crate::Tetris::place) takes now: the placements of the falling
/// block, and those of the block that hold would bring in, if that is of another type.
///
/// ```
/// use blockfall::{Rules, Tetris};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::TGM.with_start_level(500), 1);
/// let placements = game.placements().unwrap();
/// let (block, spin) = placements.with_spins().min().unwrap();
/// for action in placements.path_with_spin(block, spin).unwrap() {
///     game.apply(action);
/// }
/// assert!(game.hit_test(block));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LegalPlacements<'a> {
    pub(crate) falling: Reachable<'a>,
    pub(crate) after_hold: Option<Reachable<'a>>,
}

impl LegalPlacements<'_> {
    /// Each pair of a placement and a spin, once.
    pub fn with_spins(&self) -> impl Iterator<Item = (Block, Spin)> + Clone + use<> {
        let pairs = |block: &Reachable| block.legal_locks().pairs();
        let after_hold = self.after_hold.as_ref().map(pairs);
        pairs(&self.falling).chain(after_hold.into_iter().flatten())
    }

    /// The moves that lock a block so if no time passes between them, with the hold if it takes one.
    ///
    /// `None` if no moves do. `place` is a little more generous than the keys: it does not count
    /// resets and kicks except at true 20G, and it lets a block give up a spin that it has earned.
    pub fn path_with_spin(&self, placement: Block, spin: Spin) -> Option<Path> {
        if placement.kind == self.falling.block().kind {
            return self.falling.path(placement, spin);
        }
        self.after_hold?.path(placement, spin)?.after_hold()
    }
}

/// What `place` takes, at a pace of zero. Replays hold its calls, so it must never take less.
impl Reachable<'_> {
    pub(crate) fn is_legal(&self, placement: Block, spin: Spin) -> bool {
        let is_it = |lock: (Block, Spin)| lock.0.same_cells(placement) && lock.1 == spin;
        if self.lock_at_rest().is_some_and(is_it) {
            true
        } else if self.lands_at_once() {
            self.can_lock_as(placement, spin)
        } else {
            Placements::new(self.board(), self.block(), self.rules()).can_lock_as(placement, spin)
        }
    }

    fn legal_locks(&self) -> LockSet {
        let mut locks = LockSet::new(self.block().kind);
        let mut insert = |(block, spin)| _ = locks.insert(block, spin);
        self.lock_at_rest().into_iter().for_each(&mut insert);
        if self.lands_at_once() {
            self.with_spins().for_each(insert);
        } else {
            let placements = Placements::new(self.board(), self.block(), self.rules());
            placements.with_spins().for_each(insert);
        }
        locks
    }
}
