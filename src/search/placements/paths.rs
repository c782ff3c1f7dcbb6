//! The moves that lead to one of a block's placements.

use core::time::Duration;

use super::Placements;
use crate::piece::Block;
use crate::rules::{Fall, Spin, Surroundings};
use crate::search::path::{Finesse, Path, Reachable};

/// The moves to a placement.
impl<'a> Placements<'a> {
    /// A shortest sequence of moves that locks the block at `placement`. It need not spin where one
    /// could: pass [`best_spin`](Self::best_spin) to [`path_with_spin`](Self::path_with_spin) for that.
    ///
    /// The path keeps within the rules' limits on resets and kicks, for a block that has just entered
    /// at the start. So there is none to a placement that only more of them would reach.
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
    /// stops is one press. It leaves out the limits on resets and kicks.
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
        Finesse::find(self.board, self.start, self.rules, placement)
    }

    fn reachable(&self) -> Option<Reachable<'a>> {
        if self.board.hit_test(self.start) {
            return None;
        }
        let weightless = Surroundings {
            board: self.board,
            rules: self.rules,
            gravity: None,
            clock: 0,
        };
        let mut fall = Fall::BEFORE_ANY_BLOCK;
        fall.enter(self.start, &weightless);
        Some(Reachable::new(fall, weightless, Duration::ZERO))
    }
}
