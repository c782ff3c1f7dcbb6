use core::time::Duration;

use rand_core::Rng;

use super::frames::FrameControls;
use super::held::HeldControls;
use super::{Buttons, FrameState, Handling, HeldState};
use crate::game::{Engine, Event, Host, InitialMoves, Listener, Tetris, sooner};
use crate::rules::nanos::{FRAME_NANOS, Nanos, long_nanos};
use crate::rules::{Action, Progress};
use crate::stored::fields::NamedFields;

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
    /// A driver with no button down. Make a new one to change the handling.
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
        self.frames.count = (frames % 256) as u8;
        self
    }

    /// The driver's settings.
    pub const fn handling(&self) -> &Handling {
        &self.handling
    }

    /// Whether `button` has been pressed and not released.
    pub const fn is_held(&self, button: Action) -> bool {
        self.held.buttons.has(button)
    }

    /// Presses `button`. A press of one that is already down, such as a keyboard's own repeat, does
    /// nothing.
    pub fn press<R: Rng>(&mut self, game: &mut Tetris<R>, button: Action) {
        game.call(|game, host| self.set_button(game, button, true, host));
    }

    /// [`press`](Self::press), with each [`Event`] passed to `on_event`.
    pub fn press_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        button: Action,
        mut on_event: impl FnMut(Event),
    ) {
        let press = |game: &mut _, host: &mut Host| self.set_button(game, button, true, host);
        game.call_with(Listener::Events(&mut on_event), press);
    }

    /// Releases `button`.
    pub fn release<R: Rng>(&mut self, game: &mut Tetris<R>, button: Action) {
        game.call(|game, host| self.set_button(game, button, false, host));
    }

    /// [`release`](Self::release), with each [`Event`] passed to `on_event`. A release can let a
    /// held direction move the block.
    pub fn release_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        button: Action,
        mut on_event: impl FnMut(Event),
    ) {
        let release = |game: &mut _, host: &mut Host| self.set_button(game, button, false, host);
        game.call_with(Listener::Events(&mut on_event), release);
    }

    /// Releases every button that is down, and moves nothing by that. Call it when the window loses the
    /// keyboard, and before a save.
    pub fn release_all<R: Rng>(&mut self, game: &mut Tetris<R>) {
        (self.buttons_to_release()).for_each(|button| self.release(game, button));
    }

    /// Lets `elapsed` pass for the game and for the held buttons. Within one instant a shift comes
    /// first, then gravity or the lock, then soft drop.
    ///
    /// A handling with [frames](Handling::with_frames) plays each that falls due. A frame sees every
    /// button that is down, or was pressed since the one before. Frames in which nothing can happen
    /// cost nothing.
    pub fn update<R: Rng>(&mut self, game: &mut Tetris<R>, elapsed: Duration) {
        game.call(|game, host| self.run(game, long_nanos(elapsed), host));
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        elapsed: Duration,
        mut on_event: impl FnMut(Event),
    ) {
        self.update_timed(game, elapsed, |_, event| on_event(event));
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after the game's
    /// [`elapsed`](Tetris::elapsed) time at which it happened.
    pub fn update_timed<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        elapsed: Duration,
        mut on_event: impl FnMut(Duration, Event),
    ) {
        let (listener, nanos) = (Listener::TimedEvents(&mut on_event), long_nanos(elapsed));
        game.call_with(listener, |game, host| self.run(game, nanos, host));
    }

    /// Plays one frame with exactly these buttons down.
    ///
    /// With [`Handling::NES`] or [`Handling::TGM`] it is a frame of that game, step by step.
    /// With another handling it releases and then presses what has changed, hold first and the drop
    /// last, and lets a sixtieth of a second pass.
    ///
    /// ```
    /// use blockfall::input::{Handling, InputDriver};
    /// use blockfall::{Action, Rules, Tetris};
    ///
    /// let mut game = Tetris::with_rules_and_seed(Rules::NES, 1);
    /// let mut pad = InputDriver::new(Handling::NES);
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
        let buttons: Buttons = buttons.into_iter().collect();
        game.call(|game, host| self.play_frame(game, buttons, host));
    }

    /// [`frame`](Self::frame), with each [`Event`] passed to `on_event`.
    pub fn frame_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        buttons: impl IntoIterator<Item = Action>,
        mut on_event: impl FnMut(Event),
    ) {
        let buttons: Buttons = buttons.into_iter().collect();
        let listener = Listener::Events(&mut on_event);
        game.call_with(listener, |game, host| self.play_frame(game, buttons, host));
    }

    /// How long the host may sleep before the game or a held button does something.
    pub fn time_until_next<R>(&self, game: &Tetris<R>) -> Option<Duration> {
        let until_frame = (self.handling.frames)
            .filter(|_| !game.is_over())
            .map(|frames| self.frames.nanos_until_frame(frames).into());
        sooner(self.nanos_until_change(game.engine()), until_frame).map(Duration::from_nanos)
    }

    /// [`Tetris::fall_progress`], or the progress of a soft drop if that will move the block sooner.
    pub fn fall_progress<R>(&self, game: &Tetris<R>) -> Option<Progress> {
        let game = game.engine();
        game.fall().filter(|fall| !fall.is_resting())?;
        let mut driver = *self;
        match driver.frame_controls() {
            Some(controls) => controls.fall_progress(game),
            None => driver.held_controls().fall_progress(game),
        }
    }
}

/// The work, which is not generic.
impl InputDriver {
    pub(crate) fn run(&mut self, game: &mut Engine, nanos: u64, host: &mut Host) {
        self.prepare(game, host);
        match self.frame_controls() {
            Some(mut controls) => game.run(&mut controls, nanos, host),
            None => game.run(&mut self.held_controls(), nanos, host),
        }
    }

    pub(crate) fn play_frame(&mut self, game: &mut Engine, buttons: Buttons, host: &mut Host) {
        self.set_buttons(game, buttons, host);
        self.run(game, self.nanos_of_frame().into(), host);
    }

    pub(crate) fn set_buttons(&mut self, game: &mut Engine, down: Buttons, host: &mut Host) {
        for (button, is_down) in self.held.buttons.changes_to(down) {
            self.set_button(game, button, is_down, host);
        }
    }

    /// A direction that waits behind the other comes first, or it would take over.
    pub(crate) fn buttons_to_release(&self) -> impl Iterator<Item = Action> + use<> {
        let mut others = self.held.buttons;
        let waiting = (others.first_of(&[Action::MoveRight]))
            .filter(|_| self.held.direction == Some(Action::MoveLeft));
        others.set(
            Action::MoveRight,
            others.has(Action::MoveRight) && waiting.is_none(),
        );
        waiting.into_iter().chain(others.iter())
    }

    /// The time that a call of `frame` lets pass.
    pub(crate) fn nanos_of_frame(&self) -> Nanos {
        (self.handling.frames).map_or(FRAME_NANOS, |frames| self.frames.nanos_until_frame(frames))
    }

    /// Unlike `time_until_next`, it leaves out frames in which nothing can happen.
    pub(crate) fn nanos_until_change(mut self, game: &Engine) -> Option<u64> {
        if let Some(controls) = self.frame_controls() {
            return game.nanos_until_next(&controls);
        }
        match self.held_controls() {
            controls if controls.has_a_move_due(game) => Some(0),
            controls => game.nanos_until_next(&controls),
        }
    }

    /// The part of the state that no presses could have led to, if there is one.
    #[cfg(feature = "serde")]
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        match self.handling.frames {
            Some(frames) => self.frames.check(frames),
            None => self.held.check(&self.handling),
        }
    }

    /// Tells whether a press acted or is kept for later, and whether a released button was down.
    pub(super) fn set_button(
        &mut self,
        game: &mut Engine,
        button: Action,
        is_down: bool,
        host: &mut Host,
    ) -> bool {
        let was_down = self.is_held(button);
        if is_down && was_down {
            return false;
        }
        self.held.buttons.set(button, is_down);
        self.prepare(game, host);
        let is_done = match (self.handling.frames, is_down) {
            (Some(_), true) => {
                self.frames.pressed.set(button, true);
                !game.is_over()
            }
            (Some(_), false) => was_down,
            (None, true) => self.held_controls().press(game, button, true, host),
            (None, false) => {
                self.held_controls().release(game, button);
                was_down
            }
        };
        self.run(game, 0, host);
        is_done
    }

    /// One move, with no button left down. Frames never see it.
    pub(super) fn tap(&mut self, game: &mut Engine, action: Action, host: &mut Host) -> bool {
        if self.handling.frames.is_some() || host.edition.taps_skip_the_handling() {
            return game.apply(action, host);
        }
        self.held_controls().press(game, action, false, host)
    }

    /// Comes before all that the driver does to a game.
    pub(super) fn prepare(&mut self, game: &Engine, host: &mut Host) {
        let is_new_game = game.clock == 0 && game.blocks_locked() == 0 && game.block().is_some();
        if is_new_game && !host.edition.keeps_presses_through_a_restart() {
            // A shift that is still waiting was meant for a game that has since been restarted.
            self.held.buffered_shift = None;
        }
        if self.handling.held_at_entry {
            let mut moves = InitialMoves::NONE;
            moves.hold = self.is_held(Action::Hold);
            for turn in self.held.buttons.iter().filter_map(Action::turn) {
                moves.add_turn(turn, game.rules().half_turns);
            }
            host.held_moves = moves;
        }
    }

    fn held_controls(&mut self) -> HeldControls<'_> {
        HeldControls {
            handling: &self.handling,
            state: &mut self.held,
        }
    }

    fn frame_controls(&mut self) -> Option<FrameControls<'_>> {
        let frames = self.handling.frames?;
        Some(FrameControls {
            frames,
            das: frames.count_in(self.handling.das.0),
            arr: frames.count_in(self.handling.arr.0),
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
