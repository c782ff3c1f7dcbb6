//! Serde's traits for a session, with or without a mode.

use core::marker::PhantomData;

use arrayvec::ArrayString;
use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::sealed::{open_v1, seal};
use super::v2::Numbered;
use super::{LoadError, SaveRng, SavedGame};
use crate::input::{InputDriver, Session};
use crate::mode::{Mode, ModeSession};
use crate::rules::Rules;
use crate::rules::text::Word;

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

debug_by_name!(SavedSession<R: SaveRng>);

/// Stored as its session, what it keeps about the mode, and the mode in that type's own form. That has no
/// checksum, so that you can add fields to it, and keep maps that have no order.
impl<M: Mode + Serialize> Serialize for ModeSession<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rules, timer) = (Numbered::of(&self.first_rules), self.timer);
        let about: About<M> = About(rules, timer, PhantomData);
        (&self.session, about, &self.mode).serialize(serializer)
    }
}

/// Fails if the save is of another mode, or has a table that is not built in: load those as a
/// [`SavedModeSession`].
impl<'de, M: Mode + Deserialize<'de>> Deserialize<'de> for ModeSession<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedModeSession::deserialize(deserializer)?;
        saved.restore(&Rules::CLASSIC).map_err(de::Error::custom)
    }
}

/// A saved [`ModeSession`] that has been read, and still needs your own tables, as a [`SavedGame`] does.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct SavedModeSession<M: Mode>((SavedSession, About<M>, M));

impl<M: Mode> SavedModeSession<M> {
    /// The session. Only tables that are not built in are taken from `own_tables`.
    ///
    /// # Errors
    /// As for [`SavedGame::restore`].
    pub fn restore(self, own_tables: &Rules) -> Result<ModeSession<M>, LoadError> {
        let (session, About(first_rules, timer, _), mode) = self.0;
        Ok(ModeSession {
            session: session.restore(own_tables)?,
            mode,
            first_rules: first_rules.load(own_tables)?,
            timer,
        })
    }
}

debug_by_name!(SavedModeSession<M: Mode>);

/// The first rules and the timer, which are sealed with the name of `M`.
struct About<M>(Numbered<Rules>, Option<u64>, PhantomData<M>);

impl<M: Mode> Serialize for About<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(1, &(Word::new(M::name()).0, &self.0, self.1), serializer)
    }
}

impl<'de, M: Mode> Deserialize<'de> for About<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open_v1(
            deserializer,
            |(name, rules, timer): (ArrayString<40>, _, _)| {
                let is_ours: bool = Word(name) == Word::new(M::name());
                (is_ours.then_some(Self(rules, timer, PhantomData)))
                    .ok_or(LoadError::OtherMode(Word(name)))
            },
        )
    }
}
