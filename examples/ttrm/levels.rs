//! The levels of Blitz, which set gravity by the lines cleared.

/// Gravity is far past 20G long before this level.
const LAST_LEVEL: i32 = 99;

#[derive(Clone, Copy)]
pub struct Levels {
    /// A level takes five times this many lines, times its number.
    pub length: f64,
    /// The seconds for a row are a power of this, less the step for each level.
    pub base: f64,
    pub step: f64,
}

impl Levels {
    /// In rows a frame.
    pub fn gravity_after(self, lines: u64) -> f64 {
        let mut needed = 0.0;
        let level = (1..LAST_LEVEL).find(|&level| {
            needed += (f64::from(level) * self.length * 5.0).ceil();
            needed > lines as f64
        });
        let passed = level.unwrap_or(LAST_LEVEL) - 1;
        let seconds = (self.base - f64::from(passed) * self.step).max(1e-9);
        (1.0 / 60.0 / seconds.powi(passed)).min(1e9)
    }
}
