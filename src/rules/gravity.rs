use core::num::NonZeroU32;
use core::time::Duration;

use super::nanos::{duration, nes_frames, nonzero_nanos};
use super::{SettingError, built_in, const_try};

const MAX_LEVELS: usize = 32;

/// How long a block takes to fall one row, at each level.
///
/// ```
/// use blockfall::{Rules, rules::GravityCurve};
/// use core::time::Duration;
///
/// const TIMES: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(1)];
/// static GENTLE: GravityCurve = match GravityCurve::new(1, &TIMES) {
///     Ok(curve) => curve,
///     Err(_) => panic!("a time is out of range"),
/// };
///
/// let rules = Rules::GUIDELINE.with_gravity(&GENTLE);
/// assert_eq!(GENTLE.time_per_row(99), Some(Duration::from_secs(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GravityCurve {
    pub(crate) first_level: u32,
    /// The last time given is repeated to the end.
    pub(crate) nanos_per_row: [Option<NonZeroU32>; MAX_LEVELS],
}

impl GravityCurve {
    /// No gravity at any level: a block falls only when the player moves it down.
    pub const ZERO_GRAVITY: Self = Self {
        first_level: 0,
        nanos_per_row: [None; MAX_LEVELS],
    };

    /// (0.8 − 0.007 (level − 1)) ^ (level − 1) seconds, from level 1 to 20. From level 19 a block
    /// falls over 20 rows in a sixtieth of a second ("20G"). The classic game uses it too.
    pub const GUIDELINE: Self = {
        const MICROS: [u64; 20] = [
            1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882,
            64_152, 42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 824, 455,
        ];
        built_in!({
            let mut times = [Duration::ZERO; MICROS.len()];
            let mut index = 0;
            while index < times.len() {
                times[index] = Duration::from_micros(MICROS[index]);
                index += 1;
            }
            Self::new(1, &times)
        })
    };

    /// The NTSC NES game's frames per row, from level 0 to 29.
    pub const NES: Self = {
        const FRAMES: [u8; 30] = [
            48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2,
            2, 2, 2, 1,
        ];
        built_in!({
            let mut times = [Duration::ZERO; FRAMES.len()];
            let mut index = 0;
            while index < times.len() {
                times[index] = duration(nes_frames(FRAMES[index]));
                index += 1;
            }
            Self::new(0, &times)
        })
    };

    /// A curve with one time for each level from `first_level` on. Earlier levels take the first
    /// time, and later ones the last.
    ///
    /// # Errors
    /// If there are not 1 to 32 times, or one is zero or over 4 seconds.
    pub const fn new(first_level: u32, times_per_row: &[Duration]) -> Result<Self, SettingError> {
        let ([.., last], ..=MAX_LEVELS) = (times_per_row, times_per_row.len()) else {
            return Err(SettingError::GravityLevels(times_per_row.len()));
        };
        let mut nanos_per_row = [Some(const_try!(nonzero_nanos(*last))); MAX_LEVELS];
        let (mut times, mut slots): (_, &mut [_]) = (times_per_row, &mut nanos_per_row);
        while let ([time, later_times @ ..], [slot, later_slots @ ..]) = (times, slots) {
            *slot = Some(const_try!(nonzero_nanos(*time)));
            (times, slots) = (later_times, later_slots);
        }
        Ok(Self {
            first_level,
            nanos_per_row,
        })
    }

    /// The time to fall one row at `level`, or `None` with zero gravity.
    #[must_use]
    pub fn time_per_row(&self, level: u32) -> Option<Duration> {
        self.nanos_at(level).map(|nanos| duration(nanos.get()))
    }

    #[inline]
    pub(crate) fn nanos_at(&self, level: u32) -> Option<NonZeroU32> {
        let index = level
            .saturating_sub(self.first_level)
            .min(MAX_LEVELS as u32 - 1);
        self.nanos_per_row[index as usize]
    }
}
