//! Prints how fast each way to lock a block and clear lines is, beside a plain loop.
//!
//!     cargo bench --bench line_clears
//!
//! To put your own beside them, see `contenders.rs`.

mod cases;
mod contenders;
#[path = "../support/mod.rs"]
mod support;

use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use blockfall::{Block, Board};
use cases::Group;
use support::Dice;

/// Now and then a whole process is slow at one thing, so each figure is the median of several.
const PROCESSES: usize = 5;
/// Few enough cases to stay in the first-level cache, as a search's boards do.
const BATCH: usize = 100;
const BATCHES: usize = 2000;

/// A way to make a child: copy a board, test and merge a block, and erase the rows that it fills.
trait Contender {
    const NAME: &str;
    type Board: Copy;

    /// Your form of a classic board. It is not timed.
    fn convert(board: &Board) -> Self::Board;
    /// Container row `row`, in the form of [`Board::row_bits`], to check your result. It is not timed.
    fn row_bits(board: &Self::Board, row: i32) -> u32;
    /// Makes `after` the child. Tells whether it erased any rows, or `None` if the block does not fit.
    fn lock(board: &Self::Board, block: Block, after: &mut Self::Board) -> Option<bool>;
}

/// A [`Contender`], with its type put away.
struct Entry {
    name: &'static str,
    check: fn(&Board, Block),
    time: fn(&[(&Board, Block)]) -> Duration,
}

impl Entry {
    fn of<C: Contender>() -> Self {
        Self {
            name: C::NAME,
            check: check::<C>,
            time: time::<C>,
        }
    }
}

fn check<C: Contender>(board: &Board, block: Block) {
    let mut expected = *board;
    expected.merge(block).unwrap();
    let has_erased = !expected.erase_lines().is_empty();
    let (before, mut after) = (C::convert(board), C::convert(&Board::new()));
    let is_right = C::lock(&before, block, &mut after) == Some(has_erased)
        && (0..24).all(|row| C::row_bits(&after, row) == expected.row_bits(row))
        && C::lock(&before, block.moved(1, 0), &mut after).is_none();
    assert!(is_right, "{} is wrong for {block:?} on\n{board}", C::NAME);
}

fn time<C: Contender>(batch: &[(&Board, Block)]) -> Duration {
    let converted = |&(board, block)| (C::convert(board), block);
    let cases: Vec<_> = batch.iter().map(converted).collect();
    let mut after = cases[0].0;
    // Brings them all into the cache, and shows the branch predictor nothing.
    for case in &cases {
        black_box(*case);
    }
    let start = Instant::now();
    for (board, block) in black_box(&cases) {
        black_box(C::lock(board, *block, &mut after));
        black_box(&mut after);
    }
    start.elapsed()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Each entry's nanoseconds for a case, less the time that reading the clock takes.
fn measure(entries: &[Entry], group: &Group) -> Vec<f64> {
    let nanos = |time: Duration| time.as_nanos() as f64;
    let clock = median((0..1000).map(|_| nanos(Instant::now().elapsed())).collect());
    let mut dice = Dice::new();
    let mut times = vec![Vec::new(); entries.len()];
    for _ in 0..BATCHES {
        for (entry, times) in entries.iter().zip(&mut times) {
            // A new draw each time, so that no branch can be predicted from an earlier batch.
            let batch: Vec<_> = (0..BATCH).map(|_| group.draw(&mut dice)).collect();
            times.push((nanos((entry.time)(&batch)) - clock) / BATCH as f64);
        }
    }
    times.into_iter().map(median).collect()
}

/// For each group, its name and each entry's time.
type Figures = Vec<(String, Vec<f64>)>;

fn one_process(entries: &[Entry]) -> Figures {
    let figures = |group: &Group| {
        for (board, block) in &group.cases {
            entries
                .iter()
                .for_each(|entry| (entry.check)(board, *block));
        }
        (group.name.to_owned(), measure(entries, group))
    };
    cases::groups().iter().map(figures).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let entries = contenders::all();
    if std::env::args().any(|argument| argument == "--one-process") {
        return Ok(serde_json::to_writer(
            std::io::stdout(),
            &one_process(&entries),
        )?);
    }
    let mut runs = Vec::<Figures>::new();
    for _ in 0..PROCESSES {
        let run = Command::new(std::env::current_exe()?)
            .arg("--one-process")
            .output()?;
        if !run.status.success() {
            return Err(String::from_utf8_lossy(&run.stderr).into());
        }
        runs.push(serde_json::from_slice(&run.stdout)?);
    }

    println!("Nanoseconds for one lock, and how many times as fast as the first column that is.\n");
    print!("{:24}", "Rows cleared");
    entries
        .iter()
        .for_each(|entry| print!("{:>26}", entry.name));
    for (group, (name, _)) in runs[0].iter().enumerate() {
        print!("\n{name:24}");
        for entry in 0..entries.len() {
            let times = runs.iter().map(|run| &run[group].1);
            let nanos = median(times.clone().map(|times| times[entry]).collect());
            let ratio = median(times.map(|times| times[0] / times[entry]).collect());
            print!("{:>26}", format!("{nanos:.1} ({ratio:.2}x)"));
        }
    }
    println!();
    Ok(())
}
