//! What a lock is worth: points, attack, levels and grades.

mod attack;
mod levels;
mod score;

use crate::rules::Spin;

pub use attack::{Attack, AttackTable};
pub use levels::{FirstLevelUp, Grade, Levels};
pub(crate) use score::{Formula, Streak};
pub use score::{LevelMultiplier, ScoreTable};

/// What one lock achieves: what the [score](ScoreTable::points) and
/// [attack](AttackTable::rows) tables price. A bot can price a move before playing it.
///
/// ```
/// use blockfall::{Rules, Spin, rules::Clear};
///
/// let clear = Clear::new(2, Spin::Full).with_back_to_back(true);
/// assert_eq!(Rules::GUIDELINE.attack().rows(clear), 5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clear {
    lines: u32,
    spin: Spin,
    combo: u32,
    pub(crate) back_to_back: bool,
    perfect: bool,
    pub(crate) garbage_lines: u8,
    pub(crate) broken_chain: u16,
    /// The length of the chain that it extends, where the attack table asks for it. Otherwise 0.
    pub(crate) chain: u16,
}

impl Clear {
    /// A lock that clears `lines`, with no bonus. More than four, which takes rows left full,
    /// count as four.
    pub const fn new(lines: u32, spin: Spin) -> Self {
        Self {
            lines,
            spin,
            combo: 0,
            back_to_back: false,
            perfect: false,
            garbage_lines: 0,
            broken_chain: 0,
            chain: 0,
        }
    }

    getters! {
        /// The number of lines.
        lines: u32;
        /// Whether it is a spin.
        spin: Spin;
        /// How many locks in a row cleared lines just before this one. 0 if this one clears none.
        combo: u32;
    }

    /// Sets how many locks in a row cleared lines just before this one. With no lines it stays 0.
    #[must_use]
    pub const fn with_combo(mut self, combo: u32) -> Self {
        self.combo = if self.lines > 0 { combo } else { 0 };
        self
    }

    /// Sets whether the clear before was four lines or a spin. It counts only if this one is too.
    #[must_use]
    pub const fn with_back_to_back(mut self, is_ready: bool) -> Self {
        self.back_to_back = is_ready && self.is_difficult();
        self
    }

    /// [`with_back_to_back`](Self::with_back_to_back) for a table that goes by the length of the
    /// chain so far, as [`back_to_back`](crate::Tetris::back_to_back) tells it. A clear that extends
    /// the chain gets its [logarithmic bonus](AttackTable::with_logarithmic_chaining), and
    /// one that breaks it releases its [surge](AttackTable::with_surge).
    #[must_use]
    pub const fn with_chain(mut self, clears: u16) -> Self {
        let is_broken = self.lines > 0 && !self.is_difficult();
        self.chain = clears;
        self.broken_chain = if is_broken { clears } else { 0 };
        self.with_back_to_back(clears > 0)
    }

    /// Whether this clear and the one before are each four lines or a spin.
    pub const fn is_back_to_back(&self) -> bool {
        self.back_to_back
    }

    /// Sets whether the clear leaves the board empty. With no lines it does not.
    #[must_use]
    pub const fn with_perfect_clear(mut self, is_perfect: bool) -> Self {
        self.perfect = is_perfect && self.lines > 0;
        self
    }

    /// Whether the clear leaves the board empty.
    pub const fn is_perfect_clear(&self) -> bool {
        self.perfect
    }

    /// How many of the lines had a garbage cell. [`Position::lock`](crate::position::Position::lock)
    /// counts them.
    pub const fn garbage_lines(&self) -> u32 {
        self.garbage_lines as u32
    }

    /// Whether it starts or extends a back-to-back chain.
    pub(crate) const fn is_difficult(self) -> bool {
        self.lines >= 4 || self.lines > 0 && !matches!(self.spin, Spin::None)
    }

    /// The column of a table.
    #[inline]
    fn column(self) -> usize {
        self.lines.min(4) as usize
    }
}
