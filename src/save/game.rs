//! Serde's traits for a game, a driver and their settings: write the latest version, read either.

use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::sealed::{Stored, open, read_into, seal};
use super::{LoadError, SaveRng, v1, v2};
use crate::game::{Snapshot, Tetris};
use crate::input::{Handling, InputDriver};
use crate::rules::Rules;

impl<R: SaveRng> Serialize for Tetris<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = v2::Game::of(self.snapshot(), self.rng().save());
        seal(2, &game, serializer)
    }
}

/// Fails if the game uses a table that is not built in: load those as a [`SavedGame`].
impl<'de, R: SaveRng> Deserialize<'de> for Tetris<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut slot = None;
        read_into(&mut slot, 2, deserializer)?;
        restore(&mut slot, &Rules::CLASSIC).map_err(de::Error::custom)
    }
}

/// A saved [`Tetris`] that has been read, and still needs your own tables to become a game.
///
/// ```
/// use blockfall::save::SavedGame;
/// use blockfall::{Rules, Tetris, rules::ScoreTable};
///
/// static MINE: ScoreTable = ScoreTable::GUIDELINE.with_combo(75);
/// let rules = Rules::GUIDELINE.with_scoring(&MINE);
/// let game = Tetris::with_rules_and_seed(rules, 1);
///
/// let json = serde_json::to_string(&game)?;
/// let saved: SavedGame = serde_json::from_str(&json)?;
/// assert_eq!(saved.restore(&rules)?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SavedGame<R: SaveRng = Pcg32>(StoredGame<R::State>);

type StoredGame<Rng> = Stored<v1::WithRng<Rng>, v2::Game<Rng>>;

impl<R: SaveRng> SavedGame<R> {
    /// The game. Only tables that are not built in are taken from `own_tables`; every other setting
    /// is the save's.
    ///
    /// # Errors
    /// If such a table differs from the one that the game was saved with, or the state is impossible.
    pub fn restore(self, own_tables: &Rules) -> Result<Tetris<R>, LoadError> {
        restore(&mut Some(self.0), own_tables)
    }
}

/// Borrows what it can: each move of a game, in any form, is a kilobyte of stack.
fn restore<R: SaveRng>(
    slot: &mut Option<StoredGame<R::State>>,
    own_tables: &Rules,
) -> Result<Tetris<R>, LoadError> {
    let snapshot = match slot {
        Some(Stored::V1(saved)) => saved.game.snapshot(own_tables),
        Some(Stored::V2(saved)) => saved.snapshot(own_tables),
        None => Err(LoadError::Impossible("game")),
    };
    build(snapshot.as_ref().map_err(|&error| error)?, slot)
}

#[inline(never)] // Its copies must not be on the stack while the snapshot is made.
fn build<R: SaveRng>(
    snapshot: &Snapshot,
    slot: &mut Option<StoredGame<R::State>>,
) -> Result<Tetris<R>, LoadError> {
    let rng = slot.take().and_then(|stored| match stored {
        Stored::V1(saved) => R::load(saved.rng),
        Stored::V2(saved) => R::load(saved.rng),
    });
    Tetris::from_snapshot(snapshot, rng.ok_or(LoadError::Impossible("RNG"))?)
        .map_err(|error| LoadError::Impossible(error.0))
}

impl<'de, R: SaveRng> Deserialize<'de> for SavedGame<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved| Ok(Self(saved)))
    }
}

debug_by_name!(SavedGame<R: SaveRng>);

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(2, &v2::Numbered::of(self), serializer)
    }
}

/// Fails if the rules use a table that is not built in. Those load only as part of a [`SavedGame`].
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved| match saved {
            Stored::V1(rules) => v1::RulesV1::load(&rules, &Self::CLASSIC),
            Stored::V2(rules) => v2::Numbered::load(&rules, &Self::CLASSIC),
        })
    }
}

impl Serialize for Handling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(2, &v2::Fields(*self), serializer)
    }
}

impl<'de> Deserialize<'de> for Handling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved| match saved {
            Stored::V1(handling) => v1::HandlingV1::load(handling),
            Stored::V2(v2::Fields(handling)) => Ok(handling),
        })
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
            driver.check().map_err(LoadError::Impossible)?;
            Ok(driver)
        })
    }
}
