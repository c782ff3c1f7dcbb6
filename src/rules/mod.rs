//! The parts of [`Rules`]: rotation systems, gravity curves, score tables and the
//! like. You need none of them to play a preset.

pub(crate) mod action;
mod dealing;
mod delays;
pub(crate) mod ending;
mod gravity;
pub(crate) mod nanos;
mod presets;
mod queries;
pub(crate) mod rotation;
mod scoring;
pub(crate) mod settings;
pub(crate) mod text;

pub use dealing::Randomizer;
pub use delays::{EntryDelay, LockReset};
pub use ending::{Goal, LockOut};
pub(crate) use gravity::Gravity;
pub use gravity::{GravityCurve, Growth};
pub use nanos::{FRAME, NES_FRAME};
pub use rotation::{KickTable, Kicks, RotationSystem, SpinRule};
pub use scoring::{
    Attack, AttackTable, Clear, FirstLevelUp, Grade, LevelMultiplier, Levels, ScoreTable,
};
#[cfg(feature = "serde")]
pub use text::as_text;
pub use text::{OwnTable, ParseError, Word};

pub(crate) use dealing::{Dealer, Entropy, draw_below};
pub(crate) use rotation::{BuiltIn, LastMove, Turned, TypeRotation};
pub(crate) use scoring::{Formula, Streak};

// The crate's root exports these, and `input` has `Frames`.
pub(crate) use action::{Action, Movement};
pub(crate) use ending::GameOver;
pub(crate) use nanos::{Frames, Progress};
pub(crate) use rotation::Spin;
pub(crate) use settings::{Rules, SettingError};
