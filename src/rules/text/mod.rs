//! Settings in words: `guideline previews=3 lock_delay=250ms`.
//!
//! `settings!` makes a [`Setting`] of each line of a declaration, and the setting's type, a
//! [`Value`], knows how it is spelt. Replays hold these words, so what once was written must always
//! read the same.

#[cfg(feature = "serde")]
pub mod as_text;
mod error;
mod names;
mod numbers;
mod reader;
mod tables;
mod values;

use core::fmt;

pub use error::{ParseError, Word};
pub(crate) use names::{Name, Presets, choices, presets};
use numbers::read_time;
pub(crate) use numbers::write_time;
pub(crate) use reader::{read, read_changes};
pub use tables::OwnTable;
pub(crate) use values::Value;

use crate::stored::fields::NamedFields;

/// The user's own tables, by name.
pub(crate) type Tables<'a> = &'a [(&'a str, OwnTable)];

/// The alternatives that an error lists: names, or descriptions in lower case.
pub(crate) type Accepted = &'static [&'static str];

/// `Rules` or `Handling`.
pub(crate) trait Settings: NamedFields + Presets {
    const ALL: &'static [Setting<Self>];

    /// Whether each setting is within the range of its declaration.
    fn is_valid(&self) -> bool;
}

/// One setting of a `T`, whatever its type.
pub(crate) struct Setting<T> {
    pub name: &'static str,
    pub accepted: Accepted,
    pub differs: fn(&T, &T) -> bool,
    /// Sets it to the value that a text spells, which may be out of its range.
    pub read: fn(&mut T, &str, Tables) -> Option<()>,
    /// Writes its value in the first `T`, for a reader that starts from the second.
    pub write: fn(&T, &T, Tables, &mut fmt::Formatter<'_>) -> fmt::Result,
}

impl<T: Settings> Setting<T> {
    /// The settings with this one as the text says.
    pub fn changed(&self, mut settings: T, text: &str, tables: Tables) -> Option<T> {
        (self.read)(&mut settings, text, tables)?;
        (settings.is_valid() && !text.is_empty()).then_some(settings)
    }
}

/// The settings in which two differ.
pub(crate) fn differences<T: Settings>(
    one: &T,
    other: &T,
) -> impl Iterator<Item = &'static Setting<T>> {
    T::ALL
        .iter()
        .filter(|setting| (setting.differs)(one, other))
}

/// Displays settings as a preset and what differs from it. `{:#}` gives each a line.
pub(crate) struct Words<'a, T> {
    settings: &'a T,
    preset: (&'static str, &'a T),
    tables: Tables<'a>,
}

impl<'a, T: Settings> Words<'a, T> {
    pub const fn new(settings: &'a T, preset: (&'static str, &'a T)) -> Self {
        Self {
            settings,
            preset,
            tables: &[],
        }
    }

    pub fn from_nearest_preset(settings: &'a T, tables: Tables<'a>) -> Self {
        let nearest = T::presets().min_by_key(|(_, preset)| settings.count_differences(preset));
        Self {
            settings,
            preset: nearest.unwrap_or(("", settings)),
            tables,
        }
    }
}

impl<T: Settings> fmt::Display for Words<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, preset) = self.preset;
        let separator: char = if f.alternate() { '\n' } else { ' ' };
        write!(f, "{}", Name(name))?;
        differences(self.settings, preset).try_for_each(|setting| {
            write!(f, "{separator}{}=", setting.name)?;
            (setting.write)(self.settings, preset, self.tables, f)
        })
    }
}
