//! What a falling block can do in time, by playing every press on a clone of the game.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use blockfall::{Action, Event, Spin, Tetris};

pub type Locks = BTreeSet<([(i32, i32); 4], Spin)>;

pub fn brute_force(start: &Tetris, pace: Duration) -> Locks {
    let (mut open, mut seen, mut locks) = (vec![start.clone()], HashSet::new(), Locks::new());
    let presses = Action::ALL[..7].iter().copied().map(Some).chain([None]);
    while let Some(from) = open.pop() {
        for press in presses.clone() {
            let (mut game, mut lock) = (from.clone(), None);
            let mut note = |event| {
                if let Event::Locked(locked) = event {
                    lock.get_or_insert((locked.block().container_cells(), locked.spin()));
                }
            };
            press.map(|action| game.apply_with(action, &mut note));
            game.update_with(pace, &mut note);
            match lock {
                Some(lock) => _ = locks.insert(lock),
                None if seen.insert(blockfall::testing::falling_state(&game)) => open.push(game),
                None => {}
            }
        }
    }
    locks
}
