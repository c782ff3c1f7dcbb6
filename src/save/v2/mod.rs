//! Version 2: the [fields](crate::stored::fields) of a game as named numbers, and its three lists.
//!
//! A new setting or counter is one more named field, which old saves lack and so leave blank.
//! It needs no change here.

mod numbered;
mod stack;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::LoadError;
use crate::fall::LiveBlock;
use crate::game::{Snapshot, State, Tally};
use crate::input::{FrameState, Handling, HeldState, InputDriver};
use crate::rules::Rules;
use stack::Stack;

pub(super) use numbered::{Fields, Numbered};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Game<Rng> {
    rules: Numbered<Rules>,
    pub state: Fields<State>,
    tally: Fields<Tally>,
    falling: Fields<LiveBlock>,
    stack: Stack,
    /// Four times the type, plus the state.
    queue: ArrayVec<u8, 32>,
    /// The rows, the hole and the nanoseconds of travel left of each attack.
    garbage: ArrayVec<(u32, u8, u32), 32>,
    pub rng: Rng,
}

impl<Rng> Game<Rng> {
    pub fn of(snapshot: Snapshot, rng: Rng) -> Self {
        let (tiles, width) = (snapshot.tiles, snapshot.rules.size().width());
        let queue = (snapshot.queue.iter()).map(|(kind, state)| 4 * kind as u8 + state as u8);
        let garbage = (snapshot.garbage.iter()).map(|one| (one.rows, one.hole, one.travel));
        Self {
            rules: Numbered::of(&snapshot.rules),
            state: Fields(snapshot.state),
            tally: Fields(snapshot.tally),
            falling: Fields(snapshot.falling),
            stack: Stack { tiles, width },
            queue: queue.collect(),
            garbage: garbage.collect(),
            rng,
        }
    }

    #[inline(never)] // Its parts must not stay on a small stack while the game is built.
    pub fn snapshot(&self, own_tables: &Rules) -> Result<Snapshot, LoadError> {
        Ok(Snapshot {
            rules: self.rules.load(own_tables)?,
            state: self.state.0,
            tally: self.tally.0,
            falling: self.falling.0,
            tiles: self.stack.tiles,
            queue: Snapshot::queue_of(self.queue.iter().copied())
                .ok_or(LoadError::Impossible("queue"))?,
            garbage: Snapshot::garbage_of(self.garbage.iter().copied())
                .ok_or(LoadError::Impossible("garbage"))?,
        })
    }
}

impl Numbered<Rules> {
    pub fn load(&self, own_tables: &Rules) -> Result<Rules, LoadError> {
        let rules = self
            .on(*own_tables)
            .map_err(|setting| match Rules::table_named(setting) {
                Some(table) => LoadError::MissingTable(table),
                None => LoadError::Impossible(setting),
            })?;
        Ok(rules.checked()?)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Driver {
    handling: Fields<Handling>,
    held: Fields<HeldState>,
    frames: Fields<FrameState>,
}

impl Driver {
    pub const fn of(driver: &InputDriver) -> Self {
        Self {
            handling: Fields(driver.handling),
            held: Fields(driver.held),
            frames: Fields(driver.frames),
        }
    }

    pub const fn load(self) -> InputDriver {
        InputDriver {
            handling: self.handling.0,
            held: self.held.0,
            frames: self.frames.0,
        }
    }
}
