//! Ready-made players, built on [`search`](crate::search). Each makes a
//! [`Choice`](crate::search::lookahead::Choice), which it can also play. It needs the `bot` feature.

mod opponent;
mod simple;

use core::time::Duration;

use rand_core::Rng;

use crate::search::Next;
use crate::{Action, Event, Tetris};

pub use opponent::{Opponent, Strength};
pub use simple::Bot;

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

const fn press_of(next: Next) -> Option<Action> {
    match next {
        Next::Press(action) => Some(action),
        Next::Wait => None,
    }
}

/// Lets time pass until the game does something, and tells whether it ever does.
fn wait<R: Rng>(game: &mut Tetris<R>, on_event: &mut impl FnMut(Event)) -> bool {
    let due = game.time_until_next();
    due.map(|time| game.update_with(time, on_event)).is_some()
}
