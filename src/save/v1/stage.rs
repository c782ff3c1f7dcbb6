//! Version 1 of what a game is doing.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::enums::GameOver;
use crate::fall::Falling;
use crate::game::{StageName, State};
use crate::piece::Block;
use crate::rules::nanos::Time;
use crate::rules::{LastMove, Rules};
use crate::save::LoadError;
use crate::stored::fields::NamedFields;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum StageV1 {
    Falling(FallingV1),
    Clearing {
        elapsed: Duration,
        entry_delay: Duration,
    },
    Entering {
        elapsed: Duration,
        entry_delay: Duration,
    },
    Over(GameOver),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FallingV1 {
    block: Block,
    rested: Duration,
    lowest_row: u8,
    has_touched: bool,
    moves: u16,
    lifts: u16,
    just_turned: bool,
    took_fifth_kick: bool,
    soft_drop_rows: u8,
}

impl StageV1 {
    /// The part of the state that the stage has.
    pub fn load(self, rules: &Rules) -> Result<(State, Falling), LoadError> {
        let state = match self {
            Self::Falling(falling) => return Ok((State::BLANK, falling.load()?)),
            Self::Clearing {
                elapsed,
                entry_delay,
            } => State {
                stage: StageName::Clearing,
                delay_elapsed: timer(elapsed)?,
                delay_total: rules.clear_delay,
                entry_delay: timer(entry_delay)?,
                ..State::BLANK
            },
            Self::Entering {
                elapsed,
                entry_delay,
            } => State {
                stage: StageName::Entering,
                delay_elapsed: timer(elapsed)?,
                delay_total: timer(entry_delay)?,
                ..State::BLANK
            },
            Self::Over(cause) => State {
                stage: StageName::Over,
                game_over: Some(cause.into()),
                ..State::BLANK
            },
        };
        Ok((state, Falling::BLANK))
    }
}

impl FallingV1 {
    fn load(self) -> Result<Falling, LoadError> {
        Ok(Falling {
            block: self.block,
            rested: timer(self.rested)?.0,
            lowest_row: self.lowest_row,
            has_touched: self.has_touched,
            moves: self.moves,
            lifts: self.lifts,
            last_move: match (self.just_turned, self.took_fifth_kick) {
                (false, _) => LastMove::Other,
                (true, false) => LastMove::Turn,
                (true, true) => LastMove::FifthKick,
            },
            soft_drop_rows: self.soft_drop_rows,
        })
    }
}

pub(super) fn timer(time: Duration) -> Result<Time, LoadError> {
    Time::new(time).or(Err(LoadError::Impossible("timer")))
}
