//! Plays a script's steps as single calls, and shows each to a watcher.

use core::any::TypeId;
use core::time::Duration;
use std::vec::Vec;

use proptest::test_runner::{TestCaseError, TestCaseResult};

use super::Step;
use super::step::Player;
use crate::Event;
use crate::input::Session;
use crate::mode::{Mode, ModeSession};

/// One call that a step made.
pub(super) struct Call<'a, M> {
    pub step: Step,
    pub before: &'a ModeSession<M>,
    pub events: &'a [Event],
    pub after: &'a ModeSession<M>,
}

/// Is shown each call, and can stop the script with an error.
pub(super) type Watch<'a, M> = dyn FnMut(&Call<'_, M>) -> TestCaseResult + 'a;

/// Plays `steps`, up to the first error.
pub(super) fn play<M: Mode>(
    state: ModeSession<M>,
    steps: &[Step],
    watch: &mut Watch<'_, M>,
) -> Result<ModeSession<M>, TestCaseError> {
    let mut player = WatchedPlayer {
        state,
        watch,
        result: Ok(()),
    };
    for step in steps {
        step.play(&mut player);
        player.result.clone()?;
    }
    Ok(player.state)
}

struct WatchedPlayer<'a, 'b, M> {
    state: ModeSession<M>,
    watch: &'a mut Watch<'b, M>,
    result: TestCaseResult,
}

impl<M: Mode> WatchedPlayer<'_, '_, M> {
    fn call_and_watch(&mut self, step: Step) -> bool {
        if self.result.is_err() {
            return false;
        }
        let (before, state) = (self.state.clone(), &mut self.state);
        let mut events: Vec<Event> = Vec::new();
        let tell = &mut |event| events.push(event);
        let is_accepted: bool = match step {
            _ if !is_a_mode::<M>() => step.call(&mut state.session, tell),
            Step::Input(input) => state.apply_with(input, tell),
            Step::Wait(nanos) => {
                state.update_with(Duration::from_nanos(nanos), tell);
                true
            }
            _ => state.call(tell, &|session, tell| step.call(session, tell)),
        };
        self.result = (self.watch)(&Call {
            step,
            before: &before,
            events: &events,
            after: &self.state,
        });
        is_accepted
    }

    /// Stops the clock at all that is due, so that each reaction of the mode is watched.
    fn wait(&mut self, mut left: Duration) -> bool {
        loop {
            // A step such as a staged clear can leave something due at once.
            let due = self.state.time_until_next().unwrap_or(left);
            let part = due.max(Duration::from_nanos(1)).min(left);
            left -= part;
            if !self.call_and_watch(Step::wait(part)) || left.is_zero() {
                return self.result.is_ok();
            }
        }
    }
}

impl<M: Mode> Player for WatchedPlayer<'_, '_, M> {
    fn session(&mut self) -> &mut Session {
        &mut self.state.session
    }

    fn call(&mut self, step: Step) -> bool {
        match step {
            Step::Wait(nanos) if is_a_mode::<M>() => self.wait(Duration::from_nanos(nanos)),
            _ => self.call_and_watch(step),
        }
    }
}

pub(super) fn is_a_mode<M: Mode>() -> bool {
    TypeId::of::<M>() != TypeId::of::<()>()
}
