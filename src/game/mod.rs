//! The game.
//!
//! [`Tetris`] is a thin shell, generic over the RNG. Each public method passes its work to a method of
//! [`Engine`] in the same file. The engine is not generic, and so is compiled once, with the library.

// The page of `Tetris` has its sections in this order.
mod start;

mod classic;
mod moves;
mod timeline;
mod view;

mod garbage;

mod changes;
mod edit;
mod script;

#[cfg(feature = "search")]
mod place;
mod snapshot;

mod event;
mod host;

mod entry;
mod lock;
mod queue;
mod rng;
mod tally;

use rand_pcg::Pcg32;

use crate::board::Tiles;
use crate::fall::{Fall, Surroundings};
use crate::position::Position;
use crate::rules::nanos::Nanos;
use crate::{Block, BlockType, Board, GameOver, Progress, Rules};
use garbage::GarbageQueue;
use queue::Queue;

pub use edit::Edit;
pub(crate) use entry::InitialMoves;
pub use event::{ClearedRows, Event, Lock};
pub use garbage::{GarbageError, PendingAttack};
pub(crate) use host::{Host, Listener};
#[cfg(feature = "search")]
pub use place::PlaceError;
pub use queue::AfterScript;
pub use rng::FnRng;
pub use script::ScriptError;
pub use snapshot::InvariantError;
pub(crate) use snapshot::StageName;
#[cfg(feature = "serde")]
pub(crate) use snapshot::{Snapshot, State};
pub(crate) use tally::Tally;
pub(crate) use timeline::{BlockMarker, Controls, MAX_LOCKS_PER_UPDATE, sooner};
pub use view::{Cell, Joins, Phase};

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
///
/// A simple game needs only the first four of this page's sections:
///
/// 1. [Starting](#starting)
/// 2. [The classic three operations](#the-classic-three-operations)
/// 3. [Moves and time](#moves-and-time)
/// 4. [Drawing and the score](#drawing-and-the-score)
/// 5. [Garbage](#garbage), for versus play
/// 6. [Changing a game](#changing-a-game), for modes and puzzles
/// 7. [Placing blocks](#placing-blocks), for bots
/// 8. [Rollback and tests](#rollback-and-tests)
/// 9. [The same calls, with events](#the-same-calls-with-events)
///
/// Two games are equal if they are in the same state, their clocks included, and so will play on alike.
#[derive(Clone, PartialEq, Eq)]
pub struct Tetris<R = Pcg32> {
    engine: Engine,
    rng: R,
}

/// All of a game but its RNG, which each call borrows from a [`Host`].
#[derive(Clone)]
pub(crate) struct Engine {
    rules: Rules,
    /// During a clear delay its board still has the full rows.
    pub position: Position,
    /// The same stack as the position's, with the type of each cell.
    pub tiles: Tiles,
    stage: Stage,
    /// Its block means nothing unless the stage is `Falling`.
    fall: Fall,
    pub queue: Queue,
    hold_is_spent: bool,
    initial_moves: InitialMoves,
    /// Nanoseconds of play.
    pub clock: u64,
    pub tally: Tally,
    pub garbage: GarbageQueue,
}

/// [`Phase`] with all that it needs to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Stage {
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

impl Engine {
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    pub const fn board(&self) -> &Board {
        self.position.board()
    }

    pub const fn blocks_locked(&self) -> u32 {
        self.tally.blocks
    }

    pub const fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over { .. })
    }

    /// The block in play, with its timers.
    #[inline]
    pub const fn fall(&self) -> Option<&Fall> {
        match self.stage {
            Stage::Falling => Some(&self.fall),
            _ => None,
        }
    }

    #[inline]
    pub const fn block(&self) -> Option<Block> {
        match self.fall() {
            Some(fall) => Some(fall.block()),
            None => None,
        }
    }

    #[inline]
    pub fn nanos_per_row(&self) -> Option<Nanos> {
        self.fall.nanos_per_row(&self.surroundings())
    }

    /// Whether gravity is true 20G.
    #[inline]
    pub fn lands_at_once(&self) -> bool {
        self.fall.is_instant(&self.surroundings())
    }

    #[inline]
    fn surroundings(&self) -> Surroundings<'_> {
        Surroundings::new(self.board(), &self.rules, self.tally.level, self.clock)
    }

    #[inline]
    fn fall_mut(&mut self) -> (&mut Fall, Surroundings<'_>) {
        let board = self.position.board();
        let around = Surroundings::new(board, &self.rules, self.tally.level, self.clock);
        (&mut self.fall, around)
    }
}

/// All that holds one game has this trait too, so one function can draw any of them.
impl<R> AsRef<Self> for Tetris<R> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        self.snapshot() == other.snapshot()
    }
}

impl Eq for Engine {}
