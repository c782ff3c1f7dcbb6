//! Tables are too large to store, so saves know them by a fingerprint, and replays by that or a name.
//! So a built-in table never changes: to correct one, add another.

use super::text::Presets;
use super::{AttackTable, GravityCurve, RotationSystem, Rules, ScoreTable};
use crate::stored::fields::{Field, stir};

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
