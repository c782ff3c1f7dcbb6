//! The storage under a board: one `u16` a row.
//!
//! ```text
//! index 0..4    padding above row 0
//! index 4..44   rows 0 to 39
//! index 44..48  padding, so that a box at row 39 has rows under it
//! ```

use super::Size;

pub(super) const ABOVE: usize = 4;
pub(super) const CAPACITY: usize = Size::MAX_ROWS as usize;
pub(super) const LEN: usize = ABOVE + CAPACITY + 4;

/// Aligned, so that the words of a board that was just copied are the words that were stored.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Rows(pub(super) [u16; LEN]);

impl Rows {
    /// The first `height` rows are `empty`; all else is solid.
    pub const fn container(height: u8, empty: u16) -> Self {
        let mut rows = [u16::MAX; LEN];
        let mut index = 0;
        while index < CAPACITY && index < height as usize {
            rows[ABOVE + index] = empty;
            index += 1;
        }
        Self(rows)
    }

    /// One row. Every row that is not stored reads as padding.
    pub const fn get(&self, row: i32) -> u16 {
        self.0[Self::index(row, LEN)]
    }

    #[inline]
    pub(super) fn set(&mut self, row: i32, cells: u16) {
        debug_assert!((row as u32) < CAPACITY as u32);
        self.0[Self::index(row, LEN)] = cells;
    }

    /// What row `down` of a box lies on, for each box from row −1 down.
    #[inline]
    pub fn under_box_row(&self, down: u8) -> &[u16] {
        debug_assert!(down < 4);
        &self.0[ABOVE - 1 + usize::from(down % 4)..][..CAPACITY]
    }

    /// The last `count` of the first `height` rows. `count` is at most `height`.
    #[inline]
    pub fn lowest(&self, height: u8, count: usize) -> &[u16] {
        debug_assert!(usize::from(height) <= CAPACITY);
        let first = (usize::from(height) - count).min(CAPACITY - count);
        &self.0[ABOVE + first..][..count]
    }

    /// Moves the first `height` rows up by one, dropping row 0, and puts `bottom` under them.
    pub fn push_up(&mut self, height: u8, bottom: u16) {
        let mut carried = bottom;
        for row in self.first_mut(height).iter_mut().rev() {
            carried = core::mem::replace(row, carried);
        }
    }

    #[inline]
    fn first_mut(&mut self, count: u8) -> &mut [u16] {
        debug_assert!(usize::from(count) <= CAPACITY);
        &mut self.0[ABOVE..ABOVE + CAPACITY.min(count.into())]
    }

    /// Where `row` is stored, if that is before index `end`; else the padding above.
    #[inline]
    pub(super) const fn index(row: i32, end: usize) -> usize {
        // Compared as it is: a 16-bit `usize` would cut a far-off row down to a near one.
        let index = (row as u32).wrapping_add(ABOVE as u32);
        if index < end as u32 {
            index as usize
        } else {
            0
        }
    }
}
