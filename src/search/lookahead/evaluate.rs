use core::time::Duration;

use crate::piece::Block;
use crate::position::Position;
use crate::rules::{Clear, Rules};

/// Judges lines of play. The worth of a line is the reward of each of its locks plus the value of
/// the position where it ends, and higher is better.
///
/// Only lines of equal length are compared. The search itself avoids those that top out.
///
/// ```
/// use blockfall::search::lookahead::{Evaluate, Heuristic, Step};
///
/// /// Plays like the default, but loves combos.
/// struct Combos;
///
/// impl Evaluate for Combos {
///     fn reward(&self, step: &Step) -> i32 {
///         Heuristic::DEFAULT.reward(step) + 200 * step.clear().combo().min(20) as i32
///     }
///
///     fn value(&self, step: &Step) -> i32 {
///         Heuristic::DEFAULT.value(step)
///     }
/// }
/// ```
pub trait Evaluate {
    /// What the lock gains or costs for good, such as the rows that it sends.
    fn reward(&self, step: &Step) -> i32;

    /// What the position after the lock promises.
    fn value(&self, step: &Step) -> i32;
}

/// What kind of play a [`Situation`](super::Situation) calls for. A [`Heuristic`](super::Heuristic)
/// has weights for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Moves take no time, so it plays for the most rows a block.
    Attack,
    /// Presses and delays take time, so it plays for the most rows a minute.
    Race,
    /// Gravity limits where a block can go, so it keeps a low stack that blocks can cross. With no
    /// hold and under three previews, it does so from the start of a game in which that will come.
    Survival,
}

/// One lock in a line of play, and what it leads to: what an [`Evaluate`] judges.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub(super) position: &'a Position,
    pub(super) rules: &'a Rules,
    pub(super) coming: &'a [Block],
    pub(super) block: Block,
    pub(super) clear: Clear,
    pub(super) attack: u32,
    pub(super) garbage: u32,
    pub(super) style: Style,
    /// In nanoseconds: this block's, and an ordinary one's.
    pub(super) time: u64,
    pub(super) usual_time: u64,
}

impl<'a> Step<'a> {
    getters! {
        /// The position after the lock. If the hold slot is still empty, its
        /// [held](Position::held) block is the next one, which the player is as free to keep for later.
        position: &'a Position;
        /// The rules of the game.
        rules: &'a Rules;
        /// The blocks that are still to come, without the held one. Those past the previews are guesses.
        coming: &'a [Block];
        /// Where the block locked.
        block: Block;
        /// What the lock cleared.
        clear: Clear;
        /// The rows of attack that the rules give for the clear, before any cancel garbage.
        attack: u32;
        /// The rows of pending garbage that this line has not cancelled. They are not on the board,
        /// whether or not they would have risen by now.
        garbage: u32;
        /// The style of the situation in which the line began.
        style: Style;
    }

    /// How long the block takes in presses and delays: zero with no
    /// [pace](super::Situation::with_pace). After the falling block, the presses are an estimate.
    pub const fn time(&self) -> Duration {
        Duration::from_nanos(self.time)
    }
}
