//! Whole routes, by a breadth-first search forward from the block.
//!
//! In each step the player presses one key or none, and then a pace passes. Only the first arrival
//! at a position is followed further. That makes this several times as quick as the search in
//! `in_time`, and lets it miss a lock that needs a slower route with more resets left. Every route
//! that it finds can be played.

use core::ops::ControlFlow;

use super::Aim;
use super::keys::{Key, Route};
use super::reachable::Reachable;
use super::simulation::Simulation;
use crate::piece::Block;
use crate::rules::{Action, Spin};
use crate::search::block_set::BlockSet;

/// Room for two steps' worth of positions, on the widest board.
const QUEUE: usize = 128;

/// Of two routes that are equally long, the one whose steps come earlier here is found. `None` waits.
const TAPS: &[Option<Key>] = &[
    Some(Key::Tap(Action::Rotate)),
    Some(Key::Tap(Action::RotateBack)),
    Some(Key::Tap(Action::RotateHalf)),
    Some(Key::Tap(Action::MoveLeft)),
    Some(Key::Tap(Action::MoveRight)),
    Some(Key::Tap(Action::MoveDown)),
    Some(Key::Tap(Action::HardDrop)),
    None,
];
const HOLDS_AND_TAPS: &[Option<Key>] = &[
    Some(Key::Hold(Action::MoveLeft)),
    Some(Key::Hold(Action::MoveRight)),
    Some(Key::Tap(Action::Rotate)),
    Some(Key::Tap(Action::RotateBack)),
    Some(Key::Tap(Action::RotateHalf)),
    Some(Key::Tap(Action::MoveLeft)),
    Some(Key::Tap(Action::MoveRight)),
    Some(Key::Tap(Action::MoveDown)),
    Some(Key::Hold(Action::MoveDown)),
];

/// A lock, and how to get there.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub placement: Block,
    pub spin: Spin,
    /// The steps before the block drops straight down.
    pub steps: u16,
    pub rows_to_drop: u8,
}

impl Arrival {
    #[inline]
    fn after(mut end: Simulation, steps: u16) -> Self {
        let rows_to_drop = end.fall.drop(end.around.board);
        Self {
            placement: end.fall.block().in_first_state(),
            spin: end.spin(),
            steps,
            rows_to_drop,
        }
    }

    fn is(&self, placement: Block, spin: Spin) -> bool {
        self.placement.same_cells(placement) && self.spin == spin
    }
}

/// Which arrivals a search follows further.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// The first at each position.
    Positions,
    /// The first in each state and column. It is quicker again, but never lowers a block to tuck it.
    Columns,
}

impl Reachable<'_> {
    /// Passes on each pair of a placement and a spin once, with the shortest route to it.
    pub(crate) fn for_each_arrival(&self, detail: Detail, mut found: impl FnMut(Arrival)) {
        let mut seen = [BlockSet::EMPTY; 3];
        _ = explore(&self.0, TAPS, detail, &mut |end, route| {
            let arrival = Arrival::after(*end, route.len());
            let seen = &mut seen[arrival.spin as usize];
            if !seen.contains(arrival.placement) {
                seen.insert(arrival.placement);
                found(arrival);
            }
            ControlFlow::Continue(())
        });
    }

    /// The fewest taps and waits after which a straight drop makes this lock.
    pub(crate) fn route(&self, placement: Block, spin: Spin) -> Option<Route> {
        first_route(&self.0, TAPS, |end| {
            Arrival::after(*end, 0).is(placement, spin)
        })
    }

    /// Whether a straight drop after `route` makes this lock.
    pub(crate) fn leads_to(&self, route: Route, placement: Block, spin: Spin) -> bool {
        let end = route.steps().try_fold(self.0, after_step);
        end.is_some_and(|end| Arrival::after(end, 0).is(placement, spin))
    }
}

/// The fewest taps and holds after which only the lock is left.
pub(super) fn fewest_presses(start: &Simulation, aim: &Aim) -> Option<Route> {
    first_route(start, HOLDS_AND_TAPS, |end| aim.finish_from(end).is_some())
}

fn first_route(
    start: &Simulation,
    steps: &[Option<Key>],
    is_there: impl Fn(&Simulation) -> bool,
) -> Option<Route> {
    let found = explore(start, steps, Detail::Positions, &mut |end, route| {
        if is_there(end) {
            ControlFlow::Break(*route)
        } else {
            ControlFlow::Continue(())
        }
    });
    found.break_value()
}

/// `None` if the block has already locked, or if the key does nothing.
#[inline]
fn after_step(mut simulation: Simulation, step: Option<Key>) -> Option<Simulation> {
    if simulation.has_locked || step.is_some_and(|key| !simulation.press(key)) {
        return None;
    }
    simulation.wait(1);
    Some(simulation)
}

fn only_falls(step: Option<Key>) -> bool {
    step.is_none_or(|key| matches!(key.action(), Action::MoveDown | Action::HardDrop))
}

/// Whether no kick could touch the stack or the top. Then any move could as well have come before
/// the last fall.
fn is_in_the_open(simulation: &Simulation) -> bool {
    (2..i32::from(simulation.around.board.stack_top()) - 6).contains(&simulation.fall.block().row)
}

/// Passes on the ends of routes, the shortest first, until `found` has had enough. It leaves out
/// some that drop to the same lock as an earlier one.
#[inline(never)]
fn explore(
    start: &Simulation,
    steps: &[Option<Key>],
    detail: Detail,
    found: &mut dyn FnMut(&Simulation, &Route) -> ControlFlow<Route>,
) -> ControlFlow<Route> {
    let spot = |block: Block| match detail {
        Detail::Positions => block,
        Detail::Columns => Block { row: 0, ..block },
    };
    let can_spin = start.around.rules.spins.applies_to(start.fall.block().kind);
    let mut visited = BlockSet::EMPTY;
    visited.insert(spot(start.fall.block()));
    found(start, &Route::EMPTY)?;

    let mut queue = [(start.fall, Route::EMPTY); QUEUE];
    let (mut front, mut back) = (0, 1);
    while front != back {
        let (fall, route) = queue[front % QUEUE];
        front += 1;
        let from = start.later(fall, route.len());
        let keeps_falling = route.last().is_some_and(only_falls) && is_in_the_open(&from);
        for &step in steps {
            if keeps_falling && !only_falls(step) {
                continue;
            }
            let Some((end, route)) = after_step(from, step).zip(route.then(step)) else {
                continue;
            };
            let spot = spot(end.fall.block());
            let is_new = !visited.contains(spot);
            if is_new && !end.has_locked && back - front < QUEUE {
                visited.insert(spot);
                queue[back % QUEUE] = (end.fall, route);
                back += 1;
            }
            let may_be_new = is_new || detail == Detail::Columns;
            let rests = end.fall.is_resting();
            if may_be_new && (rests || !only_falls(step)) || can_spin && rests {
                found(&end, &route)?;
            }
        }
    }
    ControlFlow::Continue(())
}
