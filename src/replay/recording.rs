//! A text that has been read as a replay.

use core::time::Duration;

use super::header::{Format, check_mode, read_format, read_setup};
use super::inputs::{self, FrameRun};
use super::reader::{Cursor, LineReader};
use super::recorded::{OneGame, Recorded};
use super::{MatchSetup, Playback, ReplayError, Setup, Terms, old_formats};
use crate::input::{Buttons, Input, Session};
use crate::mode::ModeSession;
use crate::rules::Rules;
use crate::stored::Edition;
use crate::versus::{Match, Side};

/// The replay of one game.
pub type Replay<'a> = Recording<'a, Session>;

/// The replay of a match. A program that opens both kinds tries [`Replay`] first, and this one if the
/// error is [`ReplayError::OfAMatch`].
pub type MatchReplay<'a> = Recording<'a, Match>;

/// The replay of a game with the mode `M`: `ModeReplay::<MyMode>::parse(text)`.
pub type ModeReplay<'a, M> = Recording<'a, ModeSession<M>>;

/// A [`Replay`], a [`ModeReplay`] or a [`MatchReplay`]: a text that has been read and found well formed.
#[derive(Clone, Debug)]
pub struct Recording<'a, S: Recorded> {
    pub(super) text: &'a str,
    pub(super) outline: Outline<S>,
}

/// All that is known of a recording without reading its timed lines again.
#[derive(Clone, Debug)]
pub(super) struct Outline<S: Recorded> {
    pub format: Format,
    pub edition: Edition,
    pub setup: S::Setup,
    pub start: Cursor,
    pub ending: S::Ending,
    pub max_steps: u32,
}

impl<'a, S: Recorded> Recording<'a, S> {
    /// Checks the lines that follow the header.
    fn new(
        text: &'a str,
        reader: LineReader<'a>,
        format: Format,
        setup: S::Setup,
    ) -> Result<Self, ReplayError> {
        let (start, mut last_line) = Cursor::check(text, reader, S::check_line)?;
        let ending = S::read_ending(&mut last_line)?;
        last_line.end()?;
        let outline = Outline {
            format,
            edition: format.edition(),
            setup,
            start,
            ending,
            max_steps: 10_000_000,
        };
        Ok(Self { text, outline })
    }

    /// How long the recording is. Each [frame](Match::frame) of a match counts as a sixtieth of a second.
    pub const fn length(&self) -> Duration {
        Duration::from_nanos(self.outline.start.length)
    }

    /// Sets how much work one call of [`verify`](Self::verify) or [`seek`](Playback::seek) may do, so that
    /// a stranger's file can't keep it busy.
    ///
    /// A step is a row of gravity, a repeat of a held button or half a frame. An input counts as 20, and a
    /// placement as 200, or 2,000 under true 20G. The limit starts at ten million, which is many hours
    /// of fast play, and well under a second of work.
    #[must_use]
    pub const fn with_max_steps(mut self, steps: u32) -> Self {
        self.outline.max_steps = steps;
        self
    }

    /// A playback at the start.
    #[must_use]
    pub fn play(&self) -> Playback<'a, &'a str, S> {
        Playback::new(self.text, self.outline.clone())
    }

    /// Plays the whole replay at once, and returns the game or the match as it ends.
    ///
    /// # Errors
    /// If it does not end as it was recorded to, or takes too many [steps](Self::with_max_steps).
    pub fn verify(&self) -> Result<S, ReplayError> {
        let mut playback = self.play();
        playback.seek(self.length())?;
        let end = playback.into_state();
        end.check_ending(self.outline.ending, self.outline.format)?;
        Ok(end)
    }

    /// For a replay whose length and inputs a server's terms have bounded.
    fn verify_in_any_steps(&self) -> Result<S, ReplayError> {
        self.clone().with_max_steps(u32::MAX).verify()
    }
}

impl<'a, S: OneGame> Recording<'a, S> {
    /// Reads a replay of any version. Line endings, a byte order mark and blank lines don't matter.
    ///
    /// # Errors
    /// If the text is malformed, [of a match](ReplayError::OfAMatch) or [of another mode](ReplayError::OtherMode),
    /// or its rules use a table that is not built in.
    pub fn parse(text: &'a str) -> Result<Self, ReplayError> {
        Self::parse_with_tables(text, &Rules::CLASSIC)
    }

    /// [`parse`](Self::parse), with tables that are not built in taken from `own_tables`.
    ///
    /// # Errors
    /// If the text is malformed, or such a table differs from the one that was recorded with.
    pub fn parse_with_tables(text: &'a str, own_tables: &Rules) -> Result<Self, ReplayError> {
        let mut reader = LineReader::at(text, 0);
        let format = read_format(&mut reader)?;
        if let Format::Game(_) = format {
            check_mode(&mut reader, S::MODE_NAME())?;
        }
        let setup = match format {
            Format::Game(1) => old_formats::version_1_setup(&mut reader)?,
            Format::Game(2) => old_formats::version_2_setup(&mut reader, own_tables)?,
            Format::Game(_) => read_setup(&mut reader, own_tables)?,
            Format::Match(_) => return Err(ReplayError::OfAMatch),
        };
        Self::new(text, reader, format, setup)
    }

    /// How the game begins.
    pub const fn setup(&self) -> &Setup {
        &self.outline.setup
    }

    /// Each input, after the time at which it was made.
    pub fn inputs(&self) -> impl Iterator<Item = (Duration, Input)> + Clone + use<'a, S> {
        let lines = self.outline.start.lines(self.text);
        lines.filter_map(|(time, mut line)| Some((time, inputs::read(&mut line).ok()?)))
    }

    /// [`verify`](Self::verify), once the replay is found to keep `terms`. Nothing is played before that.
    ///
    /// # Errors
    /// With the first term that it breaks, or if it does not end as it was recorded to.
    pub fn verify_under(&self, terms: &Terms) -> Result<S, ReplayError> {
        terms.check_player(self.setup(), self.length(), self.inputs())?;
        self.verify_in_any_steps()
    }
}

impl<'a> Recording<'a, Match> {
    /// Reads the replay of a match, as [`Replay::parse`](#method.parse) does that of a game.
    ///
    /// # Errors
    /// If the text is malformed or [of one game](ReplayError::OfOneGame), or its rules use a table that is not built in.
    pub fn parse(text: &'a str) -> Result<Self, ReplayError> {
        Self::parse_with_tables(text, [&Rules::CLASSIC; 2])
    }

    /// Takes tables that are not built in from `own_tables`: the left player's, then the right one's.
    ///
    /// # Errors
    /// If the text is malformed, or such a table differs from the one that was recorded with.
    pub fn parse_with_tables(text: &'a str, own_tables: [&Rules; 2]) -> Result<Self, ReplayError> {
        let mut reader = LineReader::at(text, 0);
        let format @ Format::Match(_) = read_format(&mut reader)? else {
            return Err(ReplayError::OfOneGame);
        };
        let left = read_setup(&mut reader, own_tables[0])?;
        let right = read_setup(&mut reader, own_tables[1])?;
        let setup = reader.value_of("holes", |line| {
            Ok(MatchSetup::new([left, right], line.number()?).with_messiness(line.number()?))
        })?;
        Self::new(text, reader, format, setup)
    }

    /// How the match begins.
    pub const fn setup(&self) -> &MatchSetup {
        &self.outline.setup
    }

    /// Each input of one player, after the time at which it was made. Frames give the presses and
    /// releases that they make.
    pub fn inputs(&self, side: Side) -> impl Iterator<Item = (Duration, Input)> + Clone + use<'a> {
        let mut down = Buttons::NONE;
        let lines = self.outline.start.lines(self.text);
        lines.flat_map(move |(time, mut line)| {
            let run = FrameRun::read(&mut line).unwrap_or(None);
            let by_frames = down.changes_to(run.map_or(down, |run| run.buttons[side.index()]));
            let own = inputs::all_sided(line).filter(move |&(whose, _)| whose == side);
            let all = (by_frames.map(Input::of_button)).chain(own.map(|(_, input)| input));
            for input in all.clone() {
                if let Input::Press(button) | Input::Release(button) = input {
                    down.set(button, input == Input::Press(button));
                }
            }
            all.map(move |input| (time, input))
        })
    }

    /// [`verify`](Self::verify), once both players are found to keep `terms`. Nothing is played before that.
    ///
    /// # Errors
    /// With the first term that it breaks, or if it does not end as it was recorded to.
    pub fn verify_under(&self, terms: &Terms) -> Result<Match, ReplayError> {
        for (side, player) in Side::BOTH.into_iter().zip(&self.setup().players) {
            terms.check_player(player, self.length(), self.inputs(side))?;
        }
        terms.check_holes(self.setup())?;
        self.verify_in_any_steps()
    }
}
