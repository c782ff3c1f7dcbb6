use core::time::Duration;

use rand_core::Rng;

use crate::game::{InvariantError, Lock, PlaceError, Tetris};
use crate::piece::Block;
use crate::position::Position;
use crate::rules::Spin;
use crate::search::{LegalPlacements, Reachable};

/// # Bots, rollback and tests
///
/// A game is a plain value, so `clone` is all that undo, rollback or a trial needs.
impl<R> Tetris<R> {
    /// Exactly what [`place`](Self::place) takes now, with the moves to each. `None` if no block is
    /// falling.
    #[must_use]
    pub fn placements(&self) -> Option<LegalPlacements<'_>> {
        self.engine.placements()
    }

    /// Locks a block at `placement` with this `spin`, as if the moves there had been played in no
    /// time. If the falling block is of another type, it holds first. There are no drop points.
    ///
    /// ```
    /// use blockfall::{Rules, Tetris};
    ///
    /// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
    /// let (block, spin) = game.placements().unwrap().with_spins().next().unwrap();
    /// assert!(game.place(block, spin)?.block().same_cells(block));
    /// # Ok::<(), blockfall::PlaceError>(())
    /// ```
    ///
    /// # Errors
    /// If it is not one of the [`placements`](Self::placements). Nothing changes.
    pub fn place(&mut self, placement: Block, spin: Spin) -> Result<Lock, PlaceError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.place(placement, spin, host))
    }

    /// [`place`](Self::place) with the best spin that the placement allows, for a click or a bot that
    /// names only the cells.
    ///
    /// # Errors
    /// As for [`place`](Self::place).
    pub fn place_best_spin(&mut self, placement: Block) -> Result<Lock, PlaceError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.place_best_spin(placement, host))
    }

    /// The board, hold, combo and chain, for a search. Rows that are clearing are already gone.
    #[must_use]
    pub fn position(&self) -> Position {
        self.engine.position_after_clear()
    }

    /// What the falling block can still do, for a player who presses a button once each `pace`.
    /// With a pace of zero no time passes. `None` if no block is falling.
    #[must_use]
    pub fn reachable(&self, pace: Duration) -> Option<Reachable<'_>> {
        self.engine.reachable(pace)
    }

    /// The RNG that will deal the blocks after those in the queue.
    #[must_use]
    pub const fn rng(&self) -> &R {
        &self.rng
    }

    /// Replaces the RNG, and returns the old one.
    pub fn set_rng(&mut self, rng: R) -> R {
        core::mem::replace(&mut self.rng, rng)
    }

    /// The same game on another RNG, of any type. Give a search a clone with one of its own, and it
    /// can't see the true future.
    #[must_use]
    pub fn with_rng<S>(self, rng: S) -> Tetris<S> {
        let engine = self.engine;
        Tetris { engine, rng }
    }

    /// A hash of all that decides the rest of the game, for finding out that two machines have drifted
    /// apart. It is the same on every target, and after a save. Of the RNG it takes the next 128 bits,
    /// drawn from a clone.
    #[must_use]
    pub fn checksum(&self) -> u64
    where
        R: Rng + Clone,
    {
        crate::stored::fields::stir(self.hash_of_state(), self.rules().hash_of_the_rest())
    }

    /// Checks that the game is in a state that play can reach. Every game passes, unless the engine
    /// has a fault: call it in your own tests. A save is checked in the same way as it loads.
    ///
    /// # Errors
    /// With the part of the state that is wrong.
    pub fn check_invariants(&self) -> Result<(), InvariantError> {
        self.engine.check_invariants()
    }
}
