//! What holds for every game, under any rules. Use them with `?` inside `proptest!`.

use core::time::Duration;
use std::vec::Vec;

use proptest::test_runner::{TestCaseError, TestCaseResult};
use proptest::{prop_assert, prop_assert_eq};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Script, Step};
use crate::input::{Input, Session};
use crate::save::{MAX_POSTCARD_BYTES, SavedGame};
use crate::{Board, Event};

/// All four checks.
///
/// # Errors
/// With the first that fails.
#[inline]
pub fn check_all(script: &Script) -> TestCaseResult {
    check_invariants(script)?;
    check_cells_conserved(script)?;
    check_time_split(script)?;
    check_saves(script)
}

/// [`Tetris::check_invariants`](crate::Tetris::check_invariants) passes after every step.
///
/// # Errors
/// If it does not.
#[inline]
pub fn check_invariants(script: &Script) -> TestCaseResult {
    let mut session = script.start();
    for step in &script.steps {
        step.run(&mut session, &mut |_| {});
        session.game.check_invariants()?;
    }
    Ok(())
}

/// The filled cells, the lines and the blocks change by just what the events tell. Edits are left out.
///
/// # Errors
/// If they don't.
#[inline]
pub fn check_cells_conserved(script: &Script) -> TestCaseResult {
    let filled = |board: &Board| {
        board
            .rows_from_floor()
            .map(|row| i64::from(row.count_ones()))
            .sum::<i64>()
    };
    let mut session = script.start();
    let width = i64::from(session.game.width());
    for step in &script.steps {
        let game = &session.game;
        let (mut cells, mut lines, mut blocks) =
            (filled(game.board()), game.lines(), game.blocks_locked());
        step.run(&mut session, &mut |event| match event {
            Event::Locked(lock) => {
                (cells, lines, blocks) = (cells + 4, lines + lock.lines(), blocks + 1)
            }
            Event::Erased(rows) => cells -= width * i64::from(rows.count()),
            Event::GarbageRose { rows, .. } => cells += (width - 1) * i64::from(rows),
            _ => {}
        });
        let game = &session.game;
        // A change of level or rules can end the game in a clear delay, and sends no events.
        let is_untold = matches!(
            step,
            Step::Input(Input::Edit(_) | Input::Restart) | Step::SetLevel(_) | Step::SetRule(..)
        );
        prop_assert!(
            is_untold || filled(game.board()) == cells,
            "{cells} cells were told of after {step:?}"
        );
        prop_assert!(
            is_untold || (game.lines(), game.blocks_locked()) == (lines, blocks),
            "the counts after {step:?}"
        );
    }
    Ok(())
}

/// Each wait gives the same game and events when it is split: before, on and after the next thing due.
///
/// # Errors
/// If it does not.
#[inline]
pub fn check_time_split(script: &Script) -> TestCaseResult {
    const NANO: Duration = Duration::from_nanos(1);
    let waited = |mut session: Session, parts: &[Duration]| {
        let mut events = Vec::new();
        for &part in parts {
            session
                .driver
                .update_timed(&mut session.game, part, |time, event| {
                    events.push((time, event))
                });
        }
        (session.game.elapsed(), events, session)
    };
    let mut session = script.start();
    for &step in &script.steps {
        if let Step::Wait(nanos) = step {
            let (whole, due) = (
                Duration::from_nanos(nanos),
                session.time_until_next().unwrap_or_default(),
            );
            let at_once = waited(session.clone(), &[whole]);
            for first in [
                Duration::ZERO,
                NANO,
                due.saturating_sub(NANO),
                due,
                whole / 3,
            ] {
                let rest = whole.saturating_sub(first);
                let parts = [whole - rest, rest / 2, rest - rest / 2];
                prop_assert_eq!(
                    &waited(session.clone(), &parts),
                    &at_once,
                    "in the parts {:?}",
                    parts
                );
            }
        }
        step.run(&mut session, &mut |_| {});
    }
    Ok(())
}

/// After every step, the game and its driver come back the same from a save in postcard.
///
/// # Errors
/// If they don't.
#[inline]
pub fn check_saves(script: &Script) -> TestCaseResult {
    let mut session = script.start();
    for step in &script.steps {
        step.run(&mut session, &mut |_| {});
        let Session { game, driver } = &session;
        let loaded = reloaded::<SavedGame>(game)?.restore(game.rules())?;
        prop_assert_eq!((&loaded, loaded.checksum()), (game, game.checksum()));
        prop_assert_eq!(&reloaded::<crate::input::InputDriver>(driver)?, driver);
    }
    Ok(())
}

fn reloaded<T: DeserializeOwned>(value: &impl Serialize) -> Result<T, TestCaseError> {
    let mut buffer = [0; MAX_POSTCARD_BYTES];
    let loaded =
        postcard::to_slice(value, &mut buffer).and_then(|bytes| postcard::from_bytes(bytes));
    loaded.map_err(|error| TestCaseError::fail(std::format!("a save was refused: {error}")))
}
