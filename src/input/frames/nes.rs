//! A frame of the NES game with a block in play: shift, turn, soft drop, fall.

use super::{Frame, FrameBeat, FrameControls};
use crate::game::Engine;
use crate::input::Buttons;
use crate::rules::Action::{self, MoveDown, MoveLeft, MoveRight, Rotate, RotateBack};
use crate::rules::Movement;
use crate::rules::nanos::{Time, nes_frames};

/// The first block hangs this many frames, unless Down is pressed.
const FIRST_WAIT: u8 = 96;

/// Right wins, and Down stops both.
fn direction_of(down: Buttons) -> Option<Action> {
    (down.first_of(&[MoveRight, MoveLeft])).filter(|_| !down.has(MoveDown))
}

impl FrameControls<'_> {
    pub(super) fn play_nes(&mut self, frame: &mut Frame) {
        if !frame.has_block() {
            return;
        }
        self.state.fall.count_nes_frames(1);
        self.shift_as_nes(frame);
        if let Some(turn) = frame.new.first_of(&[Rotate, RotateBack]) {
            frame.apply(turn);
        }
        frame.drop_if_pressed();

        self.state.has_skipped_wait |= frame.new.has(MoveDown);
        let is_early = frame.game.clock <= nes_frames(FIRST_WAIT).into();
        if frame.game.blocks_locked() == 0 && is_early && !self.state.has_skipped_wait {
            return;
        }
        let movement = if self.is_soft_drop_due(frame) {
            Movement::SoftDrop
        } else if self.state.fall.is_nes_row_due(frame.game.nanos_per_row()) {
            Movement::Gravity
        } else {
            return;
        };
        self.state.fall = FrameBeat::START;
        if frame.is_resting() {
            self.lock_as_nes(frame);
        } else if frame.has_block() {
            frame.game.step(movement, frame.host);
        }
    }

    /// Whether the block will stay where it is for as long as the buttons do.
    pub(super) fn is_nes_steady(&self, game: &Engine) -> bool {
        game.nanos_per_row().is_none()
            && self.state.soft_drop_beat == 0
            && !direction_of(self.held).is_some_and(|way| game.can_shift(way))
    }

    /// Counts idle frames. A direction that is held is blocked, so it charges and stays charged.
    pub(super) fn skip_nes(&mut self, game: &Engine, frames: u64) {
        if game.block().is_some() {
            let frames = u16::try_from(frames).unwrap_or(u16::MAX);
            self.state.fall.count_nes_frames(frames);
            if direction_of(self.held).is_some() {
                let gain = u8::try_from(frames).unwrap_or(u8::MAX);
                self.state.charge = self.state.charge.saturating_add(gain).min(self.das);
            }
        }
    }

    fn shift_as_nes(&mut self, frame: &mut Frame) {
        let Some(way) = direction_of(frame.down) else {
            return;
        };
        let charge = &mut self.state.charge;
        if frame.new.has(MoveLeft) || frame.new.has(MoveRight) {
            *charge = 0;
        } else if charge.saturating_add(1) >= self.das {
            *charge = self.das.saturating_sub(self.arr);
        } else {
            *charge += 1;
            return;
        }
        if !frame.apply(way) {
            *charge = self.das;
        }
    }

    /// Down must be pressed anew and alone. Its first step comes two frames later, and then one
    /// every two.
    fn is_soft_drop_due(&mut self, &Frame { down, new, .. }: &Frame) -> bool {
        let state = &mut *self.state;
        let is_alone = down.has(MoveDown) && down.first_of(&[MoveLeft, MoveRight]).is_none();
        match (state.soft_drop_beat, is_alone) {
            (0, _) => state.soft_drop_beat = u8::from(is_alone && new.has(MoveDown)),
            (_, false) => {
                state.soft_drop_beat = 0;
                state.soft_drop = 0;
            }
            (1, true) => state.soft_drop_beat = 2,
            (_, true) => {
                state.soft_drop_beat = 1;
                state.soft_drop = state.soft_drop.saturating_add(1);
                return true;
            }
        }
        false
    }

    /// The clear's animation moves on every fourth frame of the console, so it takes from one
    /// frame less than the rules' delay to two more.
    fn lock_as_nes(&mut self, frame: &mut Frame) {
        let soft_drop_rows = self.state.soft_drop.saturating_sub(1);
        frame.game.lock_after_soft_drop(soft_drop_rows, frame.host);
        frame.game.set_clear_delay(|clear_delay, entry_delay| {
            let earliest_beat = (self.state.count).wrapping_add(self.frames.count_in(entry_delay));
            let wait_for_beat = (4 - earliest_beat % 4) % 4;
            let nanos = (clear_delay + nes_frames(wait_for_beat)).saturating_sub(nes_frames(1));
            nanos.min(Time::LONGEST.0)
        });
    }
}
