use core::fmt;
use core::time::Duration;

use super::Word;
use crate::rules::{ParseError, SettingError};

/// Why a replay can't be read, breaks a server's [`Terms`](super::Terms), or does not end as it says.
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
    /// It is of a match: read it as a [`MatchReplay`](super::MatchReplay).
    OfAMatch,
    /// It is of one game: read it as a [`Replay`](super::Replay).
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
    /// Playing it takes more [steps](super::Recording::with_max_steps) than this `limit`.
    TooManySteps { limit: u32 },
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

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Expected(what, word) if word.is_empty() => write!(f, "{what} is missing"),
            Self::Expected(what, word) => write!(f, "{word} is not {what}"),
            Self::TimeGoesBackward => f.write_str("the time goes backward"),
            Self::CutShort => f.write_str("the file is cut short: it has no \"end\" line"),
            Self::AfterTheEnd => f.write_str("there is more after the end"),
            Self::Settings(error) => error.fmt(f),
        }
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAReplay => f.write_str(
                "not a replay: the file does not start with \"blockfall-replay\" and a version",
            ),
            Self::UnknownVersion(version) => write!(
                f,
                "the replay has version {version}, and this release reads versions 1 to 4 of a game and 1 to 2 of a match"
            ),
            Self::Line { line, fault } => write!(f, "line {line}: {fault}"),
            Self::MissingTable(table) => write!(
                f,
                "the replay was made with a custom {table} that was not supplied, or has changed"
            ),
            Self::BadValue(setting) => write!(f, "the replay has an impossible value of {setting}"),
            Self::Setting(error) => write!(f, "the replay has an invalid setting: {error}"),
            Self::WrongEnding { score, lines } => write!(
                f,
                "the replay does not end as recorded: it comes to score {score} and lines {lines}, and one of these or the field differs"
            ),
            Self::OfAMatch => f.write_str("the replay is of a match, not of one game"),
            Self::OfOneGame => f.write_str("the replay is of one game, not of a match"),
            Self::WrongMatchEnding => f.write_str("the match does not end as recorded"),
            Self::OtherRules => f.write_str("the replay was not played under the required rules"),
            Self::OtherHandling => {
                f.write_str("the replay was not played with a handling that is allowed")
            }
            Self::OtherSeed => f.write_str("the replay was not played on the required seed"),
            Self::TooLong { limit } => {
                write!(f, "the replay is longer than {} ms", limit.as_millis())
            }
            Self::TooManyInputs { limit } => write!(f, "the replay has more than {limit} inputs"),
            Self::TooFast { time, limit } => write!(
                f,
                "the replay has more than {limit} presses in the second from {} ms",
                time.as_millis()
            ),
            Self::TooManySteps { limit } => {
                write!(
                    f,
                    "playing the replay takes more than the limit of {limit} steps"
                )
            }
            Self::NotAButton { time } => write!(
                f,
                "the input at {} ms is not a button, and only buttons are allowed",
                time.as_millis()
            ),
        }
    }
}

impl core::error::Error for ReplayError {}
