use core::time::Duration;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::{Buttons, Handling, InputDriver};
use crate::game::{Engine, Host, Listener};
use crate::{Action, Block, Edit, Event, Spin, Tetris};

/// One thing that a player or the host does to a game, as a value: what a replay keeps and a network
/// sends. A [`Session`] plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Input {
    /// A button goes down.
    Press(Action),
    /// A button goes up.
    Release(Action),
    /// One move that leaves no button down: a bot's, or a key that reports no release. It is buffered
    /// and guarded as a press is.
    Tap(Action),
    /// [`Tetris::place`].
    Place(Block, Spin),
    /// [`Tetris::queue_garbage`].
    #[allow(missing_docs, reason = "the variant's docs cover its fields")]
    Garbage { rows: u32, hole: u8 },
    /// [`Tetris::edit`].
    Edit(Edit),
    /// [`Tetris::restart`]. Buttons that are down stay down, and presses that were waiting for a block
    /// or a frame are dropped.
    Restart,
    /// A [command](crate::mode::Mode::command) to the game's mode, such as to use a power-up. With no mode it
    /// does nothing.
    Command(u32),
}

impl Input {
    pub(crate) const fn of_button((button, is_down): (Action, bool)) -> Self {
        if is_down {
            Self::Press(button)
        } else {
            Self::Release(button)
        }
    }
}

/// A game with its driver, played by [`Input`]s and time. The same ones give the same game, which is
/// what replays, matches and rollback rest on. It needs the `search` feature, as does `Input`.
///
/// ```
/// use blockfall::input::{Handling, Input, Session};
/// use blockfall::{Action, Tetris};
/// use core::time::Duration;
///
/// let mut session = Session::new(Tetris::from_seed(1), Handling::MODERN);
/// session.apply(Input::Press(Action::MoveDown));
/// session.update(Duration::from_millis(1500));
/// assert_eq!(session.game.blocks_locked(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session<R = Pcg32> {
    /// The game.
    pub game: Tetris<R>,
    /// Its driver.
    pub driver: InputDriver,
}

impl<R: Rng> Session<R> {
    /// `game`, with no button down.
    pub const fn new(game: Tetris<R>, handling: Handling) -> Self {
        Self {
            game,
            driver: InputDriver::new(handling),
        }
    }

    /// Plays an input, and whatever that makes due. The result is `false` if the input did nothing to
    /// the game and is not kept for the next block or frame. A press against a wall is such an input,
    /// though its button is then down. For a release, the result tells whether the button was down.
    pub fn apply(&mut self, input: Input) -> bool {
        (self.game).call(|game, host| self.driver.apply(game, input, host))
    }

    /// [`apply`](Self::apply), with each [`Event`] passed to `on_event`.
    pub fn apply_with(&mut self, input: Input, mut on_event: impl FnMut(Event)) -> bool {
        let listener = Listener::Events(&mut on_event);
        (self.game).call_with(listener, |game, host| self.driver.apply(game, input, host))
    }

    /// [`InputDriver::release_all`].
    pub fn release_all(&mut self) {
        self.driver.release_all(&mut self.game);
    }

    /// [`InputDriver::update`].
    pub fn update(&mut self, elapsed: Duration) {
        self.driver.update(&mut self.game, elapsed);
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, on_event: impl FnMut(Event)) {
        self.driver.update_with(&mut self.game, elapsed, on_event);
    }

    /// [`InputDriver::update_timed`].
    pub fn update_timed(&mut self, elapsed: Duration, on_event: impl FnMut(Duration, Event)) {
        self.driver.update_timed(&mut self.game, elapsed, on_event);
    }

    /// [`InputDriver::frame`].
    pub fn frame(&mut self, buttons: impl IntoIterator<Item = Action>) {
        self.driver.frame(&mut self.game, buttons);
    }

    /// [`frame`](Self::frame), with each [`Event`] passed to `on_event`.
    pub fn frame_with(
        &mut self,
        buttons: impl IntoIterator<Item = Action>,
        on_event: impl FnMut(Event),
    ) {
        self.driver.frame_with(&mut self.game, buttons, on_event);
    }

    /// [`InputDriver::time_until_next`].
    pub fn time_until_next(&self) -> Option<Duration> {
        self.driver.time_until_next(&self.game)
    }
}

/// The rest of a session's calls, for a type that has `session`, `apply_with` and `update_with`.
macro_rules! calls_made_of_inputs_and_time {
    () => {
        /// [`Session::apply`].
        pub fn apply(&mut self, input: Input) -> bool {
            self.apply_with(input, |_| {})
        }

        /// [`Session::release_all`].
        pub fn release_all(&mut self) {
            let buttons = self.session().driver.buttons_to_release();
            buttons.for_each(|button| _ = self.apply(Input::Release(button)));
        }

        /// [`Session::update`].
        pub fn update(&mut self, elapsed: Duration) {
            self.update_with(elapsed, |_| {});
        }

        /// [`Session::frame`].
        pub fn frame(&mut self, buttons: impl IntoIterator<Item = $crate::Action>) {
            self.frame_with(buttons, |_| {});
        }

        /// [`frame`](Self::frame), with each [`Event`] passed to `on_event`.
        pub fn frame_with(
            &mut self,
            buttons: impl IntoIterator<Item = $crate::Action>,
            mut on_event: impl FnMut(Event),
        ) {
            let down = self.session().driver.held.buttons;
            for change in down.changes_to(buttons.into_iter().collect()) {
                self.apply_with(Input::of_button(change), &mut on_event);
            }
            let nanos = self.session().driver.nanos_of_frame();
            self.update_with(Duration::new(0, nanos), on_event);
        }
    };
}

pub(crate) use calls_made_of_inputs_and_time;

impl<R> AsRef<Tetris<R>> for Session<R> {
    fn as_ref(&self) -> &Tetris<R> {
        &self.game
    }
}

impl InputDriver {
    pub(crate) fn apply(&mut self, game: &mut Engine, input: Input, host: &mut Host) -> bool {
        self.prepare(game, host);
        let before = game.block_marker();
        let is_done = match input {
            Input::Press(button) => self.set_button(game, button, true, host),
            Input::Release(button) => self.set_button(game, button, false, host),
            Input::Tap(action) => self.tap(game, action, host),
            Input::Place(..)
                if host.edition.places_only_what_can_lock() && can_never_lock(game) =>
            {
                false
            }
            Input::Place(block, spin) => game.place(block, spin, host).is_ok(),
            Input::Garbage { rows, hole } => game.queue_garbage(rows, hole, host).is_ok(),
            Input::Edit(edit) => game.edit(edit, host).is_ok(),
            Input::Restart => {
                if !host.edition.keeps_presses_through_a_restart() {
                    self.held.buffered_shift = None;
                    self.frames.pressed = Buttons::NONE;
                }
                game.restart(host);
                true
            }
            Input::Command(_) => false,
        };
        // A soft drop that is blocked moves nothing, but can lock the block.
        let is_done = is_done || game.has_locked_since(before);
        // Now, so that it can't depend on when the host next wakes.
        self.run(game, 0, host);
        is_done
    }
}

fn can_never_lock(game: &Engine) -> bool {
    let rules = game.rules();
    game.lands_at_once() && rules.endless_lock_delay && !rules.hard_drop && !rules.lock_on_soft_drop
}
