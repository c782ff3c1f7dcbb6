//! Tables are too large to store, so saves know them by a fingerprint, and replays by that or a name.
//! So a built-in table never changes: to correct one, add another.

use super::fields::{Field, stir};
use crate::rules::text::Presets;
use crate::rules::{AttackTable, BuiltIn, GravityCurve, RotationSystem, Rules, ScoreTable};

pub(crate) trait Table: Presets + PartialEq {
    /// What errors call it.
    const NOUN: &'static str;

    /// Adds all that is in the table. Fingerprints are stored, so a field that is added later may
    /// count only where it is in use.
    fn add_to(&self, print: &mut Fingerprint);
}

/// A hash of a table, while it is worked out.
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub const fn number(&mut self, number: i64) {
        self.0 = stir(self.0, number as u64);
    }

    /// The length before a list keeps it apart from the next.
    pub const fn length(&mut self, length: usize) {
        self.0 = stir(self.0, length as u64);
    }

    pub fn list<T: Into<i64> + Copy>(&mut self, numbers: &[T]) {
        self.length(numbers.len());
        numbers
            .iter()
            .for_each(|&number| self.number(number.into()));
    }
}

impl<T: Table> Field for &'static T {
    const IS_TABLE: bool = true;

    fn number(self) -> u64 {
        let mut print = Fingerprint(1);
        self.add_to(&mut print);
        print.0 >> 32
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
            "rotation" => Some(RotationSystem::NOUN),
            "gravity" => Some(GravityCurve::NOUN),
            "scoring" => Some(ScoreTable::NOUN),
            "attack" => Some(AttackTable::NOUN),
            _ => None,
        }
    }
}

impl Table for RotationSystem {
    const NOUN: &'static str = "rotation system";

    fn add_to(&self, print: &mut Fingerprint) {
        for of in &self.by_type {
            print.list(&[of.spawn_state as u8, of.kicks.centre_column.into()]);
            let kicks = of.kicks.by_turn.as_flattened().iter().copied();
            for pairs in kicks.chain([&[of.spawn_corner][..], &of.box_offsets]) {
                print.length(pairs.len());
                pairs.iter().for_each(|&(x, y)| print.list(&[x, y]));
            }
        }
    }
}

impl RotationSystem {
    /// The number that saves have for it. Working that out takes microseconds, too long for a
    /// checksum on every frame, so the built-in systems' are written down.
    pub(super) fn fingerprint(&'static self) -> u64 {
        match self.built_in {
            Some(BuiltIn::Classic) => 2_929_059_333,
            Some(BuiltIn::Srs) => 2_951_927_622,
            Some(BuiltIn::SrsPlus) => 2_860_851_102,
            Some(BuiltIn::Nes) => 790_105_298,
            Some(BuiltIn::Ars) => 3_232_885_189,
            None => self.number(),
        }
    }
}

impl Table for GravityCurve {
    const NOUN: &'static str = "gravity curve";

    fn add_to(&self, print: &mut Fingerprint) {
        print.number(self.first_level.into());
        print.list(&self.nanos_per_row.map(|nanos| nanos.map_or(0, u32::from)));
        print.list(self.steps);
    }
}

impl Table for ScoreTable {
    const NOUN: &'static str = "score table";

    fn add_to(&self, print: &mut Fingerprint) {
        print.list(self.clears.as_flattened());
        print.list(&self.perfect_clears);
        print.list(&[self.back_to_back_percent, self.combo]);
        let only_last = self.only_last_soft_drop.into();
        print.list(&[self.soft_drop, self.hard_drop, only_last]);
        print.list(&[self.multiplier as u8, self.formula as u8]);
    }
}

impl Table for AttackTable {
    const NOUN: &'static str = "attack table";

    fn add_to(&self, print: &mut Fingerprint) {
        print.list(self.clears.as_flattened());
        print.list(self.combos);
        print.list(self.perfect_clear.as_slice());
        print.list(self.surge.map(<[u8; 2]>::from).as_slice().as_flattened());
        let (perfect, garbage) = (self.perfect_clear_bonus, self.garbage_clear_bonus);
        print.list(&[self.back_to_back, perfect, garbage]);
        print.list(&[self.multiplies_combos, self.chains_perfect_clears]);
        if self.chains_logarithmically || self.percent != 100 {
            print.list(&[self.chains_logarithmically.into(), self.percent]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fingerprints_that_are_written_down_are_right() {
        for system in RotationSystem::BUILT_IN {
            assert_eq!(system.fingerprint(), system.number());
        }
    }
}
