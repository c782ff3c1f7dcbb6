//! Inside the engine a time is whole nanoseconds in a `u32`, which a small processor handles well.

use core::num::NonZeroU32;
use core::time::Duration;

use super::SettingError;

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

pub(crate) const fn duration(nanos: Nanos) -> Duration {
    Duration::new(0, nanos)
}

/// An interval of any length. Saturating at 136 years loses nothing: see `MAX_LOCKS_PER_UPDATE`.
#[inline]
pub(crate) const fn long_nanos(time: Duration) -> u64 {
    let (seconds, fits) = (time.as_secs() as u32, time.as_secs() >> 32 == 0);
    let seconds = if fits { seconds } else { u32::MAX };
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
    pub const fn elapsed(self) -> Duration {
        duration(self.elapsed)
    }

    /// The whole length of the delay.
    pub const fn total(self) -> Duration {
        duration(self.total)
    }

    /// Which of `steps` equal parts the delay is in, from 0 to `steps - 1`: an animation's frame.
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

    pub(crate) const fn starting(total: Nanos) -> Self {
        Self { elapsed: 0, total }
    }

    pub(crate) const fn length(self) -> Nanos {
        self.total
    }

    pub(crate) const fn left(self) -> Nanos {
        self.total - self.elapsed
    }

    #[inline]
    pub(crate) fn pass(&mut self, nanos: Nanos) {
        debug_assert!(nanos <= self.left());
        self.elapsed += nanos;
    }
}

/// A game whose frames a driver can play, with their steps in its own order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Frames {
    /// The NTSC NES game.
    Nes,
    /// The first TGM.
    Tgm,
}

impl Frames {
    pub(crate) const fn nanos(self) -> Nanos {
        match self {
            Self::Nes => nes_frames(1),
            Self::Tgm => FRAME_NANOS,
        }
    }

    /// The nearest number of frames to a time of at most 4 seconds, which is 240 of them.
    pub(crate) const fn count_in(self, nanos: Nanos) -> u8 {
        ((nanos + self.nanos() / 2) / self.nanos()) as u8
    }
}
