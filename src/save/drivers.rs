//! Serde's traits for what plays a game: a driver, its handling and a session.

use core::fmt;

use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::sealed::{Stored, open, seal};
use super::{LoadError, SaveRng, SavedGame, v1, v2};
use crate::input::{Handling, InputDriver, Session};
use crate::rules::Rules;

impl Serialize for Handling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(2, &v2::Fields(*self), serializer)
    }
}

impl<'de> Deserialize<'de> for Handling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(
            deserializer,
            |saved: Stored<v1::HandlingV1, v2::Fields<Self>>| match saved {
                Stored::V1(handling) => handling.load(),
                Stored::V2(handling) => Ok(handling.0),
            },
        )
    }
}

impl Serialize for InputDriver {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(2, &v2::Driver::of(self), serializer)
    }
}

impl<'de> Deserialize<'de> for InputDriver {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved: Stored<v1::DriverV1, v2::Driver>| {
            let driver = match saved {
                Stored::V1(driver) => driver.load()?,
                Stored::V2(driver) => driver.load(),
            };
            driver
                .check()
                .map(|()| driver)
                .map_err(LoadError::Impossible)
        })
    }
}

/// Stored as the pair of its game and its driver.
impl<R: SaveRng> Serialize for Session<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.game, &self.driver).serialize(serializer)
    }
}

/// Fails if the game uses a table that is not built in: load those as a [`SavedSession`].
impl<'de, R: SaveRng> Deserialize<'de> for Session<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(game, driver)| Self { game, driver })
    }
}

/// A saved [`Session`] that has been read, and still needs your own tables.
///
/// ```
/// use blockfall::input::{Handling, Session};
/// use blockfall::{Rules, Tetris, rules::ScoreTable, save::SavedSession};
///
/// static MINE: ScoreTable = ScoreTable::GUIDELINE.with_combo(75);
/// let rules = Rules::GUIDELINE.with_scoring(&MINE);
/// let session = Session::new(Tetris::with_rules_and_seed(rules, 1), Handling::MODERN);
///
/// let saved: SavedSession = serde_json::from_str(&serde_json::to_string(&session)?)?;
/// assert_eq!(saved.restore(&rules)?, session);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SavedSession<R: SaveRng = Pcg32> {
    game: SavedGame<R>,
    driver: InputDriver,
}

impl<R: SaveRng> SavedSession<R> {
    /// The session. Only tables that are not built in are taken from `own_tables`.
    ///
    /// # Errors
    /// As for [`SavedGame::restore`].
    pub fn restore(self, own_tables: &Rules) -> Result<Session<R>, LoadError> {
        Ok(Session {
            game: self.game.restore(own_tables)?,
            driver: self.driver,
        })
    }
}

impl<'de, R: SaveRng> Deserialize<'de> for SavedSession<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(game, driver)| Self { game, driver })
    }
}

impl<R: SaveRng> fmt::Debug for SavedSession<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SavedSession")
            .field(&self.game)
            .field(&self.driver)
            .finish()
    }
}
