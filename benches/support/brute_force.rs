//! What a falling block can do in time, by playing every press on a clone of the game.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::time::Duration;

use blockfall::{Action, Event, Movement, Spin, Tetris};

pub type Locks = BTreeSet<([(i32, i32); 4], Spin)>;

/// With no time passing a block can go on moving for ever once its resets are gone, and the game
/// goes on counting. This many such presses are tried.
const PRESSES_WITHOUT_RESETS: u8 = 6;

/// What a game remembers of its block since the lowest row so far, and does not show.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct History {
    lowest_row: i32,
    has_landed: bool,
    moves_without_resets: u8,
}

impl History {
    fn after(mut self, game: &Tetris) -> Self {
        let lowest_row = game.block().map_or(0, |block| block.container_cells()[3].0);
        if lowest_row > self.lowest_row {
            self = Self {
                lowest_row,
                ..Self::default()
            };
        }
        self.has_landed |= game.block() == game.ghost();
        self
    }
}

pub fn brute_force(start: &Tetris, pace: Duration) -> Locks {
    let mut open = VecDeque::from([(start.clone(), History::default().after(start))]);
    let (mut seen, mut locks) = (HashSet::new(), Locks::new());
    let presses = Action::ALL[..7].iter().copied().map(Some).chain([None]);
    while let Some((from, history)) = open.pop_front() {
        for press in presses.clone() {
            let (mut game, mut lock, mut has_moved) = (from.clone(), None, false);
            let mut note = |event| match event {
                Event::Locked(locked) => {
                    lock.get_or_insert((locked.block().container_cells(), locked.spin()));
                }
                Event::Turned { .. } | Event::Moved(Movement::Left | Movement::Right) => {
                    has_moved = true
                }
                _ => {}
            };
            press.map(|action| game.apply_with(action, &mut note));
            let (had_no_resets, pressed) = (from.resets_left() == Some(0), history.after(&game));
            game.update_with(pace, &mut note);
            if pace.is_zero() && press.is_none() && game.block() == game.ghost() {
                // Under some rules only the lock delay locks a block.
                game.clone().update_with(Duration::from_secs(4), &mut note);
            }
            let is_overdrawn =
                had_no_resets && has_moved && pressed.lowest_row == history.lowest_row;
            let moves_without_resets = pressed.moves_without_resets + u8::from(is_overdrawn);
            let history = History {
                moves_without_resets,
                ..pressed
            }
            .after(&game);
            let timers = (game.lock_progress(), game.time_until_next());
            let state = (
                game.block(),
                game.spin(),
                game.resets_left(),
                timers,
                history,
            );
            match lock {
                Some(lock) => _ = locks.insert(lock),
                None if history.moves_without_resets > PRESSES_WITHOUT_RESETS => {}
                None if seen.insert(state) => open.push_back((game, history)),
                None => {}
            }
        }
    }
    locks
}
