//! A frame of the NES game with a block in play: shift, turn, soft drop, fall.

use rand_core::Rng;

use super::{Frame, FrameHands, Pad};
use crate::game::{Listener, Movement};
use crate::rules::Action::{MoveDown, MoveLeft, MoveRight, Rotate, RotateBack};
use crate::rules::nanos::{Time, nes_frames};

/// The first block hangs this many frames, unless Down is pressed.
const FIRST_WAIT: u8 = 96;

impl FrameHands<'_> {
    pub(super) fn play_nes<R: Rng>(&mut self, frame: &mut Frame<R, impl Listener>) {
        if !frame.has_block() {
            return;
        }
        let pad = frame.pad;
        self.state.fall = self.state.fall.saturating_add(1);
        self.shift_as_nes(frame);
        if let Some(turn) = pad.new.first_of(&[Rotate, RotateBack]) {
            frame.play(turn);
        }

        self.state.has_skipped_wait |= pad.new.has(MoveDown);
        let is_early = frame.game.elapsed().as_nanos() <= nes_frames(FIRST_WAIT).into();
        if frame.game.blocks_locked() == 0 && is_early && !self.state.has_skipped_wait {
            return;
        }
        let frames_per_row = frame
            .game
            .nanos_per_row()
            .map(|nanos| self.frames.count_in(nanos));
        let movement = if self.is_soft_drop_due(pad) {
            Movement::SoftDrop
        } else if frames_per_row.is_some_and(|frames| u32::from(self.state.fall) >= frames) {
            Movement::Gravity
        } else {
            return;
        };
        self.state.fall = 0;
        if frame.is_resting() {
            self.lock_as_nes(frame);
        } else if frame.has_block() {
            frame.game.step(movement, frame.emit);
        }
    }

    fn shift_as_nes<R: Rng>(&mut self, frame: &mut Frame<R, impl Listener>) {
        let Pad { down, new } = frame.pad;
        let (Some(way), false) = (down.first_of(&[MoveRight, MoveLeft]), down.has(MoveDown)) else {
            return;
        };
        let charge = &mut self.state.charge;
        if new.has(MoveLeft) || new.has(MoveRight) {
            *charge = 0;
        } else if charge.saturating_add(1) >= self.das {
            *charge = self.das.saturating_sub(self.arr);
        } else {
            *charge += 1;
            return;
        }
        if !frame.play(way) {
            *charge = self.das;
        }
    }

    /// Down must be pressed anew and alone. Its first step comes two frames later, and then one
    /// every two.
    fn is_soft_drop_due(&mut self, Pad { down, new }: Pad) -> bool {
        let state = &mut *self.state;
        let is_alone = down.has(MoveDown) && down.first_of(&[MoveLeft, MoveRight]).is_none();
        match (state.soft_drop_beat, is_alone) {
            (0, _) => state.soft_drop_beat = u8::from(is_alone && new.has(MoveDown)),
            (_, false) => (state.soft_drop_beat, state.soft_drop) = (0, 0),
            (1, true) => state.soft_drop_beat = 2,
            (_, true) => {
                (state.soft_drop_beat, state.soft_drop) = (1, state.soft_drop.saturating_add(1));
                return true;
            }
        }
        false
    }

    /// The clear's animation moves on every fourth frame of the console, so it takes from one
    /// frame less than the rules' delay to two more.
    fn lock_as_nes<R: Rng>(&mut self, frame: &mut Frame<R, impl Listener>) {
        frame
            .game
            .lock_after_soft_drop(self.state.soft_drop.saturating_sub(1), frame.emit);
        frame.game.set_clear_delay(|clear_delay, entry_delay| {
            let earliest_beat = u32::from(self.state.count) + self.frames.count_in(entry_delay);
            let wait_for_beat = ((4 - earliest_beat % 4) % 4) as u8;
            let nanos = (clear_delay + nes_frames(wait_for_beat)).saturating_sub(nes_frames(1));
            nanos.min(Time::LONGEST.0)
        });
    }
}
