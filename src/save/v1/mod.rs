//! Version 1, as release 0.1.0 wrote it. **This folder is frozen.**
//!
//! Its structs are the format: their fields' names, order and types never change. It has its own
//! copy of every enum, capacity and table name that may grow. A board, a size and weights are still
//! written in it; all else is only read.

mod board;
mod enums;
mod game;
mod input;
mod rules;
#[cfg(feature = "search")]
mod weights;

pub(super) use game::WithRng;
pub(super) use input::{DriverV1, HandlingV1};
pub(super) use rules::RulesV1;
