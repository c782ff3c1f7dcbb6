//! Versus play: the rows that an opponent sends.

use core::fmt;

use rand_core::Rng;

use super::{Event, Stage, Tetris, ignore};
use crate::rules::GameOver;

/// Attacks that wait to rise, oldest first. The unused slots are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GarbageQueue {
    rows: [u32; Self::CAPACITY],
    holes: [u8; Self::CAPACITY],
}

impl GarbageQueue {
    pub const CAPACITY: usize = 8;
    pub const EMPTY: Self = Self {
        rows: [0; Self::CAPACITY],
        holes: [0; Self::CAPACITY],
    };

    /// The `(rows, hole)` of each attack.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u8)> + Clone {
        self.rows
            .iter()
            .copied()
            .zip(self.holes)
            .take_while(|&(rows, _)| rows > 0)
    }

    pub fn push(&mut self, rows: u32, hole: u8) -> Result<(), GarbageError> {
        if rows > 0 {
            let mut slots = self.rows.iter_mut().zip(&mut self.holes);
            let free = slots
                .find(|(rows, _)| **rows == 0)
                .ok_or(GarbageError::QueueFull)?;
            (*free.0, *free.1) = (rows, hole);
        }
        Ok(())
    }

    /// Takes up to `rows` from the oldest attacks, and returns how many were not there to take.
    #[inline]
    pub fn cancel(&mut self, mut rows: u32) -> u32 {
        while rows > 0 && self.rows[0] > 0 {
            let oldest = self.rows[0];
            self.rows[0] = oldest.saturating_sub(rows);
            rows = rows.saturating_sub(oldest);
            if self.rows[0] == 0 {
                let mut carried = (0, 0);
                for (rows, hole) in self.rows.iter_mut().zip(&mut self.holes).rev() {
                    (carried, (*rows, *hole)) = ((*rows, *hole), carried);
                }
            }
        }
        rows
    }
}

/// Versus play.
///
/// Pass the [`sent`](crate::Lock::sent) rows of each lock to the opponent's
/// [`queue_garbage`](Self::queue_garbage). A `hole` is a visible column, from 0. The caller
/// chooses it, so garbage never changes the blocks that a player is dealt.
impl<R: Rng> Tetris<R> {
    /// Queues an attack. Its rows rise after locks that clear nothing, up to the
    /// [cap](crate::Rules::with_garbage_cap) each time, unless the player's own attacks cancel them.
    ///
    /// # Errors
    /// If the hole is outside the board, eight attacks are waiting or the game is over. Nothing is
    /// queued. If the queue was full, keep the attack and offer it again after the next lock.
    pub fn queue_garbage(&mut self, rows: u32, hole: u8) -> Result<(), GarbageError> {
        self.check_garbage(hole)?;
        self.garbage.push(rows, hole)
    }

    /// Cancels up to `rows` of pending garbage, oldest first, and returns how many it cancelled.
    /// A lock does this by itself with its attack.
    pub fn cancel_garbage(&mut self, rows: u32) -> u32 {
        rows.wrapping_sub(self.garbage.cancel(rows))
    }

    /// Raises garbage rows at once, past the queue, and returns how many rose. Fewer than `rows`
    /// do only if the game tops out. The falling block is lifted if the stack reaches it.
    ///
    /// # Errors
    /// If the hole is outside the board or the game is over. Nothing changes.
    pub fn raise_garbage(&mut self, rows: u32, hole: u8) -> Result<u32, GarbageError> {
        self.raise_garbage_with(rows, hole, ignore)
    }

    /// [`raise_garbage`](Self::raise_garbage), with each [`Event`] passed to `on_event`.
    ///
    /// # Errors
    /// If the hole is outside the board or the game is over. Nothing changes.
    pub fn raise_garbage_with(
        &mut self,
        rows: u32,
        hole: u8,
        mut on_event: impl FnMut(Event),
    ) -> Result<u32, GarbageError> {
        self.check_garbage(hole)?;
        Ok(self.raise(rows, hole, &mut on_event))
    }

    /// Raises all pending garbage at once. Rows that have no room stay pending in a game that is over.
    pub fn raise_pending_garbage(&mut self) {
        self.raise_pending_garbage_with(ignore);
    }

    /// [`raise_pending_garbage`](Self::raise_pending_garbage), with each [`Event`] passed to `on_event`.
    pub fn raise_pending_garbage_with(&mut self, mut on_event: impl FnMut(Event)) {
        self.raise_queued(u32::MAX, &mut on_event);
    }

    fn check_garbage(&self, hole: u8) -> Result<(), GarbageError> {
        let width = self.board().width();
        if hole >= width {
            Err(GarbageError::HoleOutside { hole, width })
        } else if self.is_over() {
            Err(GarbageError::GameOver)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn raise_queued(&mut self, mut cap: u32, emit: &mut impl FnMut(Event)) {
        while self.garbage.rows[0].min(cap) > 0 && !self.is_over() {
            let risen = self.raise(self.garbage.rows[0].min(cap), self.garbage.holes[0], emit);
            self.garbage.cancel(risen);
            cap = cap.wrapping_sub(risen);
        }
    }

    fn raise(&mut self, rows: u32, hole: u8, emit: &mut impl FnMut(Event)) -> u32 {
        if matches!(self.stage, Stage::Clearing { .. }) && rows > self.board().stack_top().into() {
            // Rows that are as good as gone must not top the player out.
            self.erase(emit);
        }
        // A row at a time, so that the block rides on the stack and never passes through it.
        let (mut risen, mut has_room) = (0, true);
        while has_room && risen < rows {
            has_room = self.board().stack_top() > 0 && {
                self.stack.push_up(hole);
                risen += 1;
                self.lift_block()
            };
        }
        if risen > 0 {
            emit(Event::GarbageRose { rows: risen, hole });
        }
        if !has_room {
            self.end(GameOver::GarbageOut, emit);
        }
        risen
    }
}

impl<R> Tetris<R> {
    /// The number of garbage rows that wait to rise.
    #[must_use]
    pub fn pending_garbage(&self) -> u64 {
        self.pending_attacks()
            .fold(0, |sum, rows| sum.wrapping_add(rows.into()))
    }

    /// The rows left of each waiting attack, oldest first.
    pub fn pending_attacks(&self) -> impl Iterator<Item = u32> + Clone {
        self.garbage.iter().map(|(rows, _)| rows)
    }
}

/// Why garbage was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GarbageError {
    /// The `hole` is not a column of a board this wide.
    #[allow(missing_docs, reason = "the variant's docs cover its fields")]
    HoleOutside { hole: u8, width: u8 },
    /// Eight attacks are already waiting.
    QueueFull,
    /// The game is over.
    GameOver,
}

impl fmt::Display for GarbageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HoleOutside { hole, width } => {
                write!(
                    f,
                    "the hole at column {hole} is outside a board {width} columns wide"
                )
            }
            Self::QueueFull => f.write_str("the garbage queue is full: eight attacks are waiting"),
            Self::GameOver => f.write_str("the game is over"),
        }
    }
}

impl core::error::Error for GarbageError {}
