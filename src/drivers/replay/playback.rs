use core::time::Duration;

use super::reader::{Line, Reader};
use super::{Fault, ReplayError, Setup, Word, version_1, words};
use crate::drivers::input::{Handling, Input, Session};
use crate::drivers::time::{minus, plus};
use crate::game::{Event, sooner};
use crate::record::{Numbers, Record};
use crate::rules::Rules;

// What plays is `#[inline]`, so that only a program that does compiles the game and its search.

/// A recording that has been read and found well formed.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    setup: Setup,
    /// At the first input.
    inputs: Reader<'a>,
    length: Duration,
    /// The score, the lines and the hash.
    ending: (u64, u32, u64),
    is_version_1: bool,
}

impl<'a> Replay<'a> {
    /// Reads a replay of any version. Line endings, a byte order mark and blank lines don't matter.
    ///
    /// # Errors
    /// If the text is malformed, or its rules use a table that is not built in.
    pub fn parse(text: &'a str) -> Result<Self, ReplayError> {
        Self::parse_with_tables(text, &Rules::CLASSIC)
    }

    /// [`parse`](Self::parse), with tables that are not built in taken from `own_tables`.
    ///
    /// # Errors
    /// If the text is malformed, or such a table differs from the one that was recorded with.
    pub fn parse_with_tables(text: &'a str, own_tables: &Rules) -> Result<Self, ReplayError> {
        let mut reader = Reader::new(text);
        let mut first = reader.line().or(Err(ReplayError::NotAReplay))?;
        let (setup, is_version_1) = match (first.word(), first.word()) {
            ("blockfall-replay", "1") => (version_1::setup(&mut reader)?, true),
            ("blockfall-replay", "2") => (read_setup(&mut reader, own_tables)?, false),
            ("blockfall-replay", version) if !version.is_empty() => {
                return Err(ReplayError::UnknownVersion(Word::new(version)));
            }
            _ => return Err(ReplayError::NotAReplay),
        };
        let (inputs, mut length) = (reader.clone(), Duration::ZERO);
        let ending = loop {
            let mut line = reader.line()?;
            let is_the_end = line.takes("end");
            let time = Duration::from_nanos(line.number()?);
            if time < core::mem::replace(&mut length, time) {
                return Err(line.fault(Fault::TimeGoesBackward));
            }
            if is_the_end {
                break read_ending(&mut line)?;
            }
            words::read(&mut line)?;
        };
        match reader.line() {
            Ok(line) => Err(line.fault(Fault::AfterTheEnd)),
            Err(_) => Ok(Self {
                setup,
                inputs,
                length,
                ending,
                is_version_1,
            }),
        }
    }

    /// How the game begins.
    #[must_use]
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How long the recording is.
    #[must_use]
    pub const fn length(&self) -> Duration {
        self.length
    }

    /// Each input, after the time at which it was made.
    pub fn inputs(&self) -> impl Iterator<Item = (Duration, Input)> + Clone + use<'a> {
        let mut reader = self.inputs.clone();
        core::iter::from_fn(move || next_input(&mut reader)).fuse()
    }

    /// A playback at the start.
    #[inline]
    #[must_use]
    pub fn play(&self) -> Playback<'a> {
        let mut rest = self.inputs.clone();
        Playback {
            replay: self.clone(),
            session: self.setup.session(),
            now: Duration::ZERO,
            next: next_input(&mut rest),
            rest,
        }
    }

    /// Plays the whole replay at once, and returns the game as it ends.
    ///
    /// # Errors
    /// If it does not end as it was recorded to.
    #[inline]
    pub fn verify(&self) -> Result<Session, ReplayError> {
        let mut playback = self.play();
        playback.seek(self.length);
        let game = &playback.session.game;
        let hash = if self.is_version_1 {
            version_1::hash(game)
        } else {
            game.checksum()
        };
        let (score, lines) = (game.score(), game.lines());
        ((score, lines, hash) == self.ending)
            .then_some(playback.session)
            .ok_or(ReplayError::WrongEnding { score, lines })
    }
}

/// A [`Replay`] that is being played. A clone is a bookmark.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    replay: Replay<'a>,
    session: Session,
    now: Duration,
    next: Option<(Duration, Input)>,
    rest: Reader<'a>,
}

impl Playback<'_> {
    /// The game as it is now.
    #[must_use]
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// How far into the recording it is.
    #[must_use]
    pub const fn time(&self) -> Duration {
        self.now
    }

    /// Whether all of the recording has been played.
    #[must_use]
    pub fn has_ended(&self) -> bool {
        self.next.is_none() && self.now == self.replay.length
    }

    /// Goes to this time, or to the end. To go back, it plays again from the start.
    #[inline]
    pub fn seek(&mut self, time: Duration) {
        if time < self.now {
            *self = self.replay.play();
        }
        self.update(minus(time, self.now));
    }

    /// Plays on for `elapsed`, or to the end.
    #[inline]
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, |_| {});
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        let end = plus(self.now, elapsed).min(self.replay.length);
        loop {
            let due = self.next.filter(|next| next.0 <= end);
            let time = due.map_or(end, |due| due.0);
            self.session
                .update_with(minus(time, self.now), &mut on_event);
            self.now = time;
            let Some((_, input)) = due else {
                return;
            };
            self.session.apply_with(input, &mut on_event);
            self.next = next_input(&mut self.rest);
        }
    }

    /// How long the host may sleep before something happens; `None` at the end.
    #[must_use]
    pub fn time_until_next(&self) -> Option<Duration> {
        let until_input = minus(
            self.next.map_or(self.replay.length, |next| next.0),
            self.now,
        );
        sooner(Some(until_input), self.session.time_until_next()).filter(|_| !self.has_ended())
    }
}

/// The text was checked, so only the `end` line fails here.
fn next_input(reader: &mut Reader) -> Option<(Duration, Input)> {
    let mut line = reader.line().ok()?;
    Some((
        Duration::from_nanos(line.number().ok()?),
        words::read(&mut line).ok()?,
    ))
}

fn read_setup(reader: &mut Reader, own_tables: &Rules) -> Result<Setup, ReplayError> {
    const KNOWN: &str = "a setting that this release knows";
    let (mut rules, mut handling) = (Numbers::of(&Rules::BLANK), Numbers::of(&Handling::BLANK));
    let mut seed = 0;
    loop {
        let mut line = reader.line()?;
        let key = line.word();
        let slot = match key {
            "rule" => line.read(KNOWN, |name| rules.named::<Rules>(name))?,
            "handling" => line.read(KNOWN, |name| handling.named::<Handling>(name))?,
            "seed" => &mut seed,
            _ => return Err(line.expected("a rule, a handling or the seed", key)),
        };
        *slot = line.number()?;
        line.end()?;
        if key == "seed" {
            break;
        }
    }
    let refusal = |name| {
        Rules::table_named(name).map_or(ReplayError::BadValue(name), ReplayError::MissingTable)
    };
    let rules = own_tables
        .with_numbers(&rules)
        .map_err(refusal)?
        .checked()
        .map_err(ReplayError::Setting)?;
    Ok(Setup::new(
        rules,
        Handling::BLANK.with_numbers(&handling).map_err(refusal)?,
        seed,
    ))
}

fn read_ending(line: &mut Line) -> Result<(u64, u32, u64), ReplayError> {
    let (score, lines) = (line.number()?, line.number()?);
    let hash = line.read("a hash in hex digits", |word| {
        u64::from_str_radix(word, 16).ok()
    })?;
    line.end().map(|()| (score, lines, hash))
}
