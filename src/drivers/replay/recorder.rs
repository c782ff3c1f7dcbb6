use core::fmt::{self, Write};
use core::time::Duration;

use super::{Setup, words};
use crate::drivers::input::{Input, Session};
use crate::game::Event;
use crate::record::{Numbers, Record};

/// A [`Session`] that writes down all that is done to it. `W` is a `String`, a fixed buffer or a
/// serial port.
///
/// If writing fails the game goes on, and [`finish`](Self::finish) tells of it.
#[derive(Clone, Debug)]
pub struct Recorder<W> {
    session: Session,
    now: Duration,
    out: W,
    written: fmt::Result,
}

impl<W: Write> Recorder<W> {
    /// Starts a game, and writes its setup.
    pub fn new(setup: Setup, mut out: W) -> Self {
        let written = writeln!(out, "blockfall-replay 2")
            .and_then(|()| write_settings("rule", &setup.rules, &mut out))
            .and_then(|()| write_settings("handling", &setup.handling, &mut out))
            .and_then(|()| writeln!(out, "seed {}", setup.seed));
        Self {
            session: setup.session(),
            now: Duration::ZERO,
            out,
            written,
        }
    }

    /// The game as it is now.
    #[must_use]
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// [`Session::apply`].
    pub fn apply(&mut self, input: Input) -> bool {
        self.apply_with(input, |_| {})
    }

    /// [`apply`](Self::apply), with each [`Event`] passed to `on_event`.
    pub fn apply_with(&mut self, input: Input, on_event: impl FnMut(Event)) -> bool {
        self.written = (self.written)
            .and_then(|()| write!(self.out, "{} ", self.now.as_nanos()))
            .and_then(|()| words::write(input, &mut self.out))
            .and_then(|()| writeln!(self.out));
        self.session.apply_with(input, on_event)
    }

    /// [`Session::update`].
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, |_| {});
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, on_event: impl FnMut(Event)) {
        self.now = self
            .now
            .saturating_add(elapsed)
            .min(Duration::from_nanos(u64::MAX));
        self.session.update_with(elapsed, on_event);
    }

    /// Writes how the game ends, and gives back the writer.
    ///
    /// # Errors
    /// If any write has failed.
    pub fn finish(mut self) -> Result<W, fmt::Error> {
        let (game, length) = (&self.session.game, self.now.as_nanos());
        self.written?;
        writeln!(
            self.out,
            "end {length} {} {} {:016x}",
            game.score(),
            game.lines(),
            game.checksum()
        )?;
        Ok(self.out)
    }
}

fn write_settings<T: Record>(key: &str, settings: &T, out: &mut impl Write) -> fmt::Result {
    (Numbers::of(settings).changes::<T>())
        .try_for_each(|(_, name, number)| writeln!(out, "{key} {name} {number}"))
}
