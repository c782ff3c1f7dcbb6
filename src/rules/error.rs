use core::fmt;

use crate::piece::BlockType;

/// Why a setting or a table was refused.
///
/// ```
/// use blockfall::{Rules, SettingError};
///
/// let error = Rules::GUIDELINE.with_previews(7).unwrap_err();
/// assert_eq!(error, SettingError::TooManyPreviews(7));
/// assert_eq!(error.to_string(), "there are 0 to 6 previews, not 7");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SettingError {
    /// This number of previews is over 6.
    TooManyPreviews(u8),
    /// A time is over 4 seconds.
    TimeTooLong,
    /// A time is zero where some must pass: a lock delay, or the fall of one row.
    ZeroTime,
    /// A level takes zero lines.
    ZeroLinesPerLevel,
    /// A soft drop factor is zero.
    ZeroSoftDropFactor,
    /// A gravity curve has this number of levels, which is not 1 to 32.
    GravityLevels(usize),
    /// A turn has this number of kicks, which is over 16.
    TooManyKicks(usize),
    /// A picture does not show the right shape in a box of at most 4×4.
    #[allow(missing_docs, reason = "the variant's docs cover its fields")]
    WrongBox { kind: BlockType, index: u8 },
    /// A garbage queue is to hold this number of attacks, which is not 1 to 32.
    GarbageQueue(u8),
    /// The levels of a gravity curve's steps don't rise, or are more than 32.
    GravitySteps,
    /// New rules for a game have another size than its board.
    SizeChanged,
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyPreviews(count) => write!(f, "there are 0 to 6 previews, not {count}"),
            Self::TimeTooLong => f.write_str("a time setting is at most 4 seconds"),
            Self::ZeroTime => f.write_str("a lock delay or a time per row must be above zero"),
            Self::ZeroLinesPerLevel => f.write_str("a level takes at least one line"),
            Self::ZeroSoftDropFactor => f.write_str("a soft drop factor must be above zero"),
            Self::GravityLevels(count) => {
                write!(f, "a gravity curve has 1 to 32 levels, not {count}")
            }
            Self::TooManyKicks(count) => write!(f, "a turn has at most 16 kicks, not {count}"),
            Self::GarbageQueue(count) => {
                write!(f, "a garbage queue holds 1 to 32 attacks, not {count}")
            }
            Self::GravitySteps => {
                f.write_str("a gravity curve has at most 32 steps, at rising levels")
            }
            Self::SizeChanged => f.write_str("the size of the field can't change during a game"),
            Self::WrongBox { kind, index } => write!(
                f,
                "box {index} does not show {kind} turned clockwise {index} times from box 0, \
                 within 4×4 cells of . and #"
            ),
        }
    }
}

impl core::error::Error for SettingError {}
