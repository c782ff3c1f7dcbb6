use core::num::NonZeroU16;
use core::time::Duration;

use crate::rules::nanos::{Nanos, checked_nanos, duration, nes_frames};
use crate::rules::{SettingError, const_try, plain_settings};

/// How held buttons feel: the settings of an [`InputDriver`](crate::input::InputDriver).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handling {
    pub(crate) das: Nanos,
    pub(crate) arr: Nanos,
    soft_drop: SoftDrop,
    pub(crate) both_directions: BothDirections,
    pub(crate) charging_in_delays: bool,
    pub(crate) wall_charge: bool,
    pub(crate) strict_soft_drop: bool,
}

/// How fast a block falls while soft drop is held. It is never slower than gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SoftDrop {
    /// This many times as fast as gravity; with zero gravity, this many rows a second.
    Factor(u16),
    /// One row in this time. Zero goes straight to the stack, without locking.
    Every(Duration),
}

/// Which way a block goes while left and right are both held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum BothDirections {
    /// The way that was pressed last. When it is released, the other resumes after the DAS.
    Newest,
    /// Right, as on the NES.
    Right,
}

impl Handling {
    /// A DAS of 167 ms, an ARR of 33 ms, and soft drop at 20 times gravity.
    pub const MODERN: Self = Self {
        das: 167_000_000,
        arr: 33_000_000,
        soft_drop: SoftDrop::Factor(20),
        both_directions: BothDirections::Newest,
        charging_in_delays: true,
        wall_charge: false,
        strict_soft_drop: false,
    };

    /// The NES game's: a DAS of 16 frames, an ARR of 6, and a row of soft drop every 2.
    pub const NES: Self = Self {
        das: nes_frames(16),
        arr: nes_frames(6),
        soft_drop: SoftDrop::Every(duration(nes_frames(2))),
        both_directions: BothDirections::Right,
        charging_in_delays: false,
        wall_charge: true,
        strict_soft_drop: true,
    };

    plain_settings! {
        /// Sets which way a block goes while left and right are both held.
        both_directions: BothDirections = with_both_directions, both_directions;
        /// Sets whether the DAS runs on during entry and clear delays. If not, it keeps the charge
        /// that it had, even through a release and a new press.
        charging_in_delays: bool = with_charging_in_delays, has_charging_in_delays;
        /// Sets whether a press that is blocked charges the DAS at once.
        wall_charge: bool = with_wall_charge, has_wall_charge;
        /// Sets whether soft drop works as on the NES: it waits before its first step, needs a new
        /// press for each block, and stops all shifting while it is held.
        strict_soft_drop: bool = with_strict_soft_drop, has_strict_soft_drop;
    }

    /// Sets the DAS: how long a direction is held before it repeats.
    ///
    /// # Errors
    /// If it is over 4 seconds.
    pub const fn with_das(self, das: Duration) -> Result<Self, SettingError> {
        Ok(Self {
            das: const_try!(checked_nanos(das)),
            ..self
        })
    }

    /// What [`with_das`](Self::with_das) sets.
    #[must_use]
    pub const fn das(&self) -> Duration {
        duration(self.das)
    }

    /// Sets the ARR: the time between repeats. Zero goes straight to the wall.
    ///
    /// # Errors
    /// If it is over 4 seconds.
    pub const fn with_arr(self, arr: Duration) -> Result<Self, SettingError> {
        Ok(Self {
            arr: const_try!(checked_nanos(arr)),
            ..self
        })
    }

    /// What [`with_arr`](Self::with_arr) sets.
    #[must_use]
    pub const fn arr(&self) -> Duration {
        duration(self.arr)
    }

    /// Sets the speed of soft drop.
    ///
    /// # Errors
    /// If a factor is zero or a time is over 4 seconds.
    pub const fn with_soft_drop(self, soft_drop: SoftDrop) -> Result<Self, SettingError> {
        match soft_drop {
            SoftDrop::Factor(0) => return Err(SettingError::ZeroSoftDropFactor),
            SoftDrop::Factor(_) => {}
            SoftDrop::Every(time) => _ = const_try!(checked_nanos(time)),
        }
        Ok(Self { soft_drop, ..self })
    }

    /// What [`with_soft_drop`](Self::with_soft_drop) sets.
    #[must_use]
    pub const fn soft_drop(&self) -> SoftDrop {
        self.soft_drop
    }

    /// The time between soft drop steps; `None` if gravity alone is as fast.
    pub(crate) fn soft_drop_interval(&self, gravity: Option<Nanos>) -> Option<Nanos> {
        let interval = match self.soft_drop {
            SoftDrop::Factor(factor) => {
                gravity.unwrap_or(1_000_000_000) / Nanos::from(NonZeroU16::new(factor)?.get())
            }
            SoftDrop::Every(time) => checked_nanos(time).ok()?,
        };
        gravity
            .is_none_or(|gravity| interval < gravity)
            .then_some(interval)
    }
}

impl Default for Handling {
    fn default() -> Self {
        Self::MODERN
    }
}
