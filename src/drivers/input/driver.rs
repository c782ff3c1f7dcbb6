use core::time::Duration;

use rand_core::Rng;

use super::frames::FrameHands;
use super::held::HeldHands;
use super::{Buttons, FrameState, Handling, HeldState};
use crate::game::{Event, Listener, Progress, Tetris, Timed, ignore};
use crate::record::Record;
use crate::rules::Action;
use crate::rules::nanos::{FRAME_NANOS, Time, long_nanos};

/// Frames cost work even when nothing happens, so one call plays no more than an hour of them.
const LONGEST_RUN_OF_FRAMES: u64 = 3600 * 1_000_000_000;

/// Turns button presses, releases and elapsed time into moves.
///
/// A button is named by its [`Action`]. Left, right and down repeat while they are held; the others
/// act once for each press. A press during a delay is lost, unless input is
/// [buffered](Handling::with_buffered_input).
///
/// Call the driver's [`update`](Self::update) *instead of* the game's. Like
/// the game it is exact: how time is split into calls makes no difference.
///
/// ```
/// use blockfall::input::{Handling, InputDriver};
/// use blockfall::{Action, Rules, Tetris};
/// use core::time::Duration;
///
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// let mut input = InputDriver::new(Handling::MODERN);
/// input.press(&mut game, Action::MoveLeft);
/// input.update(&mut game, Duration::from_millis(400));
/// input.release(&mut game, Action::MoveLeft);
/// assert!(!game.move_left(), "the block has reached the wall");
/// ```
///
/// If you poll the buttons instead, call [`frame`](Self::frame) once a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InputDriver {
    pub(crate) handling: Handling,
    pub(crate) held: HeldState,
    /// Blank unless the handling plays by frames.
    pub(crate) frames: FrameState,
}

impl InputDriver {
    /// A driver with no button down. Make a new one to change the handling, or when the window loses
    /// the keyboard.
    #[must_use]
    pub const fn new(handling: Handling) -> Self {
        Self {
            handling,
            held: HeldState {
                until_shift: handling.das,
                ..HeldState::BLANK
            },
            frames: FrameState::BLANK,
        }
    }

    /// The driver with this many frames counted already. The length of the NES's clear delay
    /// depends on the console's frame counter: set it to match a recording.
    #[must_use]
    pub const fn with_frame_count(mut self, frames: u32) -> Self {
        self.frames.count = frames as u8;
        self
    }

    /// The driver's settings.
    #[must_use]
    pub const fn handling(&self) -> &Handling {
        &self.handling
    }

    /// Whether `button` has been pressed and not released.
    #[must_use]
    pub const fn is_held(&self, button: Action) -> bool {
        self.held.buttons.has(button)
    }

    /// Presses `button`. A press of one that is already down, such as a keyboard's own repeat, does
    /// nothing.
    pub fn press<R: Rng>(&mut self, game: &mut Tetris<R>, button: Action) {
        self.press_with(game, button, ignore);
    }

    /// [`press`](Self::press), with each [`Event`] passed to `on_event`.
    pub fn press_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        button: Action,
        mut on_event: impl FnMut(Event),
    ) {
        self.set_button(game, button, true, &mut on_event);
    }

    /// Releases `button`.
    pub fn release<R: Rng>(&mut self, game: &mut Tetris<R>, button: Action) {
        self.release_with(game, button, ignore);
    }

    /// [`release`](Self::release), with each [`Event`] passed to `on_event`. A release can let a
    /// held direction move the block.
    pub fn release_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        button: Action,
        mut on_event: impl FnMut(Event),
    ) {
        self.set_button(game, button, false, &mut on_event);
    }

    /// Lets `elapsed` pass for the game and for the held buttons. Within one instant a shift comes
    /// first, then gravity or the lock, then soft drop.
    ///
    /// A handling with [frames](Handling::with_frames) plays each that falls due, an hour of them at
    /// most. A frame sees every button that is down, or was pressed since the one before.
    pub fn update<R: Rng>(&mut self, game: &mut Tetris<R>, elapsed: Duration) {
        self.update_with(game, elapsed, ignore);
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        elapsed: Duration,
        mut on_event: impl FnMut(Event),
    ) {
        self.run(game, long_nanos(elapsed), &mut on_event);
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after the game's
    /// [`elapsed`](Tetris::elapsed) time at which it happened.
    pub fn update_timed<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        elapsed: Duration,
        on_event: impl FnMut(Duration, Event),
    ) {
        let clock = long_nanos(game.elapsed());
        self.run(game, long_nanos(elapsed), &mut Timed::new(clock, on_event));
    }

    /// Plays one frame with exactly these buttons down.
    ///
    /// With [`Handling::NES_EXACT`] or [`Handling::TGM`] it is a frame of that game, step by step.
    /// With another handling it releases and presses what has changed, and lets a sixtieth of a
    /// second pass.
    ///
    /// ```
    /// use blockfall::input::{Handling, InputDriver};
    /// use blockfall::{Action, Rules, Tetris};
    ///
    /// let mut game = Tetris::with_rules_and_seed(Rules::NES_EXACT, 1);
    /// let mut pad = InputDriver::new(Handling::NES_EXACT);
    /// for _ in 0..39 {
    ///     pad.frame(&mut game, [Action::MoveDown]);
    /// }
    /// assert_eq!(game.blocks_locked(), 1);
    /// ```
    pub fn frame<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        buttons: impl IntoIterator<Item = Action>,
    ) {
        self.frame_with(game, buttons, ignore);
    }

    /// [`frame`](Self::frame), with each [`Event`] passed to `on_event`.
    pub fn frame_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        buttons: impl IntoIterator<Item = Action>,
        mut on_event: impl FnMut(Event),
    ) {
        let buttons: Buttons = buttons.into_iter().collect();
        for is_down in [false, true] {
            for &button in Action::ALL {
                if buttons.has(button) == is_down && self.is_held(button) != is_down {
                    self.set_button(game, button, is_down, &mut on_event);
                }
            }
        }
        let nanos = (self.handling.frames).map_or(FRAME_NANOS, |frames| {
            frames.nanos() - self.frames.since_last.0
        });
        self.run(game, nanos.into(), &mut on_event);
    }

    /// How long the host may sleep before the game or a held button does something.
    #[must_use]
    pub fn time_until_next<R>(&self, game: &Tetris<R>) -> Option<Duration> {
        let mut driver = *self;
        let nanos = match driver.frame_hands() {
            Some(hands) => game.nanos_until_next(&hands),
            None => game.nanos_until_next(&driver.held_hands()),
        };
        nanos.map(Duration::from_nanos)
    }

    /// [`Tetris::fall_progress`], or the progress of a soft drop if that will move the block sooner.
    #[must_use]
    pub fn fall_progress<R>(&self, game: &Tetris<R>) -> Option<Progress> {
        game.block()
            .filter(|&block| !game.board().supports(block))?;
        let mut driver = *self;
        match driver.frame_hands() {
            Some(hands) => hands.fall_progress(game),
            None => driver.held_hands().fall_progress(game),
        }
    }

    /// The part of the state that no presses could have led to, if there is one.
    #[cfg(feature = "serde")]
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        match self.handling.frames {
            Some(frames) if self.frames.since_last.0 > frames.nanos() => Err("timer"),
            Some(_) => Ok(()),
            None => self.held.check(&self.handling),
        }
    }

    fn set_button<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        button: Action,
        is_down: bool,
        emit: &mut impl Listener,
    ) {
        if is_down && self.is_held(button) {
            return;
        }
        self.held.buttons = self.held.buttons.with(button, is_down);
        match (self.handling.frames, is_down) {
            (Some(_), true) => self.frames.pressed = self.frames.pressed.with(button, true),
            (Some(_), false) => {}
            (None, true) => self.held_hands().press(game, button, emit),
            (None, false) => self.held_hands().release(game, button),
        }
        self.run(game, 0, emit);
    }

    fn run<R: Rng>(&mut self, game: &mut Tetris<R>, nanos: u64, emit: &mut impl Listener) {
        match self.frame_hands() {
            Some(mut hands) => game.run(&mut hands, nanos.min(LONGEST_RUN_OF_FRAMES), emit),
            None => game.run(&mut self.held_hands(), nanos, emit),
        }
    }

    fn held_hands(&mut self) -> HeldHands<'_> {
        HeldHands {
            handling: &self.handling,
            state: &mut self.held,
        }
    }

    fn frame_hands(&mut self) -> Option<FrameHands<'_>> {
        let frames = self.handling.frames?;
        let in_frames = |Time(nanos)| frames.count_in(nanos).min(u8::MAX.into()) as u8;
        Some(FrameHands {
            frames,
            das: in_frames(self.handling.das),
            arr: in_frames(self.handling.arr),
            held: self.held.buttons,
            state: &mut self.frames,
        })
    }
}

impl Default for InputDriver {
    fn default() -> Self {
        Self::new(Handling::default())
    }
}
