//! Version 1 of [`Rules`].

use core::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::LoadError;
use super::sealed::{open, seal};
use super::tables::{Table, TableName};
use crate::board::Size;
use crate::rules::{EntryDelay, FirstLevelUp, LockOut, LockReset, Randomizer, Rules, SpinRule};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RulesV1 {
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
    pub fn of(rules: &Rules) -> Self {
        Self {
            size: rules.size(),
            rotation: rules.rotation().name(),
            half_turns: rules.has_half_turns(),
            randomizer: rules.randomizer(),
            random_spawn_state: rules.has_random_spawn_state(),
            spawn_drop: rules.has_spawn_drop(),
            previews: rules.previews(),
            hold: rules.has_hold(),
            hard_drop: rules.has_hard_drop(),
            gravity: rules.gravity().name(),
            steady_gravity_clock: rules.has_steady_gravity_clock(),
            lock_delay: rules.lock_delay(),
            entry_delay: rules.entry_delay(),
            clear_delay: rules.clear_delay(),
            scoring: rules.scoring().name(),
            attack: rules.attack().name(),
            spins: rules.spins(),
            garbage_cap: rules.garbage_cap(),
            start_level: rules.start_level(),
            lines_per_level: rules.lines_per_level(),
            first_level_up: rules.first_level_up(),
            lock_out: rules.lock_out(),
        }
    }

    /// Tables that are not built in are taken from `own`.
    pub fn load(&self, own: &Rules) -> Result<Rules, LoadError> {
        let rules = Rules::CLASSIC
            .with_size(self.size)
            .with_rotation(Table::find(self.rotation, own.rotation())?)
            .with_half_turns(self.half_turns)
            .with_randomizer(self.randomizer)
            .with_random_spawn_state(self.random_spawn_state)
            .with_spawn_drop(self.spawn_drop)
            .with_previews(self.previews)?
            .with_hold(self.hold)
            .with_hard_drop(self.hard_drop)
            .with_gravity(Table::find(self.gravity, own.gravity())?)
            .with_steady_gravity_clock(self.steady_gravity_clock)
            .with_entry_delay(self.entry_delay)?
            .with_clear_delay(self.clear_delay)?
            .with_scoring(Table::find(self.scoring, own.scoring())?)
            .with_attack(Table::find(self.attack, own.attack())?)
            .with_spins(self.spins)
            .with_garbage_cap(self.garbage_cap)
            .with_start_level(self.start_level)
            .with_lines_per_level(self.lines_per_level)?
            .with_first_level_up(self.first_level_up)
            .with_lock_out(self.lock_out);
        Ok(match self.lock_delay {
            Some((delay, reset)) => rules.with_lock_delay(delay, reset)?,
            None => rules,
        })
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(&RulesV1::of(self), serializer)
    }
}

/// Fails if the rules use a table that is not built in. Those load only as part of a
/// [`SavedGame`](super::SavedGame).
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved: RulesV1| saved.load(&Self::CLASSIC))
    }
}
