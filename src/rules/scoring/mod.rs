//! What a lock is worth: points, attack, levels and grades.

mod attack;
mod clear;
mod levels;
mod score;

pub use attack::{Attack, AttackTable};
pub use clear::Clear;
pub use levels::{FirstLevelUp, Grade, Levels};
pub(crate) use score::{Formula, Streak};
pub use score::{LevelMultiplier, ScoreTable};
