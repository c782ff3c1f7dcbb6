//! Recording a game as its seed and timed inputs, and playing it back. Nothing is allocated: a
//! [`Recorder`] writes text as it goes, and a [`Replay`] borrows it. It needs the `replay` feature.
//!
//! ```
//! use blockfall::input::{Handling, Input};
//! use blockfall::replay::{Recorder, Replay, Setup};
//! use blockfall::{Action, Rules};
//! use core::time::Duration;
//!
//! let mut recorder = Recorder::new(Setup::new(Rules::TGM, Handling::TGM, 7), String::new());
//! recorder.apply(Input::Press(Action::MoveDown));
//! recorder.update(Duration::from_secs(3));
//! let text = recorder.finish()?;
//!
//! let replay = Replay::parse(&text)?;
//! assert_eq!(replay.verify()?.game.blocks_locked(), 4);
//! let mut playback = replay.play();
//! playback.seek(Duration::from_secs(1))?;
//! assert_eq!(playback.session().game.blocks_locked(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A match has the same three: [`MatchRecorder`], [`MatchReplay`] and [`MatchPlayback`]. So has a game
//! with a [mode](crate::mode): [`ModeRecorder`], [`ModeReplay`] and [`ModePlayback`]. A server checks what players
//! send against its [`Terms`]. The manual's page on replays describes the text.

#![allow(private_bounds, private_interfaces, reason = "`Recorded` is sealed")]

mod header;
mod inputs;
mod old_formats;
mod playback;
mod reader;
mod recorded;
mod recorder;
mod recording;
mod terms;

use core::time::Duration;

use crate::input::{Handling, Session};
use crate::rules::{ParseError, SettingError};
use crate::versus::Match;
use crate::{Rules, Tetris};

#[doc(no_inline)]
pub use crate::rules::Word;
pub use playback::{MatchPlayback, ModePlayback, Playback};
pub use recorder::{MatchRecorder, ModeRecorder, Recorder};
pub use recording::{MatchReplay, ModeReplay, Recording, Replay};
pub use terms::Terms;

/// How a recorded game begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The game's rules.
    pub rules: Rules,
    /// The driver's settings.
    pub handling: Handling,
    /// The seed of [`Tetris::with_rules_and_seed`].
    pub seed: u64,
}

impl Setup {
    /// A game on an empty board.
    pub const fn new(rules: Rules, handling: Handling, seed: u64) -> Self {
        Self {
            rules,
            handling,
            seed,
        }
    }

    /// The game before any input.
    pub fn session(&self) -> Session {
        let game = Tetris::with_rules_and_seed(self.rules, self.seed);
        let mut session = Session::new(game, self.handling);
        // Under odd rules something is due at once, and no recording may depend on an update for that.
        session.update(Duration::ZERO);
        session
    }
}

/// How a recorded match begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MatchSetup {
    /// The left player and the right one.
    pub players: [Setup; 2],
    /// The seed of the holes, as in [`Match::new`].
    pub seed: u64,
    /// As in [`Match::with_messiness`].
    pub messiness: u8,
}

impl MatchSetup {
    /// A match in which each attack has one hole.
    pub const fn new(players: [Setup; 2], seed: u64) -> Self {
        Self {
            players,
            seed,
            messiness: 0,
        }
    }

    builders! {
        /// Sets the [messiness](Match::with_messiness).
        with_messiness(percent: u8) => messiness;
    }

    /// The match before any input.
    #[must_use]
    pub fn new_match(&self) -> Match {
        let players = self.players.each_ref().map(Setup::session);
        Match::new(players, self.seed).with_messiness(self.messiness)
    }
}

/// Why a replay can't be read, breaks a server's [`Terms`], or does not end as it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' docs cover their fields")]
pub enum ReplayError {
    /// The text does not begin as a replay does.
    NotAReplay,
    /// It has this format version, which this release does not know.
    UnknownVersion(Word),
    /// The `line` with this number, from 1, has a `fault`.
    Line { line: usize, fault: Fault },
    /// The rules use a table of your own, named here, and it was not supplied or has changed.
    MissingTable(&'static str),
    /// The setting with this name has a number that is none of its values.
    BadValue(&'static str),
    /// A setting is invalid.
    Setting(SettingError),
    /// Played through, it ends with this `score` and these `lines`. One of them, or the field, is not as recorded.
    WrongEnding { score: u64, lines: u32 },
    /// It is of a match: read it as a [`MatchReplay`].
    OfAMatch,
    /// It is of one game: read it as a [`Replay`].
    OfOneGame,
    /// Played through, the match does not come to the checksum that was recorded.
    WrongMatchEnding,
    /// Its rules are not those of the terms.
    OtherRules,
    /// Its handling is not one that the terms allow.
    OtherHandling,
    /// Its seed is not that of the terms.
    OtherSeed,
    /// It lasts longer than the terms' `limit`.
    TooLong { limit: Duration },
    /// It has more inputs than the terms' `limit`.
    TooManyInputs { limit: u32 },
    /// The input at this `time` is not a button's, and the terms allow no other.
    NotAButton { time: Duration },
    /// In the second from this `time`, a player made more presses than the terms' `limit`.
    TooFast { time: Duration, limit: u32 },
    /// Playing it takes more [steps](Recording::with_max_steps) than this `limit`.
    TooManySteps { limit: u32 },
    /// It was `recorded` with one [mode](crate::mode::Mode::name), and another was `expected`. An empty name is
    /// no mode.
    OtherMode { recorded: Word, expected: Word },
    /// An earlier release recorded it, with a fault that has since been corrected. It plays, but can't go on.
    TooOldToResume,
}

/// What is wrong with a line of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// This word stands where something else, described here, is expected.
    Expected(&'static str, Word),
    /// Its time is before that of the line above.
    TimeGoesBackward,
    /// The text stops here, with no `end` line.
    CutShort,
    /// It comes after the `end` line.
    AfterTheEnd,
    /// The rules or the handling that it spells have this mistake.
    Settings(ParseError),
}

error! { Fault:
    Self::Expected(what, word) if word.is_empty() => "{what} is missing";
    Self::Expected(what, word) => "{word} is not {what}";
    Self::TimeGoesBackward => "the time goes backward";
    Self::CutShort => "the file is cut short: it has no \"end\" line";
    Self::AfterTheEnd => "there is more after the end";
    Self::Settings(error) => "{error}";
}

error! { ReplayError:
    Self::NotAReplay =>
        "not a replay: the file does not start with \"blockfall-replay\" and a version";
    Self::UnknownVersion(version) =>
        "the replay has version {version}, and this release reads versions 1 to 4 of a game and \
        1 to 2 of a match";
    Self::Line { line, fault } => "line {line}: {fault}";
    Self::MissingTable(table) =>
        "the replay was made with a custom {table} that was not supplied, or has changed";
    Self::BadValue(setting) => "the replay has an impossible value of {setting}";
    Self::Setting(error) => "the replay has an invalid setting: {error}";
    Self::WrongEnding { score, lines } =>
        "the replay does not end as recorded: it comes to score {score} and lines {lines}, and \
        one of these or the field differs";
    Self::OfAMatch => "the replay is of a match, not of one game";
    Self::OfOneGame => "the replay is of one game, not of a match";
    Self::WrongMatchEnding => "the match does not end as recorded";
    Self::OtherRules => "the replay was not played under the required rules";
    Self::OtherHandling => "the replay was not played with a handling that is allowed";
    Self::OtherSeed => "the replay was not played on the required seed";
    Self::TooLong { limit } => "the replay is longer than {} ms", limit.as_millis();
    Self::TooManyInputs { limit } => "the replay has more than {limit} inputs";
    Self::TooFast { time, limit } =>
        "the replay has more than {limit} presses in the second from {} ms", time.as_millis();
    Self::TooManySteps { limit } => "playing the replay takes more than the limit of {limit} steps";
    Self::OtherMode { recorded, expected } if recorded.is_empty() =>
        "the replay has no mode, and was opened with the mode {expected}";
    Self::OtherMode { recorded, expected } if expected.is_empty() =>
        "the replay is of the mode {recorded}, and was opened without it";
    Self::OtherMode { recorded, expected } => "the replay is of the mode {recorded}, not {expected}";
    Self::TooOldToResume => "the replay depends on a fault of an earlier release, and can't go on";
    Self::NotAButton { time } =>
        "the input at {} ms is not a button, and only buttons are allowed", time.as_millis();
}
