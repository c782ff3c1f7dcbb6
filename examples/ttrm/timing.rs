//! The client's timing: when a held key shifts, and when a piece falls a row or locks.
//!
//! Each key event cuts its frame into slices. A slice does auto-shift and then the fall, once each,
//! in floating point, so neither the order of the sums nor the cuts may change.

use blockfall::{Action, Block, BlockState, BlockType};

use crate::events::Key;
use crate::player::{Observer, Player};

/// Heights are in millionths of a row.
const ROW: i32 = 1_000_000;
const DIRECTIONS: [Action; 2] = [Action::MoveLeft, Action::MoveRight];
/// Each turn, after the quarters that it makes.
const TURNS: [(u8, Action); 3] = [
    (1, Action::Rotate),
    (2, Action::RotateHalf),
    (3, Action::RotateBack),
];

#[derive(Default)]
pub struct Keys {
    down: Vec<Action>,
    /// The place in `DIRECTIONS` of the one that may repeat.
    current: usize,
    repeats: [Repeat; 2],
    /// For how many more slices hard drop is ignored.
    guard: u8,
}

/// The frames that a direction has toward its DAS, and toward its next repeat.
#[derive(Clone, Copy, Default)]
struct Repeat {
    charge: f64,
    counter: f64,
}

/// What the client knows of the falling piece, beyond its cells.
#[derive(Default)]
pub struct Piece {
    /// How far it is above the row of its cells.
    height: i32,
    /// The container row of the top of its box, and the lowest that this has been.
    top: i32,
    lowest: i32,
    resets: u32,
    /// Since it reached its lowest row, and in all.
    turns: u32,
    all_turns: u32,
    rested: f64,
    is_blocked: bool,
    is_in_the_air: bool,
}

impl<O: Observer> Player<O> {
    pub fn key(&mut self, key: Key) {
        self.slice_until(key.tenths);
        let Some(button) = key.button.filter(|_| !self.game.is_over()) else {
            return;
        };
        self.keys.down.retain(|&down| down != button);
        if key.is_down {
            self.keys.down.push(button);
            self.observer.press(button, &self.game);
        }
        let direction = DIRECTIONS.iter().position(|&way| way == button);
        match (direction, key.is_down, button) {
            (Some(way), true, _) => self.press_direction(way, key.is_hoisted),
            (Some(way), false, _) => self.release_direction(way),
            (_, true, Action::HardDrop) if self.keys.guard == 0 => self.lock(),
            (_, true, Action::Hold) => _ = self.hold(),
            (_, true, Action::Rotate | Action::RotateBack | Action::RotateHalf) => {
                self.turn(button)
            }
            _ => {}
        }
    }

    pub fn slice_until(&mut self, tenths: u8) {
        if tenths > self.tenths && !self.game.is_over() {
            let frames = f64::from(tenths) / 10.0 - f64::from(self.tenths) / 10.0;
            self.tenths = tenths;
            self.auto_shift(frames);
            self.fall(frames);
        }
    }

    /// Starts the piece that has just entered.
    pub fn begin_piece(&mut self) {
        self.cut_das();
        self.piece = Piece {
            height: ROW / 25,
            ..Piece::default()
        };
        self.follow_block();
        self.piece.lowest = self.piece.top;
        let handling = self.options.handling;
        if handling.holds_at_entry && self.is_down(Action::Hold) && self.hold() {
            return;
        }
        if handling.turns_at_entry {
            let down = TURNS.into_iter().filter(|turn| self.is_down(turn.1));
            let quarters = down.map(|turn| turn.0).sum::<u8>() % 4;
            if let Some((_, turn)) = TURNS.into_iter().find(|turn| turn.0 == quarters) {
                self.turn(turn);
            }
        }
        self.sink();
    }

    fn is_down(&self, button: Action) -> bool {
        self.keys.down.contains(&button)
    }

    fn press_direction(&mut self, way: usize, is_hoisted: bool) {
        let handling = self.options.handling;
        self.keys.current = way;
        self.keys.repeats[way] = Repeat {
            charge: f64::from(is_hoisted) * (handling.das - handling.das_cut),
            counter: handling.arr,
        };
        self.shift();
    }

    fn release_direction(&mut self, way: usize) {
        let other = 1 - way;
        self.keys.repeats[way].charge = 0.0;
        if self.is_down(DIRECTIONS[other]) {
            self.keys.current = other;
        }
        if self.options.handling.release_cancels_das {
            self.keys.repeats[other] = Repeat {
                charge: 0.0,
                counter: self.options.handling.arr,
            };
        }
    }

    /// A repeat keeps its beat against a wall.
    fn auto_shift(&mut self, frames: f64) {
        if !self.is_down(DIRECTIONS[self.keys.current]) {
            return;
        }
        let (das, arr) = (self.options.handling.das, self.options.handling.arr);
        let repeat = &mut self.keys.repeats[self.keys.current];
        let spare = (frames - (das - repeat.charge).max(0.0)).max(0.0);
        repeat.charge = (repeat.charge + frames).min(das);
        if repeat.charge < das {
            return;
        }
        let mut shifts = 10.0;
        if arr > 0.0 {
            repeat.counter += spare;
            shifts = (repeat.counter / arr).floor();
            repeat.counter -= shifts * arr;
        }
        for _ in 0..shifts.min(10.0) as u8 {
            self.shift();
        }
    }

    fn shift(&mut self) {
        self.piece.is_blocked = !self.game.apply(DIRECTIONS[self.keys.current]);
        if !self.piece.is_blocked {
            self.follow_block();
            self.piece.resets += 1;
            self.sink();
            self.restart_lock_timer();
        }
    }

    fn turn(&mut self, button: Action) {
        let Some(is_kicked) = self.try_turn(button) else {
            return;
        };
        self.follow_block();
        if is_kicked && self.piece.all_turns <= self.stalling_turns() {
            self.piece.height = ROW / 10 * 9;
        }
        self.piece.resets += 1;
        self.piece.turns = (self.piece.turns + 1).min(63);
        self.piece.all_turns += 1;
        self.cut_das();
        self.restart_lock_timer();
    }

    /// Past this many turns a piece is taken to be stalling.
    fn stalling_turns(&self) -> u32 {
        self.options.lock_resets + 15
    }

    fn has_resets(&self) -> bool {
        self.piece.resets < self.options.lock_resets
    }

    fn restart_lock_timer(&mut self) {
        if self.has_resets() {
            self.piece.rested = 0.0;
        }
    }

    fn cut_das(&mut self) {
        let handling = self.options.handling;
        if self.piece.is_blocked && handling.das_cut > 0.0 {
            for repeat in &mut self.keys.repeats {
                repeat.charge = repeat.charge.min(handling.das - handling.das_cut);
                repeat.counter = handling.arr;
            }
        }
    }

    /// Lands the piece at once, if gravity or soft drop is over 20G.
    fn sink(&mut self) {
        let (gravity, handling) = (self.gravity.value, self.options.handling);
        let by_soft_drop = handling.soft_drop_sinks
            && self.is_down(Action::MoveDown)
            && (handling.soft_drop_factor).is_none_or(|factor| gravity * factor > 20.0);
        if by_soft_drop || self.options.sinks_at_20g && gravity > 20.0 {
            while self.step(1.0) {}
        }
    }

    fn fall(&mut self, frames: f64) {
        self.keys.guard = self.keys.guard.saturating_sub(1);
        let mut rows = self.gravity.value * frames;
        if self.is_down(Action::MoveDown) {
            rows = match self.options.handling.soft_drop_factor {
                Some(factor) => (rows * factor).max(0.05 * factor),
                None => 400.0 * frames,
            };
        }
        if !self.has_resets() && !self.piece.is_in_the_air {
            rows = 1.0;
        }
        rows += 0.5 * frames * f64::from(self.piece.turns.saturating_sub(self.stalling_turns()));
        while rows > 0.0 {
            if !self.step(rows.min(1.0)) {
                return self.rest(frames);
            }
            rows -= rows.min(1.0);
        }
    }

    fn rest(&mut self, frames: f64) {
        self.piece.rested += frames;
        if self.piece.rested > self.options.lock_time || !self.has_resets() {
            if self.options.handling.guards_hard_drop {
                self.keys.guard = 7;
            }
            self.lock();
        }
    }

    /// Lowers the piece by a row at most. It fails on a piece that rests, however small it is.
    fn step(&mut self, rows: f64) -> bool {
        if !self.piece.is_in_the_air {
            return false;
        }
        self.piece.height -= millionths(rows);
        if self.piece.height <= 0 {
            // A piece is never exactly on a row.
            self.piece.height = self.piece.height.min(-1) + ROW;
            self.game.move_down();
            self.follow_block();
        }
        if self.piece.top > self.piece.lowest {
            self.piece.lowest = self.piece.top;
            self.piece.resets = 0;
            self.piece.turns = 0;
        }
        true
    }

    /// Notes where the game's block now is. Most slices do not move it, and need not ask.
    fn follow_block(&mut self) {
        if let Some(block) = self.game.block() {
            self.piece.top = top_of_box(block);
            self.piece.is_in_the_air = !self.game.hit_test(block.moved(1, 0));
        }
    }
}

/// To the nearest, and a half down.
fn millionths(rows: f64) -> i32 {
    let exact = rows * f64::from(ROW);
    let whole = exact as i32;
    whole + i32::from(exact - f64::from(whole) > 0.5)
}

/// The container row of the top of the box in which SRS turns this block.
fn top_of_box(block: Block) -> i32 {
    let empty_rows = match (block.kind, block.state) {
        (BlockType::O, _) | (_, BlockState::Left | BlockState::Right) => 0,
        (BlockType::I, BlockState::Top) => 2,
        (BlockType::I, BlockState::Bottom) | (_, BlockState::Top) => 1,
        (_, BlockState::Bottom) => 0,
    };
    block.container_cells()[0].0 - empty_rows
}
