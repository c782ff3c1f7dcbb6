use core::time::Duration;

use crate::rules::Rules;
use crate::rules::nanos::{Nanos, duration};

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
