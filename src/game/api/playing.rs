use core::time::Duration;

use rand_core::Rng;

use crate::game::Tetris;
use crate::rules::Action;

/// # Moves and time
///
/// Each move returns whether the block moved. One that is blocked, that the rules forbid, or that
/// comes when no block is falling does nothing. For buttons that repeat while they are held, put an
/// [`InputDriver`](crate::input::InputDriver) in front of the game.
impl<R: Rng> Tetris<R> {
    /// Moves the block one column to the left.
    pub fn move_left(&mut self) -> bool {
        self.apply(Action::MoveLeft)
    }

    /// Moves the block one column to the right.
    pub fn move_right(&mut self) -> bool {
        self.apply(Action::MoveRight)
    }

    /// Moves the block one row down. If it is blocked, the result is `false`, and it locks if the
    /// rules have no lock delay or [lock on soft drop](crate::Rules::with_lock_on_soft_drop).
    pub fn move_down(&mut self) -> bool {
        self.apply(Action::MoveDown)
    }

    /// Turns the block clockwise.
    pub fn rotate(&mut self) -> bool {
        self.apply(Action::Rotate)
    }

    /// Turns the block counter-clockwise.
    pub fn rotate_back(&mut self) -> bool {
        self.apply(Action::RotateBack)
    }

    /// Turns the block by half a turn, if the rules have half turns.
    pub fn rotate_half(&mut self) -> bool {
        self.apply(Action::RotateHalf)
    }

    /// Drops the block onto the stack and locks it. The result is `true` even for a drop of no rows.
    /// A [sonic drop](crate::Rules::with_sonic_drop) does not lock.
    pub fn hard_drop(&mut self) -> bool {
        self.apply(Action::HardDrop)
    }

    /// Swaps the block with the held one, or with the next if none is held. It works once between
    /// two locks, unless hold is [unlimited](crate::Rules::with_unlimited_hold).
    pub fn hold(&mut self) -> bool {
        self.apply(Action::Hold)
    }

    /// Plays the move that `action` names.
    #[inline(always)] // So that a move that is known needs no match.
    pub fn apply(&mut self, action: Action) -> bool {
        self.quietly(
            #[inline(always)]
            |engine, host| engine.apply(action, host),
        )
    }

    /// Lets `elapsed` pass: blocks fall and lock, and delays run out.
    ///
    /// Time is exact to the nanosecond. `update(a); update(b)` is the same as `update(a + b)`, and
    /// the work follows what happens, not the length of the interval. One call stops after 136 years,
    /// or after 65,536 locks; an unplayed game gets that far only on a broken RNG.
    pub fn update(&mut self, elapsed: Duration) {
        self.quietly(|engine, host| engine.update(elapsed, host));
    }

    /// Says that the player has let go of soft drop. It matters only where
    /// [the last soft drop alone scores](crate::rules::ScoreTable::with_only_last_soft_drop).
    /// It has no [`Action`]: a log of moves under such rules must record it too, or record the
    /// presses and releases of an [`InputDriver`](crate::input::InputDriver), which calls it.
    pub fn end_soft_drop(&mut self) {
        self.engine.end_soft_drop();
    }
}
