//! The lines and words of a replay, and a place among them.

use core::str::FromStr;
use core::time::Duration;

use super::{Fault, ReplayError, Word};
use crate::lines::Lines;

/// The lines that are left.
#[derive(Clone, Debug)]
pub(super) struct LineReader<'a>(Lines<'a>);

impl<'a> LineReader<'a> {
    /// A reader of what comes after the first `offset` bytes. It counts lines from there.
    pub fn at(text: &'a str, offset: usize) -> Self {
        Self(Lines::new(text.get(offset..).unwrap_or_default()))
    }

    /// How much of `text`, which is what it reads, it has read.
    pub const fn offset_in(&self, text: &str) -> usize {
        text.len().saturating_sub(self.0.rest.len())
    }

    /// The next line that has any words.
    pub fn line(&mut self) -> Result<Line<'a>, ReplayError> {
        let mut lines = (self.0.by_ref()).map(|(number, text)| (number, text.trim()));
        let (line, fault) = match lines.find(|(_, text)| !text.is_empty()) {
            Some((number, rest)) => return Ok(Line { rest, number }),
            None => (self.0.number, Fault::CutShort),
        };
        Err(ReplayError::Line { line, fault })
    }

    /// Reads a line that is `key` and a value.
    pub fn value_of<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Line<'a>) -> Result<T, ReplayError>,
    ) -> Result<T, ReplayError> {
        let mut line = self.line()?;
        line.read(key, |word| (word == key).then_some(()))?;
        let value = read(&mut line)?;
        line.end().map(|()| value)
    }
}

#[derive(Clone)]
pub(super) struct Line<'a> {
    /// It has no space at either end.
    rest: &'a str,
    number: usize,
}

impl<'a> Line<'a> {
    /// Empty at the end of the line.
    pub fn word(&mut self) -> &'a str {
        let split = self.rest.split_once(char::is_whitespace);
        let (word, rest) = split.unwrap_or((self.rest, ""));
        self.rest = rest.trim_start();
        word
    }

    /// All the words that are left.
    pub fn rest(&mut self) -> &'a str {
        core::mem::take(&mut self.rest)
    }

    pub const fn is_finished(&self) -> bool {
        self.rest.is_empty()
    }

    /// Passes over the next word if it is this one.
    pub fn takes(&mut self, word: &str) -> bool {
        self.rest.split_whitespace().next() == Some(word) && self.word() == word
    }

    pub fn read<T>(
        &mut self,
        what: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, ReplayError> {
        let word = self.word();
        parse(word).ok_or_else(|| self.expected(what, word))
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T, ReplayError> {
        self.read("a whole number in range", |word| word.parse().ok())
    }

    pub fn hash(&mut self) -> Result<u64, ReplayError> {
        self.read("a hash in hex digits", |word| {
            u64::from_str_radix(word, 16).ok()
        })
    }

    pub fn one_of<T: Copy>(
        &mut self,
        what: &'static str,
        names: &[(&str, T)],
    ) -> Result<T, ReplayError> {
        self.read(what, |word| {
            let found = names.iter().find(|name| name.0.eq_ignore_ascii_case(word));
            found.map(|name| name.1)
        })
    }

    pub fn end(&mut self) -> Result<(), ReplayError> {
        self.read("the end of the line", |word| word.is_empty().then_some(()))
    }

    pub fn expected(&self, what: &'static str, found: &str) -> ReplayError {
        self.fault(Fault::Expected(what, Word::new(found)))
    }

    pub const fn fault(&self, fault: Fault) -> ReplayError {
        ReplayError::Line {
            line: self.number,
            fault,
        }
    }
}

/// A place among the timed lines of a text that has been checked. Times are in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    /// Of the next line.
    offset: usize,
    /// The time of the next line; `None` if that is the `end`.
    pub due: Option<u64>,
    pub length: u64,
}

impl Cursor {
    /// Checks all the lines that `reader` has left of `text`. Gives a cursor at the first of them, and the
    /// rest of the `end` line. `check_line` reads what follows a line's time, and tells how long that lasts.
    pub fn check<'a>(
        text: &str,
        mut reader: LineReader<'a>,
        check_line: fn(&mut Line) -> Result<u64, ReplayError>,
    ) -> Result<(Self, Line<'a>), ReplayError> {
        let offset = reader.offset_in(text);
        let mut length: u64 = 0;
        let ending = loop {
            let mut line = reader.line()?;
            let is_the_end = line.takes("end");
            let time: u64 = line.number()?;
            if time < length {
                return Err(line.fault(Fault::TimeGoesBackward));
            }
            length = time;
            if is_the_end {
                break line;
            }
            length = time.saturating_add(check_line(&mut line)?);
            line.end()?;
        };
        if let Ok(line) = reader.line() {
            return Err(line.fault(Fault::AfterTheEnd));
        }
        Ok((Self::at(text, offset, length), ending))
    }

    fn at(text: &str, offset: usize, length: u64) -> Self {
        let next = LineReader::at(text, offset).line();
        Self {
            offset,
            due: next.and_then(|mut line| line.number()).ok(),
            length,
        }
    }

    /// Takes the next line, after its time, if that is no later than `limit`.
    pub fn take<'a>(&mut self, text: &'a str, limit: u64) -> Option<(u64, Line<'a>)> {
        let time = self.due.filter(|&due| due <= limit)?;
        let mut reader = LineReader::at(text, self.offset);
        let mut line = reader.line().ok()?;
        line.word();
        *self = Self::at(text, reader.offset_in(text), self.length);
        Some((time, line))
    }

    /// The lines from here on, each after its time.
    pub fn lines(mut self, text: &str) -> impl Iterator<Item = (Duration, Line<'_>)> + Clone {
        let lines = core::iter::from_fn(move || self.take(text, u64::MAX));
        lines.map(|(time, line)| (Duration::from_nanos(time), line))
    }

    /// The time that is `elapsed` after `now`, or the end.
    pub fn after(&self, now: u64, elapsed: Duration) -> u64 {
        let elapsed = u64::try_from(elapsed.as_nanos()).unwrap_or(u64::MAX);
        now.saturating_add(elapsed).min(self.length)
    }
}
