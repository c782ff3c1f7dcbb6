//! Inside the engine a time is whole nanoseconds in a `u32`, which a small processor handles well.

use core::num::NonZeroU32;
use core::time::Duration;

use crate::rules::{SettingError, const_try};
use crate::stored::fields::{Field, Optional};

pub(crate) type Nanos = u32;

/// A sixtieth of a second, to the nanosecond: the frame of TGM and of Tetra League.
pub const FRAME: Duration = duration(FRAME_NANOS);
pub(crate) const FRAME_NANOS: Nanos = 16_666_667;

/// One frame of the NTSC NES: 1/60.0988 s, to the nanosecond.
pub const NES_FRAME: Duration = duration(nes_frames(1));

const SECOND: Nanos = 1_000_000_000;
const LONGEST: Duration = Duration::from_secs(4);

pub(crate) const fn nes_frames(count: u8) -> Nanos {
    16_639_267 * count as Nanos
}

#[inline]
pub(crate) const fn duration(nanos: Nanos) -> Duration {
    Duration::new(0, nanos)
}

/// An interval of any length. Saturating at 136 years loses nothing: see `MAX_LOCKS_PER_UPDATE`.
#[inline]
pub(crate) const fn long_nanos(time: Duration) -> u64 {
    let seconds = if time.as_secs() >> 32 == 0 {
        time.as_secs() as u32
    } else {
        u32::MAX
    };
    seconds as u64 * SECOND as u64 + time.subsec_nanos() as u64
}

pub(crate) const fn checked_nanos(time: Duration) -> Result<Nanos, SettingError> {
    let nanos = long_nanos(time);
    if nanos <= long_nanos(LONGEST) {
        Ok(nanos as Nanos)
    } else {
        Err(SettingError::TimeTooLong)
    }
}

pub(crate) const fn nonzero_nanos(time: Duration) -> Result<NonZeroU32, SettingError> {
    match NonZeroU32::new(const_try!(checked_nanos(time))) {
        Some(nanos) => Ok(nanos),
        None => Err(SettingError::ZeroTime),
    }
}

/// A time of at most 4 seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Time(pub Nanos);

impl Time {
    pub const ZERO: Self = Self(0);
    pub const LONGEST: Self = Self(long_nanos(LONGEST) as Nanos);

    pub const fn new(time: Duration) -> Result<Self, SettingError> {
        Ok(Self(const_try!(checked_nanos(time))))
    }
}

impl Field for Time {
    #[inline]
    fn number(self) -> u64 {
        self.0.into()
    }

    #[inline]
    fn with_number(self, number: u64) -> Option<Self> {
        (number <= long_nanos(LONGEST)).then_some(Self(number as Nanos))
    }
}

impl Optional for Time {
    const ANY: Self = Self::ZERO;
}
