//! What a lock is worth: points, attack, levels and grades.

mod attack;
mod clear;
mod grade;
mod levels;
mod score;

pub use attack::{Attack, AttackTable};
pub use clear::Clear;
pub use grade::Grade;
pub use levels::{FirstLevelUp, Levels};
pub(crate) use score::{Formula, Streak};
pub use score::{LevelMultiplier, ScoreTable};
