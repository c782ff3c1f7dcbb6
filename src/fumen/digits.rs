//! Numbers in base 64, least significant digit first.

use core::fmt;

use super::{Cause, ReadError};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// White space as JavaScript knows it, which includes the byte order mark.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}

/// The first character of `text` with URL escapes undone, and the text after it. A link that has
/// been put in another link is escaped twice: `@`, then `%40`, then `%2540`.
pub(super) fn unescape_first(text: &str) -> Option<(char, &str)> {
    let mut characters = text.chars();
    let mut character = characters.next()?;
    while character == '%' {
        let mut ahead = characters.clone();
        let mut hex = || ahead.next()?.to_digit(16);
        let Some(code) = hex().and_then(|high| char::from_u32(16 * high + hex()?)) else {
            break;
        };
        character = code;
        characters = ahead;
    }
    Some((character, characters.as_str()))
}

fn value_of(digit: char) -> Option<u32> {
    let after = |first: char| u32::from(digit) - u32::from(first);
    match digit {
        'A'..='Z' => Some(after('A')),
        'a'..='z' => Some(26 + after('a')),
        '0'..='9' => Some(52 + after('0')),
        '+' => Some(62),
        '/' => Some(63),
        _ => None,
    }
}

/// The data that is still to be read. It never starts with a `?` or white space.
#[derive(Clone, Copy)]
pub(super) struct Digits<'a> {
    rest: &'a str,
    /// The length of the whole text, of which `rest` is the end.
    text_length: usize,
    /// Whether white space was skipped just before `rest`.
    pub follows_space: bool,
}

impl<'a> Digits<'a> {
    pub fn new(mut rest: &'a str, text_length: usize) -> Self {
        let mut follows_space = false;
        let is_skipped = |&(character, _): &(char, _)| character == '?' || is_space(character);
        while let Some((character, after)) = unescape_first(rest).filter(is_skipped) {
            follows_space |= character != '?';
            rest = after;
        }
        Self {
            rest,
            text_length,
            follows_space,
        }
    }

    pub const fn position(&self) -> usize {
        self.text_length - self.rest.len()
    }

    /// Whether the data ends here, given that a page does.
    pub fn is_at_end(&self) -> bool {
        let is_digit = |(character, _)| value_of(character).is_some();
        match unescape_first(self.rest) {
            None | Some(('&' | '#', _)) => true,
            Some(('<' | '>' | ')' | ']' | '}' | '"' | '\'' | '`' | '.' | ',' | ';' | '|', _)) => {
                true
            }
            // Any other character with a digit on each side is more likely a damaged digit.
            Some(next) => !is_digit(next) && !unescape_first(next.1).is_some_and(is_digit),
        }
    }

    pub fn number(&mut self, digits: u32) -> Result<u32, ReadError> {
        (0..digits).try_fold(0, |sum, place| Ok(sum | self.digit()? << (6 * place)))
    }

    fn digit(&mut self) -> Result<u32, ReadError> {
        let (character, after) = unescape_first(self.rest)
            .filter(|(character, _)| !matches!(character, '&' | '#'))
            .ok_or(Cause::CutShort.at(self.position()))?;
        let value = value_of(character).ok_or(Cause::NotADigit(character).at(self.position()))?;
        *self = Self::new(after, self.text_length);
        Ok(value)
    }
}

/// Writes the prefix and then digits, with a `?` after every 47 characters as editors do.
pub(super) struct DigitWriter<'a, W> {
    out: &'a mut W,
    until_break: usize,
}

impl<'a, W: fmt::Write> DigitWriter<'a, W> {
    const PREFIX: &'static str = "v115@";
    const LINE: usize = 47;

    pub fn start(out: &'a mut W) -> Result<Self, fmt::Error> {
        out.write_str(Self::PREFIX)?;
        Ok(Self {
            out,
            until_break: Self::LINE - Self::PREFIX.len(),
        })
    }

    pub fn number(&mut self, mut value: u32, digits: u32) -> fmt::Result {
        for _ in 0..digits {
            if self.until_break == 0 {
                self.out.write_char('?')?;
                self.until_break = Self::LINE;
            }
            self.until_break -= 1;
            self.out
                .write_char(ALPHABET[(value % 64) as usize].into())?;
            value /= 64;
        }
        debug_assert_eq!(value, 0, "the number has more digits");
        Ok(())
    }
}
