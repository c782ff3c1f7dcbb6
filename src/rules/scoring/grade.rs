use core::fmt;

use crate::rules::nanos::FRAME_NANOS;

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
///
/// ```
/// use blockfall::{Rules, Tetris, rules::Grade};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::TGM, 1);
/// game.add_points(16_000);
/// let grade = game.grade().unwrap();
/// assert!(grade.to_string() == "S1" && grade < Grade::GRAND_MASTER);
/// ```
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
        CHECKPOINTS
            .get(usize::from(passed))
            .is_some_and(|&(level, points, frames)| {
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
