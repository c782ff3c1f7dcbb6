//! What a game is doing, and how far along that is.

use core::time::Duration;

use super::{ClearedRows, Tetris};
use crate::piece::BlockType;
use crate::rules::nanos::{Nanos, duration};
use crate::rules::{Falling, GameOver};

/// What a game is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// A block is in play.
    Falling,
    /// These rows are full, and stay on the board until the clear delay ends.
    Clearing(ClearedRows, Progress),
    /// The next block enters when the entry delay ends, or as soon as [there is one](crate::AfterScript::Wait).
    Entering(Progress),
    /// The game has ended.
    Over(GameOver),
    /// The first block enters when the [countdown](crate::Rules::with_countdown) ends.
    Countdown(Progress),
}

/// [`Phase`] with all that it needs to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Countdown(Progress),
    Falling(Falling),
    Clearing {
        delay: Progress,
        entry_delay: Nanos,
    },
    Entering(Progress),
    /// `unplaced` was falling, or had no room to enter. It comes back if the game is revived.
    Over {
        cause: GameOver,
        unplaced: Option<BlockType>,
    },
}

/// How far along a delay is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    pub(crate) elapsed: Nanos,
    pub(crate) total: Nanos,
}

impl Progress {
    #[inline]
    pub(super) const fn starting(total: Nanos) -> Self {
        Self { elapsed: 0, total }
    }

    /// The time since the delay began.
    #[must_use]
    pub const fn elapsed(self) -> Duration {
        duration(self.elapsed)
    }

    /// The whole length of the delay.
    #[must_use]
    pub const fn total(self) -> Duration {
        duration(self.total)
    }

    /// Which of `steps` equal parts the delay is in, from 0 to `steps - 1`: an animation's frame.
    #[must_use]
    pub const fn step_of(self, steps: u8) -> u8 {
        match (self.elapsed as u64 * steps as u64).checked_div(self.total as u64) {
            Some(step) if step < steps as u64 => step as u8,
            Some(_) => steps.saturating_sub(1),
            None => 0,
        }
    }

    #[inline]
    pub(crate) const fn left(self) -> Nanos {
        self.total - self.elapsed
    }
}

impl<R> Tetris<R> {
    /// What the game is doing.
    #[must_use]
    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Countdown(delay) => Phase::Countdown(delay),
            Stage::Falling(_) => Phase::Falling,
            Stage::Clearing { delay, .. } => Phase::Clearing(
                ClearedRows::new(self.board().full_rows(), self.rules.size),
                delay,
            ),
            Stage::Entering(delay) => Phase::Entering(delay),
            Stage::Over { cause, .. } => Phase::Over(cause),
        }
    }

    /// How far the lock delay has run, while the block rests on something.
    #[inline]
    #[must_use]
    pub fn lock_progress(&self) -> Option<Progress> {
        let (falling, total) = (self.falling()?, self.rules.nanos_at_rest()?);
        let elapsed = falling.rested;
        (self.board().supports(falling.block)).then_some(Progress { elapsed, total })
    }

    /// How far the block is toward its next row, for drawing it between two. `None` if it rests or
    /// there is no gravity. An [`InputDriver`](crate::input::InputDriver::fall_progress) adds soft drop.
    #[must_use]
    pub fn fall_progress(&self) -> Option<Progress> {
        self.gravity_progress().filter(|_| {
            self.block()
                .is_some_and(|block| !self.board().supports(block))
        })
    }

    #[inline]
    pub(super) fn gravity_progress(&self) -> Option<Progress> {
        let total = self.nanos_per_row()?;
        // A steady gravity clock can be past its interval when the level has just risen.
        let elapsed = self.gravity_clock.min(total);
        Some(Progress { elapsed, total })
    }

    /// Gravity that grows is fixed for a row when the row begins, so how time is split can't matter.
    pub(crate) fn nanos_per_row(&self) -> Option<Nanos> {
        let row_began = self.clock.saturating_sub(self.gravity_clock.into());
        self.rules.nanos_per_row(self.tally.level, row_began)
    }
}
