//! Two scripts against each other.

use core::time::Duration;
use std::vec::Vec;

use proptest::test_runner::TestCaseResult;

use super::checks::check_splits;
use super::step::{Player, best_spin};
use super::{Script, Step};
use crate::Event;
use crate::input::{Input, Session};
use crate::versus::{Match, Side};

/// A whole [`Match`] as data. [`Scripts::matches`](super::Scripts::matches) makes random ones.
///
/// The players take turns, a step each, and a wait passes for both. [`Step::Bot`] is played as
/// [`Step::Play`]. The `Debug` form is a test, as for a [`Script`].
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchScript {
    /// The left player and the right one. The holes are drawn from the left one's seed.
    pub players: [Script; 2],
    /// As in [`Match::with_messiness`].
    pub messiness: u8,
}

impl MatchScript {
    /// A match between these players.
    pub const fn new(players: [Script; 2], messiness: u8) -> Self {
        Self { players, messiness }
    }

    /// The match before the first step.
    #[must_use]
    pub fn start(&self) -> Match {
        let players = self.players.each_ref().map(Script::start);
        Match::new(players, self.players[0].seed).with_messiness(self.messiness)
    }

    /// Plays the steps, and returns the match after the last, or as it ended.
    #[must_use]
    pub fn play_out(&self) -> Match {
        self.play_out_with(|_, _| {})
    }

    /// [`play_out`](Self::play_out), with each [`Event`] passed to `on_event` after whose it is.
    pub fn play_out_with(&self, mut on_event: impl FnMut(Side, Event)) -> Match {
        let mut versus = self.start();
        for (side, step) in self.turns() {
            take_turn(&mut versus, side, step, &mut on_event);
        }
        versus
    }

    fn turns(&self) -> impl Iterator<Item = (Side, Step)> {
        let [left, right] = &self.players;
        (0..left.steps.len().max(right.steps.len())).flat_map(|turn| {
            let steps = [left.steps.get(turn), right.steps.get(turn)];
            let sided = Side::BOTH.into_iter().zip(steps);
            sided.filter_map(|(side, step)| Some((side, *step?)))
        })
    }
}

/// After every step of a match, both games pass [`check_invariants`](crate::Tetris::check_invariants),
/// and each row that was sent has been queued or is in the backlog. Each wait gives the same match and
/// events when it is split.
///
/// # Errors
/// With the first that fails.
pub fn check_match(script: &MatchScript) -> TestCaseResult {
    let mut versus = script.start();
    for (mover, step) in script.turns() {
        if let Step::Wait(nanos) = step {
            check_time_split(&versus, nanos)?;
        }
        let before = versus.clone();
        let mut events: Vec<(Side, Event)> = Vec::new();
        take_turn(&mut versus, mover, step, &mut |side, event| {
            events.push((side, event))
        });
        for side in Side::BOTH {
            versus.player(side).game.check_invariants()?;
            if !matches!(step, Step::Input(Input::Garbage { .. })) {
                check_no_row_is_lost(side, [&before, &versus], &events)?;
            }
        }
    }
    Ok(())
}

/// Each row that waited for `side`, or was sent to it, still waits, has risen or was cancelled.
fn check_no_row_is_lost(
    side: Side,
    [before, after]: [&Match; 2],
    events: &[(Side, Event)],
) -> TestCaseResult {
    let waiting =
        |versus: &Match| versus.player(side).game.pending_garbage() + versus.backlog(side);
    let (mut came, mut went) = (waiting(before), waiting(after));
    // An opener can cancel as many rows again, and its lock does not tell how many it did.
    let has_opener: bool = before.player(side).game.rules().opener_locks() > 0;
    let mut doubled: u64 = 0;
    for &(whose, event) in events {
        match event {
            Event::Locked(lock) if whose != side => came += u64::from(lock.sent()),
            Event::Locked(lock) => {
                went += u64::from(lock.attack() - lock.sent());
                doubled += u64::from(has_opener) * u64::from(lock.attack());
            }
            Event::GarbageRose { rows, .. } if whose == side => went += u64::from(rows),
            _ => {}
        }
    }
    proptest::prop_assert!(
        (went..=went + doubled).contains(&came),
        "{came} rows came for {side:?}, and {went} are known of"
    );
    Ok(())
}

fn check_time_split(versus: &Match, nanos: u64) -> TestCaseResult {
    let waited = |parts: &[Duration]| {
        let mut versus = versus.clone();
        let mut events: Vec<(Side, Duration, Event)> = Vec::new();
        for &part in parts {
            versus.update_timed(part, |side, time, event| events.push((side, time, event)));
        }
        (events, versus)
    };
    check_splits(nanos, versus.time_until_next(), waited)
}

fn take_turn(versus: &mut Match, side: Side, step: Step, on_event: &mut dyn FnMut(Side, Event)) {
    if versus.is_over() {
        return;
    }
    // These two would lock a block behind the match's back, and send nothing.
    let step = match step {
        Step::Bot => Step::Play,
        Step::Spin => match best_spin(&versus.player(side).game) {
            Some((spin, block)) => Step::Input(Input::Place(block, spin)),
            None => return,
        },
        _ => step,
    };
    step.play(&mut MatchPlayer {
        versus,
        side,
        on_event,
    });
}

struct MatchPlayer<'a> {
    versus: &'a mut Match,
    side: Side,
    on_event: &'a mut dyn FnMut(Side, Event),
}

impl Player for MatchPlayer<'_> {
    fn session(&mut self) -> &mut Session {
        self.versus.player_mut(self.side)
    }

    fn call(&mut self, step: Step) -> bool {
        let side = self.side;
        let on_event = &mut *self.on_event;
        match step {
            Step::Input(input) => self.versus.apply_together_with([(side, input)], on_event),
            Step::Wait(nanos) => {
                (self.versus).update_with(Duration::from_nanos(nanos), on_event);
                true
            }
            _ => step.call(self.versus.player_mut(side), &mut |event| {
                on_event(side, event)
            }),
        }
    }
}
