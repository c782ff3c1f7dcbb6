use core::fmt;

use arrayvec::ArrayString;

use super::{Accepted, Name};
use crate::rules::Rules;

/// A mistake in the words for [`Rules`](crate::Rules), a [`Handling`](crate::input::Handling) or an
/// [`Action`](crate::Action). It displays where the mistake is and what would be accepted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ParseError {
    /// 0 if it is on no line.
    line: usize,
    mistake: Mistake,
    found: Word,
    accepted: Accepted,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mistake {
    /// The word is not what is described here, such as "a preset".
    Unknown(&'static str),
    LatePreset,
    /// In the value of this setting.
    Value(&'static str),
    MissingTable(&'static str),
}

impl ParseError {
    pub(super) fn new(mistake: Mistake, found: &str, accepted: Accepted) -> Self {
        Self {
            line: 0,
            mistake,
            found: Word::new(found),
            accepted,
        }
    }

    pub(crate) fn unknown(what: &'static str, found: &str, accepted: Accepted) -> Self {
        Self::new(Mistake::Unknown(what), found, accepted)
    }

    pub(super) const fn on_line(self, line: usize) -> Self {
        Self { line, ..self }
    }

    /// What the table is called, if one was not handed in.
    pub(crate) fn missing_table(&self) -> Option<&'static str> {
        match self.mistake {
            Mistake::MissingTable(setting) => Rules::table_named(setting),
            _ => None,
        }
    }

    /// The line of the mistake, from 1. An empty text has none, and nor has an action.
    pub const fn line(&self) -> Option<usize> {
        if self.line > 0 { Some(self.line) } else { None }
    }

    /// The name of the setting, if the mistake is in its value.
    pub const fn setting(&self) -> Option<&'static str> {
        match self.mistake {
            Mistake::Value(setting) | Mistake::MissingTable(setting) => Some(setting),
            Mistake::Unknown(_) | Mistake::LatePreset => None,
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found: Word = self.found;
        let accepted = Alternatives(self.accepted);
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        match self.mistake {
            Mistake::Unknown(what) if found.is_empty() => {
                write!(f, "{what} is missing: use {accepted}")
            }
            Mistake::Unknown(what) => match Name::nearest(self.accepted, &found.0) {
                Some(name) => write!(f, "{found} is not {what}. Did you mean {name}?"),
                None => write!(f, "{found} is not {what}: use {accepted}"),
            },
            Mistake::LatePreset => {
                write!(f, "{found} is a preset, and only the first word can be one")
            }
            Mistake::Value(setting) if found.is_empty() => {
                write!(f, "{setting} needs \"=\" and a value: {accepted}")
            }
            Mistake::Value(setting) => write!(f, "{setting} takes {accepted}, not {found}"),
            Mistake::MissingTable(setting) => write!(
                f,
                "{setting} is {found}, a table that was not handed in or has changed: hand it in, or use {accepted}"
            ),
        }
    }
}

/// It has the message, as that is all that `unwrap`, or `?` in `main`, shows.
impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ParseError({self})")
    }
}

impl core::error::Error for ParseError {}

/// Displays as `a, b or c`.
struct Alternatives(Accepted);

impl fmt::Display for Alternatives {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, name)| {
            let separator: &str = match index {
                0 => "",
                _ if index + 1 == self.0.len() => " or ",
                _ => ", ",
            };
            write!(f, "{separator}{}", Name(name))
        })
    }
}

/// The start of a word in a text that was read. It displays in quotes, with control characters escaped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Word(pub(crate) ArrayString<40>);

impl Word {
    pub(crate) fn new(text: &str) -> Self {
        let mut start = ArrayString::new();
        _ = text.chars().try_for_each(|letter| start.try_push(letter));
        Self(start)
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
