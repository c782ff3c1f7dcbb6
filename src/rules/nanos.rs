//! Inside the engine a time is whole nanoseconds in a `u32`, which a small processor handles well.

use core::num::NonZeroU32;
use core::time::Duration;

use super::{SettingError, const_try};

pub(crate) type Nanos = u32;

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
