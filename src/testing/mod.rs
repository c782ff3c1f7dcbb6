//! Property-testing with [proptest]: strategies, ready-made checks and a plain model. It needs the
//! `proptest` feature, and `std`.
//!
//! ```
//! use blockfall::{Rules, testing};
//! use proptest::prelude::*;
//!
//! let my_rules = Rules::GUIDELINE.with_hold(false);
//! proptest!(ProptestConfig::with_cases(16), |(script in testing::scripts_under(Just(my_rules)))| {
//!     testing::check_all(&script)?;
//!     prop_assert_eq!(script.game().held(), None);
//! });
//! ```
//!
//! A failure shrinks to a few steps, and prints as a test to paste. [`Scripts`] makes long games, in
//! which a [`Mode`] of your own can play along.
//!
//! What the strategies give for a seed may change between versions.

// Each module imports only from those in the groups above its own.
mod grid;
mod slots;

mod step;

mod calls;
mod dice;

mod passages;
mod script;

mod checks;

mod matches;

mod shrink;
mod source;

mod strategies;

#[doc(no_inline)]
pub use crate::mode::Mode;
pub use checks::{
    check_all, check_cells_conserved, check_invariants, check_mode, check_saves, check_time_split,
};
pub use grid::Grid;
pub use matches::{MatchScript, check_match};
pub use script::Script;
pub use step::Step;
pub use strategies::{
    Scripts, any_handlings, any_rules, blocks, boards, boards_of, games, games_under, inputs,
    rotation_systems, scripts, scripts_under, sizes,
};
