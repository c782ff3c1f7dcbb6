//! The placements that a game takes.

use crate::search::block_set::LockSet;
use crate::search::found::Placements;
use crate::search::path::{Path, Reachable};
use crate::{Block, Spin};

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
