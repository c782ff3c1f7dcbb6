//! Which block comes next.

use rand_core::Rng;

use crate::piece::{BlockState, BlockType};

/// How the next block's type is chosen.
///
/// A draw below `n` is `(next_u32() * n) >> 32`, and types are numbered as in
/// [`BlockType::ALL`]. No draw is ever rejected, so dealing ends even on a constant RNG, and is the
/// same on every target. The bias is under 2 parts in a billion. A random entry state is one more
/// draw below 4, after the type's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Randomizer {
    /// One draw below 7.
    Uniform,
    /// Each run of seven blocks has every type once: one draw among the types left, in order.
    SevenBag,
    /// One draw below 8; if it is 7 or repeats the last type, one more below 7.
    Nes,
    /// Up to four draws below 7, until one is none of the last four types; those start as four Zs.
    /// The first block is one draw below 4, among L, J, I and T.
    Tgm,
}

/// Any RNG, as code that is not generic sees it.
pub(crate) trait Entropy {
    fn draw(&mut self) -> u32;
}

impl<R: Rng> Entropy for R {
    #[inline]
    fn draw(&mut self) -> u32 {
        self.next_u32()
    }
}

/// What a randomizer remembers between blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dealer {
    /// The types left in the bag, in order, four bits each from the low end.
    bag: u32,
    bag_len: u8,
    pub last: Option<BlockType>,
    /// TGM's last four types, four bits each.
    pub history: u16,
}

impl Dealer {
    pub const NEW: Self = Self {
        bag: 0,
        bag_len: 0,
        last: None,
        history: 0,
    };

    #[inline]
    pub fn deal(&mut self, randomizer: Randomizer, rng: &mut dyn Entropy) -> BlockType {
        let index = match randomizer {
            Randomizer::Uniform => draw_below(7, rng),
            Randomizer::SevenBag => self.take_from_bag(rng),
            Randomizer::Nes => match draw_below(8, rng) {
                first if first < 7 && self.last != Some(BlockType::from_bits(first)) => first,
                _ => draw_below(7, rng),
            },
            Randomizer::Tgm => self.avoid_history(rng),
        };
        *self.last.insert(BlockType::from_bits(index))
    }

    #[inline]
    pub fn deal_state(rng: &mut dyn Entropy) -> BlockState {
        BlockState::from_bits(draw_below(4, rng))
    }

    #[inline]
    fn take_from_bag(&mut self, rng: &mut dyn Entropy) -> u32 {
        if self.bag_len == 0 {
            self.bag = 0x0654_3210;
            self.bag_len = 7;
        }
        let shift = 4 * draw_below(self.bag_len, rng);
        let taken = self.bag >> shift;
        let later = u32::MAX << shift;
        self.bag = (self.bag & !later) | (self.bag >> 4 & later);
        self.bag_len -= 1;
        taken
    }

    fn avoid_history(&mut self, rng: &mut dyn Entropy) -> u32 {
        let is_recent =
            |index| (0..4).any(|age| u32::from(self.history) >> (4 * age) & 0xF == index);
        let index = match self.last {
            None => BlockType::L as u32 + draw_below(4, rng),
            Some(_) => {
                let mut index = draw_below(7, rng);
                for _ in 1..4 {
                    if is_recent(index) {
                        index = draw_below(7, rng);
                    }
                }
                index
            }
        };
        self.history = self.history << 4 | index as u16;
        index
    }

    pub fn bag(self) -> impl ExactSizeIterator<Item = BlockType> + Clone {
        (0..self.bag_len).map(move |index| BlockType::from_bits(self.bag >> (4 * index)))
    }

    /// Makes the bag hold each type that `is_left` accepts.
    pub fn set_bag(&mut self, is_left: impl Fn(BlockType) -> bool) {
        self.bag = 0;
        self.bag_len = 0;
        let last_first = BlockType::ALL.into_iter().rev();
        for kind in last_first.filter(|&kind| is_left(kind)) {
            self.bag = self.bag << 4 | kind as u32;
            self.bag_len += 1;
        }
    }
}

#[inline]
pub(crate) fn draw_below(bound: u8, rng: &mut dyn Entropy) -> u32 {
    ((u64::from(rng.draw()) * u64::from(bound)) >> 32) as u32
}
