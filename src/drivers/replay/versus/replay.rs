use core::time::Duration;

use super::{FRAME, MatchPlayback, MatchSetup, Run, inputs_of};
use crate::drivers::replay::header::{Format, read_format, read_setup};
use crate::drivers::replay::reader::{Line, Reader};
use crate::drivers::replay::timeline::{Cursor, read_checksum};
use crate::drivers::replay::{ReplayError, Terms, words};
use crate::drivers::versus::Match;
use crate::rules::Rules;

/// A recording of a match that has been read and found well formed.
///
/// A program that opens both kinds of replay tries one, and then the other:
///
/// ```
/// use blockfall::replay::{MatchReplay, Replay, ReplayError};
/// use core::time::Duration;
///
/// fn length_of(text: &str) -> Result<Duration, ReplayError> {
///     match Replay::parse(text) {
///         Err(ReplayError::OfAMatch) => Ok(MatchReplay::parse(text)?.length()),
///         replay => Ok(replay?.length()),
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct MatchReplay<'a> {
    text: &'a str,
    setup: MatchSetup,
    start: Cursor,
    checksum: u64,
}

impl<'a> MatchReplay<'a> {
    /// Reads the replay of a match. Line endings, a byte order mark and blank lines don't matter.
    ///
    /// # Errors
    /// If the text is malformed or [of one game](ReplayError::OfOneGame), or its rules use a table that is not built in.
    pub fn parse(text: &'a str) -> Result<Self, ReplayError> {
        Self::parse_with_tables(text, [&Rules::CLASSIC; 2])
    }

    /// [`parse`](Self::parse), with tables that are not built in taken from `own_tables`: the left
    /// player's, then the right one's.
    ///
    /// # Errors
    /// If the text is malformed, or such a table differs from the one that was recorded with.
    pub fn parse_with_tables(text: &'a str, own_tables: [&Rules; 2]) -> Result<Self, ReplayError> {
        let mut reader = Reader::new(text);
        if read_format(&mut reader)? != Format::Match1 {
            return Err(ReplayError::OfOneGame);
        }
        let left = read_setup(&mut reader, own_tables[0])?;
        let right = read_setup(&mut reader, own_tables[1])?;
        let mut holes = reader.line()?;
        holes.one_of("\"holes\"", &[("holes", ())])?;
        let setup = MatchSetup::new([left, right], holes.number()?).with_messiness(holes.number()?);
        holes.end()?;
        let (start, mut end) = Cursor::check(text, reader, check_line)?;
        Ok(Self {
            text,
            setup,
            start,
            checksum: read_checksum(&mut end)?,
        })
    }

    /// How the match begins.
    #[must_use]
    pub const fn setup(&self) -> &MatchSetup {
        &self.setup
    }

    /// How long the recording is. Each [frame](Match::frame) counts as a sixtieth of a second.
    #[must_use]
    pub const fn length(&self) -> Duration {
        Duration::from_nanos(self.start.length())
    }

    /// A playback at the start.
    #[must_use]
    pub fn play(&self) -> MatchPlayback<'a> {
        MatchPlayback::new(self.text, self.setup, self.start)
    }

    /// Plays the whole replay at once, and returns the match as it ends. That is as much work as the
    /// replay asks for: check one from a stranger with [`verify_under`](Self::verify_under).
    ///
    /// # Errors
    /// If it does not end as it was recorded to.
    pub fn verify(&self) -> Result<Match, ReplayError> {
        let mut playback = self.play();
        playback.update(self.length());
        match playback.versus().checksum() == self.checksum {
            true => Ok(playback.versus().clone()),
            false => Err(ReplayError::WrongMatchEnding),
        }
    }

    /// [`verify`](Self::verify), once both players are found to keep `terms`. Nothing is played before that.
    ///
    /// # Errors
    /// With the first term that it breaks, or if it does not end as it was recorded to.
    pub fn verify_under(&self, terms: &Terms) -> Result<Match, ReplayError> {
        let players = &self.setup.players;
        (players.iter()).try_for_each(|player| terms.check_setup(player, self.length()))?;
        terms.check_holes(&self.setup)?;
        let mut cursor = self.start;
        let mut count: u64 = 0;
        while let Some((time, mut line)) = cursor.take(self.text, u64::MAX) {
            count += u64::from(Run::read(&mut line)?.is_some());
            for (side, input) in inputs_of(line) {
                count += 1;
                terms.check_count(count)?;
                Terms::check_input(input, Duration::from_nanos(time), &players[side as usize])?;
            }
            terms.check_count(count)?;
        }
        self.verify()
    }
}

/// Tells how long the line lasts.
fn check_line(line: &mut Line) -> Result<u64, ReplayError> {
    if let Some(run) = Run::read(line)? {
        return Ok(FRAME * u64::from(run.frames.get()));
    }
    loop {
        words::read_sided(line)?;
        if line.is_finished() {
            return Ok(0);
        }
    }
}
