//! The layout of the tuned search: a set of positions on a ten-column board, in a few words.
//!
//! A position is the column and row of the bottom left corner of the block's cells, with rows
//! counted upward. A word has six slots of ten bits, and the rows are dealt out to `N` words like
//! cards:
//!
//! ```text
//! N = 2    bits 54..64  44..54  34..44  24..34  14..24  4..14   0..4
//! word 0        row 10       8       6       4       2      0   margin
//! word 1        row 11       9       7       5       3      1   margin
//! ```
//!
//! So no row ever crosses from one word to the next: moving the whole set by any `(dx, dy)` is one
//! shift for each word, and a renaming of the words that costs nothing. A position that leaves by
//! the left wall comes into the last columns of the slot below, or into the margin, where no block
//! that wide fits.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::search::counting::{count_by_nibble, sum_by_byte, sum_bytes};

/// The kernels are built for 64-bit words, and would fill a microcontroller's flash.
pub(super) const HAS_KERNELS: bool = crate::board::HAS_WIDE_WORDS && cfg!(feature = "fast-search");

/// A `(right, up)` between the bottom left corners of two things.
pub(super) type Offset = (i32, i32);

/// The most words that a kernel uses.
pub(super) const MAX_WORDS: usize = 5;
pub(super) const WIDTH: i32 = 10;
pub(super) const SLOTS: i32 = 6;
pub(super) const MARGIN: i32 = 4;

/// The low bit of each slot.
const EACH_SLOT: u64 = 0x0004_0100_4010_0401 << MARGIN;
/// A ten-column board's empty row, as it is stored.
pub(super) const WALLS: u64 = 0xF801;

/// A `for` loop that is written out, and whose variable is a constant.
macro_rules! unrolled {
    (for $index:ident in [$($value:literal),*] $body:block) => {
        $({
            #[allow(non_upper_case_globals, reason = "it stands for a loop's variable")]
            const $index: usize = $value;
            $body
        })*
    };
}
pub(super) use unrolled;

/// A set with each word worked out by one expression. A loop here would be inlined thousands of
/// times before it is unrolled, and make the kernels several times as slow to compile.
macro_rules! each_word {
    ($word:ident => $value:expr) => {{
        let mut words = [0; N];
        unrolled!(for $word in [0, 1, 2, 3, 4] {
            if const { $word < N } {
                words[$word] = $value;
            }
        });
        Packed(words)
    }};
}
pub(super) use each_word;

#[derive(Clone, Copy)]
pub(super) struct Packed<const N: usize>(pub [u64; N]);

impl<const N: usize> Packed<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const ROWS: i32 = SLOTS * N as i32;

    /// The filled cells of a board, on `floor_rows` full rows. `row_at` gives the board's stored row
    /// at a height.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_rows(floor_rows: usize, row_at: impl Fn(usize) -> u16) -> Self {
        each_word!(word => {
            let mut bits = 0u64;
            unrolled!(for slot in [0, 1, 2, 3, 4, 5] {
                let height = (slot * N + word).checked_sub(floor_rows);
                let row = if let Some(height) = height { row_at(height) } else { u16::MAX };
                // Subtracted, not masked off: the walls of all rows then fold into one constant.
                let shift = slot as i32 * WIDTH + MARGIN - 1;
                bits = bits.wrapping_add(u64::from(row) << shift).wrapping_sub(WALLS << shift);
            });
            bits
        })
    }

    /// One position, or none if it is too high.
    pub fn single(x: i32, y: i32) -> Self {
        let bit = if y < Self::ROWS {
            1 << (y / N as i32 * WIDTH + MARGIN + x)
        } else {
            0
        };
        each_word!(word => if word as i32 == y % N as i32 { bit } else { 0 })
    }

    /// Every row of the columns from `first` to just before `end`.
    pub const fn columns(first: i32, end: i32) -> Self {
        Self([EACH_SLOT * ((1 << end) - (1 << first)); N])
    }

    /// The margin, and every row of the columns from `first` on.
    pub const fn outside(first: i32) -> Self {
        Self([!Self::columns(0, first).0[0]; N])
    }

    /// Every position moved. The caller masks away those that have left the board.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn moved(self, right: i32, up: i32) -> Self {
        // Raised by whole slots, so that the division is of a number that is not negative.
        let raised = (16 * N as i32 - up) as usize;
        each_word!(word => {
            let bits = right + (16 - ((word + raised) / N) as i32) * WIDTH;
            let source = self.0[(word + raised) % N];
            if bits < 0 { source >> -bits } else { source << bits }
        })
    }

    /// Every position moved by one to the left, to the right and down.
    ///
    /// A block that is one column wide `is_thin`. It fits the last column of a slot, and so must be
    /// kept from stepping between that and the first column of the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stepped(self, is_thin: bool) -> Self {
        let inner = if is_thin {
            const { Self::columns(0, WIDTH - 1).0[0] }
        } else {
            u64::MAX
        };
        let down = self.moved(0, -1);
        each_word!(word => (self.0[word] & inner) << 1 | self.0[word] >> 1 & inner | down.0[word])
    }

    /// The positions that have one of these cells at `offset`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn seen_from(self, (right, up): Offset) -> Self {
        self.moved(-right, -up)
    }

    /// The cells, and all that are under one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with_shadows(mut self) -> Self {
        unrolled!(for distance in [1, 2, 4, 8, 16] {
            if const { (distance as i32) < Self::ROWS } {
                self = self | self.moved(0, -(distance as i32));
            }
        });
        self
    }

    /// Words `2 * index` and the next, of a set in which no position is right above another.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pair(&self, index: usize) -> WordPair {
        let upper = if 2 * index + 1 < N {
            self.0[2 * index + 1]
        } else {
            0
        };
        WordPair {
            either: self.0[2 * index] | upper,
            upper,
        }
    }

    /// The number of positions in four such sets.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count_unstacked([a, b, c, d]: &[Self; 4]) -> u16 {
        let mut count = 0;
        unrolled!(for index in [0, 1, 2] {
            if const { 2 * index < N } {
                count += count_four([a.pair(index), b.pair(index), c.pair(index), d.pair(index)]);
            }
        });
        count
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_empty(self) -> bool {
        let mut bits = 0;
        unrolled!(for word in [0, 1, 2, 3, 4] {
            if const { word < N } {
                bits |= self.0[word];
            }
        });
        bits == 0
    }
}

/// Two words of a set of placements, laid over each other. No bit is in both, since a block can't
/// rest right above where it fits. That halves the words to count and to list.
#[derive(Clone, Copy, Debug)]
pub(super) struct WordPair {
    pub either: u64,
    /// Those of the second word, which are one row higher.
    pub upper: u64,
}

impl WordPair {
    pub const EMPTY: Self = Self {
        either: 0,
        upper: 0,
    };
}

#[inline]
fn count_four([a, b, c, d]: [WordPair; 4]) -> u16 {
    let (a, b, c, d) = (a.either, b.either, c.either, d.either);
    if cfg!(any(target_feature = "popcnt", target_family = "wasm")) {
        return (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as u16;
    }
    // At most 240, so a byte holds the sum.
    let two = |one, other| sum_by_byte(count_by_nibble(one) + count_by_nibble(other));
    sum_bytes(two(a, b) + two(c, d)).into()
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident),*) => {$(
        impl<const N: usize> $trait for Packed<N> {
            type Output = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self, other: Self) -> Self {
                each_word!(word => self.0[word].$method(other.0[word]))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Packed<N> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn not(self) -> Self {
        each_word!(word => !self.0[word])
    }
}
