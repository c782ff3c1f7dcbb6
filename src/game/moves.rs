//! The player's moves, and gravity's.

use rand_core::Rng;

use super::{Engine, Event, Host, Tetris};
use crate::board::HAS_WIDE_WORDS;
use crate::fall::Effect;
use crate::{Action, Movement, Turn};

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
        self.call(
            #[inline(always)]
            |engine, host| engine.apply(action, host),
        )
    }

    /// Says that the player has let go of soft drop. It matters only where
    /// [the last soft drop alone scores](crate::rules::ScoreTable::with_only_last_soft_drop).
    /// It has no [`Action`]: a log of moves under such rules must record it too, or record the
    /// presses and releases of an [`InputDriver`](crate::input::InputDriver), which calls it.
    pub fn end_soft_drop(&mut self) {
        self.engine.end_soft_drop();
    }
}

impl Engine {
    #[inline(always)] // With the next, so that a move that is known needs no match.
    pub fn apply(&mut self, action: Action, host: &mut Host) -> bool {
        let has_moved = self.apply_without_landing(action, host);
        self.end_if_won(host);
        if has_moved {
            self.land_at_20g(host);
        }
        has_moved
    }

    /// For a frame, whose moves have no fall between them.
    #[inline(always)]
    pub fn apply_without_landing(&mut self, action: Action, host: &mut Host) -> bool {
        match action {
            Action::MoveLeft => self.shift(Movement::Left, host),
            Action::MoveRight => self.shift(Movement::Right, host),
            Action::MoveDown => self.step(Movement::SoftDrop, host),
            Action::Rotate => self.turn_clockwise(host),
            Action::RotateBack => self.turn_counter_clockwise(host),
            Action::RotateHalf => self.turn(Turn::Half, host),
            Action::HardDrop => self.press_drop(host),
            Action::Hold => self.hold(host),
        }
    }

    #[inline(always)]
    fn shift(&mut self, movement: Movement, host: &mut Host) -> bool {
        let (_, right) = movement.offset();
        let is_done = HAS_WIDE_WORDS
            && self.block().is_some()
            && (self.fall).shift_in_the_air(right, self.position.board(), &self.rules);
        if !is_done {
            return self.step(movement, host);
        }
        self.end_soft_drop();
        host.tell(Event::Moved(movement));
        true
    }

    pub fn step(&mut self, movement: Movement, host: &mut Host) -> bool {
        if self.block().is_none() {
            return false;
        }
        let (fall, around) = self.fall_mut();
        let effect = fall.step(movement, &around);
        self.finish_step(movement, effect, host)
    }

    /// Scores a step that the fall has made or refused, tells of it, and locks if it must.
    #[inline(always)]
    pub(super) fn finish_step(
        &mut self,
        movement: Movement,
        effect: Effect,
        host: &mut Host,
    ) -> bool {
        if effect.has_moved {
            match movement {
                Movement::SoftDrop => self.score_soft_drop_row(),
                _ => self.end_soft_drop(),
            }
            host.tell(Event::Moved(movement));
        }
        self.touch_down(effect, host);
        effect.has_moved
    }

    pub(super) fn turn(&mut self, turn: Turn, host: &mut Host) -> bool {
        self.turn_inline(turn, host)
    }

    fn turn_clockwise(&mut self, host: &mut Host) -> bool {
        self.turn_inline(Turn::Clockwise, host)
    }

    fn turn_counter_clockwise(&mut self, host: &mut Host) -> bool {
        self.turn_inline(Turn::CounterClockwise, host)
    }

    /// The commonest turns each get a copy of this, except on a microcontroller.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn turn_inline(&mut self, turn: Turn, host: &mut Host) -> bool {
        if self.block().is_none() {
            return false;
        }
        let (fall, around) = self.fall_mut();
        let Some((turned, effect)) = fall.turn(turn, &around) else {
            return false;
        };
        let (kicked, to) = (turned.kick != (0, 0), Some(turned.block));
        host.tell(Event::Turned { turn, kicked, to });
        self.touch_down(effect, host);
        true
    }

    #[inline(always)]
    fn touch_down(&mut self, effect: Effect, host: &mut Host) {
        if effect.has_landed {
            host.tell(Event::Landed);
        }
        if effect.must_lock {
            self.lock(host);
        }
    }

    /// A hard drop, or the sonic drop that takes its button.
    fn press_drop(&mut self, host: &mut Host) -> bool {
        if self.rules.sonic_drop {
            return self.sonic_drop(host);
        }
        if self.block().is_none() || !self.rules.hard_drop {
            return false;
        }
        let rows = self.fall.drop(self.position.board());
        let points = u32::from(rows) * u32::from(self.rules.scoring.hard_drop);
        self.tally.add_points(points.into(), &self.rules);
        let from = Some(self.fall.block().moved(-i32::from(rows), 0));
        host.tell(Event::HardDropped { rows, from });
        self.lock_inline(host);
        true
    }

    #[cold]
    fn sonic_drop(&mut self, host: &mut Host) -> bool {
        let rows = (self.block()).map_or(0, |block| self.board().dropped(block).row - block.row);
        for _ in 0..rows {
            self.step(Movement::SoftDrop, host);
            self.end_if_won(host);
        }
        rows > 0
    }

    fn score_soft_drop_row(&mut self) {
        let scoring = self.rules.scoring;
        if scoring.scores_soft_drop_at_lock() {
            let rows = self.fall.falling().soft_drop_rows.saturating_add(1);
            self.fall.set_soft_drop_rows(rows, &self.rules);
        } else {
            self.tally.add_points(scoring.soft_drop.into(), &self.rules);
        }
    }

    #[inline]
    pub fn end_soft_drop(&mut self) {
        if self.rules.scoring.only_last_soft_drop {
            self.fall.set_soft_drop_rows(0, &self.rules);
        }
    }

    /// Whether a press of left or right would move a block.
    pub fn can_shift(&self, way: Action) -> bool {
        let right = if way == Action::MoveLeft { -1 } else { 1 };
        (self.block()).is_some_and(|block| !self.board().hit_test(block.moved(0, right)))
    }

    /// For a frame: counts it toward the lock delay.
    pub fn rest_for_a_frame(&mut self) {
        self.fall.rest_for_a_frame(&self.rules);
    }

    /// For a frame: locks the block, with the frame's own count of the soft drop.
    pub fn lock_after_soft_drop(&mut self, rows: u8, host: &mut Host) {
        self.fall.set_soft_drop_rows(rows, &self.rules);
        self.lock(host);
    }
}
