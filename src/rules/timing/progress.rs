use core::time::Duration;

use super::nanos::{Nanos, duration};

/// How far along a delay is.
///
/// ```
/// use blockfall::Tetris;
/// use core::time::Duration;
///
/// let mut game = Tetris::from_seed(1);
/// game.update(Duration::from_millis(250));
/// let toward_the_next_row = game.fall_progress().unwrap();
/// assert_eq!(toward_the_next_row.total(), Duration::from_secs(1));
/// assert_eq!(toward_the_next_row.step_of(16), 4); // pixels, in a cell of 16
/// ```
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
            Some(step) if step < steps as u64 => step as u8,
            Some(_) => steps.saturating_sub(1),
            None => 0,
        }
    }

    /// More than `total` can have elapsed, as when gravity has just become faster. It is then due.
    #[inline]
    pub(crate) fn new(elapsed: Nanos, total: Nanos) -> Self {
        let elapsed = elapsed.min(total);
        Self { elapsed, total }
    }

    #[inline]
    pub(crate) const fn starting(total: Nanos) -> Self {
        Self { elapsed: 0, total }
    }

    #[inline]
    pub(crate) const fn length(self) -> Nanos {
        self.total
    }

    #[inline]
    pub(crate) const fn left(self) -> Nanos {
        self.total - self.elapsed
    }

    #[inline]
    pub(crate) fn pass(&mut self, nanos: Nanos) {
        debug_assert!(nanos <= self.left());
        self.elapsed += nanos;
    }
}
