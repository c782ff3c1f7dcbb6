//! From one block's lock to the next one's entry.

use rand_core::Rng;

use super::{ClearedRows, Event, Listener, Lock, Progress, Stage, Tetris};
use crate::board::RowSet;
use crate::piece::Block;
use crate::position::Outcome;
use crate::rules::nanos::Nanos;
use crate::rules::{Attack, Falling, GameOver, Spin};

impl<R: Rng> Tetris<R> {
    /// Locks the falling block where it is.
    pub(crate) fn lock(&mut self, emit: &mut impl Listener) {
        if let Some(&Falling {
            block,
            last_move,
            soft_drop_rows,
            ..
        }) = self.falling()
        {
            let spin = self.rules.spins.judge(self.board(), block, last_move);
            self.lock_as(block, spin, soft_drop_rows, emit);
        }
    }

    /// Locks a block in place of the falling one and scores it, then goes as far as the delays allow.
    #[inline(always)] // So that a `Lock` that nobody reads is never built.
    pub(super) fn lock_as(
        &mut self,
        block: Block,
        spin: Spin,
        soft_drop_rows: u8,
        emit: &mut impl Listener,
    ) -> Option<Lock> {
        let outcome = self.position.lock(block, spin, &self.rules).ok()?;
        self.tiles.fill(block, self.rules.size.total_rows());

        let (clear, level_before) = (outcome.clear(), self.tally.level);
        let points = self
            .tally
            .add_lock(clear, soft_drop_rows, self.clock, &self.rules);
        let attack = self
            .rules
            .attack
            .attack(clear, self.rules.attack_growth.at(self.clock));
        let lock = Lock {
            block,
            size: self.rules.size,
            rows: outcome.rows(),
            clear,
            points,
            attack: attack.rows(),
            sent: self.cancel_with(attack),
        };
        emit.hear(Event::Locked(lock));
        if self.tally.level != level_before {
            emit.hear(Event::LevelUp(self.tally.level));
        }
        self.go_on(
            &outcome,
            self.rules
                .entry_delay
                .after(block, self.rules.size.total_rows()),
            emit,
        );
        Some(lock)
    }

    #[inline]
    fn go_on(&mut self, outcome: &Outcome, entry_delay: Nanos, emit: &mut impl Listener) {
        let (rows, is_won) = (outcome.rows(), self.has_reached_goal());
        let ends = is_won || outcome.locks_out();
        if !rows.is_empty() && !ends && self.rules.clear_delay.0 > 0 {
            // The tiles still have the full rows, which stay in sight until the delay ends.
            self.position.set_stack(&self.tiles);
            let delay = Progress::starting(self.rules.clear_delay.0);
            self.stage = Stage::Clearing { delay, entry_delay };
            return;
        }
        self.stage = Stage::Entering(Progress::starting(entry_delay));
        self.erase_tiles(rows, emit);
        if ends {
            return self.stop(
                if is_won {
                    GameOver::GoalReached
                } else {
                    GameOver::LockOut
                },
                emit,
            );
        }
        if rows.is_empty() {
            self.raise_ready(self.rules.garbage_cap.into(), emit);
        }
        if entry_delay == 0 && !self.is_over() {
            self.begin_turn(emit);
        }
    }

    /// Spends an attack on pending garbage, packet by packet, and returns what is left to send.
    #[inline]
    fn cancel_with(&mut self, mut attack: Attack) -> Attack {
        if attack.rows() == 0 {
            return attack;
        }
        for rows in &mut attack.0 {
            let is_opener = self.tally.blocks <= self.rules.opener_locks.into();
            let is_doubled = is_opener && self.pending_garbage() >= self.tally.opener_sent.into();
            let extra = if is_doubled { *rows } else { 0 };
            *rows = self.garbage.cancel(*rows);
            self.garbage.cancel(extra);
            if is_opener {
                self.tally.opener_sent = self.tally.opener_sent.saturating_add(*rows);
            }
        }
        attack
    }

    pub(super) fn finish_clear(&mut self, entry_delay: Nanos, emit: &mut impl Listener) {
        self.erase(emit);
        self.stage = Stage::Entering(Progress::starting(entry_delay));
        if entry_delay == 0 {
            self.begin_turn(emit);
        }
    }
}

impl<R> Tetris<R> {
    /// Gives the clear delay that has just begun another length, worked out from its own and
    /// from the entry delay that follows.
    pub(crate) fn set_clear_delay(&mut self, nanos: impl FnOnce(Nanos, Nanos) -> Nanos) {
        if let Stage::Clearing { delay, entry_delay } = &mut self.stage {
            *delay = Progress::starting(nanos(delay.total, *entry_delay));
        }
    }

    pub(super) fn cut_clear_short(&mut self, emit: &mut impl Listener) {
        if let Stage::Clearing { .. } = self.stage {
            self.erase(emit);
        }
    }

    /// Erases the rows that stand full.
    pub(super) fn erase(&mut self, emit: &mut impl Listener) -> RowSet {
        let rows = self.position.erase_lines();
        self.erase_tiles(rows, emit);
        rows
    }

    #[inline]
    fn erase_tiles(&mut self, rows: RowSet, emit: &mut impl Listener) {
        if !rows.is_empty() {
            self.tiles.erase(rows, self.rules.size.total_rows());
            emit.hear(Event::Erased(ClearedRows::new(rows, self.rules.size)));
        }
    }
}
