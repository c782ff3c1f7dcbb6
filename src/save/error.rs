use core::fmt;

use crate::rules::SettingError;

/// Why saved data that was well formed did not load. Through serde it arrives as the message of the
/// format's own error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadError {
    /// The data has this format version, which this release does not know.
    UnknownVersion(u32),
    /// The data has this checksum, which is not the one stored with it.
    Altered(u32),
    /// The rules use a table of your own, named here, and it was not supplied or has changed.
    MissingTable(&'static str),
    /// No game could have been in this state. The text names the part that is wrong.
    Impossible(&'static str),

    /// A setting is invalid.
    Setting(SettingError),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "the save has format version {version}, and this release reads version 1"
                )
            }
            Self::Altered(checksum) => write!(
                f,
                "the save is damaged or was altered: its checksum is {checksum}, not the one stored"
            ),
            Self::MissingTable(table) => {
                write!(
                    f,
                    "the save was made with a custom {table} that was not supplied, or has changed"
                )
            }
            Self::Impossible(part) => write!(f, "the save has an impossible {part}"),

            Self::Setting(error) => write!(f, "the save has an invalid setting: {error}"),
        }
    }
}

impl core::error::Error for LoadError {}

impl From<SettingError> for LoadError {
    fn from(error: SettingError) -> Self {
        Self::Setting(error)
    }
}

pub(super) const fn require(is_possible: bool, part: &'static str) -> Result<(), LoadError> {
    if is_possible {
        Ok(())
    } else {
        Err(LoadError::Impossible(part))
    }
}
