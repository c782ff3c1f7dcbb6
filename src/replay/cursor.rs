//! The timed lines of a replay, which come between its header and its `end`.

use core::time::Duration;

use super::reader::{Line, Reader};
use super::{Fault, ReplayError};

/// A place among the timed lines of a text that has been checked. Times are in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    /// Of the next line.
    offset: usize,
    /// The time of the next line; `None` if that is the `end`.
    due: Option<u64>,
    length: u64,
}

impl Cursor {
    /// Checks all the lines that `reader` has left of `text`. Gives a cursor at the first of them, and the
    /// rest of the `end` line. `check_line` reads what follows a line's time, and tells how long that lasts.
    pub fn check<'a>(
        text: &str,
        mut reader: Reader<'a>,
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
        let next = Reader::at(text, offset).line();
        Self {
            offset,
            due: next.and_then(|mut line| line.number()).ok(),
            length,
        }
    }

    pub const fn length(&self) -> u64 {
        self.length
    }

    pub const fn due(&self) -> Option<u64> {
        self.due
    }

    /// Takes the next line, after its time, if that is no later than `limit`.
    pub fn take<'a>(&mut self, text: &'a str, limit: u64) -> Option<(u64, Line<'a>)> {
        let time = self.due.filter(|&due| due <= limit)?;
        let mut reader = Reader::at(text, self.offset);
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
