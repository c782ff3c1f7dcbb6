//! Ready-made players, built on [`search`](crate::search).

mod simple;

pub use simple::{Bot, Hint};
