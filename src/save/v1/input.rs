//! Version 1 of [`Handling`] and [`InputDriver`].

use core::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::game::timer;
use super::{Action, BothDirections, SoftDrop};
use crate::input::{Handling, HeldState, InputDriver};
use crate::save::LoadError;
use crate::stored::fields::NamedFields;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct HandlingV1 {
    das: Duration,
    arr: Duration,
    soft_drop: SoftDrop,
    both_directions: BothDirections,
    charging_in_delays: bool,
    wall_charge: bool,
    strict_soft_drop: bool,
}

impl HandlingV1 {
    pub fn load(self) -> Result<Handling, LoadError> {
        Ok(Handling::MODERN
            .with_das(self.das)?
            .with_arr(self.arr)?
            .with_soft_drop(self.soft_drop.into())?
            .with_both_directions(self.both_directions.into())
            .with_charging_in_delays(self.charging_in_delays)
            .with_wall_charge(self.wall_charge)
            .with_strict_soft_drop(self.strict_soft_drop))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct DriverV1 {
    handling: HandlingV1,
    held: ArrayVec<Action, 8>,
    direction: Option<Action>,
    until_shift: Duration,
    until_drop: Option<Duration>,
}

impl DriverV1 {
    pub fn load(self) -> Result<InputDriver, LoadError> {
        Ok(InputDriver {
            held: HeldState {
                buttons: self.held.into_iter().map(Action::into).collect(),
                direction: self.direction.map(Action::into),
                until_shift: timer(self.until_shift)?,
                until_drop: self.until_drop.map(timer).transpose()?,
                ..HeldState::BLANK
            },
            ..InputDriver::new(self.handling.load()?)
        })
    }
}
