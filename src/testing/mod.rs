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

mod checks;
mod dice;
mod grid;
mod matches;
mod mode;
mod passages;
mod player;
mod script;
mod scripts;
mod settings;
mod shrink;
mod slots;
mod source;
mod step;
mod strategies;

pub use checks::{
    check_all, check_cells_conserved, check_invariants, check_mode, check_saves, check_time_split,
};
pub use grid::Grid;
pub use matches::{MatchScript, check_match};
pub use mode::Mode;
pub use script::Script;
pub use scripts::Scripts;
pub use step::Step;
pub use strategies::{
    any_handlings, any_rules, blocks, boards, boards_of, games, games_under, handlings, inputs,
    rotation_systems, rules, scripts, scripts_under, sizes,
};

use core::hash::Hash;

use crate::fall::Falling;
use crate::rules::LockReset;
use crate::search::Placements;
use crate::{Block, Board, Rules, Tetris};

/// [`Placements::new`] by the general search, where that would choose a tuned one. The two must agree.
#[doc(hidden)]
#[must_use]
pub fn general_placements<'a>(board: &'a Board, start: Block, rules: &'a Rules) -> Placements<'a> {
    Placements::general(board, start, rules)
}

/// All that decides what the falling block can still do on its board: where it is, its timers, and
/// the resets and kicks that it has used. A search over cloned games can tell by it where it has been.
#[doc(hidden)]
#[must_use]
pub fn falling_state<R>(game: &Tetris<R>) -> impl Hash + Eq + use<R> {
    let falling = game
        .engine()
        .fall()
        .map(|fall| *fall.falling())
        .map(|falling| match game.rules().lock_reset() {
            Some(LockReset::Extended(_) | LockReset::Counted(_)) => falling,
            Some(LockReset::Infinite) => Falling {
                moves: 0,
                lifts: 0,
                ..falling
            },
            _ => Falling {
                moves: 0,
                ..falling
            },
        });
    (
        falling.map(|falling| Falling {
            soft_drop_rows: 0,
            ..falling
        }),
        game.time_until_next(),
    )
}
