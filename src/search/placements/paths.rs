//! The moves that lead to one of a block's placements.

use core::time::Duration;

use super::Placements;
use crate::piece::Block;
use crate::rules::Spin;
use crate::search::path::{Finesse, Path, Reachable};

/// The moves to a placement.
impl<'a> Placements<'a> {
    /// A shortest sequence of moves that locks the block at `placement`. It need not spin where one
    /// could: pass [`best_spin`](Self::best_spin) to [`path_with_spin`](Self::path_with_spin) for that.
    ///
    /// The path is for a block that has just entered at the start, at the rules'
    /// [start level](crate::Rules::with_start_level). `None` if true 20G or the limits on resets and
    /// kicks keep it from getting there.
    #[must_use]
    pub fn path(&self, placement: Block) -> Option<Path> {
        self.reachable()?.path_to(placement, None)
    }

    /// [`path`](Self::path) for a lock with exactly this spin.
    #[must_use]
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
    #[must_use]
    pub fn finesse(&self, placement: Block) -> Option<Finesse> {
        self.reachable()?.finesse_to(placement, None)
    }

    fn reachable(&self) -> Option<Reachable<'a>> {
        Reachable::at_start(self.start, self.board, self.rules, Duration::ZERO)
    }
}
