//! The parts of [`Rules`]: rotation systems, gravity curves, score tables and the
//! like. You need none of them to play a preset.

mod action;
mod builders;
mod dealing;
mod ending;
mod error;
mod presets;
mod rotation;
mod scoring;
mod settings;
mod tables;
pub(crate) mod text;
mod timing;
mod verdicts;

pub use dealing::Randomizer;
pub use ending::{Goal, LockOut};
pub use rotation::{KickTable, Kicks, RotationSystem, SpinRule};
pub use scoring::{
    Attack, AttackTable, Clear, FirstLevelUp, Grade, LevelMultiplier, Levels, ScoreTable,
};
#[cfg(feature = "serde")]
pub use text::as_text;
pub use text::{OwnTable, ParseError};
pub use timing::nanos::{FRAME, NES_FRAME};
pub use timing::{EntryDelay, GravityCurve, Growth, LockReset};

pub(crate) use builders::{built_in, const_try, plain_settings, setting, settings};
pub(crate) use dealing::{Dealer, Entropy, draw_below};
pub(crate) use rotation::{BuiltIn, LastMove, Turned, TypeRotation};
pub(crate) use scoring::{Formula, Streak};
pub(crate) use tables::Table;
pub(crate) use timing::{Effect, Fall, Falling, FrameBeat, Surroundings, nanos};

/// What is exported from elsewhere: most of it, which every game needs, from the crate's root.
pub(crate) mod basics {
    pub use super::action::{Action, Movement};
    pub use super::ending::GameOver;
    pub use super::error::SettingError;
    pub use super::rotation::Spin;
    pub use super::settings::Rules;
    pub use super::timing::{Frames, Progress};
}
pub(crate) use basics::{Action, Frames, GameOver, Movement, Progress, Rules, SettingError, Spin};
