//! The player's moves.

use rand_core::Rng;

use super::{Event, Falling, Movement, Stage, Tetris, ignore};
use crate::piece::{Block, Turn};
use crate::rules::{Action, LastMove, LockReset};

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

    /// Moves the block one row down. If it is blocked and the rules have no lock delay, it locks,
    /// and the result is `false`.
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
    #[inline]
    pub fn apply(&mut self, action: Action) -> bool {
        self.apply_with(action, ignore)
    }

    /// [`apply`](Self::apply), with each [`Event`] passed to `on_event`.
    #[inline]
    pub fn apply_with(&mut self, action: Action, mut on_event: impl FnMut(Event)) -> bool {
        self.play(action, &mut on_event)
    }

    /// Says that the player has let go of soft drop. It matters only where
    /// [the last soft drop alone scores](crate::rules::ScoreTable::with_only_last_soft_drop).
    /// It has no [`Action`]: a log of moves under such rules must record it too, or record the
    /// presses and releases of an [`InputDriver`](crate::input::InputDriver), which calls it.
    pub fn end_soft_drop(&mut self) {
        if let Stage::Falling(falling) = &mut self.stage {
            falling.soft_drop_rows = 0;
        }
    }

    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn play(&mut self, action: Action, emit: &mut impl FnMut(Event)) -> bool {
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

    pub(super) fn step(&mut self, movement: Movement, emit: &mut impl FnMut(Event)) -> bool {
        let Stage::Falling(falling) = &mut self.stage else {
            return false;
        };
        let (down, right) = match movement {
            Movement::Left => (0, -1),
            Movement::Right => (0, 1),
            Movement::SoftDrop | Movement::Gravity => (1, 0),
        };
        let block = falling.block.moved(down, right);
        if self.stack.board().hit_test(block) {
            if down == 1 && self.rules.lock_delay.is_none() {
                self.lock(emit);
            }
            return false;
        }

        falling.last_move = LastMove::Other;
        if movement != Movement::SoftDrop {
            falling.soft_drop_rows = 0;
        } else {
            if self.rules.scoring.only_last_soft_drop {
                falling.soft_drop_rows = falling.soft_drop_rows.saturating_add(1);
            } else {
                self.tally.add_drop(1, self.rules.scoring.soft_drop);
            }
            self.restart_gravity_clock();
        }
        emit(Event::Moved(movement));
        self.settle_at(block, down == 1, emit);
        true
    }

    fn turn(&mut self, turn: Turn, emit: &mut impl FnMut(Event)) -> bool {
        let reset = self.lock_reset();
        let Stage::Falling(falling) = &mut self.stage else {
            return false;
        };
        let Some(turned) = self.rules.try_turn(self.stack.board(), falling.block, turn) else {
            return false;
        };
        if turned.kick.1 > 0 {
            if falling.is_out_of_lifts(reset) {
                return false;
            }
            falling.lifts = falling.lifts.saturating_add(1);
        }
        falling.last_move = LastMove::of_turn(turn, turned.kick_index);
        emit(Event::Turned {
            turn,
            kicked: turned.kick != (0, 0),
        });
        self.settle_at(turned.block, false, emit);
        true
    }

    /// Puts the falling block where a move has taken it, and deals with its touching down.
    fn settle_at(&mut self, block: Block, is_step_down: bool, emit: &mut impl FnMut(Event)) {
        let reset = self.lock_reset();
        let Stage::Falling(falling) = &mut self.stage else {
            return;
        };
        let board = self.stack.board();
        let was_resting = board.supports(falling.block);
        falling.move_to(block, is_step_down, reset);
        if !board.supports(block) {
            return;
        }
        falling.has_touched = true;
        if reset.is_some() {
            // A block that slides off its ledge hangs for a whole interval.
            self.gravity_clock = 0;
        }
        if !was_resting {
            emit(Event::Landed);
            if falling.is_out_of_resets(reset) {
                self.lock(emit);
            }
        }
    }

    #[inline]
    fn drop_and_lock(&mut self, emit: &mut impl FnMut(Event)) -> bool {
        let (Stage::Falling(falling), true) = (&mut self.stage, self.rules.hard_drop) else {
            return false;
        };
        let landing_row = self.stack.board().dropped(falling.block).row;
        let rows = landing_row.wrapping_sub(falling.block.row) as u8;
        if rows > 0 {
            (falling.block.row, falling.last_move) = (landing_row, LastMove::Other);
        }
        self.tally.add_drop(rows, self.rules.scoring.hard_drop);
        emit(Event::HardDropped { rows });
        self.lock(emit);
        true
    }

    fn swap_with_held(&mut self, emit: &mut impl FnMut(Event)) -> bool {
        let (Stage::Falling(Falling { block, .. }), true) = (self.stage, self.can_hold()) else {
            return false;
        };
        emit(Event::Held(block.kind));
        match self.held.replace(block.kind) {
            Some(kind) => self.enter(self.rules.spawn(kind), emit),
            None => self.enter_next(emit),
        }
        self.hold_is_spent = true;
        true
    }

    #[inline]
    fn lock_reset(&self) -> Option<LockReset> {
        self.rules.lock_delay.map(|(_, reset)| reset)
    }
}
