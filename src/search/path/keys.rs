//! Presses, and queues of them at four bits each, which keeps a search within a microcontroller's stack.

use crate::rules::Action;
use crate::search::block_set::{COLUMNS, ROWS};

/// A place for each position of a block, which is more than the longest of shortest paths takes.
const BYTES: usize = 4 * ROWS * COLUMNS / 2;

/// One press of a button, as [`Finesse`](super::Finesse) counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// It makes its move once.
    Tap(Action),
    /// Left, right or down is held until the block stops.
    Hold(Action),
}

impl Key {
    /// The button.
    pub const fn action(self) -> Action {
        match self {
            Self::Tap(action) | Self::Hold(action) => action,
        }
    }
}

/// Two places in each byte. A place is 0 if blank, 1 to 8 for a tap, and 9 to 11 for a hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeyTable([u8; BYTES]);

impl KeyTable {
    pub const BLANK: Self = Self([0; BYTES]);

    #[inline]
    pub fn get(&self, index: usize) -> Option<Key> {
        let code = usize::from(self.0.get(index / 2)? >> (index % 2 * 4) & 0xF).checked_sub(1)?;
        let action = *Action::ALL.get(code % 8)?;
        let kind_of_key = if code < 8 { Key::Tap } else { Key::Hold };
        Some(kind_of_key(action))
    }

    /// The place must be blank.
    #[inline]
    pub fn set(&mut self, index: usize, key: Key) -> Option<()> {
        let code = match key {
            Key::Tap(action) => 1 + action as u8,
            Key::Hold(action) => 9 + action as u8,
        };
        *self.0.get_mut(index / 2)? |= code << (index % 2 * 4);
        Some(())
    }
}

/// A queue of keys.
#[derive(Clone)]
pub(super) struct Keys {
    places: KeyTable,
    first: u16,
    end: u16,
}

impl Keys {
    pub const EMPTY: Self = Self {
        places: KeyTable::BLANK,
        first: 0,
        end: 0,
    };

    pub const fn len(&self) -> u16 {
        self.end - self.first
    }

    pub fn push(&mut self, key: Key) -> Option<()> {
        self.places.set(self.end.into(), key)?;
        self.end += 1;
        Some(())
    }

    pub fn pop(&mut self) -> Option<Key> {
        let key = self.places.get(self.first.into())?;
        self.first += 1;
        Some(key)
    }

    pub fn clear(&mut self) {
        self.places.0.fill(0);
        self.first = 0;
        self.end = 0;
    }
}
