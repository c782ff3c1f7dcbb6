//! The one bounded list.

use core::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

/// An [`ArrayVec`] whose `clone` has no path to a panic, which its own has.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct List<T, const CAPACITY: usize>(ArrayVec<T, CAPACITY>);

impl<T, const CAPACITY: usize> List<T, CAPACITY> {
    pub const EMPTY: Self = Self(ArrayVec::new_const());
}

/// It takes as many items as it has room for.
impl<T, const CAPACITY: usize> FromIterator<T> for List<T, CAPACITY> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::EMPTY;
        _ = items.into_iter().try_for_each(|item| list.try_push(item));
        list
    }
}

impl<T: Copy, const CAPACITY: usize> Clone for List<T, CAPACITY> {
    #[inline]
    fn clone(&self) -> Self {
        self.iter().copied().collect()
    }
}

impl<T, const CAPACITY: usize> Deref for List<T, CAPACITY> {
    type Target = ArrayVec<T, CAPACITY>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T, const CAPACITY: usize> DerefMut for List<T, CAPACITY> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
