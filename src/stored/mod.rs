//! What stored data depends on, and so never changes.
//!
//! Every module can use [`fields`] and [`Edition`]. The other files only implement the stored forms of
//! those modules' types, so that none stands among the rules of the game.

mod checksums;
mod edition;
pub(crate) mod fields;
mod fingerprints;
mod numbers;

pub(crate) use edition::Edition;
pub(crate) use fingerprints::Table;
