//! Putting a game right after a change, and ending it.

use super::{Engine, Event, Host, Stage};
use crate::rules::nanos::long_nanos;
use crate::rules::{GameOver, Goal, Movement};

impl Engine {
    /// Follows every change from outside to the board, the block, the rules, the level or the score.
    /// It lifts the block out of the stack, or ends the game for the cause `no_room`. Then it ends a
    /// game that is won, and at true 20G brings the block down.
    pub(super) fn settle(&mut self, no_room: GameOver, host: &mut Host) {
        if !self.lift_block() {
            self.stop(no_room, host);
        }
        self.end_if_won(host);
        self.land_if_floating(host);
    }

    /// [`land_at_20g`](Self::land_at_20g) after anything but an entry or a move.
    #[inline]
    pub fn land_if_floating(&mut self, host: &mut Host) {
        if !host.edition.lets_blocks_float() {
            self.land_at_20g(host);
        }
    }

    /// Tells whether the block, if there is one, has room.
    pub(super) fn lift_block(&mut self) -> bool {
        self.block().is_none() || self.fall.lift(self.position.board())
    }

    #[inline]
    pub(super) fn land_at_20g(&mut self, host: &mut Host) {
        if self.rules.true_20g {
            self.fall_while_floating(host);
        }
    }

    fn fall_while_floating(&mut self, host: &mut Host) {
        while self.block().is_some() && self.fall.floats(&self.surroundings()) {
            host.steps_left = host.steps_left.saturating_sub(1);
            self.step(Movement::Gravity, host);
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
    pub(super) fn end_if_won(&mut self, host: &mut Host) {
        if self.rules.goal.is_some() {
            self.end_at_goal(host);
        }
    }

    fn end_at_goal(&mut self, host: &mut Host) {
        if self.has_reached_goal() && !self.is_over() {
            self.stop(GameOver::GoalReached, host);
        }
    }

    pub(super) fn stop(&mut self, cause: GameOver, host: &mut Host) {
        self.cut_clear_short(host);
        let unplaced = self.block().map(|block| block.kind);
        self.stage = Stage::Over { cause, unplaced };
        host.tell(Event::GameOver(cause));
    }
}
