//! The player's moves.

use rand_core::Rng;

use super::{Event, Listener, Movement, Stage, Tetris, ignore};
use crate::piece::Turn;
use crate::rules::nanos::Nanos;
use crate::rules::{Action, Touch};

/// The player's moves. Each returns whether the block moved. One that is blocked, that the rules
/// forbid, or that comes when no block is falling does nothing.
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
    pub fn hard_drop(&mut self) -> bool {
        self.apply(Action::HardDrop)
    }

    /// Swaps the block with the held one, or with the next if none is held. It works once between
    /// two locks.
    pub fn hold(&mut self) -> bool {
        self.apply(Action::Hold)
    }

    /// Plays the move that `action` names.
    #[inline(always)] // With the three below, so that a move that is known needs no match.
    pub fn apply(&mut self, action: Action) -> bool {
        self.apply_with(action, ignore)
    }

    /// [`apply`](Self::apply), with each [`Event`] passed to `on_event`.
    #[inline(always)]
    pub fn apply_with(&mut self, action: Action, mut on_event: impl FnMut(Event)) -> bool {
        self.play(action, &mut on_event)
    }

    /// Says that the player has let go of soft drop. It matters only where
    /// [the last soft drop alone scores](crate::rules::ScoreTable::with_only_last_soft_drop).
    /// It has no [`Action`]: a log of moves under such rules must record it too, or record the
    /// presses and releases of an [`InputDriver`](crate::input::InputDriver), which calls it.
    pub fn end_soft_drop(&mut self) {
        if let (Stage::Falling(falling), true) =
            (&mut self.stage, self.rules.scoring.only_last_soft_drop)
        {
            falling.soft_drop_rows = 0;
        }
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, action: Action, emit: &mut impl Listener) -> bool {
        let has_moved = self.play_without_falling(action, emit);
        self.end_if_won(emit);
        self.land_at_20g(emit);
        has_moved
    }

    #[inline(always)]
    pub(crate) fn play_without_falling(
        &mut self,
        action: Action,
        emit: &mut impl Listener,
    ) -> bool {
        match action {
            Action::MoveLeft => self.step(Movement::Left, emit),
            Action::MoveRight => self.step(Movement::Right, emit),
            Action::MoveDown => self.step(Movement::SoftDrop, emit),
            Action::Rotate => self.turn(Turn::Clockwise, emit),
            Action::RotateBack => self.turn(Turn::CounterClockwise, emit),
            Action::RotateHalf => self.turn(Turn::Half, emit),
            Action::HardDrop => self.drop_and_lock(emit),
            Action::Hold => self.swap_with_held(emit),
        }
    }

    pub(crate) fn step(&mut self, movement: Movement, emit: &mut impl Listener) -> bool {
        let (Stage::Falling(falling), rules) = (&mut self.stage, &self.rules) else {
            return false;
        };
        let (down, right, locks_if_blocked) = match movement {
            Movement::Left => (0, -1, false),
            Movement::Right => (0, 1, false),
            Movement::SoftDrop => (1, 0, rules.soft_drop_locks()),
            Movement::Gravity => (1, 0, rules.lock_reset().is_none()),
        };
        let Some(touch) = falling.step(down, right, self.position.board(), rules) else {
            if locks_if_blocked {
                self.lock(emit);
            }
            return false;
        };
        if movement != Movement::SoftDrop {
            self.end_soft_drop();
        } else {
            if rules.scoring.scores_soft_drop_at_lock() {
                falling.soft_drop_rows = falling.soft_drop_rows.saturating_add(1);
            } else {
                self.tally.add_points(rules.scoring.soft_drop.into(), rules);
            }
            self.restart_gravity_clock();
        }
        emit.hear(Event::Moved(movement));
        self.touch_down(touch, emit);
        true
    }

    pub(super) fn turn(&mut self, turn: Turn, emit: &mut impl Listener) -> bool {
        let Stage::Falling(falling) = &mut self.stage else {
            return false;
        };
        let Some((turned, touch)) = falling.turn(turn, self.position.board(), &self.rules) else {
            return false;
        };
        emit.hear(Event::Turned {
            turn,
            kicked: turned.kick != (0, 0),
        });
        self.touch_down(touch, emit);
        true
    }

    fn touch_down(&mut self, touch: Touch, emit: &mut impl Listener) {
        if touch.is_resting && self.rules.lock_reset().is_some() {
            // A block that slides off its ledge hangs for a whole interval.
            self.gravity_clock = 0;
        }
        if touch.has_landed {
            emit.hear(Event::Landed);
        }
        if touch.must_lock {
            self.lock(emit);
        }
    }

    #[inline]
    pub(super) fn land_at_20g(&mut self, emit: &mut impl Listener) {
        while self.lands_at_once()
            && self
                .block()
                .is_some_and(|block| !self.board().supports(block))
        {
            self.step(Movement::Gravity, emit);
        }
    }

    #[inline]
    fn drop_and_lock(&mut self, emit: &mut impl Listener) -> bool {
        let (Stage::Falling(falling), true) = (&mut self.stage, self.rules.hard_drop) else {
            return false;
        };
        let rows = falling.drop(self.position.board());
        let points = u32::from(rows) * u32::from(self.rules.scoring.hard_drop);
        self.tally.add_points(points.into(), &self.rules);
        emit.hear(Event::HardDropped { rows });
        self.lock(emit);
        true
    }

    pub(super) fn swap_with_held(&mut self, emit: &mut impl Listener) -> bool {
        let (Some(block), true) = (self.block(), self.can_hold()) else {
            return false;
        };
        emit.hear(Event::Held(block.kind));
        let swapped = self.held_block();
        self.set_held(Some(block.kind));
        self.hold_is_spent = true;
        match swapped {
            Some(block) => self.enter(block, emit),
            None => self.enter_next(emit),
        }
        true
    }

    /// For a driver that does the falling: adds to the time that the block has rested.
    pub(crate) fn rest(&mut self, nanos: Nanos) {
        if let (Stage::Falling(falling), Some(delay)) =
            (&mut self.stage, self.rules.nanos_at_rest())
        {
            falling.rested = falling.rested.saturating_add(nanos).min(delay);
        }
    }

    /// For a driver that does the falling: locks the block, with its own count of the soft drop.
    pub(crate) fn lock_after_soft_drop(&mut self, rows: u8, emit: &mut impl Listener) {
        if let (Stage::Falling(falling), true) = (
            &mut self.stage,
            self.rules.scoring.scores_soft_drop_at_lock(),
        ) {
            falling.soft_drop_rows = rows;
        }
        self.lock(emit);
    }
}
