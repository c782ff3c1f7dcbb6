use core::fmt;
use core::iter::FusedIterator;

/// A set of container rows: those that are full, or those that were erased.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RowSet(pub(crate) u64);

impl RowSet {
    /// How many rows there are.
    #[inline]
    pub const fn count(self) -> u32 {
        // There are seldom any, and a processor without a popcount takes long to find that out.
        let mut rows: u64 = self.0;
        let mut count: u32 = 0;
        while rows != 0 {
            rows &= rows - 1;
            count += 1;
        }
        count
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether container row `row` is one of them.
    pub const fn contains(self, row: i32) -> bool {
        (row as u32) < u64::BITS && self.0 >> row & 1 == 1
    }

    /// The container rows, from the top.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = i32> + Clone {
        self.into_iter()
    }
}

impl IntoIterator for RowSet {
    type Item = i32;
    type IntoIter = RowIter;

    #[inline]
    fn into_iter(self) -> RowIter {
        RowIter(self)
    }
}

/// The rows of a [`RowSet`], from the top.
#[derive(Clone, Debug)]
pub struct RowIter(RowSet);

impl RowIter {
    #[inline]
    fn remove(&mut self, row: u32) -> i32 {
        self.0.0 &= !(1 << row);
        row as i32
    }
}

impl Iterator for RowIter {
    type Item = i32;

    #[inline]
    fn next(&mut self) -> Option<i32> {
        (!self.0.is_empty()).then(|| self.remove(self.0.0.trailing_zeros()))
    }
}

impl DoubleEndedIterator for RowIter {
    #[inline]
    fn next_back(&mut self) -> Option<i32> {
        Some(self.remove(self.0.0.checked_ilog2()?))
    }
}

impl FusedIterator for RowIter {}

impl fmt::Debug for RowSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
