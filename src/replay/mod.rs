//! Recording a game as its seed and timed inputs, and playing it back. Nothing is allocated: a
//! [`Recorder`] writes text as it goes, and a [`Replay`] borrows it.
//!
//! ```
//! use blockfall::input::{Handling, Input};
//! use blockfall::replay::{Recorder, Replay, Setup};
//! use blockfall::{Action, Rules};
//! use core::time::Duration;
//!
//! let mut recorder = Recorder::new(Setup::new(Rules::TGM, Handling::TGM, 7), String::new());
//! recorder.apply(Input::Press(Action::MoveDown));
//! recorder.update(Duration::from_secs(3));
//! let text = recorder.finish()?;
//!
//! let replay = Replay::parse(&text)?;
//! assert_eq!(replay.verify()?.game.blocks_locked(), 4);
//! let mut playback = replay.play();
//! playback.seek(Duration::from_secs(1))?;
//! assert_eq!(playback.session().game.blocks_locked(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A match has the same three: [`MatchRecorder`], [`MatchReplay`] and [`MatchPlayback`]. A server checks
//! what players send against its [`Terms`]. The manual's page on replays describes the text.

mod error;
mod header;
mod inputs;
mod old_formats;
mod playback;
mod reader;
mod recorded;
mod recorder;
mod recording;
mod terms;

use core::time::Duration;

pub use crate::rules::text::Word;
pub use error::{Fault, ReplayError};
pub use playback::{MatchPlayback, Playback};
pub use recorder::{MatchRecorder, Recorder};
pub use recording::{MatchReplay, Recording, Replay};
pub use terms::Terms;

use crate::game::Tetris;
use crate::input::{Handling, Session};
use crate::rules::Rules;
use crate::versus::Match;

/// How a recorded game begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The game's rules.
    pub rules: Rules,
    /// The driver's settings.
    pub handling: Handling,
    /// The seed of [`Tetris::with_rules_and_seed`].
    pub seed: u64,
}

impl Setup {
    /// A game on an empty board.
    #[must_use]
    pub const fn new(rules: Rules, handling: Handling, seed: u64) -> Self {
        Self {
            rules,
            handling,
            seed,
        }
    }

    /// The game before any input.
    #[must_use]
    pub fn session(&self) -> Session {
        let game = Tetris::with_rules_and_seed(self.rules, self.seed);
        let mut session = Session::new(game, self.handling);
        // Under odd rules something is due at once, and no recording may depend on an update for that.
        session.update(Duration::ZERO);
        session
    }
}

/// How a recorded match begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MatchSetup {
    /// The left player and the right one.
    pub players: [Setup; 2],
    /// The seed of the holes, as in [`Match::new`].
    pub seed: u64,
    /// As in [`Match::with_messiness`].
    pub messiness: u8,
}

impl MatchSetup {
    /// A match in which each attack has one hole.
    #[must_use]
    pub const fn new(players: [Setup; 2], seed: u64) -> Self {
        Self {
            players,
            seed,
            messiness: 0,
        }
    }

    /// Sets the [messiness](Match::with_messiness).
    #[must_use]
    pub const fn with_messiness(mut self, percent: u8) -> Self {
        self.messiness = percent;
        self
    }

    /// The match before any input.
    #[must_use]
    pub fn new_match(&self) -> Match {
        let players = self.players.each_ref().map(Setup::session);
        Match::new(players, self.seed).with_messiness(self.messiness)
    }
}
