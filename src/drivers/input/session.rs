use core::time::Duration;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::{Handling, InputDriver};
use crate::game::{Edit, Event, Tetris, ignore};
use crate::piece::Block;
use crate::rules::{Action, Spin};

/// One thing that a player or the host does to a game, as a value: what a replay keeps and a network
/// sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Input {
    /// A button goes down.
    Press(Action),
    /// A button goes up.
    Release(Action),
    /// A move with no button behind it: a bot's, or a key that reports no release.
    Tap(Action),
    /// [`Tetris::place`].
    Place(Block, Spin),
    /// [`Tetris::queue_garbage`].
    #[allow(missing_docs, reason = "the variant's docs cover its fields")]
    Garbage { rows: u32, hole: u8 },
    /// [`Tetris::edit`].
    Edit(Edit),
    /// [`Tetris::restart`].
    Restart,
}

/// A game with its driver, played by [`Input`]s and time. The same ones give the same game, which is
/// what replays, matches and rollback rest on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session<R = Pcg32> {
    /// The game.
    pub game: Tetris<R>,
    /// Its driver.
    pub driver: InputDriver,
}

impl<R: Rng> Session<R> {
    /// `game`, with no button down.
    #[must_use]
    pub const fn new(game: Tetris<R>, handling: Handling) -> Self {
        Self {
            game,
            driver: InputDriver::new(handling),
        }
    }

    /// Plays an input, and whatever that makes due. One that the game refuses does nothing, and the
    /// result is then `false`.
    pub fn apply(&mut self, input: Input) -> bool {
        self.apply_with(input, ignore)
    }

    /// [`apply`](Self::apply), with each [`Event`] passed to `on_event`.
    pub fn apply_with(&mut self, input: Input, mut on_event: impl FnMut(Event)) -> bool {
        let (Self { game, driver }, on_event) = (self, &mut on_event);
        let mut is_done = true;
        match input {
            Input::Press(button) => driver.press_with(game, button, &mut *on_event),
            Input::Release(button) => driver.release_with(game, button, &mut *on_event),
            Input::Tap(action) => is_done = game.apply_with(action, &mut *on_event),
            Input::Place(block, spin) => {
                is_done = game.place_with(block, spin, &mut *on_event).is_ok()
            }
            Input::Garbage { rows, hole } => is_done = game.queue_garbage(rows, hole).is_ok(),
            Input::Edit(edit) => is_done = game.edit_with(edit, &mut *on_event).is_ok(),
            Input::Restart => game.restart(),
        }
        // Now, so that it can't depend on when the host next wakes.
        driver.update_with(game, Duration::ZERO, on_event);
        is_done
    }

    /// [`InputDriver::update`].
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, ignore);
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        self.driver
            .update_with(&mut self.game, elapsed, &mut on_event);
    }

    /// [`InputDriver::time_until_next`].
    #[must_use]
    pub fn time_until_next(&self) -> Option<Duration> {
        self.driver.time_until_next(&self.game)
    }
}
