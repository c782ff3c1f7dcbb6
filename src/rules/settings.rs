use core::num::{NonZeroU16, NonZeroU32};
use core::time::Duration;

use super::nanos::{Nanos, checked_nanos, duration, nonzero_nanos};
use super::{
    AttackTable, EntryDelay, FirstLevelUp, GravityCurve, LockOut, LockReset, Randomizer,
    RotationSystem, ScoreTable, SettingError, SpinRule, const_try, plain_settings,
};
use crate::board::Size;

/// Every setting of a game. Start from a preset and change what you like: any mix works.
///
/// ```
/// use blockfall::{Rules, Size, rules::Randomizer};
///
/// let rules = Rules::GUIDELINE
///     .with_size(Size::new(6, 16, 4)?)
///     .with_randomizer(Randomizer::Uniform)
///     .with_previews(3)?;
/// assert!(rules.has_hold());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) size: Size,
    pub(crate) rotation: &'static RotationSystem,
    pub(crate) half_turns: bool,
    pub(crate) randomizer: Randomizer,
    pub(crate) random_spawn_state: bool,
    pub(crate) spawn_drop: bool,
    pub(crate) hold: bool,
    pub(crate) hard_drop: bool,
    pub(crate) gravity: &'static GravityCurve,
    pub(crate) steady_gravity_clock: bool,
    pub(crate) scoring: &'static ScoreTable,
    pub(crate) attack: &'static AttackTable,
    pub(crate) spins: SpinRule,
    pub(crate) garbage_cap: u8,
    pub(crate) start_level: u32,
    pub(crate) first_level_up: FirstLevelUp,
    pub(crate) lock_out: LockOut,
    pub(crate) previews: u8,
    pub(crate) lock_delay: Option<(NonZeroU32, LockReset)>,
    /// `None` is the NES's, which goes by height.
    pub(crate) entry_delay: Option<Nanos>,
    pub(crate) clear_delay: Nanos,
    pub(crate) lines_per_level: NonZeroU16,
}

impl Rules {
    plain_settings! {
        /// Sets the width and height of the field.
        size: Size = with_size, size;
        /// Sets where blocks enter and how they turn.
        rotation: &'static RotationSystem = with_rotation, rotation;
        /// Sets whether the player can make half turns.
        half_turns: bool = with_half_turns, has_half_turns;
        /// Sets how the next block's type is chosen.
        randomizer: Randomizer = with_randomizer, randomizer;
        /// Sets whether a new block is in a random state, not its rotation system's first.
        random_spawn_state: bool = with_random_spawn_state, has_random_spawn_state;
        /// Sets whether a new block falls one row at once, if there is room.
        spawn_drop: bool = with_spawn_drop, has_spawn_drop;
        /// Sets whether the player can hold a block.
        hold: bool = with_hold, has_hold;
        /// Sets whether the player can hard drop.
        hard_drop: bool = with_hard_drop, has_hard_drop;
        /// Sets how fast blocks fall at each level.
        gravity: &'static GravityCurve = with_gravity, gravity;
        /// Sets whether gravity keeps its beat through soft drops and from one block to the next. If not,
        /// each of those gives the block a whole interval before it falls. Under a lock delay, touching
        /// down restarts the beat either way.
        steady_gravity_clock: bool = with_steady_gravity_clock, has_steady_gravity_clock;
        /// Sets the points for clears and drops.
        scoring: &'static ScoreTable = with_scoring, scoring;
        /// Sets the garbage rows that clears send.
        attack: &'static AttackTable = with_attack, attack;
        /// Sets which blocks can spin.
        spins: SpinRule = with_spins, spins;
        /// Sets the most queued garbage rows that rise after one lock. The presets have 8.
        garbage_cap: u8 = with_garbage_cap, garbage_cap;
        /// Sets the level at which a game starts.
        start_level: u32 = with_start_level, start_level;
        /// Sets when the level first rises.
        first_level_up: FirstLevelUp = with_first_level_up, first_level_up;
        /// Sets which locks end the game.
        lock_out: LockOut = with_lock_out, lock_out;
    }

    /// Sets how many of the coming blocks the player sees.
    ///
    /// # Errors
    /// If `count` is over 6.
    pub const fn with_previews(self, count: u8) -> Result<Self, SettingError> {
        match count {
            0..=6 => Ok(Self {
                previews: count,
                ..self
            }),
            _ => Err(SettingError::TooManyPreviews(count)),
        }
    }

    /// What [`with_previews`](Self::with_previews) sets.
    #[must_use]
    pub const fn previews(&self) -> u8 {
        self.previews
    }

    /// Makes a block lock once it has rested for `delay`. A blocked soft drop then does nothing.
    ///
    /// # Errors
    /// If `delay` is zero or over 4 seconds.
    pub const fn with_lock_delay(
        self,
        delay: Duration,
        reset: LockReset,
    ) -> Result<Self, SettingError> {
        Ok(Self {
            lock_delay: Some((const_try!(nonzero_nanos(delay)), reset)),
            ..self
        })
    }

    /// Makes a block lock as soon as a step down, by gravity or by the player, is blocked.
    #[must_use]
    pub const fn without_lock_delay(self) -> Self {
        Self {
            lock_delay: None,
            ..self
        }
    }

    /// What [`with_lock_delay`](Self::with_lock_delay) sets.
    #[must_use]
    pub const fn lock_delay(&self) -> Option<(Duration, LockReset)> {
        match self.lock_delay {
            Some((delay, reset)) => Some((duration(delay.get()), reset)),
            None => None,
        }
    }

    /// Sets the pause before each block but the first.
    ///
    /// # Errors
    /// If it is over 4 seconds.
    pub const fn with_entry_delay(self, delay: EntryDelay) -> Result<Self, SettingError> {
        let entry_delay = match delay {
            EntryDelay::Fixed(time) => Some(const_try!(checked_nanos(time))),
            EntryDelay::Nes => None,
        };
        Ok(Self {
            entry_delay,
            ..self
        })
    }

    /// What [`with_entry_delay`](Self::with_entry_delay) sets.
    #[must_use]
    pub const fn entry_delay(&self) -> EntryDelay {
        match self.entry_delay {
            Some(nanos) => EntryDelay::Fixed(duration(nanos)),
            None => EntryDelay::Nes,
        }
    }

    /// Sets how long full rows stay on the board after the lock that completes them.
    ///
    /// # Errors
    /// If `delay` is over 4 seconds.
    pub const fn with_clear_delay(self, delay: Duration) -> Result<Self, SettingError> {
        Ok(Self {
            clear_delay: const_try!(checked_nanos(delay)),
            ..self
        })
    }

    /// What [`with_clear_delay`](Self::with_clear_delay) sets.
    #[must_use]
    pub const fn clear_delay(&self) -> Duration {
        duration(self.clear_delay)
    }

    /// Sets the goal of lines for each level.
    ///
    /// # Errors
    /// If `lines` is zero.
    pub const fn with_lines_per_level(self, lines: u16) -> Result<Self, SettingError> {
        match NonZeroU16::new(lines) {
            Some(lines_per_level) => Ok(Self {
                lines_per_level,
                ..self
            }),
            None => Err(SettingError::ZeroLinesPerLevel),
        }
    }

    /// What [`with_lines_per_level`](Self::with_lines_per_level) sets.
    #[must_use]
    pub const fn lines_per_level(&self) -> u16 {
        self.lines_per_level.get()
    }
}
