//! A game of your own: write its [`Mode`] once, and then play, save, record, verify and test it. It needs
//! the `search` feature, as a [`Session`](crate::input::Session) does.

mod session;

use core::any::type_name;
use core::fmt::Debug;
use core::time::Duration;

use crate::{Event, Tetris};

pub use session::ModeSession;

/// State of your own, which follows a game and changes it. A [`ModeSession`] plays the two together.
///
/// It is called only at instants that the game and the inputs decide, so it plays the same at any frame
/// rate. For luck, keep an RNG in it and seed that from [`Tetris::checksum`]. The manual's page on modes has
/// an example.
pub trait Mode: Clone + Debug + PartialEq + 'static {
    /// The state at the start of `game`, which it may set up. A restart calls it again, under the rules
    /// that the first game had.
    fn start(game: &mut Tetris) -> Self;

    /// Is called when the game has had `events`, after an input that was accepted, and when the
    /// [timer](Self::time_until_next) is due. The time is [`Tetris::elapsed`].
    ///
    /// It does not hear of its own changes. If one instant has over 32 events, they come in several calls.
    fn react(&mut self, game: &mut Tetris, events: &[Event]);

    /// Plays an [`Input::Command`](crate::input::Input::Command), and tells whether it was accepted. The
    /// numbers mean what you like. Refuse what the player has not earned: a server does the same.
    fn command(&mut self, _game: &mut Tetris, _command: u32) -> bool {
        false
    }

    /// How long until it must react even if the game does nothing, such as
    /// `self.deadline.checked_sub(game.elapsed())`. It is asked after each reaction, while the game runs.
    fn time_until_next(&self, _game: &Tetris) -> Option<Duration> {
        None
    }

    /// What replays and saves know it by. That is the name of its type, less the path, unless you give
    /// another: to rename the type, or to refuse the replays of an older version.
    fn name() -> &'static str {
        let full: &str = type_name::<Self>();
        let path: &str = full.split(['<']).next().unwrap_or(full);
        let start: usize = path.rfind([':']).map_or(0, |colon| colon + 1);
        full.get(start..).unwrap_or(full)
    }

    /// What must hold at the start and after each reaction, for [`testing`](crate::testing). It is there only
    /// with the `proptest` feature, so mark yours `#[cfg(test)]`.
    ///
    /// # Errors
    /// If it does not hold.
    #[cfg(feature = "proptest")]
    fn check(&self, _game: &Tetris) -> proptest::test_runner::TestCaseResult {
        Ok(())
    }
}

/// No mode.
impl Mode for () {
    fn start(_: &mut Tetris) {}

    fn react(&mut self, _: &mut Tetris, _: &[Event]) {}

    fn name() -> &'static str {
        ""
    }
}
