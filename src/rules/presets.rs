use core::time::Duration;

use super::nanos::{FRAME_NANOS, Time, duration, nes_frames};
use super::{
    AttackTable, EntryDelay, FirstLevelUp, Goal, Gravity, GravityCurve, Growth, Levels, LockOut,
    LockReset, Randomizer, RotationSystem, Rules, ScoreTable, SpinRule,
};
use crate::board::Size;
use crate::stored::fields::NamedFields;

impl Rules {
    /// The classic game: uniformly random types and states, one preview, no kicks, no hold, and a
    /// lock as soon as a step down is blocked.
    pub const CLASSIC: Self = Self::BLANK;

    /// The modern game: SRS, a 7-bag, five previews, hold, T-spins and combos, and a lock delay of
    /// 500 ms with 15 resets. It has no half turns, and no entry or clear delay: add a
    /// [clear delay](Self::with_clear_delay) to animate clears.
    pub const GUIDELINE: Self = Self {
        size: Size::GUIDELINE,
        rotation: &RotationSystem::SRS,
        randomizer: Randomizer::SevenBag,
        random_spawn_state: false,
        spawn_drop: true,
        previews: 5,
        hold: true,
        steady_gravity_clock: false,
        scoring: &ScoreTable::GUIDELINE,
        spins: SpinRule::TSpins,
        first_level_up: FirstLevelUp::AfterCatchingUp,
        lock_out: LockOut::WhollyHidden,
        ..built_in!(
            Self::CLASSIC.with_lock_delay(Duration::from_millis(500), LockReset::Extended(15))
        )
    };

    /// The NTSC NES game: its rotation, speeds, delays, randomizer and scoring, from level 0, with
    /// one preview, no hold and no hard drop. Played through
    /// [`Handling::NES`](crate::input::Handling::NES), it is right to the frame.
    pub const NES: Self = Self {
        size: Size::NES,
        rotation: &RotationSystem::NES,
        randomizer: Randomizer::Nes,
        random_spawn_state: false,
        hard_drop: false,
        gravity: Gravity::of(&GravityCurve::NES),
        steady_gravity_clock: false,
        clear_delay: Time(nes_frames(18)),
        scoring: &ScoreTable::NES.with_nes_arithmetic(),
        start_level: 0,
        first_level_up: FirstLevelUp::Nes,
        lock_out: LockOut::Never,
        levels: Levels::NesExact,
        entry_delay: EntryDelay::NesByPivot,
        ..Self::CLASSIC
    };

    /// TETR.IO's Tetra League, season 2: SRS+, half turns, spins of every block, surge, garbage that
    /// travels, and gravity and attack that grow with time. Points are Guideline's.
    pub const TETRA_LEAGUE: Self = Self {
        rotation: &RotationSystem::SRS_PLUS,
        half_turns: true,
        spawn_drop: false,
        spawn_lift: 1,
        gravity: Gravity::of(&GravityCurve::TETRA_LEAGUE),
        gravity_head_start: 96,
        gravity_growth: Growth {
            after_seconds: 120,
            millionths_per_second: 3_500,
        },
        attack: &AttackTable::TETRA_LEAGUE,
        attack_growth: Growth {
            after_seconds: 180,
            millionths_per_second: 8_000,
        },
        spins: SpinRule::AllMiniPlus,
        opener_locks: 14,
        garbage_travel: Time(333_333_333),
        garbage_queue: Self::MAX_GARBAGE_QUEUE,
        first_level_up: FirstLevelUp::Never,
        lock_out: LockOut::Never,
        clutch: true,
        soft_drop_base: Time(20 * FRAME_NANOS),
        steady_auto_repeat: true,
        // A block locks after *more* than 30 frames.
        ..built_in!(
            Self::GUIDELINE.with_lock_delay(duration(30 * FRAME_NANOS + 1), LockReset::Counted(15))
        )
    };

    /// The first TGM: ARS, levels that count blocks, true 20G from level 500, grades, and a win at
    /// 999. Play it through [`Handling::TGM`](crate::input::Handling::TGM) for the arcade's frames.
    pub const TGM: Self = Self {
        size: built_in!(Size::new(10, 20, 1)),
        rotation: &RotationSystem::ARS,
        randomizer: Randomizer::Tgm,
        random_spawn_state: false,
        hard_drop: false,
        gravity: Gravity::of(&GravityCurve::TGM),
        steady_gravity_clock: false,
        true_20g: true,
        lock_on_soft_drop: true,
        turn_before_entry: true,
        entry_delay: EntryDelay::Fixed(duration(30 * FRAME_NANOS)),
        clear_delay: Time(41 * FRAME_NANOS),
        scoring: &ScoreTable::TGM,
        start_level: 0,
        levels: Levels::Tgm,
        goal: Some(Goal::Level(999)),
        lock_out: LockOut::Never,
        ..built_in!(Self::CLASSIC.with_lock_delay(duration(30 * FRAME_NANOS), LockReset::Step))
    };
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}
