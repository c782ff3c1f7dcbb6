//! What a game is doing.

use super::ClearedRows;
use crate::piece::BlockType;
use crate::rules::nanos::Nanos;
use crate::rules::{GameOver, Progress};

/// What a game is doing.
///
/// ```
/// use blockfall::{Phase, Rules, Tetris};
/// use core::time::Duration;
///
/// let rules = Rules::GUIDELINE.with_countdown(Duration::from_secs(3))?;
/// let mut game = Tetris::with_rules_and_seed(rules, 1);
/// game.update(Duration::from_millis(1500));
/// let Phase::Countdown(progress) = game.phase() else { unreachable!() };
/// assert_eq!(["3", "2", "1"][usize::from(progress.step_of(3))], "2");
/// # Ok::<(), blockfall::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// A block is in play.
    Falling,
    /// These rows are full, and stay on the board until the clear delay ends.
    Clearing(ClearedRows, Progress),
    /// The next block enters when the entry delay ends, or as soon as [there is one](crate::AfterScript::Wait).
    Entering(Progress),
    /// The game has ended.
    Over(GameOver),
    /// The first block enters when the [countdown](crate::Rules::with_countdown) ends.
    Countdown(Progress),
}

/// [`Phase`] with all that it needs to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Stage {
    Falling,
    Countdown(Progress),
    Clearing {
        delay: Progress,
        entry_delay: Nanos,
    },
    Entering(Progress),
    /// `unplaced` was falling, or had no room to enter. It comes back if the game is revived.
    Over {
        cause: GameOver,
        unplaced: Option<BlockType>,
    },
}
