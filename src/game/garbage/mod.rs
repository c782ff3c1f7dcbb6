//! Versus play: the rows that an opponent sends.

mod queue;

use core::fmt;

pub(crate) use queue::GarbageQueue;
pub use queue::PendingAttack;
use rand_core::Rng;

use super::{Event, Listener, Tetris, ignore};
use crate::board::TileRow;
use crate::rules::GameOver;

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
    /// If the hole is outside the board, the [queue](crate::Rules::with_garbage_queue) is full or the game
    /// is over. Nothing is queued. If the queue was full, keep the attack and offer it again after the next lock.
    pub fn queue_garbage(&mut self, rows: u32, hole: u8) -> Result<(), GarbageError> {
        self.check_garbage(hole)?;
        let travel = self.rules.garbage_travel.0;
        let pushed = self.garbage.push(
            PendingAttack { rows, hole, travel },
            self.rules.garbage_queue,
        );
        (pushed.is_some() || rows == 0)
            .then_some(())
            .ok_or(GarbageError::QueueFull)
    }

    /// Cancels up to `rows` of pending garbage, oldest first, and returns how many it cancelled.
    /// A lock does this by itself with its attack.
    pub fn cancel_garbage(&mut self, rows: u32) -> u32 {
        rows - self.garbage.cancel(rows)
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

    /// Raises all pending garbage at once, even if it is still travelling. Rows that have no room stay pending in a game that is over.
    pub fn raise_pending_garbage(&mut self) {
        self.raise_pending_garbage_with(ignore);
    }

    /// [`raise_pending_garbage`](Self::raise_pending_garbage), with each [`Event`] passed to `on_event`.
    pub fn raise_pending_garbage_with(&mut self, mut on_event: impl FnMut(Event)) {
        self.raise_queued(u32::MAX, |_| true, &mut on_event);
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
    pub(super) fn raise_ready(&mut self, cap: u32, emit: &mut impl Listener) {
        self.raise_queued(cap, |attack| attack.travel == 0, emit);
    }

    #[inline]
    fn raise_queued(
        &mut self,
        mut cap: u32,
        can_rise: fn(&PendingAttack) -> bool,
        emit: &mut impl Listener,
    ) {
        while cap > 0 && !self.is_over() {
            let Some(attack) = self.garbage.iter().next().filter(can_rise) else {
                return;
            };
            let risen = self.raise(attack.rows.min(cap), attack.hole, emit);
            self.garbage.cancel(risen);
            cap -= risen;
        }
    }

    fn raise(&mut self, rows: u32, hole: u8, emit: &mut impl Listener) -> u32 {
        self.make_way_for_garbage(rows, emit);
        let cells = !(u32::MAX << self.width()) ^ 1 << hole;
        // A row at a time, so that the block rides on the stack and never passes through it.
        let (mut risen, mut has_room) = (0, true);
        while has_room && risen < rows {
            has_room = self.position.push_garbage(cells).is_ok() && {
                self.tiles.insert(0, TileRow::garbage(cells));
                risen += 1;
                self.lift_block()
            };
        }
        if risen > 0 {
            self.cancel_spin();
            emit.hear(Event::GarbageRose { rows: risen, hole });
        }
        if !has_room {
            self.stop(GameOver::GarbageOut, emit);
        }
        risen
    }

    /// Rows that are as good as gone must not top the player out.
    pub(super) fn make_way_for_garbage(&mut self, rows: u32, emit: &mut impl Listener) {
        if rows > self.board().stack_top().into() {
            self.cut_clear_short(emit);
        }
    }
}

impl<R> Tetris<R> {
    /// The number of garbage rows that wait to rise.
    #[must_use]
    pub fn pending_garbage(&self) -> u64 {
        self.pending_attacks().map(u64::from).sum()
    }

    /// The rows left of each waiting attack, oldest first.
    pub fn pending_attacks(&self) -> impl Iterator<Item = u32> + Clone {
        self.garbage.iter().map(|attack| attack.rows)
    }

    /// The waiting attacks, oldest first, with their holes and which of them are ready to rise.
    pub fn garbage_queue(&self) -> impl Iterator<Item = PendingAttack> + Clone {
        self.garbage.iter()
    }
}

/// Why garbage was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GarbageError {
    /// The `hole` is not a column of a board this wide.
    #[allow(missing_docs, reason = "the variant's docs cover its fields")]
    HoleOutside { hole: u8, width: u8 },
    /// As many attacks as the rules allow are already waiting: eight, under most.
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
            Self::QueueFull => f.write_str("the garbage queue is full"),
            Self::GameOver => f.write_str("the game is over"),
        }
    }
}

impl core::error::Error for GarbageError {}
