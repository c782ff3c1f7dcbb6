//! A user's own state, and how a script is played with it.

use core::any::TypeId;
use core::fmt::Debug;
use core::time::Duration;
use std::vec::Vec;

use proptest::test_runner::{TestCaseError, TestCaseResult};

use super::Step;
use super::step::Player;
use crate::input::{Input, Session};
use crate::{Event, Tetris};

/// A game mode under test: state of your own, which follows a game and may change it.
///
/// A script [with a mode](super::Script::with_mode) stops the clock whenever
/// the game or the mode has something due, and lets the mode react after every call. The
/// mode is cloned for each call, so keep what is large behind an `Rc`. The manual's page on property
/// tests has an example.
pub trait Mode: Clone + Debug + PartialEq + 'static {
    /// The state at the start of `game`, which it may set up. A restart calls it again.
    fn start(game: &mut Tetris) -> Self;

    /// Hears the events of one call, of which there may be none. It does not hear those of its own
    /// changes. The time is [`Tetris::elapsed`].
    fn react(&mut self, game: &mut Tetris, events: &[Event]);

    /// How long until it must react even if the game does nothing: for a mode with a timer.
    fn time_until_next(&self, _game: &Tetris) -> Option<Duration> {
        None
    }

    /// What must hold at the start and after each reaction.
    ///
    /// # Errors
    /// If it does not.
    fn check(&self, _game: &Tetris) -> TestCaseResult {
        Ok(())
    }
}

/// No mode.
impl Mode for () {
    fn start(_: &mut Tetris) {}

    fn react(&mut self, _: &mut Tetris, _: &[Event]) {}
}

/// All that a script has reached.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct State<M> {
    pub session: Session,
    pub mode: M,
}

/// One call that a step made.
pub(super) struct Call<'a, M> {
    pub step: Step,
    pub before: &'a State<M>,
    pub events: &'a [Event],
    /// Before the mode reacted.
    pub game: &'a Tetris,
    pub after: &'a State<M>,
}

/// Is shown each call, and can stop the script with an error.
pub(super) type Watch<'a, M> = dyn FnMut(&Call<'_, M>) -> TestCaseResult + 'a;

impl<M: Mode> State<M> {
    /// Plays `steps`, up to the first error.
    pub fn play(self, steps: &[Step], watch: &mut Watch<'_, M>) -> Result<Self, TestCaseError> {
        let mut player = ModePlayer {
            state: self,
            watch,
            result: Ok(()),
        };
        for step in steps {
            step.play(&mut player);
            player.result.clone()?;
        }
        Ok(player.state)
    }
}

/// Plays a game with its mode.
struct ModePlayer<'a, 'b, M> {
    state: State<M>,
    watch: &'a mut Watch<'b, M>,
    result: TestCaseResult,
}

impl<M: Mode> ModePlayer<'_, '_, M> {
    fn call_and_react(&mut self, step: Step) -> bool {
        if self.result.is_err() {
            return false;
        }
        let before = self.state.clone();
        let State { session, mode } = &mut self.state;
        let mut events: Vec<Event> = Vec::new();
        let is_accepted = step.call(session, &mut |event| events.push(event));
        let game = session.game.clone();
        match step {
            Step::Input(Input::Restart) => *mode = M::start(&mut session.game),
            _ => mode.react(&mut session.game, &events),
        }
        self.result = (self.watch)(&Call {
            step,
            before: &before,
            events: &events,
            game: &game,
            after: &self.state,
        });
        is_accepted
    }

    /// Stops the clock at all that is due.
    fn wait(&mut self, mut left: Duration) -> bool {
        const MOST_STOPS_AT_ONE_INSTANT: u32 = 1000;
        let mut stops: u32 = 0;
        loop {
            let State { session, mode } = &self.state;
            let timers = [
                session.time_until_next(),
                mode.time_until_next(&session.game),
            ];
            let part = timers.into_iter().flatten().fold(left, Duration::min);
            left -= part;
            if !self.call_and_react(Step::wait(part)) || left.is_zero() {
                return self.result.is_ok();
            }
            stops = if part.is_zero() { stops + 1 } else { 0 };
            if stops > MOST_STOPS_AT_ONE_INSTANT {
                self.result = Err(TestCaseError::fail(
                    "no time can pass: the mode's timer stays due however often it reacts",
                ));
            }
        }
    }
}

impl<M: Mode> Player for ModePlayer<'_, '_, M> {
    fn session(&mut self) -> &mut Session {
        &mut self.state.session
    }

    fn call(&mut self, step: Step) -> bool {
        match step {
            Step::Wait(nanos) if is_a_mode::<M>() => self.wait(Duration::from_nanos(nanos)),
            _ => self.call_and_react(step),
        }
    }
}

pub(super) fn is_a_mode<M: Mode>() -> bool {
    TypeId::of::<M>() != TypeId::of::<()>()
}
