use core::time::Duration;

use rand_core::Rng;

use super::Bot;
use crate::game::{Lock, Tetris};
use crate::rules::Spin;
use crate::search::lookahead::{Choice, Evaluate, Heuristic, Lookahead, Situation, Slot};

/// How well an [`Opponent`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Strength {
    /// Looks at the falling block alone, and takes three seconds over it.
    Beginner,
    /// Looks at 500 positions, and places a block in a second and a half.
    Casual,
    /// Looks at 4,000 positions, and places a block in 750 ms.
    Strong,
    /// Looks at 20,000 positions, and places three blocks a second.
    Expert,
}

impl Strength {
    /// Every strength, from the weakest.
    pub const ALL: &'static [Self] = &[Self::Beginner, Self::Casual, Self::Strong, Self::Expert];

    /// How many positions it judges for each block.
    #[must_use]
    pub const fn budget(self) -> u32 {
        [1, 500, 4_000, 20_000][self as usize]
    }

    /// How many [`Slot`]s of memory that takes.
    #[must_use]
    pub const fn slots(self) -> usize {
        self.budget() as usize / 80 + 4
    }

    /// How long the host should let pass between its blocks, against a person.
    #[must_use]
    pub const fn time_per_block(self) -> Duration {
        Duration::from_millis([3_000, 1_500, 750, 333][self as usize])
    }
}

/// A bot that attacks: a [`Lookahead`] that follows a game. It sees what a player sees.
///
/// ```
/// use blockfall::bot::{Opponent, Strength};
/// use blockfall::search::lookahead::Slot;
/// use blockfall::{Rules, Tetris};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// let mut opponent = Opponent::new([Slot::EMPTY; Strength::Casual.slots()], Strength::Casual.budget());
/// let mut sent = 0;
/// while game.blocks_locked() < 50 {
///     // Once a frame:
///     if let Some(choice) = opponent.think(&game, 200) {
///         sent += game.place(choice.placement(), choice.spin())?.sent();
///     }
/// }
/// assert!(sent > 15);
/// # Ok::<(), blockfall::PlaceError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Opponent<M, E = Heuristic> {
    search: Lookahead<M, E>,
    budget: u32,
}

impl<M: AsMut<[Slot]>> Opponent<M> {
    /// A bot that judges about `budget` positions for each block. `memory` is an array, a `Vec` or a
    /// `&mut` slice: see [`Strength::slots`].
    #[must_use]
    pub const fn new(memory: M, budget: u32) -> Self {
        Self::with_evaluation(memory, budget, Heuristic::DEFAULT)
    }
}

impl<M: AsMut<[Slot]>, E: Evaluate> Opponent<M, E> {
    /// A bot with your own evaluation.
    #[must_use]
    pub const fn with_evaluation(memory: M, budget: u32, evaluation: E) -> Self {
        Self {
            search: Lookahead::with_evaluation(memory, evaluation),
            budget,
        }
    }

    /// Judges about `positions` more, and returns its choice once it has one, which
    /// [`Tetris::place`] will accept. It starts again by itself when the game has changed in more
    /// than the block's place.
    ///
    /// If the block can no longer get to its choice, as at true 20G, it only tries to survive.
    pub fn think<R>(&mut self, game: &Tetris<R>, positions: u32) -> Option<Choice> {
        let situation = Situation::new(game.position(), game.block()?, *game.rules())
            .with_previews(game.previews())
            .with_hold_spent(!game.can_hold())
            .with_pending_garbage(game.pending_garbage());
        if !self
            .search
            .situation()
            .is_some_and(|old| old.is_like(&situation))
        {
            self.search.start(situation, self.budget);
        }
        if !self.search.think(positions) {
            return None;
        }
        let is_allowed = |choice: &Choice| {
            game.engine()
                .check_placement(choice.placement(), choice.spin())
                .is_ok()
        };
        self.search.best().filter(is_allowed).or_else(|| {
            let placement = Bot::default().hint(game)?.placement();
            [Spin::Full, Spin::Mini, Spin::None]
                .map(|spin| Choice::new(placement, spin, false))
                .into_iter()
                .find(is_allowed)
        })
    }

    /// Thinks to the end and places the block. `None` if no block is falling.
    pub fn play_block<R: Rng>(&mut self, game: &mut Tetris<R>) -> Option<Lock> {
        let choice = self.think(game, u32::MAX)?;
        game.place(choice.placement(), choice.spin()).ok()
    }

    /// How many positions it has judged for the present choice.
    #[must_use]
    pub fn positions(&self) -> u32 {
        self.search.positions()
    }
}
