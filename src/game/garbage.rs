//! Versus play: the rows that an opponent sends.

use core::fmt;
use core::time::Duration;

use super::{Engine, Event, Host};
use crate::board::TileRow;
use crate::rules::nanos::{Nanos, duration};
use crate::rules::{GameOver, Rules};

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

const CAPACITY: usize = Rules::MAX_GARBAGE_QUEUE as usize;

/// An attack that waits to rise.
///
/// ```
/// use blockfall::{Rules, Tetris};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::TETRA_LEAGUE, 1);
/// game.queue_garbage(4, 0)?;
/// let attack = game.garbage_queue().next().unwrap();
/// assert_eq!((attack.rows(), attack.time_until_ready().as_millis()), (4, 333));
/// # Ok::<(), blockfall::GarbageError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PendingAttack {
    pub(crate) rows: u32,
    pub(crate) hole: u8,
    pub(crate) travel: Nanos,
}

impl PendingAttack {
    /// The rows that are left of it.
    #[must_use]
    pub const fn rows(&self) -> u32 {
        self.rows
    }

    /// The visible column of its holes.
    #[must_use]
    pub const fn hole(&self) -> u8 {
        self.hole
    }

    /// How long it has yet to [travel](Rules::with_garbage_travel). At zero it is ready to rise.
    #[must_use]
    pub const fn time_until_ready(&self) -> Duration {
        duration(self.travel)
    }
}

/// Attacks that wait to rise, oldest first. The unused slots are zero.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct GarbageQueue {
    rows: [u32; CAPACITY],
    travel: [Nanos; CAPACITY],
    holes: [u8; CAPACITY],
}

impl GarbageQueue {
    pub const EMPTY: Self = Self {
        rows: [0; CAPACITY],
        travel: [0; CAPACITY],
        holes: [0; CAPACITY],
    };

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = PendingAttack> + Clone {
        let slots = self.rows.iter().zip(&self.travel).zip(&self.holes);
        slots.map_while(|((&rows, &travel), &hole)| {
            (rows > 0).then_some(PendingAttack { rows, hole, travel })
        })
    }

    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.rows[0] == 0
    }

    pub fn rows(&self) -> u64 {
        self.iter().map(|attack| u64::from(attack.rows)).sum()
    }

    /// Adds an attack that has rows, unless `limit` are waiting.
    pub fn push(&mut self, attack: PendingAttack, limit: u8) -> Option<()> {
        let index = self.iter().count();
        if index >= CAPACITY.min(limit.into()) || attack.rows == 0 {
            return None;
        }
        self.rows[index] = attack.rows;
        self.travel[index] = attack.travel;
        self.holes[index] = attack.hole;
        Some(())
    }

    /// Takes up to `rows` from the oldest attacks, and returns how many were not there to take.
    #[inline]
    pub fn cancel(&mut self, mut rows: u32) -> u32 {
        while rows > 0 && self.rows[0] > 0 {
            let taken = rows.min(self.rows[0]);
            rows -= taken;
            self.rows[0] -= taken;
            if self.rows[0] == 0 {
                drop_first(&mut self.rows);
                drop_first(&mut self.travel);
                drop_first(&mut self.holes);
            }
        }
        rows
    }

    #[inline]
    pub fn nanos_until_ready(&self) -> Option<Nanos> {
        self.iter()
            .map(|attack| attack.travel)
            .filter(|&travel| travel > 0)
            .min()
    }

    /// Lets time pass, and tells the rows of each attack that arrives.
    #[inline]
    pub fn travel(&mut self, nanos: Nanos, mut on_ready: impl FnMut(u32)) {
        for (&rows, travel) in self
            .rows
            .iter()
            .take_while(|&&rows| rows > 0)
            .zip(&mut self.travel)
        {
            if (1..=nanos).contains(travel) {
                on_ready(rows);
            }
            *travel = travel.saturating_sub(nanos);
        }
    }
}

fn drop_first<T: Default>(slots: &mut [T]) {
    (slots.iter_mut().rev()).fold(T::default(), |later, slot| core::mem::replace(slot, later));
}

impl core::fmt::Debug for GarbageQueue {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
