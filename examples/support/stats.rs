//! What players measure and the engine does not count: attack and finesse.

#![allow(dead_code, reason = "each example uses a part")]

use blockfall::search::{Key, Placements};
use blockfall::{Action, Block, Board, Event, Lock, Rules, Spin, Tetris};

#[derive(Clone, Debug)]
pub struct Stats {
    presses: Presses,
    attack: u64,
    faults: u32,
    attempt: Option<Attempt>,
    better_keys: Vec<Key>,
}

/// How much the host knows of the player's keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presses {
    /// Each press and release.
    Exact,
    /// A held key looks like many presses, so a run in one direction counts as one.
    Repeating,
    /// Nothing, as for a bot or a replay.
    Unknown,
}

/// The presses for the falling block, and how things stood before the first of them.
#[derive(Clone, Debug)]
struct Attempt {
    board: Board,
    start: Block,
    rules: Rules,
    presses: usize,
    last: Option<Action>,
}

impl Stats {
    pub fn new(presses: Presses) -> Self {
        Self {
            presses,
            attack: 0,
            faults: 0,
            attempt: None,
            better_keys: Vec::new(),
        }
    }

    /// The same kind of count, from zero.
    pub fn restart(&mut self) {
        *self = Self::new(self.presses);
    }

    /// For when a keyboard turns out to report releases.
    pub fn expect_releases(&mut self) {
        if self.presses == Presses::Repeating {
            self.presses = Presses::Exact;
        }
    }

    /// Call it before the press is played.
    pub fn press(&mut self, button: Action, game: &Tetris) {
        let is_judged = self.presses != Presses::Unknown && steers(button);
        let does_nothing = button == Action::RotateHalf && !game.rules().has_half_turns();
        let Some(start) = game.block().filter(|_| is_judged && !does_nothing) else {
            return;
        };
        let attempt = self.attempt.get_or_insert_with(|| Attempt {
            board: *game.board(),
            start,
            rules: *game.rules(),
            presses: 0,
            last: None,
        });
        let may_be_held = self.presses == Presses::Repeating
            && matches!(button, Action::MoveLeft | Action::MoveRight)
            && attempt.last == Some(button);
        attempt.presses += usize::from(!may_be_held);
        attempt.last = Some(button);
    }

    pub fn hear(&mut self, event: Event) {
        match event {
            // Any press for a block that is then held was wasted.
            Event::Held(_) => self.faults += u32::from(self.attempt.take().is_some()),
            Event::Locked(lock) => {
                let attempt = self.attempt.take();
                let better_keys = attempt.and_then(|attempt| attempt.better_keys(&lock));
                self.attack += u64::from(lock.attack());
                self.faults += u32::from(better_keys.is_some());
                self.better_keys = better_keys.unwrap_or_default();
            }
            _ => {}
        }
    }

    /// The rows of attack a minute, those that cancelled garbage included.
    pub fn attack_per_minute(&self, game: &Tetris) -> f64 {
        60.0 * self.attack as f64 / seconds(game)
    }

    /// How many blocks took more shifts and turns than they needed, if the presses are known.
    pub fn faults(&self) -> Option<u32> {
        (self.presses != Presses::Unknown).then_some(self.faults)
    }

    /// The shortest way to the last lock if that was a fault, or else nothing.
    pub fn better_keys(&self) -> &[Key] {
        &self.better_keys
    }
}

impl Attempt {
    /// A spin is worth its extra turns, so it is never a fault.
    fn better_keys(&self, lock: &Lock) -> Option<Vec<Key>> {
        let placements = Placements::new(&self.board, self.start, &self.rules);
        let keys: Vec<Key> = placements.finesse(lock.block())?.collect();
        let needed = keys.iter().filter(|key| steers(key.action())).count();
        (lock.spin() == Spin::None && self.presses > needed).then_some(keys)
    }
}

pub fn pieces_per_second(game: &Tetris) -> f64 {
    f64::from(game.blocks_locked()) / seconds(game)
}

/// At least one, so that the first block shows no absurd rate.
fn seconds(game: &Tetris) -> f64 {
    game.elapsed().as_secs_f64().max(1.0)
}

fn steers(button: Action) -> bool {
    !matches!(button, Action::MoveDown | Action::HardDrop | Action::Hold)
}
