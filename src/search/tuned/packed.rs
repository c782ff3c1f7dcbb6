//! The layout of the tuned search: a set of positions on a ten-column board, in a few words.
//!
//! A position is the column and row of the bottom left corner of the block's cells, with rows
//! counted upward. A word has six slots of ten bits, and the rows are dealt out to `N` words like
//! cards:
//!
//! ```text
//! N = 2    bit 63   53..63  43..53  33..43  23..33  13..23  3..13   0..3
//! word 0    spare   row 10       8       6       4       2      0   margin
//! word 1    spare   row 11       9       7       5       3      1   margin
//! ```
//!
//! So no row ever crosses from one word to the next: moving the whole set by any `(dx, dy)` is one
//! shift for each word, and a renaming of the words that costs nothing. A position that leaves by
//! the left wall comes into the last columns of the slot below, or into the margin, where no block
//! that wide fits.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::search::popcount::{count_by_nibble, sum_by_lane, sum_lanes};

/// A `(right, up)` between the bottom left corners of two things.
pub(super) type Offset = (i32, i32);

/// The most words that a kernel uses.
pub(super) const MAX_WORDS: usize = 5;
pub(super) const WIDTH: i32 = 10;
pub(super) const SLOTS: i32 = 6;
pub(super) const MARGIN: i32 = 3;

/// The low bit of each slot.
const EACH_SLOT: u64 = 0x0004_0100_4010_0401 << MARGIN;
/// A ten-column board's empty row, as it is stored.
const WALLS: u64 = 0xF801;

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

#[derive(Clone, Copy)]
pub(super) struct Packed<const N: usize>(pub [u64; N]);

impl<const N: usize> Packed<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const ROWS: i32 = SLOTS * N as i32;
    /// Every slot and the margin.
    pub const WHOLE: Self = Self([u64::MAX >> 1; N]);

    /// The filled cells of the board's `rows`, from the lowest up, on `floor_rows` full rows.
    #[inline]
    pub fn from_rows(rows: impl Iterator<Item = u16>, floor_rows: i32) -> Self {
        let mut words = Self::rectangle(WIDTH, floor_rows).0;
        for (index, row) in (floor_rows..Self::ROWS).zip(rows) {
            let shift = index / N as i32 * WIDTH + MARGIN - 1;
            // Subtracted, not masked off: the walls of all rows then fold into one constant.
            let word = &mut words[index as usize % N];
            *word = word
                .wrapping_add(u64::from(row) << shift)
                .wrapping_sub(WALLS << shift);
        }
        Self(words)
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

    /// The first `columns` columns of the first `rows` rows.
    #[inline]
    pub const fn rectangle(columns: i32, rows: i32) -> Self {
        each_word!(word => {
            let slots = (rows - word as i32 + N as i32 - 1) / N as i32;
            (EACH_SLOT & ((1 << (slots * WIDTH)) - 1)) * ((1 << columns) - 1)
        })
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
    /// A block that is one column wide `IS_THIN`. It fits the last column of a slot, and so must be
    /// kept from stepping between that and the first column of the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stepped<const IS_THIN: bool>(self) -> Self {
        let inner = if IS_THIN { EACH_SLOT * 0x1FF } else { u64::MAX };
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

    /// The number of positions in four sets, in none of which one is right above another.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count_unstacked(sets: &[Self; 4]) -> u16 {
        let mut count = 0;
        unrolled!(for word in [0, 2, 4] {
            if const { word < N } {
                // Neighbouring rows never clash, so two words can be counted as one.
                let next = const { if word + 1 < N { word + 1 } else { word } };
                count += count_four([
                    sets[0].0[word] | sets[0].0[next],
                    sets[1].0[word] | sets[1].0[next],
                    sets[2].0[word] | sets[2].0[next],
                    sets[3].0[word] | sets[3].0[next],
                ]);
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

/// The number of bits that are set in four words.
#[inline]
fn count_four([a, b, c, d]: [u64; 4]) -> u16 {
    if cfg!(any(target_feature = "popcnt", target_family = "wasm")) {
        return (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as u16;
    }
    let two = |one, other| sum_by_lane(count_by_nibble(one) + count_by_nibble(other));
    sum_lanes(two(a, b) + two(c, d)) as u16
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
