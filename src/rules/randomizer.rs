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
}

/// What a randomizer remembers between blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dealer {
    /// The types left in the bag, in order, four bits each from the low end.
    bag: u32,
    bag_len: u8,
    pub last: Option<BlockType>,
}

impl Dealer {
    pub const NEW: Self = Self {
        bag: 0,
        bag_len: 0,
        last: None,
    };

    #[inline]
    pub fn deal(&mut self, randomizer: Randomizer, rng: &mut impl Rng) -> BlockType {
        let index = match randomizer {
            Randomizer::Uniform => draw_below(7, rng),
            Randomizer::SevenBag => self.take_from_bag(rng),
            Randomizer::Nes => match draw_below(8, rng) {
                first if first < 7 && self.last != Some(BlockType::from_bits(first)) => first,
                _ => draw_below(7, rng),
            },
        };
        *self.last.insert(BlockType::from_bits(index))
    }

    #[inline]
    pub fn deal_state(rng: &mut impl Rng) -> BlockState {
        BlockState::from_bits(draw_below(4, rng))
    }

    #[inline]
    fn take_from_bag(&mut self, rng: &mut impl Rng) -> u32 {
        if self.bag_len == 0 {
            (self.bag, self.bag_len) = (0x0654_3210, 7);
        }
        let shift = 4 * draw_below(self.bag_len, rng);
        let taken = self.bag.wrapping_shr(shift);
        let later = u32::MAX.wrapping_shl(shift);
        self.bag = (self.bag & !later) | (self.bag >> 4 & later);
        self.bag_len = self.bag_len.wrapping_sub(1);
        taken
    }
}

#[cfg(feature = "serde")]
impl Dealer {
    pub fn bag(self) -> impl Iterator<Item = BlockType> {
        (0..self.bag_len.min(7)).map(move |index| BlockType::from_bits(self.bag >> (4 * index)))
    }

    /// The dealer whose bag holds each type that is in `bag`, once.
    pub fn with_bag(bag: &[BlockType], last: Option<BlockType>) -> Self {
        let left = BlockType::ALL.into_iter().filter(|kind| bag.contains(kind));
        left.rfold(Self { last, ..Self::NEW }, |dealer, kind| Self {
            bag: (dealer.bag << 4) + kind as u32,
            bag_len: dealer.bag_len + 1,
            last,
        })
    }
}

#[inline]
fn draw_below(bound: u8, rng: &mut impl Rng) -> u32 {
    ((u64::from(rng.next_u32()) * u64::from(bound)) >> 32) as u32
}
