//! Replays of a match. Their timed lines are inputs that were made together, or frames.

mod playback;
mod recorder;
mod replay;

use core::num::NonZeroU8;

pub use playback::MatchPlayback;
pub use recorder::MatchRecorder;
pub use replay::MatchReplay;

use super::reader::Line;
use super::{ReplayError, Setup, words};
use crate::drivers::input::{Buttons, Input};
use crate::drivers::versus::{Match, Side};
use crate::rules::nanos::FRAME_NANOS;

/// How a recorded match begins.
///
/// ```
/// use blockfall::replay::{MatchSetup, Setup};
/// use blockfall::{Rules, input::Handling};
///
/// let player = Setup::new(Rules::TETRA_LEAGUE, Handling::TETRA_LEAGUE, 7);
/// let versus = MatchSetup::new([player; 2], 99).with_messiness(30).new_match();
/// assert!(!versus.is_over());
/// ```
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

/// On a recording's clock every frame is a sixtieth of a second, whatever it is to the players.
const FRAME: u64 = FRAME_NANOS as u64;

/// Frames in a row with the same buttons down.
#[derive(Clone, Copy, Debug)]
struct Run {
    frames: NonZeroU8,
    buttons: [Buttons; 2],
}

impl Run {
    /// `None` if the line is one of inputs.
    fn read(line: &mut Line) -> Result<Option<Self>, ReplayError> {
        if !line.takes("frames") {
            return Ok(None);
        }
        Ok(Some(Self {
            frames: line.read("a count of 1 to 255 frames", |word| word.parse().ok())?,
            buttons: [words::read_buttons(line)?, words::read_buttons(line)?],
        }))
    }
}

/// The inputs on a line that has been checked.
fn inputs_of(mut line: Line) -> impl Iterator<Item = (Side, Input)> {
    core::iter::from_fn(move || words::read_sided(&mut line).ok())
}
