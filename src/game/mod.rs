//! The game: its state and how it starts. What changes it is in the files named after what they do.

mod clock;
mod edit;
mod event;
mod falling;
mod garbage;
mod lock;
mod moves;
mod queue;
mod rng;
mod stack;
mod tally;
mod view;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub(crate) use clock::MAX_LOCKS_PER_UPDATE;
pub use clock::{Phase, Progress};
pub use edit::ScriptError;
pub(crate) use event::ignore;
pub use event::{ClearedRows, Event, Lock, Movement};
pub(crate) use falling::Falling;
pub use garbage::GarbageError;
pub(crate) use garbage::GarbageQueue;
pub use queue::AfterScript;
pub(crate) use queue::Queue;
pub use rng::FnRng;
pub(crate) use stack::Stack;
pub(crate) use tally::Tally;
pub use view::Cell;

use crate::board::Board;
use crate::piece::{Block, BlockType};
use crate::rules::nanos::Nanos;
use crate::rules::{GameOver, Rules};

/// A game: a board, a falling block, the blocks to come, a clock and a score.
///
/// Call a move when the player presses a key, call [`update`](Self::update) as time passes, and
/// draw [`cells`](Self::cells). `R` is the random number generator; only dealing blocks draws
/// from it. The same rules, RNG and timed moves give the same game on every machine.
///
/// ```
/// use blockfall::Tetris;
/// use core::time::Duration;
///
/// let mut game = Tetris::from_seed(7);
/// game.move_left();
/// game.update(Duration::from_secs(3));
/// game.hard_drop();
/// assert_eq!(game.blocks_locked(), 1);
/// ```
#[derive(Clone, PartialEq, Eq)]
// Small and busy fields first: a Cortex-M0 reaches only the first bytes in one instruction.
#[repr(C)]
pub struct Tetris<R = Pcg32> {
    pub(crate) stage: Stage,
    pub(crate) held: Option<BlockType>,
    pub(crate) hold_is_spent: bool,
    /// The time since gravity last moved a block.
    pub(crate) gravity_clock: Nanos,
    pub(crate) rules: Rules,

    pub(crate) tally: Tally,
    pub(crate) garbage: GarbageQueue,
    pub(crate) queue: Queue,
    pub(crate) stack: Stack,
    pub(crate) rng: R,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Falling(Falling),
    Clearing { elapsed: Nanos, entry_delay: Nanos },
    Entering { elapsed: Nanos, entry_delay: Nanos },
    Over(GameOver),
}

impl Tetris<Pcg32> {
    /// A classic game that deals from `Pcg32::seed_from_u64(seed)`.
    #[must_use]
    pub fn from_seed(seed: u64) -> Self {
        Self::with_rules_and_seed(Rules::CLASSIC, seed)
    }

    /// A game under `rules` that deals from `Pcg32::seed_from_u64(seed)`.
    #[must_use]
    pub fn with_rules_and_seed(rules: Rules, seed: u64) -> Self {
        Self::with_rules(rules, Pcg32::seed_from_u64(seed))
    }
}

/// Starting.
impl<R: Rng> Tetris<R> {
    /// A classic game. `rng` is any `rand_core::Rng`, by value or as `&mut`, or a closure in a [`FnRng`].
    #[must_use]
    pub fn new(rng: R) -> Self {
        Self::with_rules(Rules::CLASSIC, rng)
    }

    /// A game under `rules`. Its first block is already falling.
    #[cfg_attr(target_os = "none", inline(never))]
    #[must_use]
    pub fn with_rules(rules: Rules, rng: R) -> Self {
        let mut game = Self {
            rules,
            rng,
            stack: Stack::new(rules.size),
            stage: Stage::Over(GameOver::OutOfBlocks),
            gravity_clock: 0,
            queue: Queue::new(AfterScript::Deal),
            held: None,
            hold_is_spent: false,
            tally: Tally::new(&rules),
            garbage: GarbageQueue::EMPTY,
        };
        game.enter_next(&mut ignore);
        game
    }

    /// Starts a new game under the same rules. The RNG goes on from where it is.
    pub fn restart(&mut self) {
        self.stack = Stack::new(self.rules.size);
        self.gravity_clock = 0;
        self.queue = Queue::new(AfterScript::Deal);
        self.held = None;
        self.tally = Tally::new(&self.rules);
        self.garbage = GarbageQueue::EMPTY;
        self.enter_next(&mut ignore);
    }
}

/// The state of the game.
impl<R> Tetris<R> {
    /// The game's rules.
    #[must_use]
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The locked cells, without the falling block.
    #[must_use]
    pub const fn board(&self) -> &Board {
        self.stack.board()
    }

    /// The falling block. There is none during a delay or once the game is over.
    #[must_use]
    pub const fn block(&self) -> Option<Block> {
        match &self.stage {
            Stage::Falling(falling) => Some(falling.block),
            _ => None,
        }
    }

    /// Where a hard drop would put the falling block.
    #[must_use]
    pub fn ghost(&self) -> Option<Block> {
        self.block().map(|block| self.board().dropped(block))
    }

    /// The coming blocks that the player may see, next first, each at its entry point. Draw them
    /// with [`Block::preview_cells`].
    pub fn previews(&self) -> impl ExactSizeIterator<Item = Block> + Clone {
        let Rules {
            rotation,
            size,
            previews,
            ..
        } = self.rules;
        self.queue
            .iter()
            .take(previews.into())
            .map(move |(kind, state)| rotation.spawn(size, kind, state))
    }

    /// The type in the hold slot.
    #[must_use]
    pub const fn held(&self) -> Option<BlockType> {
        self.held
    }

    /// The held block as it would enter. Draw it with [`Block::preview_cells`].
    #[must_use]
    pub fn held_block(&self) -> Option<Block> {
        self.held.map(|kind| self.rules.spawn(kind))
    }

    /// Whether [`hold`](Self::hold) would work now.
    #[must_use]
    pub fn can_hold(&self) -> bool {
        let has_replacement = self.held.is_some() || !self.queue.is_spent();
        self.rules.hold && !self.hold_is_spent && self.block().is_some() && has_replacement
    }

    /// The score.
    #[must_use]
    pub const fn score(&self) -> u64 {
        self.tally.score
    }

    /// The number of lines cleared.
    #[must_use]
    pub const fn lines(&self) -> u32 {
        self.tally.lines
    }

    /// The level.
    #[must_use]
    pub const fn level(&self) -> u32 {
        self.tally.level
    }

    /// The number of blocks that have locked.
    #[must_use]
    pub const fn blocks_locked(&self) -> u32 {
        self.tally.blocks
    }

    /// The [`combo`](Lock::combo) count of the last lock, or `None` if it cleared no line.
    #[must_use]
    pub const fn combo(&self) -> Option<u32> {
        (self.tally.clears_in_a_row as u32).checked_sub(1)
    }

    /// Whether the last clear was four lines or a spin, so that another would be back-to-back.
    #[must_use]
    pub const fn is_back_to_back_ready(&self) -> bool {
        self.tally.last_clear_was_difficult
    }

    /// Whether the game has ended. From then on no move and no time changes it.
    #[must_use]
    pub const fn is_over(&self) -> bool {
        self.game_over().is_some()
    }

    /// Why the game ended, if it has.
    #[must_use]
    pub const fn game_over(&self) -> Option<GameOver> {
        match self.stage {
            Stage::Over(cause) => Some(cause),
            _ => None,
        }
    }
}
