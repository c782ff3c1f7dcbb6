//! A frame of TGM: turn, shift, fall, lock.

use super::{Frame, FrameBeat, FrameControls};
use crate::fall::Fall;
use crate::game::Engine;
use crate::input::Buttons;
use crate::rules::Action::{self, MoveDown, MoveLeft, MoveRight, Rotate, RotateBack};
use crate::rules::Movement;
use crate::rules::nanos::FRAME_NANOS;

/// Counter-clockwise wins.
pub(super) fn turn_of(buttons: Buttons) -> Option<Action> {
    buttons.first_of(&[RotateBack, Rotate])
}

impl FrameControls<'_> {
    pub(super) fn play_tgm(&mut self, frame: &mut Frame, is_entry: bool) {
        let shift = self.charge_as_tgm(frame.down, frame.has_block() && !is_entry);
        if frame.game.is_waiting_for_blocks() {
            // Such frames may be skipped, so they must count no more than `skip_tgm` does.
            return;
        }
        if is_entry {
            return self.fall_as_tgm(frame, false);
        }
        // No fall comes between these two, so together they can carry a block over a gap at 20G.
        for action in [turn_of(frame.new), shift].into_iter().flatten() {
            frame.apply(action);
        }
        frame.drop_if_pressed();
        let is_soft_dropping = self.is_soft_dropping(frame.down);
        self.state.soft_drop = self.state.soft_drop.saturating_add(is_soft_dropping.into());
        if frame.is_resting() {
            self.state.fall = FrameBeat::START;
            frame.game.rest_for_a_frame();
        } else {
            self.fall_as_tgm(frame, is_soft_dropping);
        }

        let locks = |fall: &Fall| {
            fall.has_rested_enough(frame.game.rules()) || fall.is_resting() && is_soft_dropping
        };
        if frame.fall().is_some_and(locks) {
            (frame.game).lock_after_soft_drop(self.state.soft_drop, frame.host);
        }
    }

    /// Whether the block will stay where it is for as long as the buttons do.
    pub(super) fn is_tgm_steady(&self, game: &Engine, fall: &Fall) -> bool {
        let stays = if fall.is_resting() {
            game.rules().endless_lock_delay && self.state.fall == FrameBeat::START
        } else {
            game.nanos_per_row().is_none()
        };
        stays
            && !self.is_soft_dropping(self.held)
            && !self.state.direction.is_some_and(|way| game.can_shift(way))
    }

    /// Counts idle frames. A direction that is held charges, and if there is a block, tries in vain
    /// to shift it at each repeat.
    pub(super) fn skip_tgm(&mut self, game: &Engine, frames: u64) {
        if self.state.direction.is_none() {
            return;
        }
        let until_first_try = self.das.saturating_sub(self.state.charge).max(1);
        self.state.charge = match frames.checked_sub(until_first_try.into()) {
            None => self.state.charge + frames as u8,
            Some(_) if game.block().is_none() => self.das,
            Some(later) => {
                let repeat = self.arr.min(self.das);
                self.das - repeat + later.checked_rem(repeat.into()).unwrap_or(0) as u8
            }
        };
    }

    /// The stick has four ways, so Down counts only alone.
    fn is_soft_dropping(&self, down: Buttons) -> bool {
        down.has(MoveDown) && self.state.direction.is_none()
    }

    /// The DAS charges in delays too. Returns the shift that it calls for, if a block `can_shift`.
    fn charge_as_tgm(&mut self, down: Buttons, can_shift: bool) -> Option<Action> {
        let state = &mut *self.state;
        if state.direction.is_some_and(|way| down.has(way)) {
            state.charge = state.charge.saturating_add(1).min(self.das);
            if state.charge < self.das || !can_shift {
                return None;
            }
            state.charge = self.das.saturating_sub(self.arr);
        } else {
            state.direction = down.first_of(&[MoveLeft, MoveRight]);
            state.charge = 0;
        }
        state.direction
    }

    fn fall_as_tgm(&mut self, frame: &mut Frame, is_soft_dropping: bool) {
        let gravity = frame.game.nanos_per_row();
        let (per_row, movement) = if is_soft_dropping && FrameBeat::is_under_1g(gravity) {
            (Some(FRAME_NANOS), Movement::SoftDrop)
        } else {
            (gravity, Movement::Gravity)
        };
        for _ in 0..self.state.fall.count_tgm_frame(per_row) {
            if frame.has_block() && !frame.is_resting() {
                frame.game.step(movement, frame.host);
            }
        }
    }
}
