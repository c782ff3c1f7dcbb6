//! The parts of [`Rules`]: rotation systems, gravity curves, score tables and the
//! like. You need none of them to play a preset.

mod action;
mod attack;
mod builders;
mod clear;
mod error;
mod gravity;
mod kicks;
mod levels;
pub(crate) mod nanos;
mod presets;
mod randomizer;
mod rotation;
mod rotation_systems;
mod score;
mod settings;
mod spin;
mod timing;
mod top_out;
mod verdicts;

pub use attack::AttackTable;
pub use clear::Clear;
pub use gravity::GravityCurve;
pub use kicks::{KickTable, Kicks};
pub use levels::FirstLevelUp;
pub use nanos::NES_FRAME;
pub use randomizer::Randomizer;
pub use rotation::RotationSystem;
pub use score::{LevelMultiplier, ScoreTable};
pub use spin::SpinRule;
pub use timing::{EntryDelay, LockReset};
pub use top_out::LockOut;

pub(crate) use builders::{built_in, const_try, plain_settings};

pub(crate) use randomizer::Dealer;
pub(crate) use rotation::Turned;
pub(crate) use spin::LastMove;

/// What every game needs, and so is exported from the crate's root.
pub(crate) mod basics {
    pub use super::action::Action;
    pub use super::error::SettingError;
    pub use super::settings::Rules;
    pub use super::spin::Spin;
    pub use super::top_out::GameOver;
}
pub(crate) use basics::{Action, GameOver, Rules, SettingError, Spin};
