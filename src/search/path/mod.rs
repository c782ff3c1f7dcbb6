//! The moves that lead to a placement.

mod keys;
mod reachable;
mod routes;
mod shortest;
mod simulation;

use core::fmt;
use core::iter::FusedIterator;

use crate::rules::LastMove;
use crate::{Action, Block, Board, Rules, Spin};
use keys::Keys;
use simulation::Simulation;

pub use keys::Key;
pub(crate) use reachable::{Arrival, Timing};
pub use reachable::{Next, Reachable};
pub(crate) use routes::Detail;

/// The moves that lock a block at a placement: an iterator of [`Action`]s to
/// [`apply`](crate::Tetris::apply). Of the shortest ones, it is that which falls last.
///
/// The last is a hard drop. Under rules without one, or with a sonic drop in its place, it is the
/// blocked step down that locks; under rules with neither, the path ends with the block at rest, for
/// the lock delay to finish. A path whose last move locks the block, because it is out of resets,
/// ends with that.
#[derive(Clone)]
pub struct Path {
    keys: Keys,
    spin: Spin,
}

impl Path {
    pub(crate) const EMPTY: Self = Self {
        keys: Keys::EMPTY,
        spin: Spin::None,
    };

    /// The spin with which the block locks, if no time passes between the moves.
    pub const fn spin(&self) -> Spin {
        self.spin
    }

    pub(crate) fn after_hold(self) -> Option<Self> {
        let (mut keys, spin) = (Keys::EMPTY, self.spin);
        let mut actions = core::iter::once(Action::Hold).chain(self);
        actions.try_for_each(|action| keys.push(Key::Tap(action)))?;
        Some(Self { keys, spin })
    }
}

impl Iterator for Path {
    type Item = Action;

    fn next(&mut self) -> Option<Action> {
        self.keys.pop().map(Key::action)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.keys.len().into();
        (len, Some(len))
    }
}

/// The fewest presses that lock a block at a placement, where holding a button until the block
/// stops is one press. It ends as a [`Path`] does.
#[derive(Clone)]
pub struct Finesse(Keys);

impl Iterator for Finesse {
    type Item = Key;

    fn next(&mut self) -> Option<Key> {
        self.0.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.len().into();
        (len, Some(len))
    }
}

macro_rules! list_traits {
    ($($type:ty),*) => {$(
        impl ExactSizeIterator for $type {}

        impl FusedIterator for $type {}

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }
    )*};
}

list_traits!(Path, Finesse);

/// The lock that is wanted.
struct Target<'a> {
    board: &'a Board,
    rules: &'a Rules,
    placement: Block,
    spin: Option<Spin>,
}

impl Target<'_> {
    fn is(&self, block: Block, spin: Spin) -> bool {
        block.same_cells(self.placement) && self.spin.is_none_or(|wanted| wanted == spin)
    }

    /// Whether a straight drop makes the lock.
    fn is_under(&self, now: &Simulation) -> bool {
        let mut end = *now;
        end.fall.block().col == self.placement.col && {
            end.fall.drop(self.board);
            self.is(end.fall.block(), end.spin())
        }
    }

    fn finish_from(&self, end: &Simulation) -> Option<Spin> {
        self.finish(end.fall.block(), end.fall.falling().last_move)
    }

    /// The spin if a block that fits is locked from here, provided that this is the lock that is wanted.
    fn finish(&self, block: Block, last_move: LastMove) -> Option<Spin> {
        if (block.col, block.shape()) != (self.placement.col, self.placement.shape()) {
            return None;
        }
        let landing = self.board.dropped(block);
        let falls = landing != block;
        let last_move = if falls { LastMove::Other } else { last_move };
        let spin = self.rules.spins.judge(self.board, landing, last_move);
        (self.is(landing, spin) && (self.rules.drop_locks() || landing == block)).then_some(spin)
    }
}

/// The move that locks a block, if there is one.
fn locking_move(rules: &Rules) -> Option<Action> {
    match rules.drop_locks() {
        true => Some(Action::HardDrop),
        false => rules.soft_drop_locks().then_some(Action::MoveDown),
    }
}
