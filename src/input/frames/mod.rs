//! Buttons that are read once a frame. A frame is a timer on the game's timeline, so the delays
//! between blocks, goals and garbage run as ever. The frame steps the block's fall.

mod nes;
mod tgm;

use super::Buttons;
use crate::fall::Fall;
use crate::game::{BlockMarker, Controls, Engine, Host};
use crate::rules::nanos::{FRAME_NANOS, Nanos, Time};
use crate::rules::{Action, Frames, Progress};
use crate::stored::fields::named_fields;

named_fields! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct FrameState {
        since_last: Time = Time::ZERO,
        /// It wraps.
        pub count: u8 = 0,
        /// The buttons of the last frame, and those pressed since.
        previous: Buttons = Buttons::NONE,
        pub pressed: Buttons = Buttons::NONE,
        /// The next frame with a block is that block's first.
        awaits_entry: bool = false,
        /// The frames of DAS charge, and in TGM the direction that has it.
        charge: u8 = 0,
        direction: Option<Action> = None,
        fall: FrameBeat = FrameBeat::START,
        /// What the soft drop of this block will score: its steps on the NES, its frames in TGM.
        soft_drop: u8 = 0,
        /// The NES's count of frames between soft drop steps; 0 when it is not soft dropping.
        soft_drop_beat: u8 = 0,
        has_skipped_wait: bool = false,
    }
}

impl FrameState {
    pub(super) const fn nanos_until_frame(&self, frames: Frames) -> Nanos {
        frames.nanos() - self.since_last.0
    }

    #[cfg(feature = "serde")]
    pub(super) fn check(&self, frames: Frames) -> Result<(), &'static str> {
        match self.direction {
            _ if self.since_last.0 > frames.nanos() => Err("timer"),
            None | Some(Action::MoveLeft | Action::MoveRight) => Ok(()),
            Some(_) => Err("direction"),
        }
    }
}

pub(super) struct FrameControls<'a> {
    pub frames: Frames,
    /// In frames.
    pub das: u8,
    pub arr: u8,
    pub held: Buttons,
    pub state: &'a mut FrameState,
}

impl FrameControls<'_> {
    pub fn fall_progress(&self, game: &Engine) -> Option<Progress> {
        let mut per_row = game.nanos_per_row()?;
        if self.state.soft_drop_beat > 0 {
            per_row = per_row.min(2 * self.frames.nanos());
        }
        let beat = match self.state.awaits_entry {
            true => FrameBeat::START,
            false => self.state.fall,
        };
        Some(beat.progress(self.frames, per_row, self.state.since_last.0))
    }

    /// The buttons that the next frame will see.
    fn buttons(&self) -> Buttons {
        self.held.or(self.state.pressed)
    }

    fn play_frame(&mut self, game: &mut Engine, host: &mut Host) {
        let down = self.buttons();
        let state = &mut *self.state;
        let mut new = down.without(state.previous);
        state.previous = down;
        state.pressed = Buttons::NONE;
        state.since_last = Time::ZERO;
        state.count = state.count.wrapping_add(1);

        let is_entry = game.block().is_some() && core::mem::take(&mut state.awaits_entry);
        let is_new_game = game.blocks_locked() == 0 && game.clock <= self.frames.nanos().into();
        if is_entry || is_new_game {
            state.fall = FrameBeat::START;
            state.soft_drop = 0;
            state.soft_drop_beat = 0;
            state.has_skipped_wait = false;
        }
        let start = game.block_marker();
        if !is_entry {
            // Neither original has these, nor a drop button, but rules may.
            for button in [Action::Hold, Action::RotateHalf] {
                if new.has(button) {
                    game.apply(button, host);
                }
            }
            if new.has(Action::HardDrop) && host.edition.drops_first_in_a_frame() {
                new.set(Action::HardDrop, false);
                game.apply(Action::HardDrop, host);
            }
        }
        let frame = &mut Frame {
            game,
            host,
            down,
            new,
            start,
        };
        match self.frames {
            Frames::Nes if is_entry => {}
            Frames::Nes => self.play_nes(frame),
            Frames::Tgm => self.play_tgm(frame, is_entry),
        }
        game.land_if_floating(host);
    }

    /// Whether frames will do nothing but count, until a button or the game is changed. Any number
    /// of those are passed over in one step.
    fn is_idle(&self, game: &Engine) -> bool {
        let is_steady = match (game.fall(), self.frames) {
            (None, _) => game.is_waiting_for_blocks(),
            (Some(_), _) if self.state.awaits_entry => false,
            (Some(_), Frames::Nes) => self.is_nes_steady(game),
            (Some(fall), Frames::Tgm) => self.is_tgm_steady(game, fall),
        };
        let is_new_game = game.clock <= self.frames.nanos().into();
        is_steady && !is_new_game && self.has_seen_the_buttons()
    }

    fn has_seen_the_buttons(&self) -> bool {
        self.state.pressed == Buttons::NONE && self.state.previous == self.held
    }
}

/// One frame's view of a game. Once its block has locked, no step touches the next one.
struct Frame<'a, 'host> {
    game: &'a mut Engine,
    host: &'a mut Host<'host>,
    down: Buttons,
    /// The buttons that were up on the frame before.
    new: Buttons,
    start: BlockMarker,
}

impl Frame<'_, '_> {
    fn fall(&self) -> Option<&Fall> {
        (self.game.fall()).filter(|_| !self.game.has_locked_since(self.start))
    }

    fn has_block(&self) -> bool {
        self.fall().is_some()
    }

    fn is_resting(&self) -> bool {
        self.fall().is_some_and(Fall::is_resting)
    }

    fn apply(&mut self, action: Action) -> bool {
        self.has_block() && self.game.apply_without_landing(action, self.host)
    }

    /// It comes after the frame's turn and shift, and before its fall.
    fn drop_if_pressed(&mut self) {
        if self.new.has(Action::HardDrop) && self.has_block() {
            self.game.apply(Action::HardDrop, self.host);
        }
    }
}

impl Controls for FrameControls<'_> {
    fn steps_the_fall(&self) -> bool {
        true
    }

    /// Only makes ready for a block that is about to enter.
    fn act_first(&mut self, game: &mut Engine, host: &mut Host) -> bool {
        let has_hold = game.rules().hold && !host.edition.holds_late_at_entry();
        if let Some(initial) = game.initial_moves_mut() {
            self.state.awaits_entry = true;
            if self.frames == Frames::Tgm {
                initial.turn = tgm::turn_of(self.buttons()).and_then(Action::turn);
                initial.hold = has_hold && self.buttons().has(Action::Hold);
            }
        }
        false
    }

    fn act_last(&mut self, game: &mut Engine, host: &mut Host) -> bool {
        let is_due = self.state.nanos_until_frame(self.frames) == 0 && !game.is_over();
        if is_due {
            self.play_frame(game, host);
        }
        is_due
    }

    fn notice(&mut self, game: &Engine, before: BlockMarker) {
        self.state.awaits_entry |= game.has_locked_since(before);
    }

    fn nanos_until_next(&self, game: &Engine) -> Option<Nanos> {
        (!self.is_idle(game)).then(|| self.state.nanos_until_frame(self.frames))
    }

    fn pass(&mut self, game: &Engine, nanos: u64) {
        let mut since_last = nanos.saturating_add(self.state.since_last.0.into());
        let length = u64::from(self.frames.nanos());
        if since_last > length {
            debug_assert!(self.is_idle(game));
            // One that falls on the very end is left for the timeline, as any other is.
            let skipped = (since_last - 1) / length;
            since_last -= skipped * length;
            self.state.count = self.state.count.wrapping_add(skipped as u8);
            match self.frames {
                Frames::Nes => self.skip_nes(game, skipped),
                Frames::Tgm => self.skip_tgm(game, skipped),
            }
        }
        self.state.since_last = Time(since_last as Nanos);
    }
}

/// How far a block is toward its next row, in place of the beat of a [`Fall`]: frames
/// on the NES, and 256ths of a row in TGM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameBeat(pub u16);

impl FrameBeat {
    pub const START: Self = Self(0);
    const TGM_ROW: u16 = 256;

    pub fn count_nes_frames(&mut self, frames: u16) {
        self.0 = self.0.saturating_add(frames);
    }

    pub fn is_nes_row_due(self, per_row: Option<Nanos>) -> bool {
        per_row.is_some_and(|nanos| self.0 >= Frames::Nes.count_in(nanos).into())
    }

    /// Whether a soft drop, which is a row a frame, is faster in TGM than this gravity.
    pub fn is_under_1g(per_row: Option<Nanos>) -> bool {
        Self::tgm_speed(per_row) < Self::TGM_ROW
    }

    /// Counts a frame of TGM, and tells how many rows fall in it.
    pub fn count_tgm_frame(&mut self, per_row: Option<Nanos>) -> u32 {
        let fallen = u32::from(self.0) + u32::from(Self::tgm_speed(per_row));
        self.0 = fallen as u16 % Self::TGM_ROW;
        fallen / u32::from(Self::TGM_ROW)
    }

    /// For drawing, `since_frame` after the last frame.
    pub fn progress(self, frames: Frames, per_row: Nanos, since_frame: Nanos) -> Progress {
        let unit = match frames {
            Frames::Nes => frames.nanos(),
            Frames::Tgm => per_row / Nanos::from(Self::TGM_ROW),
        };
        let elapsed = unit.saturating_mul(self.0.into());
        Progress::new(elapsed.saturating_add(since_frame), per_row)
    }

    /// In 256ths of a row a frame, to the nearest.
    fn tgm_speed(per_row: Option<Nanos>) -> u16 {
        per_row.map_or(0, |nanos| {
            let nanos = u64::from(nanos.max(1));
            let speed = (u64::from(Self::TGM_ROW) * u64::from(FRAME_NANOS) + nanos / 2) / nanos;
            speed.try_into().unwrap_or(u16::MAX)
        })
    }
}
