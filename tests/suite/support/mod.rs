//! Helpers. `(x, y)` here has y counting **up** from the floor, as rule references do, and `/`
//! splits the rows of a picture.

use std::time::Duration;

use blockfall::rand_core::Rng;
use blockfall::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// SRS's names for the states.
pub const SPAWN: BlockState = BlockState::Bottom;
pub const R: BlockState = BlockState::Left;
pub const TWO: BlockState = BlockState::Top;
pub const L: BlockState = BlockState::Right;

/// A stack with a slot for a T-spin double.
pub const DOUBLE_SLOT: &str = "XX......../X...XXXXXX/XX.XXXXXXX";

/// The NES's timings without its frames.
pub const CONTINUOUS_NES: input::Handling = input::Handling::NES.with_frames(None);

/// What `Rules::NES` was before it was exact, as stored data still has it.
pub fn approximate_nes() -> Rules {
    "nes scoring=nes levels=lines entry_delay=nes"
        .parse()
        .unwrap()
}

pub const NANO: Duration = Duration::from_nanos(1);

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Seeded, so that a run is repeatable. `BLOCKFALL_EFFORT=20` tries twenty times the cases.
pub fn config(cases: u32) -> Config {
    let effort = std::env::var("BLOCKFALL_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    Config {
        cases: cases * effort,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The same values on every run, for a test that counts over many.
pub fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(config(1));
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}

/// Blocks for [`near`].
pub fn blocks(count: usize) -> impl Strategy<Value = Vec<Block>> {
    prop::collection::vec(testing::blocks(size(14, 40, 0)), 0..=count)
}

/// Brings a block in or just around `board`, so that the two can shrink apart.
pub fn near(board: &Board, block: Block) -> Block {
    Block {
        row: (block.row + 2) % (i32::from(board.total_rows()) + 3) - 2,
        col: (block.col + 1) % (i32::from(board.width()) + 2) - 1,
        ..block
    }
}

pub fn size_of_board(board: &Board) -> Size {
    size(board.width(), board.total_rows(), 0)
}

pub fn kinds() -> impl Strategy<Value = BlockType> {
    prop::sample::select(&BlockType::ALL[..])
}

pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub fn size(width: u8, visible_rows: u8, hidden_rows: u8) -> Size {
    Size::new(width, visible_rows, hidden_rows).unwrap()
}

pub fn game(rules: Rules, stack: &str) -> Tetris {
    let mut game = Tetris::with_rules_and_seed(rules, 1);
    load(&mut game, stack);
    game
}

pub fn load<G: Rng>(game: &mut Tetris<G>, stack: &str) {
    game.load_stack(&stack.replace('/', "\n")).unwrap();
}

/// `row` this many times, each followed by `/`.
pub fn rows(row: &str, count: usize) -> String {
    format!("{row}/").repeat(count)
}

/// The block whose leftmost cell is in column `x` and whose lowest is in row `y`.
pub fn block_at(size: Size, kind: BlockType, state: BlockState, x: i32, y: i32) -> Block {
    let height = Block::new(kind, state, 0, 0).preview_size().1;
    size.block_at(
        kind,
        state,
        x,
        i32::from(size.visible_rows()) - i32::from(height) - y,
    )
}

pub fn put(game: &mut Tetris, kind: BlockType, state: BlockState, x: i32, y: i32) {
    game.set_block(block_at(game.rules().size(), kind, state, x, y))
        .unwrap();
}

pub fn cells_of(board: &Board, block: Block) -> [(i32, i32); 4] {
    let mut cells = block
        .container_cells()
        .map(|(row, col)| (col - 1, i32::from(board.total_rows()) - 1 - row));
    cells.sort_unstable();
    cells
}

/// The leftmost column and the lowest row of the falling block.
pub fn corner<G>(game: &Tetris<G>) -> (i32, i32) {
    let cells = cells_of(game.board(), game.block().expect("a block is falling"));
    (cells[0].0, cells.iter().map(|cell| cell.1).min().unwrap())
}

/// The stack from its top down, as `.` and `#`.
pub fn stack<G>(game: &Tetris<G>) -> String {
    let text = game.board().to_string();
    text.lines()
        .skip_while(|row| !row.contains('#'))
        .collect::<Vec<_>>()
        .join("/")
}

pub fn events_of(game: &mut Tetris, action: Action) -> Vec<Event> {
    let mut events = Vec::new();
    game.apply_with(action, |event| events.push(event));
    events
}

pub fn events_in(game: &mut Tetris, time: Duration) -> Vec<Event> {
    let mut events = Vec::new();
    game.update_with(time, |event| events.push(event));
    events
}

pub fn locks(events: &[Event]) -> Vec<Lock> {
    events
        .iter()
        .filter_map(|event| {
            if let Event::Locked(lock) = event {
                Some(*lock)
            } else {
                None
            }
        })
        .collect()
}

pub fn hard_drop(game: &mut Tetris) -> Lock {
    locks(&events_of(game, Action::HardDrop))[0]
}

/// Rests an I where it will clear four lines that hold no garbage.
pub fn set_up_quad(game: &mut Tetris) {
    load(game, &format!("T........./{}", rows("TTTTTTTTT.", 4)));
    put(game, BlockType::I, R, 9, 0);
}

/// Clears 1 to 4 lines with an upright I at the right wall, with no drop and no perfect clear.
pub fn clear_lines(game: &mut Tetris, lines: usize) -> Lock {
    load(
        game,
        &format!(
            "#........./{}{}",
            rows("##........", 4 - lines),
            rows("#########.", lines)
        ),
    );
    put(game, BlockType::I, R, 9, 0);
    locks(&events_of(
        game,
        if game.rules().has_hard_drop() {
            Action::HardDrop
        } else {
            Action::MoveDown
        },
    ))[0]
}

/// The event names without their details, for checking what happens in which order.
pub fn names(events: &[Event]) -> String {
    let name = |event| {
        format!("{event:?}")
            .split(['(', ' '])
            .next()
            .unwrap()
            .to_owned()
    };
    events.iter().map(name).collect::<Vec<_>>().join(" ")
}

pub fn filled_cells(board: &Board) -> u64 {
    board
        .rows_from_floor()
        .map(|row| u64::from(row.count_ones()))
        .sum()
}

/// An RNG that gives these numbers, over and over.
#[derive(Clone, Debug)]
pub struct Cycle(std::iter::Cycle<std::vec::IntoIter<u32>>);

impl Cycle {
    pub fn of(draws: &[u32]) -> Self {
        Self(Vec::from(draws).into_iter().cycle())
    }
}

impl rand_core::TryRng for Cycle {
    type Error = std::convert::Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Ok(self.0.next().unwrap())
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        rand_core::utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

/// All that a save holds of a game, but for its clock.
pub fn but_for_the_clock(game: &Tetris) -> serde_json::Value {
    let mut saved = serde_json::json!(game)["state"].take();
    saved["state"].as_object_mut().unwrap().remove("clock");
    // Like `==`, this does not look at which cells belong to one block.
    saved["stack"] = game.stack().to_string().into();
    saved
}

/// The same rules with a rotation system that is not built in, which selects the general search.
pub fn for_the_general_search(rules: &Rules) -> Rules {
    thread_local!(static COPIES: std::cell::RefCell<Vec<&'static rules::RotationSystem>> = Default::default());
    let (system, no_kicks) = (*rules.rotation(), &rules::KickTable::NONE);
    let copy = system.with_kicks(BlockType::O, no_kicks);
    if copy != system {
        return *rules;
    }
    COPIES.with_borrow_mut(|copies| {
        if !copies.contains(&&copy) {
            copies.push(Box::leak(Box::new(copy)));
        }
        rules.with_rotation(copies.iter().find(|known| ***known == copy).unwrap())
    })
}
