//! The search in time: breadth first, forward from the block, over all that the block remembers.
//!
//! In each step the player presses one key or none, and then a pace passes. An arrival at a position
//! is followed further only if it is better in some way than each earlier one there: in its resets,
//! its kicks, its lock timer, or the row that renews them. With no time passing that loses nothing.
//! In time it can lose a lock that needs just the right beat of gravity, as beats are not compared.

use core::ops::ControlFlow;

use super::Key;
use super::simulation::Simulation;
use crate::fall::{Fall, LiveBlock};
use crate::piece::{Block, BlockState, BlockType};
use crate::rules::nanos::Nanos;
use crate::rules::{Action, LockReset};
use crate::search::block_set::BlockSet;
use crate::stored::fields::NamedFields;

/// Room for the arrivals that are still to be followed, and for those that they are compared with.
const ROOM_IN_TIME: usize = 256;
/// With no time passing a block can climb a tall stack that is full of holes, and the worst of
/// thousands of those took 500. A microcontroller has no room for such a stack's last few locks.
const ROOM_AT_LEISURE: usize = if cfg!(target_os = "none") { 256 } else { 1024 };

/// Of two routes that are equally long, the one whose steps come earlier here is found. `None` waits.
pub(super) const TAPS: &[Option<Key>] = &[
    Some(Key::Tap(Action::Rotate)),
    Some(Key::Tap(Action::RotateBack)),
    Some(Key::Tap(Action::RotateHalf)),
    Some(Key::Tap(Action::MoveLeft)),
    Some(Key::Tap(Action::MoveRight)),
    Some(Key::Tap(Action::MoveDown)),
    Some(Key::Tap(Action::HardDrop)),
    None,
];
pub(super) const HOLDS_AND_TAPS: &[Option<Key>] = &[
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

/// How long a route is, and how it begins. A new search after that step finds the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Route {
    pub steps: u16,
    pub first: Option<Key>,
}

impl Route {
    fn then(self, step: Option<Key>) -> Self {
        Self {
            steps: self.steps.saturating_add(1),
            first: if self.steps == 0 { step } else { self.first },
        }
    }
}

/// Which arrivals a search tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Those in different states or columns. It is the quickest, but never lowers a block to tuck it.
    Columns,
    /// Those at different positions, or with more left of something.
    Positions,
    /// Also those on different beats of gravity, as far as there is room.
    Beats,
}

/// The shortest route after which the block `is_there`.
pub(super) fn shortest_route(
    start: &Simulation,
    steps: &[Option<Key>],
    detail: Detail,
    is_there: impl Fn(&Simulation) -> bool,
) -> Option<Route> {
    let found = explore(start, steps, detail, &mut |end, route| {
        if is_there(end) {
            ControlFlow::Break(route)
        } else {
            ControlFlow::Continue(())
        }
    });
    found.break_value()
}

/// Passes on the ends of routes, the shortest first, until `found` has had enough. It leaves out
/// some that drop to the same lock as an earlier one.
pub(super) fn explore(
    start: &Simulation,
    steps: &[Option<Key>],
    detail: Detail,
    found: &mut dyn FnMut(&Simulation, Route) -> ControlFlow<Route>,
) -> ControlFlow<Route> {
    if start.pace == 0 && detail != Detail::Columns {
        explore_in::<ROOM_AT_LEISURE>(start, steps, detail, found)
    } else {
        explore_in::<ROOM_IN_TIME>(start, steps, detail, found)
    }
}

#[inline(never)]
fn explore_in<const ROOM: usize>(
    start: &Simulation,
    steps: &[Option<Key>],
    detail: Detail,
    found: &mut dyn FnMut(&Simulation, Route) -> ControlFlow<Route>,
) -> ControlFlow<Route> {
    found(start, Route::default())?;
    let kind = start.fall.block().kind;
    let can_spin = start.around.rules.spins.applies_to(kind);
    let mut queue = Frontier {
        nodes: [RouteEnd::default(); ROOM],
        front: 0,
        len: 0,
        visited: BlockSet::EMPTY,
        settled: BlockSet::EMPTY,
        detail,
    };
    queue.offer(start, Route::default());
    while let Some(node) = queue.pop(kind, steps.len()) {
        let from = node.resume(start);
        let can_fall = start.pace > 0 && !from.fall.is_resting();
        for &step in steps {
            let mut end = from;
            if !step.map_or(can_fall, |key| end.press(key)) {
                continue;
            }
            end.wait();
            let route = node.route.then(step);
            let may_be_new = queue.offer(&end, route) || detail == Detail::Columns;
            let only_falls =
                step.is_none_or(|key| matches!(key.action(), Action::MoveDown | Action::HardDrop));
            let rests = end.fall.is_resting();
            if may_be_new && (rests || !only_falls) || can_spin && rests {
                found(&end, route)?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// A [`Simulation`] in a few bytes. What the rules or the pace make no use of is left at zero.
#[derive(Clone, Copy, Default)]
struct RouteEnd {
    /// The row, and the state and column together.
    position: (i8, u8),
    beat: Nanos,
    rested: Nanos,
    lowest_row: u8,
    has_touched: bool,
    moves: u16,
    lifts: u16,
    route: Route,
}

impl RouteEnd {
    #[inline]
    fn of(now: &Simulation, route: Route) -> Self {
        let (falling, block) = (now.fall.falling(), now.fall.block());
        let up_to = |limit: u8| falling.moves.min(u16::from(limit) + 1);
        let (has_touched, moves, lifts) = match now.around.rules.lock_reset() {
            Some(LockReset::Extended(limit)) => (falling.has_touched, up_to(limit), falling.lifts),
            Some(LockReset::Counted(limit)) => (false, up_to(limit), falling.lifts),
            Some(LockReset::Step) | None => (false, 0, falling.lifts),
            Some(LockReset::Infinite) => (false, 0, 0),
        };
        Self {
            position: (block.row as i8, (4 * block.col) as u8 | block.state as u8),
            beat: now.fall.beat(),
            rested: if now.pace > 0 { falling.rested } else { 0 },
            lowest_row: falling.lowest_row,
            has_touched,
            moves,
            lifts,
            route,
        }
    }

    #[inline]
    fn block(&self, kind: BlockType) -> Block {
        let (row, rest) = self.position;
        let state = BlockState::from_bits(rest.into());
        Block::new(kind, state, row.into(), (rest / 4).into())
    }

    #[inline]
    fn resume<'a>(&self, start: &Simulation<'a>) -> Simulation<'a> {
        let falling = LiveBlock {
            block: self.block(start.fall.block().kind),
            rested: self.rested,
            lowest_row: self.lowest_row,
            has_touched: self.has_touched,
            moves: self.moves,
            lifts: self.lifts,
            ..LiveBlock::BLANK
        };
        let fall = Fall::resume(falling, self.beat, start.around.board);
        start.later(fall, self.route.steps)
    }

    /// Whether it has used up nothing, so that no other arrival at its position can do more.
    #[inline]
    fn is_fresh(&self, now: &Simulation) -> bool {
        let has_risen = i32::from(self.lowest_row) > now.fall.block().bottom_row();
        (self.rested, self.moves, self.lifts) == (0, 0, 0)
            && (!self.has_touched || now.fall.is_resting())
            && (!has_risen || now.around.rules.lock_reset() == Some(LockReset::Infinite))
    }

    #[inline]
    fn is_as_good_as(&self, other: &Self, detail: Detail) -> bool {
        self.position == other.position
            && self.rested <= other.rested
            && self.lowest_row <= other.lowest_row
            && self.has_touched <= other.has_touched
            && self.moves <= other.moves
            && self.lifts <= other.lifts
            && (detail != Detail::Beats || self.beat == other.beat)
    }
}

/// The arrivals in their order. Those before `front` have been followed, and stay for comparison.
struct Frontier<const ROOM: usize> {
    nodes: [RouteEnd; ROOM],
    front: usize,
    len: usize,
    visited: BlockSet,
    /// The positions at which no later arrival is wanted.
    settled: BlockSet,
    detail: Detail,
}

impl<const ROOM: usize> Frontier<ROOM> {
    /// Tells whether the arrival is new. If so it is kept, unless the block has locked.
    #[inline]
    fn offer(&mut self, now: &Simulation, route: Route) -> bool {
        let mut spot = now.fall.block();
        if self.detail == Detail::Columns {
            spot.row = 0;
        }
        if self.settled.contains(spot) {
            return false;
        }
        if now.has_locked {
            return true;
        }
        let node = RouteEnd::of(now, route);
        let settles = match self.detail {
            Detail::Columns => true,
            Detail::Positions => node.is_fresh(now),
            Detail::Beats => false,
        };
        let covers = |old: &RouteEnd| old.is_as_good_as(&node, self.detail);
        let kept = self.nodes.get(..self.len).unwrap_or_default();
        if !settles && self.visited.contains(spot) && kept.iter().rev().any(covers) {
            return false;
        }
        if let Some(slot) = self.nodes.get_mut(self.len) {
            *slot = node;
            self.len += 1;
            self.visited.insert(spot);
            if settles {
                self.settled.insert(spot);
            }
        }
        true
    }

    /// The next arrival to follow, after making room for as many `successors`.
    #[inline]
    fn pop(&mut self, kind: BlockType, successors: usize) -> Option<RouteEnd> {
        if self.len + successors > ROOM {
            self.forget(kind);
        }
        let node = *self.nodes.get(..self.len)?.get(self.front)?;
        self.front += 1;
        Some(node)
    }

    /// Drops the followed arrivals that the search can end without: those at settled positions, those
    /// that a later one is as good as, and those whose lowest row no open route has.
    fn forget(&mut self, kind: BlockType) {
        let row_bit = |node: &RouteEnd| 1u64 << (node.lowest_row % 64);
        let open = self.nodes.get(self.front..self.len).unwrap_or_default();
        let open_rows = open.iter().fold(0, |rows, node| rows | row_bit(node));
        let (followed, len) = (self.front, self.len.min(ROOM));
        (self.front, self.len) = (0, 0);
        for index in 0..len {
            let node = self.nodes[index];
            let mut later = self.nodes.iter().take(len).skip(index + 1);
            let is_needed = index >= followed
                || open_rows & row_bit(&node) != 0
                    && !self.settled.contains(node.block(kind))
                    && !later.any(|new| new.is_as_good_as(&node, self.detail));
            if is_needed {
                self.nodes[self.len % ROOM] = node;
                self.len += 1;
                self.front += usize::from(index < followed);
            }
        }
    }
}
