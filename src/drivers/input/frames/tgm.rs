//! A frame of TGM: turn, shift, fall, lock.

use rand_core::Rng;

use super::{Frame, FrameHands};
use crate::drivers::input::Buttons;
use crate::game::{Listener, Movement};
use crate::rules::Action::{self, MoveDown, MoveLeft, MoveRight, Rotate, RotateBack};
use crate::rules::nanos::FRAME_NANOS;

/// Gravity counts in these parts of a row.
const ROW: u32 = 256;

/// Counter-clockwise wins.
pub(super) fn turn_of(buttons: Buttons) -> Option<Action> {
    buttons.first_of(&[RotateBack, Rotate])
}

impl FrameHands<'_> {
    pub(super) fn play_tgm<R: Rng>(&mut self, frame: &mut Frame<R, impl Listener>, is_entry: bool) {
        let shift = self.charge_as_tgm(frame.pad.down, frame.has_block() && !is_entry);
        if is_entry {
            return self.fall_as_tgm(frame, false);
        }
        // No fall comes between these two, so together they can carry a block over a gap at 20G.
        for action in [turn_of(frame.pad.new), shift].into_iter().flatten() {
            frame.play(action);
        }
        // The stick has four ways, so Down counts only alone.
        let is_soft_dropping = frame.pad.down.has(MoveDown) && self.state.direction.is_none();
        self.state.soft_drop = self.state.soft_drop.saturating_add(is_soft_dropping.into());
        if frame.is_resting() {
            self.state.fall = 0;
            frame.game.rest(FRAME_NANOS);
        } else {
            self.fall_as_tgm(frame, is_soft_dropping);
        }

        let has_rested_enough = match frame.game.lock_progress() {
            Some(progress) => progress.left() == 0,
            None => frame.game.rules().lock_reset().is_none(),
        };
        if frame.is_resting() && (has_rested_enough || is_soft_dropping) {
            frame
                .game
                .lock_after_soft_drop(self.state.soft_drop, frame.emit);
        }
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
            (state.direction, state.charge) = (down.first_of(&[MoveLeft, MoveRight]), 0);
        }
        state.direction
    }

    fn fall_as_tgm<R: Rng>(&mut self, frame: &mut Frame<R, impl Listener>, is_soft_dropping: bool) {
        let gravity = frame.game.nanos_per_row().map_or(0, |nanos| {
            let parts =
                (u64::from(ROW * FRAME_NANOS) + u64::from(nanos / 2)) / u64::from(nanos.max(1));
            parts.min(u16::MAX.into()) as u32
        });
        let (speed, movement) = if is_soft_dropping && gravity < ROW {
            (ROW, Movement::SoftDrop)
        } else {
            (gravity, Movement::Gravity)
        };
        let fallen = u32::from(self.state.fall) + speed;
        self.state.fall = (fallen % ROW) as u16;
        for _ in 0..fallen / ROW {
            if frame.is_in_the_air() {
                frame.game.step(movement, frame.emit);
            }
        }
    }
}
