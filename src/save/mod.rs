//! Saving and loading, with the `serde` feature. It needs no allocator.
//!
//! [`Tetris`](crate::Tetris), [`Rules`](crate::Rules), [`Board`](crate::Board), the
//! [input driver](crate::input), a [match](crate::versus) and the small value types have serde's traits, so most programs
//! need nothing from this module. A game that is saved at any instant and loaded goes on exactly as
//! the original does.
//!
//! ```
//! use blockfall::Tetris;
//!
//! let mut game = Tetris::from_seed(1);
//! game.hard_drop();
//!
//! let mut buffer = [0; blockfall::save::MAX_POSTCARD_BYTES];
//! let bytes = postcard::to_slice(&game, &mut buffer)?;
//! let loaded: Tetris = postcard::from_bytes(bytes)?;
//! assert_eq!(loaded, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game, its rules, a board, a position, a driver, its handling and an evaluator's weights are each
//! stored with a format version and a checksum, and are checked on the way in. Later releases read every
//! earlier version. The checksum finds damage and careless edits; it is no defence against
//! cheating.

/// What has been read is no game yet, so only its name is shown.
macro_rules! debug_by_name {
    ($name:ident<$parameter:ident: $bound:ident>) => {
        impl<$parameter: $bound> core::fmt::Debug for $name<$parameter> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(stringify!($name))
            }
        }
    };
}

mod checksum;
mod event;
mod game;
mod rng;
mod sealed;
#[cfg(feature = "search")]
mod session;
mod v1;
mod v2;
#[cfg(feature = "versus")]
mod versus;

use crate::rules::{SettingError, Word};

pub use game::SavedGame;
pub use rng::{SaveRng, SerdeRng};
#[cfg(feature = "search")]
pub use session::{SavedModeSession, SavedSession};
#[cfg(feature = "versus")]
pub use versus::SavedMatch;

/// A buffer of this size holds any game on a `Pcg32` in the postcard format.
pub const MAX_POSTCARD_BYTES: usize = 1024;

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
    /// The data has a setting or a counter that this release does not know.
    UnknownField,
    /// The save is of the mode with this name, and was loaded with another.
    OtherMode(Word),
}

error! { LoadError:
    Self::UnknownVersion(version) =>
        "the save has format version {version}, and this release reads versions 1 and 2";
    Self::Altered(checksum) =>
        "the save is damaged or was altered: its checksum is {checksum}, not the one stored";
    Self::MissingTable(table) =>
        "the save was made with a custom {table} that was not supplied, or has changed";
    Self::Impossible(part) => "the save has an impossible {part}";
    Self::UnknownField => "the save is from a newer release, with a field that this one lacks";
    Self::OtherMode(name) => "the save is of another mode, {name}";
    Self::Setting(error) => "the save has an invalid setting: {error}";
}

impl From<SettingError> for LoadError {
    fn from(error: SettingError) -> Self {
        Self::Setting(error)
    }
}
