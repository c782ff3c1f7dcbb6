//! All that differs between the replay of a game and that of a match, once their headers are read.

use core::fmt::Debug;
use core::time::Duration;

use super::header::Format;
use super::inputs::{self, FrameRun};
use super::reader::Line;
use super::{MatchSetup, ReplayError, Setup, old_formats};
use crate::game::{Engine, Host};
use crate::input::{Input, InputDriver, Session};
use crate::versus::{Match, MatchHost, Side};

/// What a replay is of: a [`Session`] or a [`Match`].
pub(super) trait Recorded: Clone {
    type Setup: Copy + Debug;
    /// What the `end` line says after its time.
    type Ending: Copy + Debug;

    fn start(setup: &Self::Setup) -> Self;

    /// Reads what follows a line's time, and tells how many nanoseconds the line lasts.
    fn check_line(line: &mut Line) -> Result<u64, ReplayError>;

    /// Plays the inputs of a line that has been checked, or returns its frames.
    fn play_line(&mut self, line: Line, host: &mut MatchHost) -> Option<FrameRun>;

    fn play_one_frame(&mut self, _: FrameRun, _: &mut MatchHost) {}

    fn wait(&mut self, nanos: u64, host: &mut MatchHost);

    fn time_until_next(&self) -> Option<Duration>;

    fn read_ending(line: &mut Line) -> Result<Self::Ending, ReplayError>;

    fn check_ending(&self, ending: Self::Ending, format: Format) -> Result<(), ReplayError>;
}

/// About how many steps of the timeline take as long as an input does.
fn steps_for(input: Input, player: &Session) -> u32 {
    match input {
        Input::Place(..) if player.game.rules().true_20g => 2000,
        Input::Place(..) => 200,
        _ => 20,
    }
}

/// A game alone is played as the left side of a match, whose attacks go nowhere.
fn call<T>(
    player: &mut Session,
    host: &mut MatchHost,
    work: impl FnOnce(&mut InputDriver, &mut Engine, &mut Host) -> T,
) {
    host.call((Side::Left, player), |_| {}, work);
}

impl Recorded for Session {
    type Setup = Setup;
    /// The score, the lines and the hash.
    type Ending = (u64, u32, u64);

    fn start(setup: &Setup) -> Self {
        setup.session()
    }

    fn check_line(line: &mut Line) -> Result<u64, ReplayError> {
        inputs::read(line).map(|_| 0)
    }

    fn play_line(&mut self, mut line: Line, host: &mut MatchHost) -> Option<FrameRun> {
        let input = inputs::read(&mut line).ok()?;
        host.steps_left = host.steps_left.saturating_sub(steps_for(input, self));
        call(self, host, |driver, game, host| {
            driver.apply(game, input, host)
        });
        None
    }

    fn wait(&mut self, nanos: u64, host: &mut MatchHost) {
        call(self, host, |driver, game, host| {
            driver.run(game, nanos, host)
        });
    }

    fn time_until_next(&self) -> Option<Duration> {
        self.time_until_next()
    }

    fn read_ending(line: &mut Line) -> Result<Self::Ending, ReplayError> {
        Ok((line.number()?, line.number()?, line.hash()?))
    }

    fn check_ending(&self, ending: Self::Ending, format: Format) -> Result<(), ReplayError> {
        let hash = match format {
            Format::Game(1) => old_formats::version_1_hash(&self.game),
            _ => self.game.hash_of_state(),
        };
        let (score, lines) = (self.game.score(), self.game.lines());
        match (score, lines, hash) == ending {
            true => Ok(()),
            false => Err(ReplayError::WrongEnding { score, lines }),
        }
    }
}

impl Recorded for Match {
    type Setup = MatchSetup;
    /// The checksum.
    type Ending = u64;

    fn start(setup: &MatchSetup) -> Self {
        setup.new_match()
    }

    fn check_line(line: &mut Line) -> Result<u64, ReplayError> {
        if let Some(run) = FrameRun::read(line)? {
            return Ok(run.nanos());
        }
        loop {
            inputs::read_sided(line)?;
            if line.is_finished() {
                return Ok(0);
            }
        }
    }

    fn play_line(&mut self, mut line: Line, host: &mut MatchHost) -> Option<FrameRun> {
        if let Ok(run @ Some(_)) = FrameRun::read(&mut line) {
            return run;
        }
        let mut all = inputs::all_sided(line);
        for (side, input) in all.clone() {
            host.steps_left = host
                .steps_left
                .saturating_sub(steps_for(input, self.player(side)));
        }
        if host.steps_left > 0 {
            self.play_inputs(&mut all, host);
        }
        None
    }

    fn play_one_frame(&mut self, run: FrameRun, host: &mut MatchHost) {
        host.steps_left = host.steps_left.saturating_sub(1);
        self.play_frame(run.buttons, host);
    }

    fn wait(&mut self, nanos: u64, host: &mut MatchHost) {
        self.run(nanos, host);
    }

    fn time_until_next(&self) -> Option<Duration> {
        self.time_until_next()
    }

    fn read_ending(line: &mut Line) -> Result<u64, ReplayError> {
        line.hash()
    }

    fn check_ending(&self, checksum: u64, _: Format) -> Result<(), ReplayError> {
        match self.checksum() == checksum {
            true => Ok(()),
            false => Err(ReplayError::WrongMatchEnding),
        }
    }
}
