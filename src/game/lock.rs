//! From one block's lock to the next one's entry.

use rand_core::Rng;

use super::{ClearedRows, Event, Falling, Lock, Stage, Tetris};
use crate::piece::Block;
use crate::rules::GameOver;
use crate::rules::nanos::Nanos;

impl<R: Rng> Tetris<R> {
    /// Merges the falling block and scores it, then goes as far as the delays allow.
    #[inline]
    pub(super) fn lock(&mut self, emit: &mut impl FnMut(Event)) {
        let Stage::Falling(Falling {
            block,
            last_move,
            soft_drop_rows,
            ..
        }) = self.stage
        else {
            return;
        };
        let rules = &self.rules;
        let spin = rules.spins.judge(self.stack.board(), block, last_move);
        self.stack.fill(block);

        // The verdicts need the board as the clear will leave it, which may be a delay away.
        let rows = self.board().full_rows();
        let (lines, is_perfect, is_locked_out) = if rows.is_empty() {
            (0, false, rules.locks_out(block, self.board()))
        } else {
            let mut after = *self.board();
            let lines = after.erase_and_count();
            (lines, after.is_empty(), rules.locks_out(block, &after))
        };

        let level_before = self.tally.level;
        self.tally.add_drop(soft_drop_rows, rules.scoring.soft_drop);
        let (clear, points) = self.tally.add_lock(rules, lines, spin, is_perfect);
        let attack = rules.attack.rows(clear);
        let sent = self.garbage.cancel(attack);
        emit(Event::Locked(Lock {
            block,
            size: rules.size,
            rows,
            clear,
            points,
            attack,
            sent,
        }));
        if self.tally.level != level_before {
            emit(Event::LevelUp(self.tally.level));
        }

        let entry_delay = rules.entry_delay_after(block);
        if is_locked_out {
            self.erase(emit);
            self.end(GameOver::LockOut, emit);
        } else if lines == 0 {
            self.stage = Stage::Entering {
                elapsed: 0,
                entry_delay,
            };
            self.raise_queued(self.rules.garbage_cap.into(), emit);
            if !self.is_over() {
                self.await_entry(entry_delay, emit);
            }
        } else if self.rules.clear_delay == 0 {
            self.finish_clear(entry_delay, emit);
        } else {
            self.stage = Stage::Clearing {
                elapsed: 0,
                entry_delay,
            };
        }
    }

    pub(super) fn finish_clear(&mut self, entry_delay: Nanos, emit: &mut impl FnMut(Event)) {
        self.erase(emit);
        self.await_entry(entry_delay, emit);
    }

    pub(super) fn erase(&mut self, emit: &mut impl FnMut(Event)) {
        let rows = self.stack.erase_lines();
        if !rows.is_empty() {
            emit(Event::Erased(ClearedRows::new(rows, self.rules.size)));
        }
    }

    #[inline]
    fn await_entry(&mut self, entry_delay: Nanos, emit: &mut impl FnMut(Event)) {
        if entry_delay == 0 {
            self.enter_next(emit);
        } else {
            self.stage = Stage::Entering {
                elapsed: 0,
                entry_delay,
            };
        }
    }

    #[inline]
    pub(super) fn enter_next(&mut self, emit: &mut impl FnMut(Event)) {
        self.hold_is_spent = false;
        let next = self.queue.pop(&self.rules, &mut self.rng).or_else(|| {
            self.held
                .take()
                .map(|kind| (kind, self.rules.rotation.of(kind).spawn_state))
        });
        match next {
            Some((kind, state)) => self.enter(
                self.rules.rotation.spawn(self.rules.size, kind, state),
                emit,
            ),
            None => self.end(GameOver::OutOfBlocks, emit),
        }
    }

    #[inline]
    pub(super) fn enter(&mut self, block: Block, emit: &mut impl FnMut(Event)) {
        match self.rules.enter(self.board(), block) {
            Some(block) => {
                self.start_falling(block);
                emit(Event::Entered(block));
            }
            None => self.end(GameOver::BlockOut, emit),
        }
    }

    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn start_falling(&mut self, block: Block) {
        self.stage = Stage::Falling(Falling::new(block, self.board().supports(block)));
        self.restart_gravity_clock();
    }

    pub(super) fn end(&mut self, cause: GameOver, emit: &mut impl FnMut(Event)) {
        self.stage = Stage::Over(cause);
        emit(Event::GameOver(cause));
    }
}
