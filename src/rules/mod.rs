//! The parts of [`Rules`]: rotation systems, gravity curves, score tables and the
//! like. You need none of them to play a preset.

mod action;
mod builders;
mod dealing;
mod delays;
mod ending;
mod gravity;
pub(crate) mod nanos;
mod presets;
mod queries;
mod rotation;
mod scoring;
mod settings;
mod tables;
pub(crate) mod text;

pub use dealing::Randomizer;
pub use delays::{EntryDelay, LockReset};
pub use ending::{Goal, LockOut};
pub use gravity::{GravityCurve, Growth};
pub use nanos::{FRAME, NES_FRAME};
pub use rotation::{KickTable, Kicks, RotationSystem, SpinRule};
pub use scoring::{
    Attack, AttackTable, Clear, FirstLevelUp, Grade, LevelMultiplier, Levels, ScoreTable,
};
#[cfg(feature = "serde")]
pub use text::as_text;
pub use text::{OwnTable, ParseError};

pub(crate) use crate::fall::{Effect, Fall, Falling, FrameBeat, Surroundings};
pub(crate) use builders::{built_in, const_try, plain_settings, setting, settings};
pub(crate) use dealing::{Dealer, Entropy, draw_below};
pub(crate) use rotation::{BuiltIn, LastMove, Turned, TypeRotation};
pub(crate) use scoring::{Formula, Streak};
pub(crate) use tables::Table;

/// What is exported from elsewhere: most of it, which every game needs, from the crate's root.
pub(crate) mod basics {
    pub use super::action::{Action, Movement};
    pub use super::ending::GameOver;
    pub use super::nanos::{Frames, Progress};
    pub use super::rotation::Spin;
    pub use super::settings::{Rules, SettingError};
}
pub(crate) use basics::{Action, Frames, GameOver, Movement, Progress, Rules, SettingError, Spin};
