//! Locking a placement in one call, and the searches that start from a game.

use core::fmt;
use core::time::Duration;

use rand_core::Rng;

use super::{Event, Lock, Tetris, ignore};
use crate::board::Board;
use crate::piece::Block;
use crate::rules::nanos::{Nanos, long_nanos};
use crate::rules::{Falling, Spin};
use crate::search::{Pace, Placements, Reachable};

/// Playing by placements.
impl<R: Rng> Tetris<R> {
    /// Locks a block at `placement` with this `spin`, as if the moves there had been played in no
    /// time. If the falling block is of another type, it holds first. There are no drop points.
    ///
    /// ```
    /// use blockfall::search::Placements;
    /// use blockfall::{Rules, Tetris};
    ///
    /// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
    /// let placements = Placements::new(game.board(), game.block().unwrap(), game.rules());
    /// let (block, spin) = placements.with_spins().next().unwrap();
    /// assert!(game.place(block, spin)?.block().same_cells(block));
    /// # Ok::<(), blockfall::PlaceError>(())
    /// ```
    ///
    /// # Errors
    /// If neither the falling block nor the one that hold shows can lock so. Limits on resets and
    /// kicks play no part, but true 20G does. Nothing changes.
    pub fn place(&mut self, placement: Block, spin: Spin) -> Result<Lock, PlaceError> {
        self.place_with(placement, spin, ignore)
    }

    /// [`place`](Self::place), with each [`Event`] passed to `on_event`.
    ///
    /// # Errors
    /// As for [`place`](Self::place).
    pub fn place_with(
        &mut self,
        placement: Block,
        spin: Spin,
        mut on_event: impl FnMut(Event),
    ) -> Result<Lock, PlaceError> {
        if self.check_placement(placement, spin)? {
            self.swap_with_held(&mut on_event);
        }
        self.lock_as(placement, spin, 0, &mut on_event)
            .ok_or(PlaceError::Unreachable)
    }
}

impl<R> Tetris<R> {
    /// Tells whether it takes a hold.
    pub(crate) fn check_placement(&self, placement: Block, spin: Spin) -> Result<bool, PlaceError> {
        let &falling = self.falling().ok_or(PlaceError::NoBlock)?;
        let holds = falling.block.kind != placement.kind;
        let start = if holds {
            let swapped = self
                .block_after_hold()
                .filter(|block| block.kind == placement.kind);
            Falling::new(swapped.ok_or(PlaceError::WrongType)?, self.board())
        } else {
            falling
        };
        let is_there = start.block.same_cells(placement) && self.board().supports(placement);
        let is_reachable = if self.lands_at_once() {
            let reachable = self.reachable_on(self.board(), start, Duration::ZERO);
            if holds {
                reachable.after_entering()
            } else {
                reachable
            }
            .can_lock_as(placement, spin)
        } else if is_there
            && spin
                == self
                    .rules
                    .spins
                    .judge(self.board(), start.block, start.last_move)
        {
            true
        } else {
            Placements::new(self.board(), start.block, &self.rules).can_lock_as(placement, spin)
        };
        is_reachable.then_some(holds).ok_or(PlaceError::Unreachable)
    }

    /// What the falling block can still do, for a player who presses a button once each `pace`.
    /// With a pace of zero no time passes. `None` if no block is falling.
    #[must_use]
    pub fn reachable(&self, pace: Duration) -> Option<Reachable<'_>> {
        Some(self.reachable_on(self.board(), *self.falling()?, pace))
    }

    pub(crate) fn reachable_on<'a>(
        &'a self,
        board: &'a Board,
        start: Falling,
        pace: Duration,
    ) -> Reachable<'a> {
        let pace = Pace {
            between_presses: long_nanos(pace).min(Nanos::MAX.into()) as Nanos,
            per_row: self.nanos_per_row(),
            gravity_clock: self.gravity_clock,
        };
        Reachable::new(board, start, &self.rules, pace)
    }

    /// The block that hold would bring in, once it has entered. `None` if hold won't work, if the
    /// block has no room, or if the player can't see which it is.
    pub(crate) fn block_after_hold(&self) -> Option<Block> {
        let swapped = self.held_block().or_else(|| self.previews().next());
        self.position
            .enter(swapped.filter(|_| self.can_hold())?, &self.rules)
    }

    #[inline]
    pub(crate) fn lands_at_once(&self) -> bool {
        self.rules.true_20g && self.rules.lands_at_once(self.nanos_per_row())
    }
}

/// Why [`Tetris::place`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlaceError {
    /// No block is falling.
    NoBlock,
    /// The type is not that of the falling block, and hold would not bring it in.
    WrongType,
    /// No moves lock the block there with that spin.
    Unreachable,
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoBlock => "no block is falling",
            Self::WrongType => "neither the falling block nor hold gives a block of that type",
            Self::Unreachable => "no moves lock the block there with that spin",
        })
    }
}

impl core::error::Error for PlaceError {}
