//! What plays a game, through its moves.

pub(crate) mod bot;
pub(crate) mod handling;
pub(crate) mod input;
