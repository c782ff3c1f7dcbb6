//! Ready-made players, built on [`search`](crate::search).

mod opponent;
mod simple;

pub use opponent::{Opponent, Strength};
pub use simple::{Bot, Hint};
