use core::fmt;

use crate::piece::{BlockState, BlockType};
use crate::rules::{Dealer, Entropy, Rules};

/// What follows the last block of a [script](crate::Tetris::script_blocks).
///
/// ```
/// use blockfall::{AfterScript, BlockType, Tetris};
/// use core::time::Duration;
///
/// let mut game = Tetris::from_seed(1);
/// game.script_blocks(&[BlockType::T], AfterScript::Wait)?;
/// game.hard_drop();
/// assert_eq!(game.block(), None);
/// game.push_blocks(&[BlockType::O])?; // it has come over the network
/// game.update(Duration::ZERO);
/// assert_eq!(game.block().unwrap().kind, BlockType::O);
/// # Ok::<(), blockfall::ScriptError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum AfterScript {
    /// The randomizer deals, from a fresh bag.
    Deal,
    /// The held block, if there is one, and then the game ends.
    End,
    /// The game waits for more to be [pushed](crate::Tetris::push_blocks).
    Wait,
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

    /// The same blocks, with nothing else known.
    pub const fn blocks_alone(&self) -> Self {
        Self {
            dealer: Dealer::NEW,
            when_empty: AfterScript::Deal,
            ..*self
        }
    }

    #[inline]
    pub fn has_next(&self) -> bool {
        self.len > 0 || self.when_empty == AfterScript::Deal
    }

    /// Whether the game must wait for the host to push a block.
    pub fn is_waiting(&self) -> bool {
        self.len == 0 && self.when_empty == AfterScript::Wait
    }

    /// There must be room.
    #[inline]
    pub fn push(&mut self, (kind, state): Coming) {
        debug_assert!(usize::from(self.len) < Self::CAPACITY);
        self.ring[self.slot(self.len)] = 4 * kind as u8 + state as u8;
        self.len += 1;
    }

    pub fn set_first(&mut self, coming: Coming) {
        let len = core::mem::take(&mut self.len);
        self.push(coming);
        self.len = len.max(1);
    }

    /// Takes the next block, and deals so that the previews stay full.
    #[inline]
    pub fn pop(&mut self, rules: &Rules, rng: &mut dyn Entropy) -> Option<Coming> {
        if self.len <= rules.previews && self.when_empty == AfterScript::Deal {
            self.deal(rules, rng);
        }
        if self.len <= rules.previews {
            self.deal_up_to(rules.previews + 1, rules, rng);
        }
        self.take()
    }

    pub fn fill_previews(&mut self, rules: &Rules, rng: &mut dyn Entropy) {
        self.deal_up_to(rules.previews, rules, rng);
    }

    /// Gives the blocks the states and the number that new rules need.
    pub fn adapt_to(&mut self, rules: &Rules, rng: &mut dyn Entropy) {
        if !rules.random_spawn_state {
            for _ in 0..self.len {
                if let Some((kind, _)) = self.take() {
                    self.push((kind, rules.rotation.of(kind).spawn_state));
                }
            }
        }
        self.fill_previews(rules, rng);
    }

    #[inline(never)]
    fn deal_up_to(&mut self, len: u8, rules: &Rules, rng: &mut dyn Entropy) {
        while self.len < len && self.when_empty == AfterScript::Deal {
            self.deal(rules, rng);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn deal(&mut self, rules: &Rules, rng: &mut dyn Entropy) {
        let kind = self.dealer.deal(rules.randomizer, rng);
        let state = if rules.random_spawn_state {
            Dealer::deal_state(rng)
        } else {
            rules.rotation.of(kind).spawn_state
        };
        self.push((kind, state));
    }

    #[inline]
    fn take(&mut self) -> Option<Coming> {
        self.len = self.len.checked_sub(1)?;
        let next = self.get(0);
        self.head = self.slot(1) as u8;
        Some(next)
    }

    #[inline]
    fn get(&self, index: u8) -> Coming {
        let code = u32::from(self.ring[self.slot(index)]);
        (BlockType::from_bits(code / 4), BlockState::from_bits(code))
    }

    #[inline]
    fn slot(&self, index: u8) -> usize {
        usize::from(self.head + index) % Self::CAPACITY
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
