use core::num::NonZeroU16;
use core::time::Duration;

use super::nanos::nes_frames;
use super::{
    AttackTable, EntryDelay, FirstLevelUp, GravityCurve, LockOut, LockReset, Randomizer,
    RotationSystem, Rules, ScoreTable, SpinRule, built_in,
};
use crate::board::Size;

impl Rules {
    /// The classic game: uniformly random types and states, one preview, no kicks, no hold, and a
    /// lock as soon as a step down is blocked.
    pub const CLASSIC: Self = Self {
        size: Size::CLASSIC,
        rotation: &RotationSystem::CLASSIC,
        half_turns: false,
        randomizer: Randomizer::Uniform,
        random_spawn_state: true,
        spawn_drop: false,
        previews: 1,
        hold: false,
        hard_drop: true,
        gravity: &GravityCurve::GUIDELINE,
        steady_gravity_clock: true,
        lock_delay: None,
        entry_delay: Some(0),
        clear_delay: 0,
        scoring: &ScoreTable::CLASSIC,
        attack: &AttackTable::GUIDELINE,
        spins: SpinRule::Off,
        garbage_cap: 8,
        start_level: 1,
        lines_per_level: NonZeroU16::new(10).unwrap(),
        first_level_up: FirstLevelUp::AfterOneGoal,
        lock_out: LockOut::HiddenAfterClear,
    };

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
    /// one preview, no hold and no hard drop.
    pub const NES: Self = Self {
        size: Size::NES,
        rotation: &RotationSystem::NES,
        randomizer: Randomizer::Nes,
        random_spawn_state: false,
        hard_drop: false,
        gravity: &GravityCurve::NES,
        steady_gravity_clock: false,
        clear_delay: nes_frames(18),
        scoring: &ScoreTable::NES,
        start_level: 0,
        first_level_up: FirstLevelUp::Nes,
        lock_out: LockOut::Never,
        ..built_in!(Self::CLASSIC.with_entry_delay(EntryDelay::Nes))
    };
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}
