//! Locking a placement in one call, and the searches that start from a game.

use core::time::Duration;

use rand_core::Rng;

use super::{Engine, Host, Lock, Tetris};
use crate::fall::Surroundings;
use crate::search::{LegalPlacements, Reachable};
use crate::{Block, Board, Spin};

/// # Placing blocks
///
/// For bots, and for games in which a click places a block. These need the `search` feature.
impl<R> Tetris<R> {
    /// Exactly what [`place`](Self::place) takes now, with the moves to each. `None` if no block is
    /// falling.
    pub fn placements(&self) -> Option<LegalPlacements<'_>> {
        self.engine.placements()
    }

    /// What the falling block can still do, for a player who presses a button once each `pace`.
    /// With a pace of zero no time passes. `None` if no block is falling.
    pub fn reachable(&self, pace: Duration) -> Option<Reachable<'_>> {
        self.engine.reachable(pace)
    }
}

impl<R: Rng> Tetris<R> {
    /// Locks a block at `placement` with this `spin`, as if the moves there had been played in no
    /// time. If the falling block is of another type, it holds first. There are no drop points.
    ///
    /// # Errors
    /// If it is not one of the [`placements`](Self::placements). Nothing changes.
    pub fn place(&mut self, placement: Block, spin: Spin) -> Result<Lock, PlaceError> {
        self.call(|engine, host| engine.place(placement, spin, host))
    }

    /// [`place`](Self::place) with the best spin that the placement allows, for a click or a bot that
    /// names only the cells.
    ///
    /// # Errors
    /// As for [`place`](Self::place).
    pub fn place_best_spin(&mut self, placement: Block) -> Result<Lock, PlaceError> {
        self.call(|engine, host| engine.place_best_spin(placement, host))
    }
}

impl Engine {
    pub fn place(
        &mut self,
        placement: Block,
        spin: Spin,
        host: &mut Host,
    ) -> Result<Lock, PlaceError> {
        if self.check_placement(placement, spin)? {
            self.hold(host);
        }
        self.fall.replace_block(placement);
        self.fall.set_soft_drop_rows(0, &self.rules);
        let lock = self.lock_as(spin, host);
        self.end_if_won(host);
        lock.ok_or(PlaceError::Unreachable)
    }

    pub(super) fn place_best_spin(
        &mut self,
        placement: Block,
        host: &mut Host,
    ) -> Result<Lock, PlaceError> {
        self.place(placement, self.best_spin(placement), host)
    }

    pub fn best_spin(&self, placement: Block) -> Spin {
        let is_allowed = |&spin: &Spin| self.check_placement(placement, spin).is_ok();
        let best = [Spin::Full, Spin::Mini].into_iter().find(is_allowed);
        best.unwrap_or(Spin::None)
    }

    /// Tells whether it takes a hold.
    pub fn check_placement(&self, placement: Block, spin: Spin) -> Result<bool, PlaceError> {
        let mut block = self.reachable(Duration::ZERO).ok_or(PlaceError::NoBlock)?;
        let holds = block.block().kind != placement.kind;
        if holds {
            let swapped = self.reachable_after_hold(Duration::ZERO);
            block = (swapped.filter(|swapped| swapped.block().kind == placement.kind))
                .ok_or(PlaceError::WrongType)?;
        }
        let is_legal = block.is_legal(placement, spin);
        is_legal.then_some(holds).ok_or(PlaceError::Unreachable)
    }

    pub fn placements(&self) -> Option<LegalPlacements<'_>> {
        let falling = self.reachable(Duration::ZERO)?;
        let after_hold = (self.reachable_after_hold(Duration::ZERO))
            .filter(|swapped| swapped.block().kind != falling.block().kind);
        Some(LegalPlacements {
            falling,
            after_hold,
        })
    }

    pub fn reachable(&self, pace: Duration) -> Option<Reachable<'_>> {
        Some(Reachable::new(*self.fall()?, self.surroundings(), pace))
    }

    pub fn reachable_after_hold(&self, pace: Duration) -> Option<Reachable<'_>> {
        Some(self.reachable_after_entry(self.board(), self.block_after_hold()?, pace))
    }

    /// What `block` could do if it entered `board` now, with its first press one `pace` later.
    pub fn reachable_after_entry<'a>(
        &'a self,
        board: &'a Board,
        block: Block,
        pace: Duration,
    ) -> Reachable<'a> {
        let around = Surroundings {
            board,
            ..self.surroundings()
        };
        let mut fall = self.fall;
        fall.enter(block, &around);
        Reachable::new(fall, around, pace).after_one_pace()
    }

    /// The block that hold would bring in, once it has entered. `None` if hold won't work, if the
    /// block has no room, or if the player can't see which it is.
    pub fn block_after_hold(&self) -> Option<Block> {
        let swapped = self.held_block().or_else(|| self.previews().next());
        (self.position).enter(swapped.filter(|_| self.can_hold())?, &self.rules)
    }
}

/// Why [`Tetris::place`](crate::Tetris::place) refused.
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

error! { PlaceError:
    Self::NoBlock => "no block is falling";
    Self::WrongType => "neither the falling block nor hold gives a block of that type";
    Self::Unreachable => "no moves lock the block there with that spin";
}
