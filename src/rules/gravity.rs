//! How fast blocks fall: by level, and as a game goes on.

use core::num::NonZeroU32;
use core::time::Duration;

use super::SettingError;
use super::nanos::{FRAME_NANOS, Nanos, duration, nes_frames, nonzero_nanos};
use super::text::presets;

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
    /// The level from which each time applies. If there are none, each has one level.
    pub(crate) steps: &'static [u32],
}

/// A built-in curve, with a time for each of some numbers. A `const` can't call `map`.
macro_rules! curve {
    ($first_level:literal, $numbers:ident, |$number:ident| $time:expr) => {
        built_in!({
            let mut times = [Duration::ZERO; $numbers.len()];
            let mut index: usize = 0;
            while index < times.len() {
                let $number = $numbers[index];
                times[index] = $time;
                index += 1;
            }
            GravityCurve::new($first_level, &times)
        })
    };
}

impl GravityCurve {
    /// No gravity at any level: a block falls only when the player moves it down.
    pub const ZERO_GRAVITY: Self = Self {
        first_level: 0,
        nanos_per_row: [None; MAX_LEVELS],
        steps: &[],
    };

    /// (0.8 − 0.007 (level − 1)) ^ (level − 1) seconds, from level 1 to 20. From level 19 a block
    /// falls over 20 rows in a sixtieth of a second ("20G"). The classic game uses it too.
    pub const GUIDELINE: Self = {
        const MICROS: [u64; 20] = [
            1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882,
            64_152, 42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 824, 455,
        ];
        curve!(1, MICROS, |micros| Duration::from_micros(micros))
    };

    /// The NTSC NES game's frames per row, from level 0 to 29.
    pub const NES: Self = {
        const FRAMES: [u8; 30] = [
            48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2,
            2, 2, 2, 1,
        ];
        curve!(0, FRAMES, |frames| duration(nes_frames(frames)))
    };

    /// Tetra League's 0.02 rows a frame, at every level. It [grows](crate::Rules::with_gravity_growth)
    /// with time instead.
    pub const TETRA_LEAGUE: Self = built_in!(Self::new(0, &[duration(833_333_333)]));

    /// TGM's, from level 0 to 20G at level 500. It slows down again at level 200.
    pub const TGM: Self = {
        const LEVELS: [u32; 30] = [
            0, 30, 35, 40, 50, 60, 70, 80, 90, 100, 120, 140, 160, 170, 200, 220, 230, 233, 236,
            239, 243, 247, 251, 300, 330, 360, 400, 420, 450, 500,
        ];
        /// In 256ths of a row a frame.
        const SPEEDS: [u64; 30] = [
            4, 6, 8, 10, 12, 16, 32, 48, 64, 80, 96, 112, 128, 144, 4, 32, 64, 96, 128, 160, 192,
            224, 256, 512, 768, 1024, 1280, 1024, 768, 5120,
        ];
        const CURVE: GravityCurve = curve!(0, SPEEDS, |speed| Duration::from_nanos(
            256 * FRAME_NANOS as u64 / speed
        ));
        built_in!(CURVE.with_steps(&LEVELS))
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
        let mut index: usize = 0;
        while index < times_per_row.len() {
            nanos_per_row[index] = Some(const_try!(nonzero_nanos(times_per_row[index])));
            index += 1;
        }
        Ok(Self {
            first_level,
            nanos_per_row,
            steps: &[],
        })
    }

    /// The curve with its first time applying from `levels[0]`, its second from `levels[1]`, and so
    /// on: for a game with more levels than speeds.
    ///
    /// # Errors
    /// If the levels don't rise, or there are over 32.
    pub const fn with_steps(self, levels: &'static [u32]) -> Result<Self, SettingError> {
        let mut rest = levels;
        while let [level, later @ ..] = rest {
            if later.len() >= MAX_LEVELS || matches!(later, [next, ..] if *next <= *level) {
                return Err(SettingError::GravitySteps);
            }
            rest = later;
        }
        Ok(Self {
            steps: levels,
            ..self
        })
    }

    /// The time to fall one row at `level`, or `None` with zero gravity.
    pub fn time_per_row(&self, level: u32) -> Option<Duration> {
        self.nanos_at(level).map(|nanos| duration(nanos.get()))
    }

    #[inline]
    pub(crate) fn nanos_at(&self, level: u32) -> Option<NonZeroU32> {
        let index: usize = match self.steps {
            [] => usize::try_from(level.saturating_sub(self.first_level)).unwrap_or(usize::MAX),
            [_, later @ ..] => later.iter().take_while(|&&from| from <= level).count(),
        };
        self.nanos_per_row[index.min(MAX_LEVELS - 1)]
    }
}

presets!(GravityCurve: GUIDELINE NES ZERO_GRAVITY TETRA_LEAGUE TGM);

/// The setting `gravity`: a curve, and a time for a row that can take its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gravity {
    pub curve: &'static GravityCurve,
    pub fixed: Option<NonZeroU32>,
}

impl Gravity {
    pub const fn of(curve: &'static GravityCurve) -> Self {
        Self { curve, fixed: None }
    }

    #[inline]
    pub fn nanos_at(&self, level: u32) -> Option<NonZeroU32> {
        self.fixed.or_else(|| self.curve.nanos_at(level))
    }
}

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
    pub(crate) fn quickened(self, per_row: NonZeroU32, clock: u64) -> Nanos {
        /// A time in nanoseconds times its speed in millionths of a row a second.
        const PRODUCT: u64 = 1_000_000_000_000_000;
        match self.at(clock) {
            0 => per_row.get(),
            growth => (PRODUCT / (PRODUCT / u64::from(per_row.get()) + growth)).max(1) as Nanos,
        }
    }
}
