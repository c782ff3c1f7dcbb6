use core::time::Duration;

use super::header::{Format, read_format, read_setup};
use super::reader::Reader;
use super::timeline::{Cursor, read_checksum};
use super::{Playback, ReplayError, Setup, Terms, version_1, version_2, words};
use crate::drivers::input::{Input, Session};
use crate::rules::Rules;

/// A recording of one game that has been read and found well formed.
///
/// ```
/// use blockfall::replay::{Recorder, Replay, Setup};
/// use blockfall::{Action, Rules, input::Handling};
///
/// let mut recorder = Recorder::new(Setup::new(Rules::GUIDELINE, Handling::MODERN, 7), String::new());
/// recorder.frame([Action::HardDrop]);
/// let text = recorder.finish()?;
///
/// let replay = Replay::parse(&text)?;
/// assert_eq!((replay.setup().seed, replay.inputs().count()), (7, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    text: &'a str,
    setup: Setup,
    start: Cursor,
    format: Format,
    /// The score, the lines and the hash.
    ending: (u64, u32, u64),
}

impl<'a> Replay<'a> {
    /// Reads a replay of any version. Line endings, a byte order mark and blank lines don't matter.
    ///
    /// # Errors
    /// If the text is malformed or [of a match](ReplayError::OfAMatch), or its rules use a table that is not built in.
    pub fn parse(text: &'a str) -> Result<Self, ReplayError> {
        Self::parse_with_tables(text, &Rules::CLASSIC)
    }

    /// [`parse`](Self::parse), with tables that are not built in taken from `own_tables`.
    ///
    /// # Errors
    /// If the text is malformed, or such a table differs from the one that was recorded with.
    pub fn parse_with_tables(text: &'a str, own_tables: &Rules) -> Result<Self, ReplayError> {
        let mut reader = Reader::new(text);
        let format = read_format(&mut reader)?;
        let setup = match format {
            Format::Game1 => version_1::setup(&mut reader)?,
            Format::Game2 => version_2::setup(&mut reader, own_tables)?,
            Format::Game3 => read_setup(&mut reader, own_tables)?,
            Format::Match1 => return Err(ReplayError::OfAMatch),
        };
        let (start, mut end) = Cursor::check(text, reader, |line| words::read(line).map(|_| 0))?;
        Ok(Self {
            text,
            setup,
            start,
            format,
            ending: (end.number()?, end.number()?, read_checksum(&mut end)?),
        })
    }

    /// How the game begins.
    #[must_use]
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How long the recording is.
    #[must_use]
    pub const fn length(&self) -> Duration {
        Duration::from_nanos(self.start.length())
    }

    /// Each input, after the time at which it was made.
    pub fn inputs(&self) -> impl Iterator<Item = (Duration, Input)> + Clone + use<'a> {
        let text = self.text;
        let mut cursor = self.start;
        core::iter::from_fn(move || {
            let (time, mut line) = cursor.take(text, u64::MAX)?;
            Some((Duration::from_nanos(time), words::read(&mut line).ok()?))
        })
    }

    /// A playback at the start.
    #[must_use]
    pub fn play(&self) -> Playback<'a> {
        Playback::new(self.text, self.setup, self.start)
    }

    /// Plays the whole replay at once, and returns the game as it ends. That is as much work as the
    /// replay asks for: check one from a stranger with [`verify_under`](Self::verify_under).
    ///
    /// # Errors
    /// If it does not end as it was recorded to.
    pub fn verify(&self) -> Result<Session, ReplayError> {
        let mut playback = self.play();
        playback.update(self.length());
        let game = &playback.session().game;
        let hash = match self.format {
            Format::Game1 => version_1::hash(game),
            _ => game.checksum(),
        };
        let (score, lines) = (game.score(), game.lines());
        match (score, lines, hash) == self.ending {
            true => Ok(playback.session().clone()),
            false => Err(ReplayError::WrongEnding { score, lines }),
        }
    }

    /// [`verify`](Self::verify), once the replay is found to keep `terms`. Nothing is played before that.
    ///
    /// # Errors
    /// With the first term that it breaks, or if it does not end as it was recorded to.
    pub fn verify_under(&self, terms: &Terms) -> Result<Session, ReplayError> {
        terms.check_setup(&self.setup, self.length())?;
        for (count, (time, input)) in (1..=u64::MAX).zip(self.inputs()) {
            terms.check_count(count)?;
            Terms::check_input(input, time, &self.setup)?;
        }
        self.verify()
    }
}
