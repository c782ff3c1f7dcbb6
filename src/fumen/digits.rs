//! Numbers in base 64, least significant digit first.

use core::fmt;

use super::{Cause, ReadError};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// White space as JavaScript knows it, which includes the byte order mark.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}

/// The data that is still to be read. It never starts with a break or white space.
#[derive(Clone, Copy)]
pub(super) struct Digits<'a> {
    rest: &'a str,
    /// The offset of `rest` in the whole text.
    position: usize,
}

impl<'a> Digits<'a> {
    pub fn new(data: &'a str, position: usize) -> Self {
        let rest = data.trim_start_matches(|character| character == '?' || is_space(character));
        Self {
            rest,
            position: position + (data.len() - rest.len()),
        }
    }

    pub const fn position(&self) -> usize {
        self.position
    }

    /// Whether the text has ended, or the part of a URL that holds the data.
    pub const fn is_at_end(&self) -> bool {
        matches!(self.rest.as_bytes(), [] | [b'&' | b'#', ..])
    }

    pub fn number(&mut self, digits: u32) -> Result<u32, ReadError> {
        (0..digits).try_fold(0, |sum, place| Ok(sum | self.digit()? << (6 * place)))
    }

    fn digit(&mut self) -> Result<u32, ReadError> {
        let mut characters = self.rest.chars();
        let value = match characters.next() {
            None | Some('&' | '#') => return Err(Cause::CutShort.at(self.position)),
            Some(digit @ 'A'..='Z') => digit as u32 - 'A' as u32,
            Some(digit @ 'a'..='z') => digit as u32 - 'a' as u32 + 26,
            Some(digit @ '0'..='9') => digit as u32 - '0' as u32 + 52,
            Some('+') => 62,
            Some('/') => 63,
            Some(other) => return Err(Cause::NotADigit(other).at(self.position)),
        };
        *self = Self::new(characters.as_str(), self.position + 1);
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
