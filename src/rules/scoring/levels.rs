//! What raises the level, and TGM's grades.

use core::fmt;
use core::num::NonZeroU32;

use crate::rules::Rules;
use crate::rules::nanos::FRAME_NANOS;

/// What raises the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Levels {
    /// Each [goal of lines](Rules::with_lines_per_level), from the [first](FirstLevelUp) on.
    Lines,
    /// Each ten lines, by the NES cartridge's own test, which reads decimal digits as hexadecimal.
    NesExact,
    /// Each line, and each block that enters except at levels 99, 199 and so on, and 998. It stops
    /// at 999, and the game has a [`Grade`].
    Tgm,
}

impl Rules {
    /// The level of a game that has cleared `lines` and was never set to another.
    #[inline]
    pub(crate) fn level_at(&self, lines: u32) -> u32 {
        let goals = lines / NonZeroU32::from(self.lines_per_level);
        self.first_level_up.level(self.start_level, goals)
    }

    /// The level after a clear takes the count of lines from `before` to `after`.
    #[inline]
    pub(crate) fn level_after_clear(&self, level: u32, before: u32, after: u32) -> u32 {
        match self.levels {
            Levels::Lines => level.saturating_add(self.level_at(after) - self.level_at(before)),
            Levels::NesExact => (before / 10..after / 10).fold(level, |level, tens| {
                level + u32::from(digits_as_hexadecimal(tens + 1) > level)
            }),
            Levels::Tgm => level.saturating_add(after - before).min(level.max(999)),
        }
    }

    /// The level once a block other than the first has entered.
    #[inline]
    pub(crate) fn level_after_entry(&self, level: u32) -> u32 {
        level + u32::from(self.levels == Levels::Tgm && level < 998 && level % 100 != 99)
    }
}

/// 13 gives 0x13. Only three digits count.
fn digits_as_hexadecimal(number: u32) -> u32 {
    number / 100 % 10 * 0x100 + number / 10 % 10 * 0x10 + number % 10
}

/// When a game that starts at a high level first rises. After that it rises at every goal of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum FirstLevelUp {
    /// After one goal, whatever the start level.
    AfterOneGoal,
    /// When a game from level 1 would: after `start` goals.
    AfterCatchingUp,
    /// After `min(start + 1, max(10, start − 5))` goals, as on the NES.
    Nes,
    /// Never: the level stays as it starts.
    Never,
}

impl FirstLevelUp {
    /// The level after this many whole goals of lines.
    #[inline]
    fn level(self, start: u32, goals: u32) -> u32 {
        let goals_without_rise = match self {
            Self::AfterOneGoal => 0,
            Self::AfterCatchingUp => start.saturating_sub(1),
            Self::Nes => start.min(start.saturating_sub(6).max(9)),
            Self::Never => u32::MAX,
        };
        start.saturating_add(goals.saturating_sub(goals_without_rise))
    }
}

/// The score from which each grade after 9 is held, in hundreds.
const THRESHOLDS: [u16; 17] = [
    4, 8, 14, 20, 35, 55, 80, 120, 160, 220, 300, 400, 520, 660, 820, 1000, 1200,
];

/// What GM takes: at each level, at least this score in at most this many frames.
const CHECKPOINTS: [(u32, u32, u16); 3] = [
    (300, 12_000, 15_300),
    (500, 40_000, 27_000),
    (999, 126_000, 48_600),
];

/// A grade of TGM. From worst to best, they display as `9` to `1`, `S1` to `S9`, and `GM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade(u8);

impl Grade {
    /// The best grade. It takes enough points, soon enough, at each of levels 300, 500 and 999.
    pub const GRAND_MASTER: Self = Self(THRESHOLDS.len() as u8 + 1);

    pub(crate) fn new(score: u64, checkpoints_passed: u8) -> Self {
        if usize::from(checkpoints_passed) >= CHECKPOINTS.len() {
            return Self::GRAND_MASTER;
        }
        let is_reached = |hundreds: &&u16| score >= 100 * u64::from(**hundreds);
        Self(THRESHOLDS.iter().filter(is_reached).count() as u8)
    }

    /// Whether a clear between these levels passes the next checkpoint.
    pub(crate) fn passes_checkpoint(passed: u8, levels: [u32; 2], score: u64, clock: u64) -> bool {
        let next = CHECKPOINTS.get(usize::from(passed));
        next.is_some_and(|&(level, points, frames)| {
            let is_in_time = clock <= u64::from(frames) * u64::from(FRAME_NANOS);
            levels[0] < level && level <= levels[1] && score >= points.into() && is_in_time
        })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: &str = "9 8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9 GM";
        f.pad(NAMES.split(' ').nth(self.0.into()).unwrap_or_default())
    }
}
