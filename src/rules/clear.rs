use super::{Spin, plain_settings};

/// What one lock achieves: what the [score](super::ScoreTable::points) and
/// [attack](super::AttackTable::rows) tables price. A bot can price a move before playing it.
///
/// ```
/// use blockfall::{Rules, Spin, rules::Clear};
///
/// let clear = Clear::new(2, Spin::Full).with_back_to_back(true);
/// assert_eq!(Rules::GUIDELINE.attack().rows(clear), 5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clear {
    pub(crate) lines: u32,
    pub(crate) spin: Spin,
    pub(crate) combo: u32,
    pub(crate) back_to_back: bool,
    pub(crate) perfect: bool,
}

impl Clear {
    /// A lock that clears `lines`, with no bonus. More than four, which takes rows left full,
    /// count as four.
    #[must_use]
    pub const fn new(lines: u32, spin: Spin) -> Self {
        Self {
            lines,
            spin,
            combo: 0,
            back_to_back: false,
            perfect: false,
        }
    }

    plain_settings! {
        /// Sets how many locks in a row cleared lines just before this one.
        combo: u32 = with_combo, combo;
        /// Sets whether this clear and the one before were each four lines or a spin.
        back_to_back: bool = with_back_to_back, is_back_to_back;
        /// Sets whether the clear leaves the board empty.
        perfect: bool = with_perfect_clear, is_perfect_clear;
    }

    /// The column of a table.
    #[inline]
    pub(super) fn column(self) -> usize {
        self.lines.min(4) as usize
    }
}
