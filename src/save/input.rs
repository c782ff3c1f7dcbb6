//! Version 1 of [`Handling`] and [`InputDriver`].

use core::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::LoadError;
use super::error::require;
use super::sealed::{open, seal};
use crate::drivers::handling::{BothDirections, Handling, SoftDrop};
use crate::drivers::input::{InputDriver, bit};
use crate::rules::Action;
use crate::rules::nanos::{checked_nanos, duration};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct HandlingV1 {
    das: Duration,
    arr: Duration,
    soft_drop: SoftDrop,
    both_directions: BothDirections,
    charging_in_delays: bool,
    wall_charge: bool,
    strict_soft_drop: bool,
}

impl HandlingV1 {
    fn of(handling: &Handling) -> Self {
        Self {
            das: handling.das(),
            arr: handling.arr(),
            soft_drop: handling.soft_drop(),
            both_directions: handling.both_directions(),
            charging_in_delays: handling.has_charging_in_delays(),
            wall_charge: handling.has_wall_charge(),
            strict_soft_drop: handling.has_strict_soft_drop(),
        }
    }

    fn load(self) -> Result<Handling, LoadError> {
        Ok(Handling::MODERN
            .with_das(self.das)?
            .with_arr(self.arr)?
            .with_soft_drop(self.soft_drop)?
            .with_both_directions(self.both_directions)
            .with_charging_in_delays(self.charging_in_delays)
            .with_wall_charge(self.wall_charge)
            .with_strict_soft_drop(self.strict_soft_drop))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DriverV1 {
    handling: HandlingV1,
    held: ArrayVec<Action, 8>,
    direction: Option<Action>,
    until_shift: Duration,
    until_drop: Option<Duration>,
}

impl DriverV1 {
    fn of(driver: &InputDriver) -> Self {
        Self {
            handling: HandlingV1::of(driver.handling()),
            held: Action::ALL
                .iter()
                .copied()
                .filter(|&button| driver.is_held(button))
                .collect(),
            direction: driver.direction,
            until_shift: duration(driver.until_shift),
            until_drop: driver.until_drop.map(duration),
        }
    }

    fn load(self) -> Result<InputDriver, LoadError> {
        let handling = self.handling.load()?;
        let is_held = |button| self.held.contains(&button);
        let direction_is_held = match self.direction {
            Some(way @ (Action::MoveLeft | Action::MoveRight)) => is_held(way),
            Some(_) => false,
            None => !is_held(Action::MoveLeft) && !is_held(Action::MoveRight),
        };
        require(direction_is_held, "direction")?;
        require(
            self.until_drop.is_none() || is_held(Action::MoveDown),
            "soft drop",
        )?;
        require(
            self.until_shift <= handling.das().max(handling.arr()),
            "timer",
        )?;
        Ok(InputDriver {
            handling,
            held: Action::ALL
                .iter()
                .filter(|&&button| is_held(button))
                .map(|&button| bit(button))
                .sum(),
            direction: self.direction,
            until_shift: checked_nanos(self.until_shift)?,
            until_drop: self.until_drop.map(checked_nanos).transpose()?,
        })
    }
}

impl Serialize for Handling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(&HandlingV1::of(self), serializer)
    }
}

impl<'de> Deserialize<'de> for Handling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, HandlingV1::load)
    }
}

impl Serialize for InputDriver {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(&DriverV1::of(self), serializer)
    }
}

impl<'de> Deserialize<'de> for InputDriver {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, DriverV1::load)
    }
}
