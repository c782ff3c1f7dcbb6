//! A table is spelt as its name, or else as `custom:` and its fingerprint.

use core::fmt;
use core::num::NonZeroU32;

use super::{Accepted, Name, Presets, Tables, Value, Words, read, write_time};
use crate::rules::nanos::Time;
use crate::rules::{
    AttackTable, Gravity, GravityCurve, ParseError, RotationSystem, Rules, ScoreTable,
};
use crate::stored::{Table, fields::Field};

/// A table of your own, to be given a name in the words for [`Rules`].
///
/// ```
/// use blockfall::Rules;
/// use blockfall::rules::{OwnTable, ScoreTable};
///
/// static COMBOS: ScoreTable = ScoreTable::GUIDELINE.with_combo(100);
/// let tables = [("combos", OwnTable::Scoring(&COMBOS))];
///
/// let rules = Rules::parse_with_tables("guideline scoring=combos", &tables)?;
/// assert_eq!(rules, Rules::GUIDELINE.with_scoring(&COMBOS));
/// assert_eq!(rules.display_with_tables(&tables).to_string(), "guideline scoring=combos");
/// # Ok::<(), blockfall::rules::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OwnTable {
    /// For the setting `rotation`.
    Rotation(&'static RotationSystem),
    /// For the setting `gravity`.
    Gravity(&'static GravityCurve),
    /// For the setting `scoring`.
    Scoring(&'static ScoreTable),
    /// For the setting `attack`.
    Attack(&'static AttackTable),
}

impl OwnTable {
    fn get<T: Table>(self) -> Option<&'static T> {
        let table: &'static dyn core::any::Any = match self {
            Self::Rotation(table) => table,
            Self::Gravity(table) => table,
            Self::Scoring(table) => table,
            Self::Attack(table) => table,
        };
        table.downcast_ref()
    }
}

impl Rules {
    /// Reads rules as [`str::parse`] does, with names for [tables of your own](OwnTable). Such a name
    /// hides a built-in one. `custom:` and a fingerprint finds a table whatever its name is.
    ///
    /// # Errors
    /// If the text has a mistake.
    #[cfg_attr(not(feature = "replay"), inline)]
    pub fn parse_with_tables(text: &str, tables: &[(&str, OwnTable)]) -> Result<Self, ParseError> {
        read(text, tables)
    }

    /// Displays the rules with names for [tables of your own](OwnTable). A name is used only if it
    /// is one word, of letters, digits, `_` and `-`.
    pub fn display_with_tables<'a>(
        &'a self,
        tables: &'a [(&'a str, OwnTable)],
    ) -> impl fmt::Display + 'a {
        Words::from_nearest_preset(self, tables)
    }

    pub(crate) const fn tables(&self) -> [OwnTable; 4] {
        [
            OwnTable::Rotation(self.rotation),
            OwnTable::Gravity(self.gravity.curve),
            OwnTable::Scoring(self.scoring),
            OwnTable::Attack(self.attack),
        ]
    }
}

/// The user's own come first, so that a new built-in name can't change what a text means.
fn known<'a, T: Table>(tables: Tables<'a>) -> impl Iterator<Item = (&'a str, &'static T)> {
    let own = (tables.iter()).filter_map(|&(name, table)| Some((name, table.get()?)));
    own.chain(T::presets())
}

pub(super) fn fingerprint_in(text: &str) -> Option<u64> {
    let (_, digits) = text
        .split_once([':'])
        .filter(|(word, _)| Name("custom").is(word))?;
    u64::from_str_radix(digits, 16).ok()
}

impl<T: Table> Value for &'static T {
    const ACCEPTED: Accepted = T::BUILT_IN_NAMES;

    fn read(self, text: &str, tables: Tables) -> Option<Self> {
        let found = match fingerprint_in(text) {
            Some(fingerprint) => {
                known::<T>(tables).find(|(_, table)| table.number() == fingerprint)
            }
            None => known::<T>(tables).find(|(name, _)| Name(name).is(text)),
        };
        found.map(|(_, table)| table)
    }

    fn write(self, _: Self, tables: Tables, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
        let reads_back = |name: &&str| {
            !name.is_empty() && name.chars().all(is_letter) && self.read(name, tables) == Some(self)
        };
        match known::<T>(tables).map(|(name, _)| name).find(reads_back) {
            Some(name) => write!(f, "{}", Name(name)),
            None => write!(f, "custom:{:08x}", self.number()),
        }
    }
}

/// A curve, a time, or `nes,500ms` for both.
impl Value for Gravity {
    const ACCEPTED: Accepted = &{
        const CURVES: Accepted = GravityCurve::BUILT_IN_NAMES;
        let mut all = ["a time for a row, above 0 and up to 4s"; CURVES.len() + 1];
        let mut index: usize = 0;
        while index < CURVES.len() {
            all[index] = CURVES[index];
            index += 1;
        }
        all
    };

    fn read(self, text: &str, tables: Tables) -> Option<Self> {
        if let Some(curve) = self.curve.read(text, tables) {
            return Some(Self::of(curve));
        }
        let (curve, time) = match text.split_once([',']) {
            Some((curve, time)) => (self.curve.read(curve.trim(), tables)?, time.trim()),
            None => (self.curve, text),
        };
        let fixed = Some(NonZeroU32::new(Time::ZERO.read(time, tables)?.0)?);
        Some(Self { curve, fixed })
    }

    fn write(self, base: Self, tables: Tables, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(nanos) = self.fixed else {
            return self.curve.write(base.curve, tables, f);
        };
        if self.curve != base.curve {
            self.curve.write(base.curve, tables, f)?;
            f.write_str(",")?;
        }
        write_time(nanos.get().into(), f)
    }
}
