use core::num::NonZeroU32;

use super::nanos::Nanos;
use crate::stored::fields::Field;

/// How gravity or attack grows late in a game. It rises by a sixtieth of its rate on each frame.
///
/// ```
/// use blockfall::rules::{Clear, Growth};
/// use blockfall::{Rules, Spin};
/// use core::time::Duration;
///
/// let one_percent = Growth { after_seconds: 60, millionths_per_second: 10_000 };
/// let rules = Rules::GUIDELINE.with_attack_growth(one_percent);
/// let rows = |seconds| rules.attack_at(Clear::new(4, Spin::None), Duration::from_secs(seconds)).rows();
/// assert_eq!([60, 160].map(rows), [4, 8]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Growth {
    /// The second of [`elapsed`](crate::Tetris::elapsed) time at which it begins.
    pub after_seconds: u16,
    /// What each second adds, in millionths: of a row a frame, or of the attack.
    pub millionths_per_second: u32,
}

impl Growth {
    /// No growth.
    pub const NONE: Self = Self {
        after_seconds: 0,
        millionths_per_second: 0,
    };

    /// The unit of [`at`](Self::at): sixty million of it are one.
    pub(crate) const ONE: u64 = 60_000_000;

    /// What has been added when the game's clock shows these nanoseconds. It stops at a thousand.
    #[inline]
    pub(crate) fn at(self, clock: u64) -> u64 {
        if self.millionths_per_second == 0 {
            return 0;
        }
        let nanos = clock.saturating_sub(u64::from(self.after_seconds) * 1_000_000_000);
        // Sixty frames to a billion nanoseconds.
        let frames = (nanos.saturating_mul(3) / 50_000_000).min(u32::MAX.into());
        (frames * u64::from(self.millionths_per_second)).min(1000 * Self::ONE)
    }

    /// What a time per row has shrunk to by then.
    #[inline]
    pub(super) fn quickened(self, per_row: NonZeroU32, clock: u64) -> Nanos {
        /// A time in nanoseconds times its speed in millionths of a row a second.
        const PRODUCT: u64 = 1_000_000_000_000_000;
        match self.at(clock) {
            0 => per_row.get(),
            growth => (PRODUCT / (PRODUCT / u64::from(per_row.get()) + growth)).max(1) as Nanos,
        }
    }
}

impl Field for Growth {
    #[inline]
    fn number(self) -> u64 {
        u64::from(self.millionths_per_second) << 16 | u64::from(self.after_seconds)
    }

    #[inline]
    fn with_number(self, number: u64) -> Option<Self> {
        Some(Self {
            after_seconds: number as u16,
            millionths_per_second: (number >> 16).try_into().ok()?,
        })
    }
}
