//! All that differs between the replays of a game, a mode and a match, once their headers are read.

use core::convert::identity;
use core::fmt::Debug;
use core::time::Duration;

use super::header::Format;
use super::inputs::{self, FrameRun};
use super::reader::Line;
use super::{MatchSetup, ReplayError, Setup, old_formats};
use crate::input::{Input, Session};
use crate::mode::{Mode, ModeSession};
use crate::versus::{Match, MatchHost, Side};

/// What a replay is of: a [`Session`], a [`ModeSession`] or a [`Match`].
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

/// A [`Session`], with or without a mode. It is played as the left side of a match, whose attacks go nowhere.
pub(super) trait OneGame: Clone {
    const MODE_NAME: fn() -> &'static str;
    const NEW: fn(Session) -> Self;
    const TIME_UNTIL_NEXT: fn(&Self) -> Option<Duration>;

    fn session(&self) -> &Session;

    fn play_input(&mut self, input: Input, host: &mut MatchHost) -> bool;

    fn pass(&mut self, nanos: u64, host: &mut MatchHost);
}

impl OneGame for Session {
    const MODE_NAME: fn() -> &'static str = <()>::name;
    const NEW: fn(Session) -> Self = identity;
    const TIME_UNTIL_NEXT: fn(&Self) -> Option<Duration> = Self::time_until_next;

    fn session(&self) -> &Session {
        self
    }

    fn play_input(&mut self, input: Input, host: &mut MatchHost) -> bool {
        host.call((Side::Left, self), drop, |driver, game, host| {
            driver.apply(game, input, host)
        })
    }

    fn pass(&mut self, nanos: u64, host: &mut MatchHost) {
        host.call((Side::Left, self), drop, |driver, game, host| {
            driver.run(game, nanos, host)
        });
    }
}

impl<M: Mode> OneGame for ModeSession<M> {
    const MODE_NAME: fn() -> &'static str = M::name;
    const NEW: fn(Session) -> Self = Self::new;
    const TIME_UNTIL_NEXT: fn(&Self) -> Option<Duration> = Self::time_until_next;

    fn session(&self) -> &Session {
        &self.session
    }

    fn play_input(&mut self, input: Input, host: &mut MatchHost) -> bool {
        self.apply_with(input, |event| {
            (host.on_event)(Side::Left, Duration::ZERO, event)
        })
    }

    fn pass(&mut self, nanos: u64, host: &mut MatchHost) {
        let tell = &mut |event| (host.on_event)(Side::Left, Duration::ZERO, event);
        self.run(nanos, &mut host.steps_left, tell);
    }
}

/// About how many steps of the timeline take as long as an input does.
fn steps_for(input: Input, player: &Session) -> u32 {
    match input {
        Input::Place(..) if player.game.rules().true_20g => 2000,
        Input::Place(..) => 200,
        _ => 20,
    }
}

impl<S: OneGame> Recorded for S {
    type Setup = Setup;
    /// The score, the lines and the hash.
    type Ending = (u64, u32, u64);

    fn start(setup: &Setup) -> Self {
        S::NEW(setup.session())
    }

    fn check_line(line: &mut Line) -> Result<u64, ReplayError> {
        inputs::read(line).map(|_| 0)
    }

    fn play_line(&mut self, mut line: Line, host: &mut MatchHost) -> Option<FrameRun> {
        let input = inputs::read(&mut line).ok()?;
        host.steps_left = (host.steps_left).saturating_sub(steps_for(input, self.session()));
        self.play_input(input, host);
        None
    }

    fn wait(&mut self, nanos: u64, host: &mut MatchHost) {
        self.pass(nanos, host);
    }

    fn time_until_next(&self) -> Option<Duration> {
        S::TIME_UNTIL_NEXT(self)
    }

    fn read_ending(line: &mut Line) -> Result<Self::Ending, ReplayError> {
        Ok((line.number()?, line.number()?, line.hash()?))
    }

    fn check_ending(&self, ending: Self::Ending, format: Format) -> Result<(), ReplayError> {
        let game = &self.session().game;
        let hash = match format {
            Format::Game(1) => old_formats::version_1_hash(game),
            _ => game.hash_of_state(),
        };
        let (score, lines) = (game.score(), game.lines());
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
