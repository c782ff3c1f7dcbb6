//! Serde's traits for what plays a game: a driver, its handling, a session and a match.

use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::sealed::{Stored, open, seal};
use super::{LoadError, SaveRng, v1, v2};
use crate::drivers::input::{Handling, InputDriver, Session};
use crate::drivers::versus::{Inbox, Match};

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

/// Fails if the game uses a table that is not built in: load those as a pair of a
/// [`SavedGame`](super::SavedGame) and a driver.
impl<'de, R: SaveRng> Deserialize<'de> for Session<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(game, driver)| Self { game, driver })
    }
}

impl<R: SaveRng> Serialize for Match<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            players,
            inboxes,
            messiness,
        } = self;
        (players, inboxes, messiness).serialize(serializer)
    }
}

/// Fails if a game uses a table that is not built in.
impl<'de, R: SaveRng> Deserialize<'de> for Match<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (players, inboxes, messiness) = Deserialize::deserialize(deserializer)?;
        Ok(Self {
            players,
            inboxes,
            messiness,
        })
    }
}

type StoredInbox = ([u64; 8], <Pcg32 as SaveRng>::State);

impl Serialize for Inbox {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(2, &(self.packets, self.holes.save()), serializer)
    }
}

impl<'de> Deserialize<'de> for Inbox {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved: Stored<(), StoredInbox>| {
            let Stored::V2((packets, holes)) = saved else {
                return Err(LoadError::Impossible("version"));
            };
            let holes = Pcg32::load(holes).ok_or(LoadError::Impossible("RNG"))?;
            Ok(Self { packets, holes })
        })
    }
}
