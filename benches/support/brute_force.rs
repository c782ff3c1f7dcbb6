//! What a falling block can do in time, by playing every press on a clone of the game.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::time::Duration;

use blockfall::testing::falling_state;
use blockfall::{Action, Event, Spin, Tetris};

pub type Locks = BTreeSet<([(i32, i32); 4], Spin)>;

/// With no time passing a block can go on moving for ever once its resets are gone, and the game
/// goes on counting. This many such presses are tried.
const PRESSES_WITHOUT_RESETS: u8 = 6;

pub fn brute_force(start: &Tetris, pace: Duration) -> Locks {
    let (mut open, mut seen) = (VecDeque::from([(start.clone(), 0)]), HashSet::new());
    let mut locks = Locks::new();
    let presses = Action::ALL[..7].iter().copied().map(Some).chain([None]);
    while let Some((from, spent)) = open.pop_front() {
        for press in presses.clone() {
            let (mut game, mut lock) = (from.clone(), None);
            let mut note = |event| {
                if let Event::Locked(locked) = event {
                    lock.get_or_insert((locked.block().container_cells(), locked.spin()));
                }
            };
            press.map(|action| game.apply_with(action, &mut note));
            game.update_with(pace, &mut note);
            if pace.is_zero() && press.is_none() && game.block() == game.ghost() {
                // Under some rules only the lock delay locks a block.
                game.clone().update_with(Duration::from_secs(4), &mut note);
            }
            let is_spent = pace.is_zero() && game.resets_left() == Some(0);
            let spent = if is_spent { spent + 1 } else { 0 };
            match lock {
                Some(lock) => _ = locks.insert(lock),
                None if spent > PRESSES_WITHOUT_RESETS => {}
                None if seen.insert(falling_state(&game)) => open.push_back((game, spent)),
                None => {}
            }
        }
    }
    locks
}
