use rand_core::Rng;

use crate::game::{Engine, GarbageError, PendingAttack, Tetris};

/// # Garbage
///
/// A [`Match`](crate::versus::Match) carries attacks between two games, and an
/// [`Inbox`](crate::versus::Inbox) between any number. To do it by hand, pass each of a lock's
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
impl<R> Tetris<R> {
    /// Queues an attack. Its rows rise after locks that clear nothing, up to the
    /// [cap](crate::Rules::with_garbage_cap) each time, unless the player's own attacks cancel them.
    ///
    /// # Errors
    /// If the hole is outside the board, the [queue](crate::Rules::with_garbage_queue) is full or the game
    /// is over. Nothing is queued. If the queue was full, keep the attack and offer it again after the next lock.
    pub fn queue_garbage(&mut self, rows: u32, hole: u8) -> Result<(), GarbageError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.queue_garbage(rows, hole, host))
    }

    /// The number of garbage rows that wait to rise.
    #[must_use]
    pub fn pending_garbage(&self) -> u64 {
        self.engine.garbage.rows()
    }

    /// The rows left of each waiting attack, oldest first.
    pub fn pending_attacks(&self) -> impl Iterator<Item = u32> + Clone {
        self.garbage_queue().map(|attack| attack.rows())
    }

    /// The waiting attacks, oldest first, with their holes and which of them are ready to rise.
    pub fn garbage_queue(&self) -> impl Iterator<Item = PendingAttack> + Clone {
        self.engine.garbage.iter()
    }

    /// Cancels up to `rows` of pending garbage, oldest first, and returns how many it cancelled.
    /// A lock does this by itself with its attack.
    pub fn cancel_garbage(&mut self, rows: u32) -> u32 {
        rows - self.engine.cancel_garbage(rows)
    }

    /// Raises garbage rows at once, past the queue, and returns how many rose. Fewer than `rows`
    /// do only if the game tops out. The falling block is lifted if the stack reaches it.
    ///
    /// # Errors
    /// If the hole is outside the board or the game is over. Nothing changes.
    pub fn raise_garbage(&mut self, rows: u32, hole: u8) -> Result<u32, GarbageError>
    where
        R: Rng,
    {
        self.quietly(|engine, host| engine.raise_garbage(rows, hole, host))
    }

    /// Raises all pending garbage at once, even if it is still travelling. Rows that have no room
    /// stay pending in a game that is over.
    pub fn raise_pending_garbage(&mut self)
    where
        R: Rng,
    {
        self.quietly(Engine::raise_pending_garbage);
    }
}
