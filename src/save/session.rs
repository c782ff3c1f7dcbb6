//! Serde's traits for a session.

use core::fmt;

use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{LoadError, SaveRng, SavedGame};
use crate::input::{InputDriver, Session};
use crate::rules::Rules;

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

/// A saved [`Session`] that has been read, and still needs your own tables, as a [`SavedGame`] does.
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
        f.debug_struct("SavedSession").finish_non_exhaustive()
    }
}
