//! The general search: any rotation system, any size, any start.

mod flood;
mod spins;

pub(super) use flood::search;
pub(super) use spins::spins_at;
