use crate::rules::Spin;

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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clear {
    pub(super) lines: u32,
    pub(super) spin: Spin,
    pub(super) combo: u32,
    pub(crate) back_to_back: bool,
    pub(super) perfect: bool,
    pub(crate) garbage_lines: u8,
    pub(crate) broken_chain: u16,
    /// The length of the chain that it extends, where the attack table asks for it. Otherwise 0.
    pub(crate) chain: u16,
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
            garbage_lines: 0,
            broken_chain: 0,
            chain: 0,
        }
    }

    /// The number of lines.
    #[inline]
    #[must_use]
    pub const fn lines(&self) -> u32 {
        self.lines
    }

    /// Whether it is a spin.
    #[must_use]
    pub const fn spin(&self) -> Spin {
        self.spin
    }

    /// Sets how many locks in a row cleared lines just before this one. With no lines it stays 0.
    #[must_use]
    pub const fn with_combo(mut self, combo: u32) -> Self {
        self.combo = if self.lines > 0 { combo } else { 0 };
        self
    }

    /// How many locks in a row cleared lines just before this one. 0 if this one clears none.
    #[inline]
    #[must_use]
    pub const fn combo(&self) -> u32 {
        self.combo
    }

    /// Sets whether the clear before was four lines or a spin. It counts only if this one is too.
    #[must_use]
    pub const fn with_back_to_back(mut self, is_ready: bool) -> Self {
        self.back_to_back = is_ready && self.is_difficult();
        self
    }

    /// [`with_back_to_back`](Self::with_back_to_back) for a table that goes by the length of the
    /// chain so far, as [`back_to_back`](crate::Tetris::back_to_back) tells it. A clear that extends
    /// the chain gets its [logarithmic bonus](super::AttackTable::with_logarithmic_chaining), and
    /// one that breaks it releases its [surge](super::AttackTable::with_surge).
    #[must_use]
    pub const fn with_chain(mut self, clears: u16) -> Self {
        let is_broken = self.lines > 0 && !self.is_difficult();
        self.chain = clears;
        self.broken_chain = if is_broken { clears } else { 0 };
        self.with_back_to_back(clears > 0)
    }

    /// Whether this clear and the one before are each four lines or a spin.
    #[must_use]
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
    #[inline]
    #[must_use]
    pub const fn is_perfect_clear(&self) -> bool {
        self.perfect
    }

    /// How many of the lines had a garbage cell. [`Position::lock`](crate::position::Position::lock)
    /// counts them.
    #[must_use]
    pub const fn garbage_lines(&self) -> u32 {
        self.garbage_lines as u32
    }

    /// Whether it starts or extends a back-to-back chain.
    #[inline]
    pub(crate) const fn is_difficult(self) -> bool {
        self.lines >= 4 || self.lines > 0 && !matches!(self.spin, Spin::None)
    }

    /// The column of a table.
    #[inline]
    pub(super) fn column(self) -> usize {
        self.lines.min(4) as usize
    }
}
