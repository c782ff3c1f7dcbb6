//! Ready-made players, built on [`search`](crate::search).

mod opponent;
mod plan;
mod simple;
mod strength;

pub use opponent::Opponent;
pub use simple::{Bot, Hint};
pub use strength::Strength;

use core::time::Duration;

use crate::game::Tetris;
use crate::rules::Action;

/// The pace that a bot which was told none allows for: ten presses a second.
const CAUTIOUS_PACE: Duration = Duration::from_millis(100);

/// After this many moves at one height a plan is not working, whatever the reason.
const MOST_MOVES_AT_REST: u16 = 40;

fn is_stuck<R>(game: &Tetris<R>) -> bool {
    let fall = game.engine().fall();
    fall.is_some_and(|fall| fall.falling().moves > MOST_MOVES_AT_REST)
}

/// The press that takes the block straight to its lock; `None` if only the lock delay can.
fn drop_action<R>(game: &Tetris<R>) -> Option<Action> {
    game.reachable(Duration::ZERO)?.drop_action()
}
