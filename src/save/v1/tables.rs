//! Tables are not stored: a built-in one is named, and a user's own is known by its fingerprint.

use serde::{Deserialize, Serialize};

use crate::rules::{AttackTable, Formula, GravityCurve, RotationSystem, ScoreTable, Spin};
use crate::save::LoadError;
use crate::save::checksum::checksum;
use crate::stored::Table;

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
    let named = T::NAMED
        .iter()
        .find(|table| table.0 == name)
        .map(|table| table.1);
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
            (
                of.spawn_state,
                of.spawn_corner,
                &of.box_offsets,
                &of.kicks.by_turn,
            )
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
        self.steps
            .is_empty()
            .then_some((self.first_level, self.nanos_per_row))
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
        (self.formula == Formula::Table).then_some((
            self.clears,
            bonuses,
            drops,
            self.multiplier as u32,
        ))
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
        (*self == old).then_some((
            self.clears,
            self.back_to_back,
            self.combos,
            self.perfect_clear,
        ))
    }
}
