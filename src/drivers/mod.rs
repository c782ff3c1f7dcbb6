//! What plays a game, through its moves.

pub mod bot;
pub(crate) mod handling;
pub(crate) mod input;
