//! Version 1 of [`Rules`]. Tables are not stored: a built-in one is named, and a user's own is known by
//! its fingerprint.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::{EntryDelay, FirstLevelUp, LockOut, LockReset, Randomizer, SpinRule};
use crate::board::Size;
use crate::rules::{AttackTable, Formula, GravityCurve, RotationSystem, Rules, ScoreTable, Spin};
use crate::save::LoadError;
use crate::save::checksum::checksum;
use crate::stored::Table;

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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum TableName {
    Own(u32),
    Classic,
    Guideline,
    Nes,
    Srs,
    SrsPlus,
    ZeroGravity,
}

pub(super) trait TableV1: Table {
    const NAMED: &'static [(TableName, &'static Self)];

    /// What the fingerprint covers; `None` for a table that version 1 could not have had.
    fn content_v1(&self) -> Option<impl Serialize>;
}

/// A table that was the user's own when it was stored may have become a built-in one since.
pub(super) fn find<T: TableV1>(name: TableName, own: &'static T) -> Result<&'static T, LoadError> {
    let fingerprint = |table: &T| checksum(&table.content_v1()?, 1).map(TableName::Own);
    let named = T::NAMED.iter().find(|table| table.0 == name);
    let named = named.map(|table| table.1);
    let mut known = T::BUILT_IN.iter().copied().chain([own]);
    (named.or_else(|| known.find(|table| fingerprint(table) == Some(name))))
        .ok_or(LoadError::MissingTable(T::NOUN))
}

impl TableV1 for RotationSystem {
    const NAMED: &'static [(TableName, &'static Self)] = &[
        (TableName::Classic, &Self::CLASSIC),
        (TableName::Srs, &Self::SRS),
        (TableName::SrsPlus, &Self::SRS_PLUS),
        (TableName::Nes, &Self::NES),
    ];

    fn content_v1(&self) -> Option<impl Serialize> {
        let is_old = self.by_type.iter().all(|of| !of.kicks.centre_column);
        is_old.then_some(self.by_type.each_ref().map(|of| {
            let kicks = &of.kicks.by_turn;
            (of.spawn_state, of.spawn_corner, &of.box_offsets, kicks)
        }))
    }
}

impl TableV1 for GravityCurve {
    const NAMED: &'static [(TableName, &'static Self)] = &[
        (TableName::Guideline, &Self::GUIDELINE),
        (TableName::Nes, &Self::NES),
        (TableName::ZeroGravity, &Self::ZERO_GRAVITY),
    ];

    fn content_v1(&self) -> Option<impl Serialize> {
        (self.steps.is_empty()).then_some((self.first_level, self.nanos_per_row))
    }
}

impl TableV1 for ScoreTable {
    const NAMED: &'static [(TableName, &'static Self)] = &[
        (TableName::Classic, &Self::CLASSIC),
        (TableName::Guideline, &Self::GUIDELINE),
        (TableName::Nes, &Self::NES),
    ];

    fn content_v1(&self) -> Option<impl Serialize> {
        let bonuses = (self.back_to_back_percent, self.combo, self.perfect_clears);
        let drops = (self.soft_drop, self.hard_drop, self.only_last_soft_drop);
        let content = (self.clears, bonuses, drops, self.multiplier as u32);
        (self.formula == Formula::Table).then_some(content)
    }
}

impl TableV1 for AttackTable {
    const NAMED: &'static [(TableName, &'static Self)] =
        &[(TableName::Guideline, &Self::GUIDELINE)];

    fn content_v1(&self) -> Option<impl Serialize> {
        let [plain, mini, full] = self.clears;
        let old: Self = Self::GUIDELINE
            .with_clears(Spin::None, plain)
            .with_clears(Spin::Mini, mini)
            .with_clears(Spin::Full, full)
            .with_back_to_back(self.back_to_back)
            .with_combo(self.combos)
            .with_perfect_clear(self.perfect_clear);
        let (chain, perfect) = (self.back_to_back, self.perfect_clear);
        (*self == old).then_some((self.clears, chain, self.combos, perfect))
    }
}
