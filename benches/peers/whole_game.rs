//! A game that clears lines. Each engine replays the keys that were planned for its own deal.

use std::hint::black_box;
use std::time::Duration;

use blockfall::{Rules, Tetris};
use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, Throughput};
use falling_tetromino_engine as fte;
use stacker_engine as stacker;

const BLOCKS: usize = 1000;
const FULL_ROW: u32 = 0x3FF;
const SEED: u64 = 1;

#[derive(Clone, Copy)]
pub enum Key {
    Turn,
    Left,
    Right,
    Drop,
}

pub trait Engine: Sized {
    fn start(seed: u64) -> Self;
    fn copy(&self) -> Self;
    fn tap(&mut self, key: Key);
    /// From the floor up. Rows that wait to be erased may be among them.
    fn rows(&self) -> Vec<u32>;
}

fn bits<T>(cells: &[Option<T>]) -> u32 {
    (0..)
        .zip(cells)
        .map(|(x, cell)| u32::from(cell.is_some()) << x)
        .sum()
}

impl Engine for Tetris {
    fn start(seed: u64) -> Self {
        Self::with_rules_and_seed(Rules::GUIDELINE, seed)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn tap(&mut self, key: Key) {
        match key {
            Key::Turn => self.rotate(),
            Key::Left => self.move_left(),
            Key::Right => self.move_right(),
            Key::Drop => self.hard_drop(),
        };
    }

    fn rows(&self) -> Vec<u32> {
        self.board().rows_from_floor().collect()
    }
}

impl Engine for stacker::Engine {
    fn start(seed: u64) -> Self {
        let config = stacker::Config {
            spawn: 0,
            das: 10,
            arr: 2,
            are: 0,
            gravity: 60,
            softdrop: 3,
            line_clear: 0,
        };
        let mut engine = Self::new(seed, config);
        engine.update(&[]);
        engine
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn tap(&mut self, key: Key) {
        use stacker::{Action, Direction, Input};
        let tap = |action| [Input::Begin(action), Input::End(action)];
        match key {
            Key::Turn => self.update(&[Input::Begin(Action::Rotate(Direction::Right))]),
            Key::Left => self.update(&tap(Action::Move(Direction::Left))),
            Key::Right => self.update(&tap(Action::Move(Direction::Right))),
            Key::Drop => self.update(&[Input::Begin(Action::Harddrop)]),
        }
    }

    fn rows(&self) -> Vec<u32> {
        self.pile().iter().map(|row| bits(row)).collect()
    }
}

impl Engine for fte::Game {
    fn start(seed: u64) -> Self {
        let mut builder = Self::builder();
        builder
            .seed(seed)
            .spawn_delay(Duration::ZERO)
            .line_clear_duration(Duration::ZERO);
        builder.send_notifications(false).build()
    }

    fn copy(&self) -> Self {
        self.try_clone().unwrap()
    }

    fn tap(&mut self, key: Key) {
        let button = match key {
            Key::Turn => fte::Button::RotateRight,
            Key::Left => fte::Button::MoveLeft,
            Key::Right => fte::Button::MoveRight,
            Key::Drop => fte::Button::DropHard,
        };
        let now = self.state().time;
        _ = self.update(now, Some(fte::Input::Activate(button)));
        if matches!(key, Key::Left | Key::Right) {
            _ = self.update(now, Some(fte::Input::Deactivate(button)));
        }
    }

    fn rows(&self) -> Vec<u32> {
        self.state()
            .board
            .iter()
            .map(|line| bits(&line.0))
            .collect()
    }
}

/// The rows that stay.
fn stack(engine: &impl Engine) -> Vec<u32> {
    let mut rows = engine.rows();
    rows.retain(|&row| row != 0 && row != FULL_ROW);
    rows
}

/// Lower is tidier: it counts holes, edges and height.
fn mess(stack: &[u32]) -> u32 {
    let (mut roof, mut mess) = (0, 0);
    for (height, &row) in stack.iter().enumerate().rev() {
        let walled = row << 1 | 0x801;
        mess += 40 * (roof & !row).count_ones();
        mess += 5 * ((walled ^ walled >> 1) & 0x7FF).count_ones();
        mess += height as u32 * row.count_ones();
        roof |= row;
    }
    mess
}

/// For each block, the turns and shifts that leave the tidiest stack.
fn plan<E: Engine>() -> Vec<Key> {
    let (mut engine, mut plan) = (E::start(SEED), Vec::new());
    for _ in 0..BLOCKS {
        let shifts = (0..=5).flat_map(|count| [vec![Key::Left; count], vec![Key::Right; count]]);
        let choices = (0..4).flat_map(|turns| {
            let keys = move |shift| [vec![Key::Turn; turns], shift, vec![Key::Drop]].concat();
            shifts.clone().map(keys)
        });
        let tried = choices.map(|keys| {
            let mut after = engine.copy();
            keys.iter().for_each(|&key| after.tap(key));
            (keys, after)
        });
        let (keys, after) = tried
            .min_by_key(|(keys, after)| (mess(&stack(after)), keys.len()))
            .unwrap();
        plan.extend(keys);
        engine = after;
    }
    plan
}

fn time<E: Engine>(group: &mut BenchmarkGroup<WallTime>, name: &str) {
    let keys = plan::<E>();
    let play = |engine: &mut E| {
        keys.iter()
            .for_each(|&key| black_box(&mut *engine).tap(key))
    };

    // A game that ended early would stand high, so a low stack shows that every block locked.
    let mut sample = E::start(SEED);
    play(&mut sample);
    let left = stack(&sample);
    let cells: u32 = left.iter().map(|row| row.count_ones()).sum();
    let lines = (4 * BLOCKS - cells as usize) / 10;
    assert!(
        left.len() < 12 && cells.is_multiple_of(10) && lines >= 350,
        "{name} went wrong: {left:?}"
    );
    println!("{name}: {} keys, {lines} lines", keys.len());

    group.bench_function(name, |bencher| {
        bencher.iter_batched_ref(|| E::start(SEED), play, BatchSize::PerIteration)
    });
}

pub fn replay(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("whole_game");
    group.throughput(Throughput::Elements(BLOCKS as u64));
    time::<Tetris>(&mut group, "blockfall");
    time::<stacker::Engine>(&mut group, "stacker-engine");
    time::<fte::Game>(&mut group, "falling-tetromino-engine");
}
