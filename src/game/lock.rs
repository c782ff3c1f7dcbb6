//! From one block's lock to the next one's entry.
//!
//! `lock` judges the spin, `lock_as` merges the block, `score_lock` erases the lines and prices
//! them, and `start_delay` goes on to the next block. `lock_inline` and `score_lock_apart` are the
//! same code, compiled inside the caller or apart from it.

use super::{ClearedRows, Engine, Event, Host, Lock, Stage};
use crate::board::{HAS_WIDE_WORDS, RowSet};
use crate::position::Outcome;
use crate::rules::nanos::Nanos;
use crate::rules::{Attack, GameOver, Progress, Spin};

impl Engine {
    /// Locks the falling block where it is.
    pub(super) fn lock(&mut self, host: &mut Host) {
        self.lock_inline(host);
    }

    /// A hard drop gets a copy of this, except on a microcontroller.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn lock_inline(&mut self, host: &mut Host) {
        debug_assert!(self.block().is_some());
        let spin = self.fall.spin(self.board(), &self.rules);
        self.lock_as(spin, host);
    }

    /// Locks the fall's block with this spin and scores it, then goes as far as the delays allow.
    #[inline(always)] // So that a `Lock` that nobody reads is never built.
    pub(super) fn lock_as(&mut self, spin: Spin, host: &mut Host) -> Option<Lock> {
        let block = self.fall.block();
        self.position.board.merge(block).ok()?;
        self.tiles.fill(block, self.rules.size.total_rows());
        // Most locks have no spin and no lines. A copy of `score_lock` that knows so is far
        // shorter, but a microcontroller has no room for two.
        if !HAS_WIDE_WORDS {
            Some(self.score_lock(spin, host))
        } else if spin == Spin::None && self.board().full_rows().is_empty() {
            Some(self.score_lock(Spin::None, host))
        } else {
            Some(self.score_lock_apart(spin, host))
        }
    }

    #[inline(never)]
    fn score_lock_apart(&mut self, spin: Spin, host: &mut Host) -> Lock {
        self.score_lock(spin, host)
    }

    #[inline(always)]
    fn score_lock(&mut self, spin: Spin, host: &mut Host) -> Lock {
        let block = self.fall.block();
        let soft_drop_rows = self.fall.falling().soft_drop_rows;
        let outcome = self.position.finish_lock(block, spin, &self.rules);
        let clear = outcome.clear();
        let level_before = self.tally.level;
        let points = (self.tally).add_lock(clear, soft_drop_rows, self.clock, &self.rules);
        let growth = self.rules.attack_growth.at(self.clock);
        let attack = self.rules.attack.attack(clear, growth);
        let attack_rows = attack.rows();
        let sent = match attack_rows {
            0 => Attack::default(),
            _ => self.cancel_with(attack),
        };
        let (size, back_to_back) = (self.rules.size, self.position.back_to_back());
        let lock = move || Lock {
            block,
            size,
            rows: outcome.rows(),
            clear,
            back_to_back,
            points,
            attack: attack_rows,
            sent,
        };
        if host.is_listening() {
            host.tell(Event::Locked(lock()));
        }
        if self.tally.level != level_before {
            host.tell(Event::LevelUp(self.tally.level));
        }
        let entry_delay = self.rules.entry_delay.after(block, size.total_rows());
        self.start_delay(&outcome, entry_delay, host);
        lock()
    }

    /// What follows a lock: the clear delay, or the end, or garbage and then the entry delay.
    #[inline(always)]
    fn start_delay(&mut self, outcome: &Outcome, entry_delay: Nanos, host: &mut Host) {
        let rows = outcome.rows();
        let ending = if self.has_reached_goal() {
            Some(GameOver::GoalReached)
        } else {
            outcome.locks_out().then_some(GameOver::LockOut)
        };
        if !rows.is_empty() && ending.is_none() && self.rules.clear_delay.0 > 0 {
            // Puts back the rows that were erased, from the tiles: they stay in sight until the delay ends.
            self.position.set_stack(&self.tiles);
            let delay = Progress::starting(self.rules.clear_delay.0);
            self.stage = Stage::Clearing { delay, entry_delay };
            return;
        }
        self.stage = Stage::Entering(Progress::starting(entry_delay));
        self.erase_tiles(rows, host);
        if let Some(cause) = ending {
            return self.stop(cause, host);
        }
        if rows.is_empty() && !self.garbage.is_empty() {
            self.raise_ready_garbage(host);
        }
        if entry_delay == 0 && !self.is_over() {
            self.begin_turn(host);
        }
    }

    /// Spends an attack on pending garbage, packet by packet, and returns what is left to send.
    fn cancel_with(&mut self, mut attack: Attack) -> Attack {
        let is_opener = self.tally.blocks <= self.rules.opener_locks.into();
        for rows in &mut attack.0 {
            let waiting = self.garbage.rows() + u64::from(self.tally.backlog);
            let is_doubled = is_opener && waiting >= self.tally.opener_sent.into();
            let extra = if is_doubled { *rows } else { 0 };
            *rows = self.cancel_garbage(*rows);
            self.cancel_garbage(extra);
            if is_opener {
                self.tally.opener_sent = self.tally.opener_sent.saturating_add(*rows);
            }
        }
        attack
    }

    pub(super) fn finish_clear(&mut self, entry_delay: Nanos, host: &mut Host) {
        self.erase_full_rows(host);
        self.stage = Stage::Entering(Progress::starting(entry_delay));
        if entry_delay == 0 {
            self.begin_turn(host);
        }
    }

    /// Gives the clear delay that has just begun another length, worked out from its own and
    /// from the entry delay that follows.
    pub fn set_clear_delay(&mut self, nanos: impl FnOnce(Nanos, Nanos) -> Nanos) {
        if let Stage::Clearing { delay, entry_delay } = &mut self.stage {
            *delay = Progress::starting(nanos(delay.length(), *entry_delay));
        }
    }

    pub(super) fn cut_clear_short(&mut self, host: &mut Host) {
        if let Stage::Clearing { .. } = self.stage {
            self.erase_full_rows(host);
        }
    }

    pub(super) fn erase_full_rows(&mut self, host: &mut Host) -> RowSet {
        let rows = self.position.erase_lines();
        self.erase_tiles(rows, host);
        rows
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn erase_tiles(&mut self, rows: RowSet, host: &mut Host) {
        if !rows.is_empty() {
            self.tiles.erase(rows, self.position.board());
            host.tell(Event::Erased(ClearedRows::new(rows, self.rules.size)));
        }
    }
}
