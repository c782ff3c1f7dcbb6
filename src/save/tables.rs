//! Tables are not stored: a built-in one is named, and a user's own is known by its fingerprint.

use serde::{Deserialize, Serialize};

use super::LoadError;
use super::checksum::checksum;
use crate::rules::{AttackTable, GravityCurve, RotationSystem, ScoreTable};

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

pub(super) trait Table: PartialEq + 'static {
    const NOUN: &'static str;
    const BUILT_IN: &'static [(TableName, &'static Self)];

    /// What the fingerprint covers. It is part of the saved format, whatever the struct becomes.
    fn content(&self) -> impl Serialize;

    fn fingerprint(&self) -> TableName {
        TableName::Own(checksum(&self.content()).expect("numbers always serialize"))
    }

    fn name(&self) -> TableName {
        let built_in = Self::BUILT_IN.iter().find(|(_, table)| *table == self);
        built_in.map_or_else(|| self.fingerprint(), |&(name, _)| name)
    }

    fn find(name: TableName, own: &'static Self) -> Result<&'static Self, LoadError> {
        match Self::BUILT_IN
            .iter()
            .find(|(built_in, _)| *built_in == name)
        {
            Some((_, table)) => Ok(table),
            None if own.fingerprint() == name => Ok(own),
            None => Err(LoadError::MissingTable(Self::NOUN)),
        }
    }
}

impl Table for RotationSystem {
    const NOUN: &'static str = "rotation system";
    const BUILT_IN: &'static [(TableName, &'static Self)] = &[
        (TableName::Classic, &Self::CLASSIC),
        (TableName::Srs, &Self::SRS),
        (TableName::SrsPlus, &Self::SRS_PLUS),
        (TableName::Nes, &Self::NES),
    ];

    fn content(&self) -> impl Serialize {
        self.by_type.map(|of| {
            (
                of.spawn_state,
                of.spawn_corner,
                of.box_offsets,
                of.kicks.by_turn,
            )
        })
    }
}

impl Table for GravityCurve {
    const NOUN: &'static str = "gravity curve";
    const BUILT_IN: &'static [(TableName, &'static Self)] = &[
        (TableName::Guideline, &Self::GUIDELINE),
        (TableName::Nes, &Self::NES),
        (TableName::ZeroGravity, &Self::ZERO_GRAVITY),
    ];

    fn content(&self) -> impl Serialize {
        (self.first_level, self.nanos_per_row)
    }
}

impl Table for ScoreTable {
    const NOUN: &'static str = "score table";
    const BUILT_IN: &'static [(TableName, &'static Self)] = &[
        (TableName::Classic, &Self::CLASSIC),
        (TableName::Guideline, &Self::GUIDELINE),
        (TableName::Nes, &Self::NES),
    ];

    fn content(&self) -> impl Serialize {
        let bonuses = (self.back_to_back_percent, self.combo, self.perfect_clears);
        let drops = (self.soft_drop, self.hard_drop, self.only_last_soft_drop);
        (self.clears, bonuses, drops, self.multiplier)
    }
}

impl Table for AttackTable {
    const NOUN: &'static str = "attack table";
    const BUILT_IN: &'static [(TableName, &'static Self)] =
        &[(TableName::Guideline, &Self::GUIDELINE)];

    fn content(&self) -> impl Serialize {
        (
            self.clears,
            self.back_to_back,
            self.combos,
            self.perfect_clear,
        )
    }
}
