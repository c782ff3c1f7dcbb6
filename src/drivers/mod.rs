//! What plays a game, through its moves.

pub mod bot;
pub mod input;
pub mod replay;
pub mod versus;
