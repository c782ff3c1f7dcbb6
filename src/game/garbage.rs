//! Versus play: the rows that an opponent sends.

use core::time::Duration;

use rand_core::Rng;

use super::{Engine, Event, Host, Tetris};
use crate::board::TileRow;
use crate::list::List;
use crate::rules::nanos::{Nanos, duration};
use crate::rules::{GameOver, Rules};

/// # Garbage
///
/// A `versus::Match` carries attacks between two games, and a `versus::Inbox` between any
/// number. To do it by hand, pass each of a lock's
/// [`packets`](crate::Lock::packets) to the opponent's [`queue_garbage`](Self::queue_garbage). A `hole`
/// is a visible column, from 0. The caller chooses it, so garbage never changes the blocks that a
/// player is dealt.
///
/// ```
/// use blockfall::{Rules, Tetris};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// game.queue_garbage(2, 0)?;
/// game.hard_drop(); // it clears nothing, so the rows rise
/// assert!(game.stack().to_string().ends_with(".#########\n.#########\n"));
/// # Ok::<(), blockfall::GarbageError>(())
/// ```
impl<R: Rng> Tetris<R> {
    /// Queues an attack. Its rows rise after locks that clear nothing, up to the
    /// [cap](crate::Rules::with_garbage_cap) each time, unless the player's own attacks cancel them.
    ///
    /// # Errors
    /// If the hole is outside the board, the [queue](crate::Rules::with_garbage_queue) is full or the game
    /// is over. Nothing is queued. If the queue was full, keep the attack and offer it again after the next lock.
    pub fn queue_garbage(&mut self, rows: u32, hole: u8) -> Result<(), GarbageError> {
        self.call(|engine, host| engine.queue_garbage(rows, hole, host))
    }

    /// Raises garbage rows at once, past the queue, and returns how many rose. Fewer than `rows`
    /// do only if the game tops out. The falling block is lifted if the stack reaches it.
    ///
    /// # Errors
    /// If the hole is outside the board or the game is over. Nothing changes.
    pub fn raise_garbage(&mut self, rows: u32, hole: u8) -> Result<u32, GarbageError> {
        self.call(|engine, host| engine.raise_garbage(rows, hole, host))
    }

    /// Raises all pending garbage at once, even if it is still travelling. Rows that have no room
    /// stay pending in a game that is over.
    pub fn raise_pending_garbage(&mut self) {
        self.call(Engine::raise_pending_garbage);
    }
}

impl<R> Tetris<R> {
    /// The number of garbage rows that wait to rise.
    pub fn pending_garbage(&self) -> u64 {
        self.engine.garbage.rows()
    }

    /// The waiting attacks, oldest first, with their holes and which of them are ready to rise.
    pub fn garbage_queue(&self) -> impl Iterator<Item = PendingAttack> + Clone {
        self.engine.garbage.iter().copied()
    }

    /// Cancels up to `rows` of pending garbage, oldest first, and returns how many it cancelled.
    /// A lock does this by itself with its attack.
    pub fn cancel_garbage(&mut self, rows: u32) -> u32 {
        rows - self.engine.cancel_garbage(rows)
    }
}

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
            let is_full = self.garbage.len() >= self.rules.garbage_queue.into();
            if is_full || self.garbage.try_push(attack).is_err() {
                return Err(GarbageError::QueueFull);
            }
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
        let cap = self.rules.garbage_cap.into();
        self.raise_queued(cap, |attack| attack.travel == 0, host);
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
            let Some(attack) = self.garbage.first().copied().filter(can_rise) else {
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
        let row = self.fall.block().row;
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
        match has_room {
            true => self.tell_of_a_lift_from(row, host),
            false => self.stop(GameOver::GarbageOut, host),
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

error! { GarbageError:
    Self::HoleOutside { hole, width } =>
        "the hole at column {hole} is outside a board {width} columns wide";
    Self::QueueFull => "the garbage queue is full";
    Self::GameOver => "the game is over";
}

/// An attack that waits to rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed)] // Nine bytes, not twelve: a game has room for 32 of them.
pub struct PendingAttack {
    pub(crate) rows: u32,
    pub(crate) hole: u8,
    pub(crate) travel: Nanos,
}

impl PendingAttack {
    getters! {
        /// The rows that are left of it.
        rows: u32;
        /// The visible column of its holes.
        hole: u8;
    }

    /// How long it has yet to [travel](Rules::with_garbage_travel). At zero it is ready to rise.
    pub const fn time_until_ready(&self) -> Duration {
        duration(self.travel)
    }
}

/// Attacks that wait to rise, oldest first.
pub(crate) type GarbageQueue = List<PendingAttack, { Rules::MAX_GARBAGE_QUEUE as usize }>;

impl GarbageQueue {
    pub fn rows(&self) -> u64 {
        self.iter().map(|attack| u64::from(attack.rows)).sum()
    }

    /// Takes up to `rows` from the oldest attacks, and returns how many were not there to take.
    #[inline]
    pub fn cancel(&mut self, mut rows: u32) -> u32 {
        self.retain(|attack| {
            let taken = rows.min(attack.rows);
            rows -= taken;
            attack.rows -= taken;
            attack.rows > 0
        });
        rows
    }

    #[inline]
    pub fn nanos_until_ready(&self) -> Option<Nanos> {
        let travels = self.iter().map(|attack| attack.travel);
        travels.filter(|&travel| travel > 0).min()
    }

    /// Lets time pass, and tells the rows of each attack that arrives.
    #[inline]
    pub fn travel(&mut self, nanos: Nanos, mut on_ready: impl FnMut(u32)) {
        for attack in self.iter_mut() {
            if attack.travel > 0 && attack.travel <= nanos {
                on_ready(attack.rows);
            }
            attack.travel = attack.travel.saturating_sub(nanos);
        }
    }
}
