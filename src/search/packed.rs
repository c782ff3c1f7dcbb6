//! The layout of the tuned search: a set of positions on a ten-column board, in a few words.
//!
//! A position is the `(x, y)` of the bottom left corner of the block's cells, y up from the floor.
//! A word has six slots of ten bits, and the rows are dealt out to `N` words like cards:
//!
//! ```text
//! N = 2     bits 50..60  40..50  30..40  20..30  10..20  0..10
//! word 0    y =    10       8       6       4       2      0
//! word 1    y =    11       9       7       5       3      1
//! ```
//!
//! So no row ever crosses from one word to the next: moving the whole set by any `(dx, dy)` is one
//! shift for each word, and a renaming of the words that costs nothing.

use core::array::from_fn;
use core::ops::{BitAnd, BitOr, Not};

use crate::board::Board;

pub(super) const WIDTH: i32 = 10;
pub(super) const SLOTS: i32 = 6;

/// The low bit of each slot.
const EACH_SLOT: u64 = 0x0004_0100_4010_0401;

#[derive(Clone, Copy)]
pub(super) struct Packed<const N: usize>(pub [u64; N]);

impl<const N: usize> Packed<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const ROWS: i32 = SLOTS * N as i32;

    /// The filled cells. The board must be ten wide and no stack may be taller than the layout.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn filled_cells(board: &Board) -> Self {
        let floor = i32::from(board.total_rows());
        let mut words = [0; N];
        for y in 0..Self::ROWS {
            let row = u64::from(board.rows().get(floor - 1 - y)) >> 1 & 0x3FF;
            words[y as usize % N] |= row << (y / N as i32 * WIDTH);
        }
        Self(words)
    }

    /// The first `columns` columns of the first `rows` rows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rectangle(columns: i32, rows: i32) -> Self {
        Self(from_fn(|word| {
            let slots = (rows - word as i32 + N as i32 - 1) / N as i32;
            (EACH_SLOT & ((1 << (slots * WIDTH)) - 1)) * ((1 << columns) - 1)
        }))
    }

    /// Every position moved. Columns that leave a slot come into the next, and bits 60 to 63 can
    /// be left set: the caller masks both away, with the positions that fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn moved(self, right: i32, up: i32) -> Self {
        Self(from_fn(|word| {
            let from = word as i32 - up;
            let bits = right - from.div_euclid(N as i32) * WIDTH;
            let source = self.0[from.rem_euclid(N as i32) as usize];
            match bits {
                0..64 => source << bits,
                -63..0 => source >> -bits,
                _ => 0,
            }
        }))
    }

    /// The cells, and all that are under one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with_shadows(mut self) -> Self {
        for distance in [1, 2, 4, 8, 16] {
            if distance < Self::ROWS {
                self = self | self.moved(0, -distance);
            }
        }
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }
}

impl<const N: usize> BitAnd for Packed<N> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Packed<N> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for Packed<N> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}
