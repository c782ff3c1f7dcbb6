//! Time: gravity, the lock delay, and the delays between blocks.

use core::time::Duration;

use rand_core::Rng;

use super::{ClearedRows, Event, Movement, Stage, Tetris, ignore};
use crate::rules::GameOver;
use crate::rules::nanos::{Nanos, duration, long_nanos};

/// A constant RNG can deal a narrow board nothing but lines, so that it never tops out. This
/// bounds the work of one call, and with it the time that one call can use up: under a year.
pub(crate) const MAX_LOCKS_PER_UPDATE: u32 = 1 << 16;

/// What a game is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// A block is in play.
    Falling,
    /// These rows are full, and stay on the board until the clear delay ends.
    Clearing(ClearedRows, Progress),
    /// The next block enters when the entry delay ends.
    Entering(Progress),
    /// The game has ended.
    Over(GameOver),
}

/// How far along a delay is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    elapsed: Nanos,
    total: Nanos,
}

impl Progress {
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
            Some(step) => step as u8,
            None => 0,
        }
    }
}

/// Time.
impl<R: Rng> Tetris<R> {
    /// Lets `elapsed` pass: blocks fall and lock, and delays run out.
    ///
    /// Time is exact to the nanosecond. `update(a); update(b)` is the same as `update(a + b)`, and
    /// the work follows what happens, not the length of the interval. One call stops after 65,536
    /// locks and drops the rest of its time; an unplayed game gets that far only on a broken RNG.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, ignore);
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        self.advance(long_nanos(elapsed), &mut on_event);
    }

    pub(crate) fn advance(&mut self, mut nanos: u64, emit: &mut impl FnMut(Event)) {
        let mut locks_left = MAX_LOCKS_PER_UPDATE;
        while let (Some(due), 1..) = (self.nanos_until_next(), locks_left) {
            let Some(rest) = nanos.checked_sub(due.into()) else {
                return self.run_timer(nanos as Nanos);
            };
            nanos = rest;
            self.run_timer(due);
            if self.expire_timer(emit) {
                locks_left -= 1;
            }
        }
    }

    /// Adds time to the one timer that is running. Under zero gravity a block in the air has none.
    pub(crate) fn run_timer(&mut self, nanos: Nanos) {
        let is_locking = self.lock_progress().is_some();
        let has_gravity = self.nanos_per_row().is_some();
        let timer = match &mut self.stage {
            Stage::Falling(falling) if is_locking => &mut falling.rested,
            Stage::Falling(_) if has_gravity => &mut self.gravity_clock,
            Stage::Clearing { elapsed, .. } | Stage::Entering { elapsed, .. } => elapsed,
            Stage::Falling(_) | Stage::Over(_) => return,
        };
        *timer = timer.saturating_add(nanos);
    }

    /// Does what the running timer was waiting for, and tells whether that was a lock.
    pub(crate) fn expire_timer(&mut self, emit: &mut impl FnMut(Event)) -> bool {
        match self.stage {
            Stage::Falling(_) if self.lock_progress().is_some() => {
                self.lock(emit);
                return true;
            }
            Stage::Falling(_) => {
                let interval = self.nanos_per_row().unwrap_or(0);
                self.gravity_clock = self.gravity_clock.saturating_sub(interval);
                return !self.step(Movement::Gravity, emit);
            }
            Stage::Clearing { entry_delay, .. } => self.finish_clear(entry_delay, emit),
            Stage::Entering { .. } => self.enter_next(emit),
            Stage::Over(_) => {}
        }
        false
    }
}

impl<R> Tetris<R> {
    /// How long the host may sleep before the game changes by itself; `None` if it never will.
    #[must_use]
    pub fn time_until_next(&self) -> Option<Duration> {
        self.nanos_until_next().map(duration)
    }

    /// What the game is doing.
    #[must_use]
    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Falling(_) => Phase::Falling,
            Stage::Clearing { elapsed, .. } => Phase::Clearing(
                ClearedRows::new(self.board().full_rows(), self.rules.size),
                Progress {
                    elapsed,
                    total: self.rules.clear_delay,
                },
            ),
            Stage::Entering {
                elapsed,
                entry_delay,
            } => Phase::Entering(Progress {
                elapsed,
                total: entry_delay,
            }),
            Stage::Over(cause) => Phase::Over(cause),
        }
    }

    /// How far the lock delay has run, while the block rests on something.
    #[inline]
    #[must_use]
    pub fn lock_progress(&self) -> Option<Progress> {
        let (Stage::Falling(falling), Some((delay, _))) = (&self.stage, self.rules.lock_delay)
        else {
            return None;
        };
        let progress = Progress {
            elapsed: falling.rested,
            total: delay.get(),
        };
        self.board().supports(falling.block).then_some(progress)
    }

    pub(crate) fn nanos_until_next(&self) -> Option<Nanos> {
        let Progress { elapsed, total } = match self.stage {
            Stage::Falling(_) => match self.lock_progress() {
                Some(progress) => progress,
                None => Progress {
                    elapsed: self.gravity_clock,
                    total: self.nanos_per_row()?,
                },
            },
            Stage::Clearing { elapsed, .. } => Progress {
                elapsed,
                total: self.rules.clear_delay,
            },
            Stage::Entering {
                elapsed,
                entry_delay,
            } => Progress {
                elapsed,
                total: entry_delay,
            },
            Stage::Over(_) => return None,
        };
        // A steady gravity clock can be past its interval when the level has just risen.
        Some(total.saturating_sub(elapsed))
    }

    #[inline]
    pub(crate) fn nanos_per_row(&self) -> Option<Nanos> {
        self.rules
            .gravity
            .nanos_at(self.tally.level)
            .map(Nanos::from)
    }

    #[inline]
    pub(super) fn restart_gravity_clock(&mut self) {
        if !self.rules.steady_gravity_clock {
            self.gravity_clock = 0;
        }
    }
}
