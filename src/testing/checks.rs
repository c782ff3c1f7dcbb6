//! What holds for every game, under any rules. Use them with `?` inside `proptest!`.

use core::fmt::Debug;
use core::time::Duration;
use std::vec::Vec;

use proptest::test_runner::{TestCaseError, TestCaseResult};
use proptest::{prop_assert, prop_assert_eq};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::calls::{Call, is_a_mode, play};
use super::{Mode, Script, Step};
use crate::input::{Input, InputDriver, Session};
use crate::mode::ModeSession;
use crate::save::{MAX_POSTCARD_BYTES, SavedGame};
use crate::{Event, Tetris};

/// The five checks of a script. Saving is the slowest by far, so a script of over 100 steps is saved
/// only after one call in eight.
///
/// # Errors
/// With the first that fails.
pub fn check_all(script: &Script<impl Mode>) -> TestCaseResult {
    check_start(script)?;
    check(script, |call| {
        call.check_invariants()?;
        call.check_mode()?;
        call.check_cells_conserved()?;
        call.check_time_split()?;
        // Chosen by the state, so that a failure stays one when the steps after it are shrunk away.
        if script.steps.len() <= 100 || call.after.session.game.checksum() % 8 == 0 {
            call.check_saves()?;
        }
        Ok(())
    })
}

/// [`Mode::check`] passes at the start and after every call. It leaves the engine's own checks out, so
/// it is the quickest way to test a mode.
///
/// # Errors
/// If it does not.
pub fn check_mode(script: &Script<impl Mode>) -> TestCaseResult {
    check_start(script)?;
    check(script, |call| call.check_mode())
}

/// [`Tetris::check_invariants`] passes after every call.
///
/// # Errors
/// If it does not.
pub fn check_invariants(script: &Script<impl Mode>) -> TestCaseResult {
    check(script, |call| call.check_invariants())
}

/// The filled cells, the lines and the blocks change by just what the events tell. Edits, staging and
/// a mode's own changes are left out.
///
/// # Errors
/// If they don't.
pub fn check_cells_conserved(script: &Script<impl Mode>) -> TestCaseResult {
    check(script, |call| call.check_cells_conserved())
}

/// Each wait gives the same game, mode and events when it is split: before, on and after the next thing
/// due. It finds a mode that reads anything but its game, such as the host's clock.
///
/// # Errors
/// If it does not.
pub fn check_time_split(script: &Script<impl Mode>) -> TestCaseResult {
    check(script, |call| call.check_time_split())
}

/// After every call, the game and its driver come back the same from a save in postcard.
///
/// # Errors
/// If they don't.
pub fn check_saves(script: &Script<impl Mode>) -> TestCaseResult {
    check(script, |call| call.check_saves())
}

fn check_start<M: Mode>(script: &Script<M>) -> TestCaseResult {
    check_state(&script.first_state())
}

fn check_state<M: Mode>(ModeSession { session, mode, .. }: &ModeSession<M>) -> TestCaseResult {
    prop_assert!(
        session.game.is_over() || mode.time_until_next(&session.game) != Some(Duration::ZERO),
        "no time can pass: the mode's timer stays due however often it reacts"
    );
    mode.check(&session.game)
}

fn check<M: Mode>(
    script: &Script<M>,
    check_call: impl Fn(&Call<'_, M>) -> TestCaseResult,
) -> TestCaseResult {
    let mut watch = |call: &Call<'_, M>| match (check_call(call), call.step) {
        (Err(TestCaseError::Fail(reason)), step) => {
            Err(TestCaseError::fail(format!("after {step:?}: {reason}")))
        }
        (result, _) => result,
    };
    play(script.first_state(), &script.steps, &mut watch).map(drop)
}

impl<M: Mode> Call<'_, M> {
    fn check_invariants(&self) -> TestCaseResult {
        Ok(self.after.session.game.check_invariants()?)
    }

    fn check_mode(&self) -> TestCaseResult {
        check_state(self.after)
    }

    fn check_cells_conserved(&self) -> TestCaseResult {
        let counts = |game: &Tetris| {
            let cells: u32 = game.board().rows_from_floor().map(u32::count_ones).sum();
            (i64::from(cells), game.lines(), game.blocks_locked())
        };
        // The call is made again with no mode, whose changes are its own affair.
        let (mut after, mut events) = (self.after.session.clone(), self.events.to_vec());
        if is_a_mode::<M>() {
            (after, events) = (self.before.session.clone(), Vec::new());
            self.step.call(&mut after, &mut |event| events.push(event));
        }
        let width = i64::from(after.game.width());
        let (mut cells, mut lines, mut blocks) = counts(&self.before.session.game);
        for event in events {
            match event {
                Event::Locked(lock) => {
                    cells += 4;
                    lines += lock.lines();
                    blocks += 1;
                }
                Event::Erased(rows) => cells -= width * i64::from(rows.count()),
                Event::GarbageRose { rows, .. } => cells += (width - 1) * i64::from(rows),
                _ => {}
            }
        }
        let is_edit = matches!(self.step, Step::Input(Input::Edit(_) | Input::Restart));
        prop_assert!(
            is_edit || counts(&after.game) == (cells, lines, blocks),
            "the events tell of {cells} cells, {lines} lines and {blocks} blocks"
        );
        Ok(())
    }

    fn check_time_split(&self) -> TestCaseResult {
        let Step::Wait(nanos) = self.step else {
            return Ok(());
        };
        let waited = |parts: &[Duration]| {
            let mut state = self.before.clone();
            let mut events: Vec<(Duration, Event)> = Vec::new();
            for &part in parts {
                match is_a_mode::<M>() {
                    true => state.update_with(part, |event| events.push((Duration::ZERO, event))),
                    false => {
                        (state.session).update_timed(part, |time, event| events.push((time, event)))
                    }
                }
            }
            (events, state)
        };
        check_splits(nanos, self.before.session.time_until_next(), waited)
    }

    fn check_saves(&self) -> TestCaseResult {
        let Session { game, driver } = &self.after.session;
        let loaded = reloaded::<SavedGame>(game)?.restore(game.rules())?;
        prop_assert_eq!((&loaded, loaded.checksum()), (game, game.checksum()));
        prop_assert_eq!(&reloaded::<InputDriver>(driver)?, driver);
        Ok(())
    }
}

/// A wait gives the same when it is cut in three: at its start, around what is `due`, and anywhere.
pub(super) fn check_splits<T: Debug + PartialEq>(
    nanos: u64,
    due: Option<Duration>,
    waited: impl Fn(&[Duration]) -> T,
) -> TestCaseResult {
    let (whole, due) = (Duration::from_nanos(nanos), due.unwrap_or_default());
    let just_before = due.saturating_sub(Duration::from_nanos(1));
    let (at_once, firsts) = (
        waited(&[whole]),
        [Duration::ZERO, just_before, due, whole / 3],
    );
    for first in firsts.into_iter().filter(|&first| first < whole) {
        let rest = whole - first;
        let parts = [first, rest / 2, rest - rest / 2];
        prop_assert_eq!(&waited(&parts), &at_once, "in the parts {:?}", parts);
    }
    Ok(())
}

fn reloaded<T: DeserializeOwned>(value: &impl Serialize) -> Result<T, TestCaseError> {
    let mut buffer = [0; MAX_POSTCARD_BYTES];
    let loaded =
        postcard::to_slice(value, &mut buffer).and_then(|bytes| postcard::from_bytes(bytes));
    loaded.map_err(|error| TestCaseError::fail(format!("a save was refused: {error}")))
}
