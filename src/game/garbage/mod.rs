//! Versus play: the rows that an opponent sends.

mod queue;

use core::fmt;

pub(crate) use queue::GarbageQueue;
pub use queue::PendingAttack;

use super::{Engine, Event, Host};
use crate::board::TileRow;
use crate::rules::GameOver;

impl Engine {
    pub fn queue_garbage(
        &mut self,
        rows: u32,
        hole: u8,
        host: &mut Host,
    ) -> Result<(), GarbageError> {
        self.check_garbage(hole)?;
        if rows > 0 {
            let travel = self.rules.garbage_travel.0;
            let attack = PendingAttack { rows, hole, travel };
            let pushed = self.garbage.push(attack, self.rules.garbage_queue);
            pushed.ok_or(GarbageError::QueueFull)?;
            host.tell(Event::GarbageQueued { rows, hole });
        }
        Ok(())
    }

    /// Takes up to `rows` from the queue and then from the backlog, and returns how many were not there.
    pub(super) fn cancel_garbage(&mut self, rows: u32) -> u32 {
        let left = self.garbage.cancel(rows);
        let tally = &mut self.tally;
        let taken = left.min(tally.backlog);
        tally.backlog -= taken;
        tally.cancelled_backlog = tally.cancelled_backlog.saturating_add(taken);
        left - taken
    }

    /// The rows that the inbox still has, but that the player has cancelled.
    pub const fn cancelled_backlog(&self) -> u32 {
        self.tally.cancelled_backlog
    }

    /// For an inbox that has dropped the cancelled rows: says how many it has left.
    pub fn set_backlog(&mut self, rows: u64) {
        self.tally.backlog = rows.try_into().unwrap_or(u32::MAX);
        self.tally.cancelled_backlog = 0;
    }

    pub(super) fn raise_garbage(
        &mut self,
        rows: u32,
        hole: u8,
        host: &mut Host,
    ) -> Result<u32, GarbageError> {
        self.check_garbage(hole)?;
        let risen = self.raise(rows, hole, host);
        self.settle(GameOver::GarbageOut, host);
        Ok(risen)
    }

    pub(super) fn raise_pending_garbage(&mut self, host: &mut Host) {
        self.raise_queued(u32::MAX, |_| true, host);
        self.settle(GameOver::GarbageOut, host);
    }

    /// After a lock that clears nothing.
    pub(super) fn raise_ready_garbage(&mut self, host: &mut Host) {
        self.raise_queued(
            self.rules.garbage_cap.into(),
            |attack| attack.travel == 0,
            host,
        );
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

    fn raise_queued(
        &mut self,
        mut cap: u32,
        can_rise: fn(&PendingAttack) -> bool,
        host: &mut Host,
    ) {
        while cap > 0 && !self.is_over() {
            let Some(attack) = self.garbage.iter().next().filter(can_rise) else {
                return;
            };
            let risen = self.raise(attack.rows.min(cap), attack.hole, host);
            self.garbage.cancel(risen);
            cap -= risen;
        }
    }

    fn raise(&mut self, rows: u32, hole: u8, host: &mut Host) -> u32 {
        self.make_way_for_garbage(rows, host);
        let cells = !(u32::MAX << self.board().width()) ^ 1 << hole;
        let mut risen = 0;
        let mut has_room = true;
        // A row at a time, so that the block rides on the stack and never passes through it.
        while has_room && risen < rows {
            has_room = self.position.push_garbage(cells).is_ok();
            if has_room {
                self.tiles.insert(0, TileRow::garbage(cells));
                risen += 1;
                has_room = self.lift_block();
            }
        }
        if risen > 0 {
            self.fall.cancel_spin();
            host.tell(Event::GarbageRose { rows: risen, hole });
        }
        if !has_room {
            self.stop(GameOver::GarbageOut, host);
        }
        risen
    }

    /// Rows that are as good as gone must not top the player out.
    pub(super) fn make_way_for_garbage(&mut self, rows: u32, host: &mut Host) {
        if rows > self.board().stack_top().into() {
            self.cut_clear_short(host);
        }
    }
}

/// Why garbage was refused.
///
/// ```
/// use blockfall::{GarbageError, Tetris};
///
/// let refusal = Tetris::from_seed(1).queue_garbage(1, 10);
/// assert_eq!(refusal, Err(GarbageError::HoleOutside { hole: 10, width: 10 }));
/// ```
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
