//! Buttons that are read once a frame. A frame is a timer on the game's timeline, so the delays
//! between blocks, goals and garbage run as ever. Falling and locking are the frame's own.

mod nes;
mod tgm;

use rand_core::Rng;

use super::{Buttons, Frames};
use crate::game::{Hands, Listener, Mark, Progress, Tetris};
use crate::record::record;
use crate::rules::Action;
use crate::rules::nanos::{Nanos, Time};

record! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct FrameState {
        pub since_last: Time = Time::ZERO,
        /// It wraps.
        pub count: u8 = 0,
        /// The buttons of the last frame, and those pressed since.
        pub previous: Buttons = Buttons::NONE,
        pub pressed: Buttons = Buttons::NONE,
        /// The next frame with a block is that block's first.
        pub awaits_entry: bool = false,
        /// The frames of DAS charge, and in TGM the direction that has it.
        pub charge: u8 = 0,
        pub direction: Option<Action> = None,
        /// Toward the next row: frames on the NES, 256ths of a row in TGM.
        pub fall: u16 = 0,
        /// What the soft drop of this block will score: its steps on the NES, its frames in TGM.
        pub soft_drop: u8 = 0,
        /// The NES's count of frames between soft drop steps; 0 when it is not soft dropping.
        pub soft_drop_beat: u8 = 0,
        pub has_skipped_wait: bool = false,
    }
}

pub(super) struct FrameHands<'a> {
    pub frames: Frames,
    /// In frames.
    pub das: u8,
    pub arr: u8,
    pub held: Buttons,
    pub state: &'a mut FrameState,
}

/// The buttons of one frame.
#[derive(Clone, Copy)]
struct Pad {
    down: Buttons,
    /// Those that were up on the frame before.
    new: Buttons,
}

impl FrameHands<'_> {
    pub fn fall_progress<R>(&self, game: &Tetris<R>) -> Option<Progress> {
        let (total, fall) = (game.nanos_per_row()?, Nanos::from(self.state.fall));
        let (elapsed, total) = match self.frames {
            Frames::Nes if self.state.soft_drop_beat > 0 => (
                fall.saturating_mul(self.frames.nanos()),
                total.min(2 * self.frames.nanos()),
            ),
            Frames::Nes => (fall.saturating_mul(self.frames.nanos()), total),
            Frames::Tgm => (fall.min(256) * (total / 256), total),
        };
        Some(Progress {
            elapsed: elapsed.saturating_add(self.state.since_last.0).min(total),
            total,
        })
    }

    fn play_frame<R: Rng>(&mut self, game: &mut Tetris<R>, emit: &mut impl Listener) {
        let down = self.held.or(self.state.pressed);
        let pad = Pad {
            down,
            new: down.without(self.state.previous),
        };
        let state = &mut *self.state;
        (state.previous, state.pressed, state.since_last) = (down, Buttons::NONE, Time::ZERO);
        state.count = state.count.wrapping_add(1);

        let is_entry = game.block().is_some() && core::mem::take(&mut state.awaits_entry);
        let is_new_game =
            game.blocks_locked() == 0 && game.elapsed().as_nanos() <= self.frames.nanos().into();
        if is_entry || is_new_game {
            (state.fall, state.soft_drop, state.soft_drop_beat) = (0, 0, 0);
            state.has_skipped_wait = false;
        }
        let start = game.mark();
        if !is_entry {
            // Neither original has these, but rules may.
            for button in [Action::Hold, Action::RotateHalf, Action::HardDrop] {
                if pad.new.has(button) {
                    game.play(button, emit);
                }
            }
        }
        let mut frame = Frame {
            game,
            emit,
            pad,
            start,
        };
        match self.frames {
            Frames::Nes if is_entry => {}
            Frames::Nes => self.play_nes(&mut frame),
            Frames::Tgm => self.play_tgm(&mut frame, is_entry),
        }
    }
}

/// One frame's view of a game. Once its block has locked, no step touches the next one.
struct Frame<'a, R, L> {
    game: &'a mut Tetris<R>,
    emit: &'a mut L,
    pad: Pad,
    start: Mark,
}

impl<R: Rng, L: Listener> Frame<'_, R, L> {
    fn has_block(&self) -> bool {
        self.game.block().is_some() && !self.game.has_locked_since(self.start)
    }

    fn is_resting(&self) -> bool {
        self.has_block()
            && self
                .game
                .block()
                .is_some_and(|block| self.game.board().supports(block))
    }

    fn is_in_the_air(&self) -> bool {
        self.has_block() && !self.is_resting()
    }

    fn play(&mut self, action: Action) -> bool {
        self.has_block() && self.game.play_without_falling(action, self.emit)
    }
}

impl Hands for FrameHands<'_> {
    fn does_the_falling(&self) -> bool {
        true
    }

    /// Only makes ready for a block that is about to enter.
    fn act_first<R: Rng>(&mut self, game: &mut Tetris<R>, _: &mut impl Listener) -> bool {
        if let Some(early) = game.early_mut() {
            self.state.awaits_entry = true;
            if self.frames == Frames::Tgm {
                early.turn = tgm::turn_of(self.held.or(self.state.pressed)).and_then(Action::turn);
            }
        }
        false
    }

    fn act_last<R: Rng>(&mut self, game: &mut Tetris<R>, emit: &mut impl Listener) -> bool {
        let is_due = self.state.since_last.0 >= self.frames.nanos() && !game.is_over();
        if is_due {
            self.play_frame(game, emit);
        }
        is_due
    }

    fn notice<R>(&mut self, game: &Tetris<R>, before: Mark) {
        self.state.awaits_entry |= game.has_locked_since(before);
    }

    fn nanos_until_next<R>(&self, _: &Tetris<R>) -> Option<Nanos> {
        Some(self.frames.nanos() - self.state.since_last.0)
    }

    fn pass<R>(&mut self, _: &Tetris<R>, nanos: Nanos) {
        self.state.since_last.0 += nanos;
    }
}
