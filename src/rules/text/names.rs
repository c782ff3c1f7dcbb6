//! The names of variants and constants, taken from the Rust source.

use core::fmt::{self, Write};

use super::Accepted;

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
        let word: &str = if Name("nes_exact").is(word) {
            "nes"
        } else {
            word
        };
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

/// `numbered!` for an enum whose variants also have names in the words.
macro_rules! choices {
    ($type:ty: $($variant:ident)*) => {
        $crate::stored::fields::numbered!($type: $($variant)*);

        impl $crate::rules::text::Value for $type {
            const ACCEPTED: $crate::rules::text::Accepted = &[$(stringify!($variant)),*];
        }
    };
}

pub(crate) use {choices, presets};
