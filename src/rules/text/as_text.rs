//! Keeps [`Rules`](crate::Rules), a [`Handling`](crate::input::Handling) or an
//! [`Action`](crate::Action) in words, as a string in a config file. It needs the `serde` feature.
//!
//! ```
//! use blockfall::{Rules, input::Handling};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Config {
//!     #[serde(with = "blockfall::rules::as_text")]
//!     rules: Rules,
//!     #[serde(with = "blockfall::rules::as_text")]
//!     handling: Handling,
//! }
//!
//! let json = r#"{"rules":"guideline previews=3","handling":"modern das=100ms"}"#;
//! let config: Config = serde_json::from_str(json)?;
//! assert_eq!(config.rules.previews(), 3);
//! assert_eq!(serde_json::to_string(&config)?, json);
//! # Ok::<(), serde_json::Error>(())
//! ```

use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::{Deserializer, Serializer, de};

use super::ParseError;

/// Writes the words as a string.
///
/// # Errors
/// If the serializer fails.
pub fn serialize<T: fmt::Display, S: Serializer>(
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// Reads the words from a string.
///
/// # Errors
/// If it is not a string, has a mistake, or names a table that is not built in.
pub fn deserialize<'de, T: FromStr<Err = ParseError>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    deserializer.deserialize_str(Parser(PhantomData))
}

struct Parser<T>(PhantomData<T>);

impl<T: FromStr<Err = ParseError>> de::Visitor<'_> for Parser<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("settings in words, as a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}
