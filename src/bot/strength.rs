use core::time::Duration;

/// How well an [`Opponent`](super::Opponent) plays.
///
/// ```
/// use blockfall::bot::{Opponent, Strength};
/// use blockfall::search::lookahead::Slot;
///
/// let strength = Strength::Strong;
/// let memory = vec![Slot::EMPTY; strength.slots()];
/// let opponent = Opponent::new(memory, strength.budget()).with_pace(strength.pace());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Strength {
    /// Looks at the falling block alone, and takes three seconds over it.
    Beginner,
    /// Looks at 500 positions, and places a block in a second and a half.
    Casual,
    /// Looks at 4,000 positions, and places a block in 750 ms.
    Strong,
    /// Looks at 20,000 positions, and places three blocks a second.
    Expert,
}

impl Strength {
    /// Every strength, from the weakest.
    pub const ALL: &'static [Self] = &[Self::Beginner, Self::Casual, Self::Strong, Self::Expert];

    /// How many positions it judges for each block.
    #[must_use]
    pub const fn budget(self) -> u32 {
        [1, 500, 4_000, 20_000][self as usize]
    }

    /// How many [`Slot`](crate::search::lookahead::Slot)s of memory that takes.
    #[must_use]
    pub const fn slots(self) -> usize {
        self.budget() as usize / 80 + 4
    }

    /// How long the host should let pass between its blocks, against a person, if it
    /// [places](crate::Tetris::place) them.
    #[must_use]
    pub const fn time_per_block(self) -> Duration {
        Duration::from_millis([3_000, 1_500, 750, 333][self as usize])
    }

    /// The time between its presses, against a person: see [`Opponent::with_pace`](super::Opponent::with_pace).
    #[must_use]
    pub const fn pace(self) -> Duration {
        Duration::from_millis([400, 200, 100, 50][self as usize])
    }
}
