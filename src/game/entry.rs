//! How a block comes into play.

use rand_core::Rng;

use super::{Event, Listener, Progress, Stage, Tetris};
use crate::piece::{Block, Turn};
use crate::rules::nanos::Nanos;
use crate::rules::{Falling, GameOver};

/// What a driver has asked for before a block enters: IRS and IHS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Early {
    pub turn: Option<Turn>,
    pub hold: bool,
}

impl Early {
    pub const NONE: Self = Self {
        turn: None,
        hold: false,
    };
}

impl<R: Rng> Tetris<R> {
    /// What will be done to the next block as it enters; `None` unless the game is waiting for one.
    pub(crate) fn early_mut(&mut self) -> Option<&mut Early> {
        (self.block().is_none() && !self.is_over()).then_some(&mut self.early)
    }

    /// Brings in the next block after a lock, or at the start.
    pub(super) fn begin_turn(&mut self, emit: &mut impl Listener) {
        self.hold_is_spent = false;
        let level = self.rules.level_after_entry(self.tally.level);
        if level != self.tally.level && self.tally.blocks > 0 && !self.queue.is_waiting() {
            self.tally.level = level;
            emit.hear(Event::LevelUp(level));
        }
        self.enter_next(emit);
    }

    pub(super) fn enter_next(&mut self, emit: &mut impl Listener) {
        if let Some((kind, state)) = self.queue.pop(&self.rules, &mut self.rng) {
            self.enter(self.rules.spawn_in(kind, state), emit);
        } else if self.queue.is_waiting() {
            self.stage = Stage::Entering(Progress::starting(0));
        } else if let Some(block) = self.held_block() {
            self.set_held(None);
            self.enter(block, emit);
        } else {
            self.stop(GameOver::OutOfBlocks, emit);
        }
    }

    pub(super) fn enter(&mut self, mut block: Block, emit: &mut impl Listener) {
        let Early { mut turn, hold } = core::mem::replace(&mut self.early, Early::NONE);
        let holds = hold && self.is_hold_ready();
        if let Some(turn) = turn.take_if(|_| self.rules.turn_before_entry && !holds) {
            let turned = self.rules.try_turn(self.board(), block, turn);
            block = turned
                .filter(|turned| turned.kick == (0, 0))
                .map_or(block, |turned| turned.block);
        }
        let Some(block) = self.position.enter(block, &self.rules) else {
            self.stage = Stage::Over {
                cause: GameOver::BlockOut,
                unplaced: Some(block.kind),
            };
            return emit.hear(Event::GameOver(GameOver::BlockOut));
        };
        self.start_falling(block);
        emit.hear(Event::Entered(block));
        if holds {
            self.early.turn = turn;
            self.swap_with_held(emit);
        } else if let Some(turn) = turn {
            self.turn(turn, emit);
        }
        self.land_at_20g(emit);
    }

    #[inline]
    pub(super) fn start_falling(&mut self, block: Block) {
        self.stage = Stage::Falling(Falling::new(block, self.board()));
        self.restart_gravity_clock();
        if self.rules.gravity_head_start > 0 {
            let percent = Nanos::from(self.rules.gravity_head_start.min(100));
            self.gravity_clock = self
                .nanos_per_row()
                .map_or(0, |nanos| nanos / 100 * percent);
        }
    }

    #[inline]
    pub(super) fn restart_gravity_clock(&mut self) {
        if !self.rules.steady_gravity_clock {
            self.gravity_clock = 0;
        }
    }
}

impl<R> Tetris<R> {
    /// Whether a block that is falling, or about to, can be held.
    #[inline]
    pub(super) fn is_hold_ready(&self) -> bool {
        self.rules.hold && !self.hold_is_spent && (self.held().is_some() || self.queue.has_next())
    }
}
