//! The game: its state, how it starts, and the board's three operations on it. What else changes it
//! is in the files named after what they do.

mod changes;
mod checksum;
mod edit;
mod ending;
mod entry;
mod equality;
mod event;
mod garbage;
mod lock;
mod moves;
mod phase;
mod place;
mod queue;
mod rng;
mod script;
mod snapshot;
mod state;
mod tally;
mod timeline;
mod view;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub use edit::Edit;
pub(crate) use entry::Early;
pub use event::{ClearedRows, Event, Lock, Movement};
pub(crate) use event::{Listener, Timed, ignore};
use garbage::GarbageQueue;
pub use garbage::{GarbageError, PendingAttack};
use phase::Stage;
pub use phase::{Phase, Progress};
pub use place::PlaceError;
pub use queue::AfterScript;
use queue::Queue;
pub use rng::FnRng;
pub use script::ScriptError;
pub use snapshot::InvariantError;
#[cfg(feature = "serde")]
pub(crate) use snapshot::{Snapshot, StageName, State};
pub(crate) use tally::Tally;
pub(crate) use timeline::{Hands, Mark, sooner};
pub use view::Cell;

use crate::board::{BlockError, Board, RowSet, Tiles};
use crate::piece::Block;
use crate::position::Position;
use crate::rules::Rules;
use crate::rules::nanos::Nanos;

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
#[derive(Clone)]
pub struct Tetris<R = Pcg32> {
    rules: Rules,
    /// During a clear delay its board still has the full rows.
    position: Position,
    /// The same stack as the position's, with the type of each cell.
    tiles: Tiles,
    stage: Stage,
    queue: Queue,
    hold_is_spent: bool,
    early: Early,
    /// Nanoseconds of play.
    clock: u64,
    /// The time since gravity last moved a block.
    gravity_clock: Nanos,
    tally: Tally,
    garbage: GarbageQueue,
    rng: R,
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

    /// A game under `rules`. Its first block is already falling, unless they have a countdown.
    #[must_use]
    #[inline(never)] // It builds the game aside, which must not stay on a small stack.
    pub fn with_rules(rules: Rules, rng: R) -> Self {
        let mut game = Self {
            rules,
            position: Position::new(Board::with_size(rules.size)),
            tiles: Tiles::EMPTY,
            stage: Stage::Countdown(Progress::starting(rules.countdown.0)),
            queue: Queue::new(AfterScript::Deal),
            hold_is_spent: false,
            early: Early::NONE,
            clock: 0,
            gravity_clock: 0,
            tally: Tally::new(&rules),
            garbage: GarbageQueue::EMPTY,
            rng,
        };
        game.queue.fill_previews(&game.rules, &mut game.rng);
        if rules.countdown.0 == 0 {
            game.begin_turn(&mut ignore);
        }
        game.end_if_won(&mut ignore);
        game
    }

    /// Starts a new game under the same rules. The RNG goes on from where it is.
    pub fn restart(&mut self) {
        let Tetris {
            rules: _,
            position,
            tiles,
            stage,
            queue,
            hold_is_spent,
            early,
            clock,
            gravity_clock,
            tally,
            garbage,
            rng: _,
        } = Tetris::with_rules(self.rules, &mut self.rng);
        (self.position, self.tiles, self.stage, self.queue) = (position, tiles, stage, queue);
        (self.hold_is_spent, self.early, self.clock) = (hold_is_spent, early, clock);
        (self.gravity_clock, self.tally, self.garbage) = (gravity_clock, tally, garbage);
    }
}

/// The classic three operations, on the locked cells.
///
/// These score nothing and send no events. A change cancels a spin that the falling block has earned.
/// If it would overlap the block, the block moves up to the nearest free position; if there is
/// none, the game ends. The stack can be changed even after the game is over.
impl<R: Rng> Tetris<R> {
    /// Whether a cell of `block` is on a locked cell or outside the container.
    #[must_use]
    pub fn hit_test(&self, block: Block) -> bool {
        self.board().hit_test(block)
    }

    /// Adds `block` to the locked cells. Full rows stay until they are erased, or until the next
    /// lock, which counts them as its own. During a clear delay they go, uncounted, when it ends.
    ///
    /// # Errors
    /// If [`hit_test`](Self::hit_test) rejects the block. Nothing changes.
    pub fn merge(&mut self, block: Block) -> Result<(), BlockError> {
        self.board().check(block)?;
        self.tiles.fill(block, self.rules.size.total_rows());
        self.replace_stack();
        Ok(())
    }

    /// Removes every full row, and tells which.
    pub fn erase_lines(&mut self) -> RowSet {
        let erased = self.erase(&mut ignore);
        if !erased.is_empty() {
            self.replace_stack();
        }
        erased
    }
}
