use core::fmt;

use rand_core::Rng;

use crate::piece::{BlockState, BlockType};
use crate::rules::{Dealer, Rules};

/// What follows the last block of a [script](crate::Tetris::script_blocks).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum AfterScript {
    /// The randomizer deals, from a fresh bag.
    Deal,
    /// The held block, if there is one, and then the game ends.
    End,
}

pub(crate) type Coming = (BlockType, BlockState);

/// The blocks to come: a ring that the randomizer keeps as long as the previews.
#[derive(Clone)]
pub(crate) struct Queue {
    /// The type in bits 2–4, the state in bits 0–1.
    ring: [u8; Self::CAPACITY],
    head: u8,
    len: u8,
    pub dealer: Dealer,
    pub when_empty: AfterScript,
}

impl Queue {
    pub const CAPACITY: usize = 32;

    pub const fn new(when_empty: AfterScript) -> Self {
        Self {
            ring: [0; Self::CAPACITY],
            head: 0,
            len: 0,
            dealer: Dealer::NEW,
            when_empty,
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Coming> + Clone {
        (0..self.len).map(|index| self.get(index))
    }

    /// Whether a script has run out and nothing follows it.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.len == 0 && self.when_empty == AfterScript::End
    }

    /// There must be room.
    #[inline]
    pub fn push(&mut self, (kind, state): Coming) {
        self.ring[self.slot(self.len)] = 4 * kind as u8 + state as u8;
        self.len = self.len.wrapping_add(1);
    }

    /// Takes the next block, and deals so that the previews stay full.
    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn pop(&mut self, rules: &Rules, rng: &mut impl Rng) -> Option<Coming> {
        while self.len <= rules.previews && self.when_empty == AfterScript::Deal {
            let kind = self.dealer.deal(rules.randomizer, rng);
            let fixed_state = rules.rotation.of(kind).spawn_state;
            let state = if rules.random_spawn_state {
                Dealer::deal_state(rng)
            } else {
                fixed_state
            };
            self.push((kind, state));
        }
        self.len = self.len.checked_sub(1)?;
        let next = self.get(0);
        self.head = self.head.wrapping_add(1);
        Some(next)
    }

    #[inline]
    fn get(&self, index: u8) -> Coming {
        let code = u32::from(self.ring[self.slot(index)]);
        (BlockType::from_bits(code / 4), BlockState::from_bits(code))
    }

    #[inline]
    fn slot(&self, index: u8) -> usize {
        usize::from(self.head.wrapping_add(index)) % Self::CAPACITY
    }
}

impl PartialEq for Queue {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
            && (self.dealer, self.when_empty) == (other.dealer, other.when_empty)
    }
}

impl Eq for Queue {}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.iter())
            .entry(&self.dealer)
            .entry(&self.when_empty)
            .finish()
    }
}
