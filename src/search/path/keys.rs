//! Presses, and queues of them at four bits each, which keeps a search within a microcontroller's stack.

use crate::rules::Action;

/// One press of a button, as [`Finesse`](super::Finesse) counts them.
///
/// ```
/// use blockfall::{Action, search::Key};
///
/// let to_the_wall = Key::Hold(Action::MoveLeft);
/// assert_eq!(to_the_wall.action(), Action::MoveLeft);
/// ```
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

/// Two places in each byte. A place is 0 if blank, 1 to 8 for a tap, and 9 to 11 for a hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nibbles<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> Nibbles<BYTES> {
    pub const BLANK: Self = Self([0; BYTES]);

    #[inline]
    pub fn get(&self, index: usize) -> Option<Key> {
        let code = usize::from(self.0.get(index / 2)? >> (index % 2 * 4) & 0xF).checked_sub(1)?;
        let action = *Action::ALL.get(code % 8)?;
        Some(if code < 8 {
            Key::Tap(action)
        } else {
            Key::Hold(action)
        })
    }

    /// The place must be blank.
    #[inline]
    pub fn set(&mut self, index: usize, key: Option<Key>) -> Option<()> {
        let code = match key {
            None => 0,
            Some(Key::Tap(action)) => 1 + action as u8,
            Some(Key::Hold(action)) => 9 + action as u8,
        };
        *self.0.get_mut(index / 2)? |= code << (index % 2 * 4);
        Some(())
    }
}

/// A queue of steps, each a key or a wait.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steps<const BYTES: usize> {
    places: Nibbles<BYTES>,
    first: u16,
    end: u16,
}

/// Up to 56 steps: down the highest board, with moves to spare.
pub(crate) type Route = Steps<28>;

impl<const BYTES: usize> Steps<BYTES> {
    pub const EMPTY: Self = Self {
        places: Nibbles::BLANK,
        first: 0,
        end: 0,
    };

    pub const fn len(&self) -> u16 {
        self.end - self.first
    }

    pub(super) fn push(&mut self, key: Key) -> Option<()> {
        self.places.set(self.end.into(), Some(key))?;
        self.end += 1;
        Some(())
    }

    #[inline]
    pub(super) fn then(mut self, step: Option<Key>) -> Option<Self> {
        self.places.set(self.end.into(), step)?;
        self.end += 1;
        Some(self)
    }

    pub(super) fn clear(&mut self) {
        self.places.0.fill(0);
        self.first = 0;
        self.end = 0;
    }

    /// The first step, if there is one.
    pub fn pop(&mut self) -> Option<Option<Key>> {
        let step = self.steps().next()?;
        self.first += 1;
        Some(step)
    }

    #[inline]
    pub(super) fn last(&self) -> Option<Option<Key>> {
        self.steps().next_back()
    }

    #[inline]
    pub(super) fn steps(&self) -> impl DoubleEndedIterator<Item = Option<Key>> {
        (self.first..self.end).map(|index| self.places.get(index.into()))
    }
}
