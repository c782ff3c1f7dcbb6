//! The moves that lead to a placement.

mod in_time;
mod reachable;
mod shortest;
mod simulation;

use core::fmt;
use core::iter::FusedIterator;

pub use reachable::{Next, Reachable};
use shortest::Trail;

use super::block_set::{COLUMNS, ROWS};
use crate::board::Board;
use crate::piece::Block;
use crate::rules::{Action, LastMove, Rules, Spin};

/// No shortest path passes a position twice.
const POSITIONS: usize = 4 * ROWS * COLUMNS;

/// The moves that a path is made of. Among shortest paths the earlier ones come first, so a block
/// falls last: gravity will do that part by itself.
const MOVES: [Action; 6] = [
    Action::Rotate,
    Action::RotateBack,
    Action::RotateHalf,
    Action::MoveLeft,
    Action::MoveRight,
    Action::MoveDown,
];

/// The moves that lock a block at a placement: an iterator of [`Action`]s to
/// [`apply`](crate::Tetris::apply). Of the shortest ones, it is that which falls last.
///
/// The last is a hard drop. Under rules without one it is the blocked step down that locks; under
/// rules with neither, the path ends with the block at rest, for the lock delay to finish. A path
/// whose last move locks the block, because it is out of resets, ends with that.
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
    #[must_use]
    pub const fn spin(&self) -> Spin {
        self.spin
    }
}

impl Iterator for Path {
    type Item = Action;

    fn next(&mut self) -> Option<Action> {
        self.keys.pop().map(Key::action)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.keys.size_hint()
    }
}

/// The fewest presses that lock a block at a placement: see [`Placements::finesse`](super::Placements::finesse).
#[derive(Clone)]
pub struct Finesse(Keys);

impl Finesse {
    pub(super) fn find(
        board: &Board,
        start: Block,
        rules: &Rules,
        placement: Block,
    ) -> Option<Self> {
        let (mut keys, aim) = (
            Keys::EMPTY,
            Aim {
                board,
                rules,
                placement,
                spin: None,
            },
        );
        let mut trail = Trail::BLANK;
        trail.walk(&aim, start, LastMove::Other, true, |key| keys.push(key))?;
        locking_move(rules)
            .into_iter()
            .try_for_each(|action| keys.push(Key::Tap(action)))?;
        Some(Self(keys))
    }
}

impl Iterator for Finesse {
    type Item = Key;

    fn next(&mut self) -> Option<Key> {
        self.0.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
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

/// One press of a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// It makes its move once.
    Tap(Action),
    /// Left, right or down is held until the block stops.
    Hold(Action),
}

impl Key {
    /// The button.
    #[must_use]
    pub const fn action(self) -> Action {
        match self {
            Self::Tap(action) | Self::Hold(action) => action,
        }
    }
}

/// Keys at four bits each, which keeps a search within a microcontroller's stack.
#[derive(Clone)]
struct Nibbles([u8; POSITIONS / 2]);

impl Nibbles {
    const BLANK: Self = Self([0; POSITIONS / 2]);

    fn get(&self, index: usize) -> Option<Key> {
        let code = usize::from(self.0.get(index / 2)? >> (index % 2 * 4) & 0xF).checked_sub(1)?;
        let action = *Action::ALL.get(code % 8)?;
        Some(if code < 8 {
            Key::Tap(action)
        } else {
            Key::Hold(action)
        })
    }

    /// The place must be blank.
    fn set(&mut self, index: usize, key: Key) -> Option<()> {
        let code = 1 + key.action() as u8 + if matches!(key, Key::Hold(_)) { 8 } else { 0 };
        *self.0.get_mut(index / 2)? |= code << (index % 2 * 4);
        Some(())
    }
}

#[derive(Clone)]
struct Keys {
    keys: Nibbles,
    first: u16,
    end: u16,
}

impl Keys {
    const EMPTY: Self = Self {
        keys: Nibbles::BLANK,
        first: 0,
        end: 0,
    };

    fn push(&mut self, key: Key) -> Option<()> {
        self.keys.set(self.end.into(), key)?;
        self.end += 1;
        Some(())
    }

    fn clear(&mut self) {
        self.keys.0.fill(0);
        (self.first, self.end) = (0, 0);
    }

    fn pop(&mut self) -> Option<Key> {
        let key = self.keys.get(self.first.into())?;
        self.first += 1;
        Some(key)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = usize::from(self.end - self.first);
        (len, Some(len))
    }
}

/// The lock that is wanted.
struct Aim<'a> {
    board: &'a Board,
    rules: &'a Rules,
    placement: Block,
    spin: Option<Spin>,
}

impl Aim<'_> {
    fn is(&self, block: Block, spin: Spin) -> bool {
        block.same_cells(self.placement) && self.spin.is_none_or(|wanted| wanted == spin)
    }

    /// The spin if a block that fits is locked from here, provided that this is the lock that is wanted.
    fn finish(&self, block: Block, last_move: LastMove) -> Option<Spin> {
        if (block.col, block.shape()) != (self.placement.col, self.placement.shape()) {
            return None;
        }
        let landing = self.board.dropped(block);
        let last_move = if landing == block {
            last_move
        } else {
            LastMove::Other
        };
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
