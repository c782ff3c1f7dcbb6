//! Every setting of a game, and what can be wrong with one.

use core::fmt;
use core::num::{NonZeroU16, NonZeroU32};
use core::time::Duration;

use super::nanos::{Time, checked_nanos, duration, nonzero_nanos};
use super::text::{Accepted, Setting, Settings, Value, presets, text_traits};
use super::{
    AttackTable, EntryDelay, FirstLevelUp, Goal, Gravity, GravityCurve, Growth, Levels, LockOut,
    LockReset, Randomizer, RotationSystem, ScoreTable, SpinRule,
};
use crate::{BlockType, Size};

settings! {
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
    ///
    /// Rules can be read and written in words too. Each name is that of a builder, less `with_`. The
    /// manual's page on rules lists the values.
    ///
    /// ```
    /// use blockfall::Rules;
    ///
    /// let rules: Rules = "guideline previews=3 lock_delay=250ms".parse()?;
    /// assert_eq!(rules.previews(), 3);
    /// assert_eq!(Rules::NES.with_hold(true).to_string(), "nes hold=true");
    /// # Ok::<(), blockfall::rules::ParseError>(())
    /// ```
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Rules {
        /// Sets the width and height of the field.
        size: Size = Size::CLASSIC, plain(with_size, size);
        /// Sets where blocks enter and how they turn.
        rotation: &'static RotationSystem = &RotationSystem::CLASSIC, plain(with_rotation, rotation);
        /// Sets whether the player can make half turns.
        half_turns: bool = false, plain(with_half_turns, has_half_turns);
        /// Sets how the next block's type is chosen.
        randomizer: Randomizer = Randomizer::Uniform, plain(with_randomizer, randomizer);
        /// Sets whether a new block is in a random state, not its rotation system's first.
        random_spawn_state: bool = true, plain(with_random_spawn_state, has_random_spawn_state);
        /// Sets whether a new block falls one row at once, if there is room.
        spawn_drop: bool = false, plain(with_spawn_drop, has_spawn_drop);
        previews: u8 = 1, checked(with_previews, previews);
        /// Sets whether the player can hold a block.
        hold: bool = false, plain(with_hold, has_hold);
        /// Sets whether the player can hard drop.
        hard_drop: bool = true, plain(with_hard_drop, has_hard_drop);
        gravity: Gravity = Gravity::of(&GravityCurve::GUIDELINE);
        /// Sets whether gravity keeps its beat through soft drops and from one block to the next. If not,
        /// each of those gives the block a whole interval before it falls. Under a lock delay, touching
        /// down restarts the beat either way.
        steady_gravity_clock: bool = true, plain(with_steady_gravity_clock, has_steady_gravity_clock);
        lock_delay: Option<(NonZeroU32, LockReset)> = None;
        entry_delay: EntryDelay = EntryDelay::Fixed(Duration::ZERO), checked(with_entry_delay, entry_delay);
        /// Sets how long full rows stay on the board after the lock that completes them.
        clear_delay: Time = Time::ZERO, time(with_clear_delay, clear_delay);
        /// Sets the points for clears and drops.
        scoring: &'static ScoreTable = &ScoreTable::CLASSIC, plain(with_scoring, scoring);
        /// Sets the garbage rows that clears send.
        attack: &'static AttackTable = &AttackTable::GUIDELINE, plain(with_attack, attack);
        /// Sets which blocks can spin.
        spins: SpinRule = SpinRule::Off, plain(with_spins, spins);
        /// Sets the most queued garbage rows that rise after one lock. The presets have 8.
        garbage_cap: u8 = 8, plain(with_garbage_cap, garbage_cap);
        /// Sets the level at which a game starts.
        start_level: u32 = 1, plain(with_start_level, start_level);
        lines_per_level: NonZeroU16 = NonZeroU16::new(10).unwrap();
        /// Sets when the level first rises.
        first_level_up: FirstLevelUp = FirstLevelUp::AfterOneGoal, plain(with_first_level_up, first_level_up);
        /// Sets which locks end the game.
        lock_out: LockOut = LockOut::HiddenAfterClear, plain(with_lock_out, lock_out);
        goal: Option<Goal> = None, checked(with_goal, goal);
        /// Sets a pause before the first block. The game's clock stands still in it, and DAS can charge.
        countdown: Time = Time::ZERO, time(with_countdown, countdown);
        /// Sets whether, from a gravity of 20 rows a frame, a block lands as it enters and after each
        /// move. It then can't cross a gap that it fits into, however fast it is moved.
        true_20g: bool = false, plain(with_true_20g, has_true_20g);
        /// Sets whether a blocked soft drop locks the block even under a lock delay.
        lock_on_soft_drop: bool = false, plain(with_lock_on_soft_drop, has_lock_on_soft_drop);
        /// Sets whether a block can rest for ever, whatever the lock delay is. It then locks only by a
        /// hard drop, or by a [soft drop](Self::with_lock_on_soft_drop).
        endless_lock_delay: bool = false, plain(with_endless_lock_delay, has_endless_lock_delay);
        /// Sets whether a clear saves the player: its lock is no lock out, and if the next block
        /// overlaps the stack, it rises to the first free position.
        clutch: bool = false, plain(with_clutch, has_clutch);
        /// Sets what raises the level.
        levels: Levels = Levels::Lines, plain(with_levels, levels);
        /// Sets whether a turn made before a block enters (IRS) comes before the test for room, with
        /// no kick, so that it can save the game. A hold (IHS) then can too. If not, they are ordinary
        /// moves after entering.
        turn_before_entry: bool = false, plain(with_turn_before_entry, has_turn_before_entry);
        /// Sets how many rows above its rotation system's entry point a block enters, if there are so many.
        spawn_lift: u8 = 0, plain(with_spawn_lift, spawn_lift);
        /// Sets the percentage of its first row that a new block has already fallen.
        gravity_head_start: u8 = 0, plain(with_gravity_head_start, gravity_head_start);
        /// Sets how gravity grows with time, on top of the level's. Zero gravity stays zero.
        gravity_growth: Growth = Growth::NONE, plain(with_gravity_growth, gravity_growth);
        /// Sets how the factor on attacks grows with time, from 1.
        attack_growth: Growth = Growth::NONE, plain(with_attack_growth, attack_growth);
        /// Sets the length of the opener phase. On this many first locks an attack cancels double, as
        /// long as no fewer rows are pending than the player has sent.
        opener_locks: u8 = 0, plain(with_opener_locks, opener_locks);
        /// Sets how long an attack travels before it can rise. It can be cancelled at once.
        garbage_travel: Time = Time::ZERO, time(with_garbage_travel, garbage_travel);
        garbage_queue: u8 = 8, checked(with_garbage_queue, garbage_queue);
        /// Sets whether the drop button takes the block to the floor and leaves it in play, in place of
        /// a hard drop. Its rows score, and are told of, as a soft drop's.
        sonic_drop: bool = false, plain(with_sonic_drop, has_sonic_drop);
        /// Sets whether [hold](Self::with_hold) works any number of times between two locks.
        unlimited_hold: bool = false, plain(with_unlimited_hold, has_unlimited_hold);
        /// Sets the slowest gravity, as a time for a row, that a soft drop's
        /// [factor](crate::input::SoftDrop::Factor) multiplies. Zero sets none.
        soft_drop_base: Time = Time::ZERO, time(with_soft_drop_base, soft_drop_base);
        /// Sets whether a held direction keeps the beat of its repeats while it is blocked. If not, it
        /// shifts the block as soon as there is room.
        steady_auto_repeat: bool = false, plain(with_steady_auto_repeat, has_steady_auto_repeat);
    }
}

presets!(Rules: CLASSIC GUIDELINE NES TETRA_LEAGUE TGM);
text_traits!(Rules);

impl Settings for Rules {
    const ALL: &[Setting<Self>] = Self::IN_WORDS;

    fn is_valid(&self) -> bool {
        self.checked().is_ok()
    }

    fn range_of(setting: &str) -> Option<Accepted> {
        match setting {
            "previews" => Some(&["a whole number from 0 to 6"]),
            "garbage_queue" => Some(&["a whole number from 1 to 32"]),
            _ => None,
        }
    }
}

impl Rules {
    pub(crate) const MAX_GARBAGE_QUEUE: u8 = 32;

    /// Checks the limits that the types of the settings don't have.
    pub(crate) const fn checked(self) -> Result<Self, SettingError> {
        match (self.previews, self.garbage_queue) {
            (0..=6, 1..=Self::MAX_GARBAGE_QUEUE) => Ok(self),
            (0..=6, attacks) => Err(SettingError::GarbageQueue(attacks)),
            (previews, _) => Err(SettingError::TooManyPreviews(previews)),
        }
    }

    /// Sets how many of the coming blocks the player sees.
    ///
    /// # Errors
    /// If it is not 0 to 6.
    pub const fn with_previews(self, previews: u8) -> Result<Self, SettingError> {
        Self { previews, ..self }.checked()
    }

    /// Sets how many attacks can wait to rise.
    ///
    /// # Errors
    /// If it is not 1 to 32.
    pub const fn with_garbage_queue(mut self, attacks: u8) -> Result<Self, SettingError> {
        self.garbage_queue = attacks;
        self.checked()
    }

    /// Sets how fast blocks fall at each level.
    #[must_use]
    pub const fn with_gravity(mut self, curve: &'static GravityCurve) -> Self {
        self.gravity = Gravity::of(curve);
        self
    }

    /// Makes a row take this long at every level, until [`with_gravity`](Self::with_gravity) sets a curve
    /// again. In words it is `gravity=500ms`.
    ///
    /// # Errors
    /// If it is zero or over 4 seconds.
    pub const fn with_time_per_row(mut self, time: Duration) -> Result<Self, SettingError> {
        self.gravity.fixed = Some(const_try!(nonzero_nanos(time)));
        Ok(self)
    }

    /// The curve that [`with_gravity`](Self::with_gravity) sets. For how fast blocks fall, ask
    /// [`time_per_row`](Self::time_per_row).
    pub const fn gravity(&self) -> &'static GravityCurve {
        self.gravity.curve
    }

    /// The time to fall one row at `level`, before any [growth](Self::with_gravity_growth). It is `None`
    /// with zero gravity.
    pub fn time_per_row(&self, level: u32) -> Option<Duration> {
        (self.gravity.nanos_at(level)).map(|nanos| duration(nanos.get()))
    }

    /// Makes a block lock once it has rested for `delay`. A blocked soft drop then does nothing.
    ///
    /// # Errors
    /// If `delay` is zero or over 4 seconds.
    pub const fn with_lock_delay(
        mut self,
        delay: Duration,
        reset: LockReset,
    ) -> Result<Self, SettingError> {
        self.lock_delay = Some((const_try!(nonzero_nanos(delay)), reset));
        Ok(self)
    }

    /// Makes a block lock as soon as a step down, by gravity or by the player, is blocked.
    #[must_use]
    pub const fn without_lock_delay(mut self) -> Self {
        self.lock_delay = None;
        self
    }

    /// What [`with_lock_delay`](Self::with_lock_delay) sets.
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
    pub const fn with_entry_delay(mut self, delay: EntryDelay) -> Result<Self, SettingError> {
        if let EntryDelay::Fixed(time) = delay {
            const_try!(checked_nanos(time));
        }
        self.entry_delay = delay;
        Ok(self)
    }

    /// Sets what wins the game. A time is cut to 2⁶⁰ nanoseconds, and a score to 2⁶⁰ points.
    #[must_use]
    pub const fn with_goal(mut self, goal: Goal) -> Self {
        self.goal = Some(goal.capped());
        self
    }

    /// Makes the game go on until the player tops out.
    #[must_use]
    pub const fn without_goal(self) -> Self {
        Self { goal: None, ..self }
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
    pub const fn lines_per_level(&self) -> u16 {
        self.lines_per_level.get()
    }
}

/// Why a setting or a table was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SettingError {
    /// This number of previews is over 6.
    TooManyPreviews(u8),
    /// A time is over 4 seconds.
    TimeTooLong,
    /// A time is zero where some must pass: a lock delay, or the fall of one row.
    ZeroTime,
    /// A level takes zero lines.
    ZeroLinesPerLevel,
    /// A soft drop factor is zero.
    ZeroSoftDropFactor,
    /// A gravity curve has this number of levels, which is not 1 to 32.
    GravityLevels(usize),
    /// A turn has this number of kicks, which is over 16.
    TooManyKicks(usize),
    /// A picture does not show the right shape in a box of at most 4×4.
    #[allow(missing_docs, reason = "the variant's docs cover its fields")]
    WrongBox { kind: BlockType, index: u8 },
    /// A garbage queue is to hold this number of attacks, which is not 1 to 32.
    GarbageQueue(u8),
    /// The levels of a gravity curve's steps don't rise, or are more than 32.
    GravitySteps,
    /// New rules for a game have another size than its board.
    SizeChanged,
}

error! { SettingError:
    Self::TooManyPreviews(count) => "there are 0 to 6 previews, not {count}";
    Self::TimeTooLong => "a time setting is at most 4 seconds";
    Self::ZeroTime => "a lock delay or a time per row must be above zero";
    Self::ZeroLinesPerLevel => "a level takes at least one line";
    Self::ZeroSoftDropFactor => "a soft drop factor must be above zero";
    Self::GravityLevels(count) => "a gravity curve has 1 to 32 levels, not {count}";
    Self::TooManyKicks(count) => "a turn has at most 16 kicks, not {count}";
    Self::GarbageQueue(count) => "a garbage queue holds 1 to 32 attacks, not {count}";
    Self::GravitySteps => "a gravity curve has at most 32 steps, at rising levels";
    Self::SizeChanged => "the size of the field can't change during a game";
    Self::WrongBox { kind, index } =>
        "box {index} does not show {kind} turned clockwise {index} times from box 0, within 4×4 \
        cells of . and #";
}
