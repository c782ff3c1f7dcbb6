//! The storage under a board: one `u16` a row.
//!
//! ```text
//! index 0..4    padding above row 0
//! index 4..44   rows 0 to 39
//! index 44..47  padding, so that four rows can be read from row 39
//! ```

use super::Size;

pub(super) const ABOVE: usize = 4;
pub(super) const CAPACITY: usize = Size::MAX_ROWS as usize;
pub(super) const LEN: usize = ABOVE + CAPACITY + 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Rows(pub(super) [u16; LEN]);

impl Rows {
    pub const BLANK: Self = Self([0; LEN]);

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
    #[inline]
    pub const fn get(&self, row: i32) -> u16 {
        match (row as u32).wrapping_add(ABOVE as u32) as usize {
            index @ ..LEN => self.0[index],
            _ => self.0[0],
        }
    }

    /// What row `down` of a box lies on, for each box from row −1 down.
    #[inline]
    pub fn under_box_row(&self, down: u8) -> &[u16] {
        &self.0[ABOVE - 1 + usize::from(down % 4)..][..CAPACITY]
    }

    /// The last `count` of the first `height` rows. `count` is at most `height`.
    #[inline]
    pub fn lowest(&self, height: u8, count: usize) -> &[u16] {
        let first = usize::from(height)
            .wrapping_sub(count)
            .min(CAPACITY - count);
        &self.0[ABOVE + first..][..count]
    }

    /// Moves the first `height` rows up by one, dropping row 0, and puts `bottom` under them.
    pub fn push_up(&mut self, height: u8, bottom: u16) {
        let mut carried = bottom;
        for row in self.first_mut(height).iter_mut().rev() {
            carried = core::mem::replace(row, carried);
        }
    }

    /// ORs `cells` into the first `height` rows, from the last of them upward.
    pub fn add_from_floor(&mut self, height: u8, cells: impl Iterator<Item = u16>) {
        for (row, cells) in self.first_mut(height).iter_mut().rev().zip(cells) {
            *row |= cells;
        }
    }

    #[inline]
    pub(super) fn first_mut(&mut self, count: u8) -> &mut [u16] {
        &mut self.0[ABOVE..ABOVE + CAPACITY.min(count.into())]
    }

    /// Where `count` rows from `row` down are stored; the padding above, if they are not.
    #[inline]
    pub(super) const fn index(row: i32, count: usize) -> usize {
        let index = (row as u32).wrapping_add(ABOVE as u32) as usize;
        if index <= LEN - count { index } else { 0 }
    }
}
