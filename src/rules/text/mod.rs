//! Settings in words: `guideline previews=3 lock_delay=250ms`.
//!
//! `settings!` makes a [`Setting`] of each line of a declaration, and the setting's type, a
//! [`Value`], knows how it is spelt. Replays hold these words, so what once was written must always
//! read the same.

#[cfg(feature = "serde")]
pub mod as_text;
mod error;
mod parser;
mod tables;
mod values;

pub use error::{ParseError, Word};
pub(crate) use parser::{read, read_changes, read_lines};
pub use tables::OwnTable;
pub(crate) use values::{Value, write_time};

use core::fmt::{self, Write};

use crate::list::List;
use crate::stored::fields::NamedFields;

/// The user's own tables, by name.
pub(crate) type Tables<'a> = &'a [(&'a str, OwnTable)];

/// The alternatives that an error lists: names, or descriptions in lower case.
pub(crate) type Accepted = &'static [&'static str];

/// `Rules` or `Handling`.
pub(crate) trait Settings: NamedFields + Presets {
    const ALL: &'static [Setting<Self>];

    /// Whether each setting that has a narrower range than its type is within it.
    fn is_valid(&self) -> bool {
        true
    }

    /// That range, for an error.
    fn range_of(_setting: &str) -> Option<Accepted> {
        None
    }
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

/// The [`Setting`] for a field.
macro_rules! setting_in_words {
    ($field:ident: $type:ty) => {
        $crate::rules::text::Setting {
            name: stringify!($field),
            accepted: <$type>::ACCEPTED,
            differs: |one, other| one.$field != other.$field,
            read: |settings, text, tables| {
                settings.$field = settings.$field.read(text, tables)?;
                Some(())
            },
            write: |settings, base, tables, f| settings.$field.write(base.$field, tables, f),
        }
    };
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
    (T::ALL.iter()).filter(|setting| (setting.differs)(one, other))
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

/// Displays the name of a variant or a constant in snake case: `SevenBag` as `seven_bag`.
pub(crate) struct Name<'a>(pub &'a str);

impl Name<'_> {
    /// Whether `word` spells it. Letter case, `_` and `-` make no difference.
    pub fn is(&self, word: &str) -> bool {
        letters(self.0).eq(letters(word))
            || letters(self.0).eq(letters("tetra_league")) && letters(word).eq(letters("league"))
    }

    /// Which of the `names` a word spells.
    pub fn position(names: Accepted, word: &str) -> Option<usize> {
        names.iter().position(|name| Name(name).is(word))
    }

    /// The one of the `names` that a word misspells, by two letters at most and by less than half.
    pub fn nearest(names: Accepted, word: &str) -> Option<Name<'static>> {
        let distances = names.iter().map(|name| (distance(name, word), *name));
        let (distance, name) = distances.min()?;
        (distance <= 2 && 2 * distance < word.len()).then_some(Name(name))
    }
}

/// How many letters must be added, dropped or changed to make `word` into `name`.
fn distance(name: &str, word: &str) -> usize {
    let mut row: List<usize, 41> = (0..=letters(word).count()).collect();
    for (index, letter) in letters(name).enumerate() {
        let (mut diagonal, mut left) = (index, index + 1);
        for (above, other) in row.iter_mut().skip(1).zip(letters(word)) {
            left = (diagonal + usize::from(letter != other)).min(left.min(*above) + 1);
            diagonal = core::mem::replace(above, left);
        }
    }
    row.last().copied().unwrap_or_default()
}

fn letters(word: &str) -> impl Iterator<Item = u8> {
    let letters = word.bytes().filter(|byte| !matches!(byte, b'_' | b'-'));
    letters.map(|letter| letter.to_ascii_lowercase())
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_camel_case: bool = self.0.bytes().any(|byte| byte.is_ascii_lowercase());
        for (index, letter) in self.0.char_indices() {
            if is_camel_case && index > 0 && letter.is_ascii_uppercase() {
                f.write_char('_')?;
            }
            f.write_char(letter.to_ascii_lowercase())?;
        }
        Ok(())
    }
}

/// Settings, or a table, with built-in values. List them with `presets!`.
pub(crate) trait Presets: Sized + 'static {
    const BUILT_IN: &'static [&'static Self];
    const BUILT_IN_NAMES: Accepted;

    fn presets<'a>() -> impl Iterator<Item = (&'a str, &'static Self)> {
        let names = Self::BUILT_IN_NAMES.iter().copied();
        names.zip(Self::BUILT_IN.iter().copied())
    }

    fn preset(word: &str) -> Option<&'static Self> {
        let is_old_name: bool = Name("nes_exact").is(word);
        let word: &str = if is_old_name { "nes" } else { word };
        let index: usize = Name::position(Self::BUILT_IN_NAMES, word)?;
        Self::BUILT_IN.get(index).copied()
    }
}

/// Lists the constants of a type that have a name in the words.
macro_rules! presets {
    ($type:ty: $($name:ident)*) => {
        impl $crate::rules::text::Presets for $type {
            const BUILT_IN: &'static [&'static Self] = &[$(&Self::$name),*];
            const BUILT_IN_NAMES: $crate::rules::text::Accepted = &[$(stringify!($name)),*];
        }
    };
}

/// Makes [`Settings`] read and display as their words. Unless replays need those anyway, `inline` leaves
/// them uncompiled in a program that has no words.
macro_rules! text_traits {
    ($name:ident) => {
        impl $name {
            /// These settings with the changes that a text names, such as a player's file. If its first
            /// word is a preset, it starts from that instead.
            ///
            /// # Errors
            /// If the text has a mistake.
            #[cfg_attr(not(feature = "replay"), inline)]
            pub fn with_changes(self, text: &str) -> Result<Self, $crate::rules::ParseError> {
                Ok($crate::rules::text::read_lines(self, text, &[])?.unwrap_or(self))
            }
        }

        /// Reads a preset's name, and then `name=value` for each change.
        impl core::str::FromStr for $name {
            type Err = $crate::rules::ParseError;

            #[cfg_attr(not(feature = "replay"), inline)]
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::rules::text::read(text, &[])
            }
        }

        /// Writes the nearest preset's name, and then `name=value` for what differs. `{:#}` gives
        /// each a line.
        impl fmt::Display for $name {
            #[cfg_attr(not(feature = "replay"), inline)]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                $crate::rules::text::Words::from_nearest_preset(self, &[]).fmt(f)
            }
        }

        impl fmt::Debug for $name {
            #[cfg_attr(not(feature = "replay"), inline)]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}(\"{self}\")", stringify!($name))
            }
        }
    };
}

pub(crate) use {presets, setting_in_words, text_traits};
