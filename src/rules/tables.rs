//! Tables are too large to store, so saves know them by a fingerprint, and replays by that or a name.
//! So a built-in table never changes: to correct one, add another.

use super::text::{Presets, presets};
use super::{AttackTable, GravityCurve, RotationSystem, Rules, ScoreTable};
use crate::record::{Field, stir};

presets!(RotationSystem: CLASSIC SRS SRS_PLUS NES ARS);
presets!(GravityCurve: GUIDELINE NES ZERO_GRAVITY TETRA_LEAGUE TGM);
presets!(ScoreTable: CLASSIC GUIDELINE NES NES_EXACT TGM);
presets!(AttackTable: GUIDELINE TETRA_LEAGUE);

pub(crate) trait Table: Presets + PartialEq {
    /// Passes on all that the fingerprint covers. Fingerprints are stored, so a field that is added
    /// later may be passed on only where it is in use.
    fn content(&self, eat: &mut dyn FnMut(i64));
}

impl<T: Table> Field for &'static T {
    const IS_TABLE: bool = true;

    fn number(self) -> u64 {
        let mut hash = 1;
        self.content(&mut |number| hash = stir(hash, number as u64));
        hash >> 32
    }

    /// A table that was the user's own when it was stored may have become a built-in one since.
    fn with_number(self, number: u64) -> Option<Self> {
        let mut known = T::BUILT_IN.iter().copied().chain([self]);
        known.find(|table| table.number() == number)
    }
}

impl Rules {
    /// What the table is called, if the setting with this name is one.
    pub(crate) fn table_named(setting: &str) -> Option<&'static str> {
        match setting {
            "rotation" => Some("rotation system"),
            "gravity" => Some("gravity curve"),
            "scoring" => Some("score table"),
            "attack" => Some("attack table"),
            _ => None,
        }
    }
}

/// The length keeps neighbouring lists apart.
fn list<T: Into<i64> + Copy>(eat: &mut dyn FnMut(i64), numbers: &[T]) {
    eat(numbers.len() as i64);
    numbers.iter().for_each(|&number| eat(number.into()));
}

impl Table for RotationSystem {
    fn content(&self, eat: &mut dyn FnMut(i64)) {
        for of in &self.by_type {
            list(eat, &[of.spawn_state as u8, of.kicks.centre_column.into()]);
            let kicks = of.kicks.by_turn.as_flattened().iter().copied();
            for pairs in kicks.chain([&[of.spawn_corner][..], &of.box_offsets]) {
                eat(pairs.len() as i64);
                pairs.iter().for_each(|&(x, y)| list(eat, &[x, y]));
            }
        }
    }
}

impl Table for GravityCurve {
    fn content(&self, eat: &mut dyn FnMut(i64)) {
        eat(self.first_level.into());
        list(
            eat,
            &self.nanos_per_row.map(|nanos| nanos.map_or(0, u32::from)),
        );
        list(eat, self.steps);
    }
}

impl Table for ScoreTable {
    fn content(&self, eat: &mut dyn FnMut(i64)) {
        list(eat, self.clears.as_flattened());
        list(eat, &self.perfect_clears);
        list(eat, &[self.back_to_back_percent, self.combo]);
        list(
            eat,
            &[
                self.soft_drop,
                self.hard_drop,
                self.only_last_soft_drop.into(),
            ],
        );
        list(eat, &[self.multiplier as u8, self.formula as u8]);
    }
}

impl Table for AttackTable {
    fn content(&self, eat: &mut dyn FnMut(i64)) {
        list(eat, self.clears.as_flattened());
        list(eat, self.combos);
        list(eat, self.perfect_clear.as_slice());
        list(
            eat,
            self.surge.map(<[u8; 2]>::from).as_slice().as_flattened(),
        );
        list(
            eat,
            &[
                self.back_to_back,
                self.perfect_clear_bonus,
                self.garbage_clear_bonus,
            ],
        );
        list(eat, &[self.multiplies_combos, self.chains_perfect_clears]);
        if self.chains_logarithmically || self.percent != 100 {
            list(eat, &[self.chains_logarithmically.into(), self.percent]);
        }
    }
}
