//! What stored data depends on, and so never changes.

mod edition;
pub(crate) mod fields;

pub(crate) use edition::Edition;
