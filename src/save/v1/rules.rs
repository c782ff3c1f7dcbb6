//! Version 1 of [`Rules`].

use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::enums::{EntryDelay, FirstLevelUp, LockOut, LockReset, Randomizer, SpinRule};
use super::tables::{TableName, find};
use crate::board::Size;
use crate::rules::Rules;
use crate::save::LoadError;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct RulesV1 {
    size: Size,
    rotation: TableName,
    half_turns: bool,
    randomizer: Randomizer,
    random_spawn_state: bool,
    spawn_drop: bool,
    previews: u8,
    hold: bool,
    hard_drop: bool,
    gravity: TableName,
    steady_gravity_clock: bool,
    lock_delay: Option<(Duration, LockReset)>,
    entry_delay: EntryDelay,
    clear_delay: Duration,
    scoring: TableName,
    attack: TableName,
    spins: SpinRule,
    garbage_cap: u8,
    start_level: u32,
    lines_per_level: u16,
    first_level_up: FirstLevelUp,
    lock_out: LockOut,
}

impl RulesV1 {
    /// Tables that are not built in are taken from `own`.
    pub fn load(&self, own: &Rules) -> Result<Rules, LoadError> {
        let rules = Rules::CLASSIC
            .with_size(self.size)
            .with_rotation(find(self.rotation, own.rotation())?)
            .with_half_turns(self.half_turns)
            .with_randomizer(self.randomizer.into())
            .with_random_spawn_state(self.random_spawn_state)
            .with_spawn_drop(self.spawn_drop)
            .with_previews(self.previews)?
            .with_hold(self.hold)
            .with_hard_drop(self.hard_drop)
            .with_gravity(find(self.gravity, own.gravity())?)
            .with_steady_gravity_clock(self.steady_gravity_clock)
            .with_entry_delay(self.entry_delay.into())?
            .with_clear_delay(self.clear_delay)?
            .with_scoring(find(self.scoring, own.scoring())?)
            .with_attack(find(self.attack, own.attack())?)
            .with_spins(self.spins.into())
            .with_garbage_cap(self.garbage_cap)
            .with_start_level(self.start_level)
            .with_lines_per_level(self.lines_per_level)?
            .with_first_level_up(self.first_level_up.into())
            .with_lock_out(self.lock_out.into());
        Ok(match self.lock_delay {
            Some((delay, reset)) => rules.with_lock_delay(delay, reset.into())?,
            None => rules,
        })
    }
}
