//! The writer and the clock of a recording.

use core::fmt::{self, Write};
use core::time::Duration;

use crate::rules::nanos::long_nanos;

#[derive(Clone, Debug)]
pub(super) struct Tape<W> {
    out: W,
    /// After a failure nothing more is written.
    written: fmt::Result,
    /// In nanoseconds.
    now: u64,
    last_line: u64,
}

impl<W: Write> Tape<W> {
    pub fn new(mut out: W, header: impl FnOnce(&mut W) -> fmt::Result) -> Self {
        Self {
            written: header(&mut out),
            out,
            now: 0,
            last_line: 0,
        }
    }

    pub const fn now(&self) -> u64 {
        self.now
    }

    /// Moves the clock on, and tells how much the game must let pass. That is less than `elapsed` only
    /// after centuries: the wait between two lines has to fit one update, and the clock has to fit its type.
    pub fn pass(&mut self, elapsed: Duration) -> Duration {
        let before = self.now;
        let latest = self.last_line.saturating_add(long_nanos(Duration::MAX));
        self.now = before.saturating_add(long_nanos(elapsed)).min(latest);
        Duration::from_nanos(self.now - before)
    }

    /// Starts a line with the time.
    pub fn begin_line(&mut self) {
        self.last_line = self.now;
        self.write(|out, now| write!(out, "{now}"));
    }

    /// `words` is also told the time.
    pub fn write(&mut self, words: impl FnOnce(&mut W, u64) -> fmt::Result) {
        self.written = self.written.and_then(|()| words(&mut self.out, self.now));
    }

    pub fn end_line(&mut self) {
        self.write(|out, _| out.write_char('\n'));
    }

    pub fn finish(mut self, ending: fmt::Arguments) -> Result<W, fmt::Error> {
        self.write(|out, now| writeln!(out, "end {now} {ending}"));
        self.written.map(|()| self.out)
    }
}
