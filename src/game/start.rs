//! How a game begins.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{
    AfterScript, Engine, Event, GarbageQueue, Host, InitialMoves, Queue, Stage, Tally, Tetris,
};
use crate::board::{Board, Tiles};
use crate::fall::Fall;
use crate::position::Position;
use crate::rules::{Progress, Rules};

/// # Starting
impl Tetris<Pcg32> {
    /// A classic game that deals from `Pcg32::seed_from_u64(seed)`.
    pub fn from_seed(seed: u64) -> Self {
        Self::with_rules_and_seed(Rules::CLASSIC, seed)
    }

    /// A game under `rules` that deals from `Pcg32::seed_from_u64(seed)`.
    pub fn with_rules_and_seed(rules: Rules, seed: u64) -> Self {
        Self::with_rules(rules, Pcg32::seed_from_u64(seed))
    }
}

/// With an RNG of your own: any `rand_core::Rng`, by value or as `&mut`, or a closure in a
/// [`FnRng`](crate::FnRng).
impl<R: Rng> Tetris<R> {
    /// A classic game.
    pub fn new(rng: R) -> Self {
        Self::with_rules(Rules::CLASSIC, rng)
    }

    /// A game under `rules`. Its first block is already falling, unless they have a countdown.
    #[inline(never)] // It builds the game aside, which must not stay on a small stack.
    pub fn with_rules(rules: Rules, rng: R) -> Self {
        let engine = Engine::new(&rules);
        let mut game = Self { engine, rng };
        game.call(Engine::start);
        game
    }

    /// Starts a new game under the same rules. The RNG goes on from where it is.
    pub fn restart(&mut self) {
        self.call(Engine::restart);
    }
}

impl Engine {
    /// A game that has yet to [`start`](Self::start).
    #[inline(never)] // It builds the game aside, which must not stay on a small stack.
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            rules: *rules,
            position: Position::new(Board::with_size(rules.size)),
            tiles: Tiles::EMPTY,
            stage: Stage::Countdown(Progress::starting(rules.countdown.0)),
            fall: Fall::BEFORE_ANY_BLOCK,
            queue: Queue::new(AfterScript::Deal),
            hold_is_spent: false,
            initial_moves: InitialMoves::NONE,
            clock: 0,
            tally: Tally::new(rules),
            garbage: GarbageQueue::EMPTY,
        }
    }

    fn start(&mut self, host: &mut Host) {
        self.queue.fill_previews(&self.rules, host.rng);
        if self.rules.countdown.0 == 0 {
            self.begin_turn(host);
        }
        self.end_if_won(host);
    }

    pub fn restart(&mut self, host: &mut Host) {
        *self = Self::new(&self.rules);
        host.tell(Event::Reset);
        self.start(host);
    }
}
