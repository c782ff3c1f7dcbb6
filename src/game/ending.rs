//! Winning, losing, and going on anyway.

use rand_core::Rng;

use super::{Event, Listener, Progress, Stage, Tetris, ignore};
use crate::rules::nanos::long_nanos;
use crate::rules::{GameOver, Goal};

/// The end of a game.
impl<R> Tetris<R> {
    /// Whether the game has ended. From then on no move and no time changes it.
    #[must_use]
    pub const fn is_over(&self) -> bool {
        self.game_over().is_some()
    }

    /// Why the game ended, if it has.
    #[must_use]
    pub const fn game_over(&self) -> Option<GameOver> {
        match self.stage {
            Stage::Over { cause, .. } => Some(cause),
            _ => None,
        }
    }

    /// Whether the game ended at its [goal](crate::Rules::with_goal).
    #[must_use]
    pub const fn is_won(&self) -> bool {
        matches!(self.game_over(), Some(GameOver::GoalReached))
    }

    /// Ends the game with [`GameOver::Ended`], unless it is over already.
    pub fn end(&mut self) {
        if !self.is_over() {
            self.stop(GameOver::Ended, &mut ignore);
        }
    }

    #[inline]
    pub(super) fn has_reached_goal(&self) -> bool {
        match self.rules.goal {
            None => false,
            Some(Goal::Lines(lines)) => self.tally.lines >= lines,
            Some(Goal::Time(time)) => self.clock >= long_nanos(time),
            Some(Goal::Score(points)) => self.tally.score >= points,
            Some(Goal::Level(level)) => self.tally.level >= level,
            Some(Goal::Blocks(blocks)) => self.tally.blocks >= blocks,
            Some(Goal::GarbageLines(lines)) => self.tally.garbage_lines >= lines,
        }
    }

    #[inline]
    pub(super) fn end_if_won(&mut self, emit: &mut impl Listener) {
        if self.has_reached_goal() && !self.is_over() {
            self.stop(GameOver::GoalReached, emit);
        }
    }

    pub(super) fn stop(&mut self, cause: GameOver, emit: &mut impl Listener) {
        self.cut_clear_short(emit);
        let unplaced = self.block().map(|block| block.kind);
        self.stage = Stage::Over { cause, unplaced };
        emit.hear(Event::GameOver(cause));
    }
}

impl<R: Rng> Tetris<R> {
    /// Goes on with a game that is over, with its score, clock, queue and hold. The block that was
    /// falling, or that had no room, enters again; if there was none, the next one does.
    ///
    /// First take away what ended it: clear the top of the stack, or lift the goal. The result
    /// tells whether the game is now running.
    pub fn revive(&mut self) -> bool {
        if let (Stage::Over { unplaced, .. }, false) = (self.stage, self.has_reached_goal()) {
            self.stage = Stage::Entering(Progress::starting(0));
            match unplaced {
                Some(kind) => self.enter(self.rules.spawn(kind), &mut ignore),
                None => self.begin_turn(&mut ignore),
            }
        }
        !self.is_over()
    }
}
