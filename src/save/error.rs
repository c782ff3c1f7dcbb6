use core::fmt;

use crate::rules::SettingError;

/// Why saved data that was well formed did not load. Through serde it arrives as the message of the
/// format's own error.
///
/// ```
/// use blockfall::{Tetris, save::LoadError};
///
/// let error = serde_json::from_str::<Tetris>(r#"{"version": 9}"#).unwrap_err();
/// assert!(error.to_string().starts_with(&LoadError::UnknownVersion(9).to_string()));
/// ```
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
    /// The data has a setting or a counter that this release does not know.
    UnknownField,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "the save has format version {version}, and this release reads versions 1 and 2"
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
            Self::UnknownField => {
                f.write_str("the save is from a newer release, with a field that this one lacks")
            }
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
