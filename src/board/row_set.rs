use core::fmt;

/// A set of container rows: those that are full, or those that were erased.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RowSet(pub(crate) u64);

impl RowSet {
    /// How many rows there are.
    #[inline]
    #[must_use]
    pub const fn count(self) -> u32 {
        // There are seldom any, and a processor without a popcount takes long to find that out.
        let (mut rows, mut count) = (self.0, 0u32);
        while rows != 0 {
            (rows, count) = (rows & (rows - 1), count + 1);
        }
        count
    }

    /// Whether there are none.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether container row `row` is one of them.
    #[inline]
    #[must_use]
    pub const fn contains(self, row: i32) -> bool {
        (row as u32) < u64::BITS && self.0 >> row & 1 == 1
    }

    /// The container rows, from the top.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = i32> + Clone {
        (0..u64::BITS as i32).filter(move |&row| self.contains(row))
    }
}

impl fmt::Debug for RowSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
