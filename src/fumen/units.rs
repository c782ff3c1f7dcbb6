//! The text of a comment as UTF-16 code units, and the escapes in which it is stored.

use arrayvec::ArrayString;

use super::digits::{Digits, is_space};
use super::{Cause, ReadError};
use crate::BlockType;

/// A stored character is its ASCII code less that of a space, and four are packed in this base.
pub(super) const BASE: u32 = 96;

/// The units of a comment that are still to come.
#[derive(Clone, Copy)]
pub(super) struct Units<'a> {
    source: Source<'a>,
    skips_space: bool,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Text {
        rest: &'a str,
        /// The second half of a surrogate pair.
        pending: Option<u16>,
    },
    EscapedText(EscapedText<'a>),
    /// A game's previews, which have no text to borrow, and how many have been taken.
    Letters(ArrayString<16>, usize),
}

impl<'a> Units<'a> {
    const fn new(source: Source<'a>) -> Self {
        Self {
            source,
            skips_space: false,
        }
    }

    pub const fn of_text(rest: &'a str) -> Self {
        Self::new(Source::Text {
            rest,
            pending: None,
        })
    }

    pub fn of_letters(mut kinds: impl Iterator<Item = BlockType>) -> Self {
        let mut letters = ArrayString::new();
        let result = kinds.try_for_each(|kind| letters.try_push(kind.letter()));
        debug_assert!(result.is_ok(), "a game has fewer previews");
        Self::new(Source::Letters(letters, 0))
    }

    /// Checks the comment that `digits` starts with, and moves `digits` past it.
    pub fn read(digits: &mut Digits<'a>) -> Result<Self, ReadError> {
        let start = EscapedText {
            characters_left: digits.number(2)?,
            digits: *digits,
            group: 0,
            left_in_group: 0,
        };
        let mut end = start;
        while end.character()?.is_some() {}
        *digits = end.digits;
        Ok(Self::new(Source::EscapedText(start)))
    }

    pub const fn without_space(self) -> Self {
        Self {
            skips_space: true,
            ..self
        }
    }
}

impl Iterator for Units<'_> {
    type Item = u16;

    fn next(&mut self) -> Option<u16> {
        loop {
            let unit = self.source.unit()?;
            if !(self.skips_space && char::from_u32(unit.into()).is_some_and(is_space)) {
                return Some(unit);
            }
        }
    }
}

impl Source<'_> {
    fn unit(&mut self) -> Option<u16> {
        match self {
            Self::Text { rest, pending } => pending.take().or_else(|| {
                let mut characters = rest.chars();
                let mut units = [0; 2];
                let count = characters.next()?.encode_utf16(&mut units).len();
                *rest = characters.as_str();
                *pending = (count == 2).then_some(units[1]);
                Some(units[0])
            }),
            Self::EscapedText(stored) => stored.unit(),
            Self::Letters(letters, taken) => {
                let letter = *letters.as_bytes().get(*taken)?;
                *taken += 1;
                Some(letter.into())
            }
        }
    }
}

/// The escaped characters of a comment in a fumen's data.
#[derive(Clone, Copy)]
struct EscapedText<'a> {
    digits: Digits<'a>,
    characters_left: u32,
    /// The characters that have been read as one number, and not yet given out.
    group: u32,
    left_in_group: u8,
}

impl EscapedText<'_> {
    fn character(&mut self) -> Result<Option<u8>, ReadError> {
        if self.characters_left == 0 {
            return Ok(None);
        }
        if self.left_in_group == 0 {
            let position = self.digits.position();
            self.group = self.digits.number(5)?;
            self.left_in_group = 4;
            let mut places = [1, BASE, BASE.pow(2), BASE.pow(3)].into_iter();
            let has_delete = places.any(|place| self.group / place % BASE == BASE - 1);
            if has_delete || self.group >= BASE.pow(4) {
                return Err(Cause::BadComment.at(position));
            }
        }
        let code = self.group % BASE;
        self.group /= BASE;
        self.left_in_group -= 1;
        self.characters_left -= 1;
        Ok(Some(b' ' + code as u8))
    }

    /// For a comment that `Units::read` has passed.
    fn checked_character(&mut self) -> Option<u8> {
        let character = self.character();
        debug_assert!(character.is_ok(), "the comment was checked");
        character.ok()?
    }

    fn unit(&mut self) -> Option<u16> {
        let character = self.checked_character()?;
        if character == b'%' {
            let mut ahead = *self;
            if let Some(unit) = ahead.rest_of_escape() {
                *self = ahead;
                return Some(unit);
            }
        }
        Some(character.into())
    }

    /// What follows the `%` of `%XX` or `%uXXXX`.
    fn rest_of_escape(&mut self) -> Option<u16> {
        let hex = |character: u8| char::from(character).to_digit(16);
        let (mut unit, more) = match self.checked_character()? {
            b'u' => (0, 4),
            first => (hex(first)?, 1),
        };
        for _ in 0..more {
            unit = unit << 4 | hex(self.checked_character()?)?;
        }
        u16::try_from(unit).ok()
    }
}

/// The characters in which `unit` is stored: what JavaScript's `escape` gives.
pub(super) fn escape(unit: u16) -> impl Iterator<Item = u8> + Clone {
    let hex = |shift: u16| b"0123456789ABCDEF"[usize::from(unit >> shift) % 16];
    let (characters, count) = match u8::try_from(unit) {
        Ok(
            plain @ (b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9')
            | plain @ (b'@' | b'*' | b'_' | b'+' | b'-' | b'.' | b'/'),
        ) => ([plain; 6], 1),
        Ok(_) => ([b'%', hex(4), hex(0), 0, 0, 0], 3),
        Err(_) => ([b'%', b'u', hex(12), hex(8), hex(4), hex(0)], 6),
    };
    characters.into_iter().take(count)
}
