//! How fast each way to lock a block and clear lines is, beside a plain loop.
//!
//!     cargo bench --bench line_clears -- lock/
//!
//! To put your own beside them, see `contenders.rs`.

mod cases;
mod contenders;
mod operations;
#[path = "../support/mod.rs"]
mod support;
mod table;

use std::cell::RefCell;
use std::hint::black_box;
use std::time::{Duration, SystemTime};

use blockfall::{Block, Board};
use criterion::{BatchSize, Bencher, BenchmarkId, Criterion, Throughput};
use support::Dice;

/// Few enough cases to stay in the first-level cache, as a search's boards do.
const BATCH: usize = 100;
/// A batch is drawn from at most this many. A draw from many more would push all else out of the caches.
const POOL: usize = 2000;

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

/// A column of the table.
struct Entry {
    name: &'static str,
    check: fn(&Board, Block),
    time: fn(&mut Bencher, &[(Board, Block)]),
}

impl Entry {
    /// It locks nothing, and so shows the limit.
    const BARE_COPY: Self = Self {
        name: "copy_alone",
        check: |_, _| {},
        time: |bencher, cases| {
            time_children(bencher, cases, |board, _, after| *after = *board);
        },
    };

    fn of<C: Contender>() -> Self {
        Self {
            name: C::NAME,
            check: check::<C>,
            time: time_locks::<C>,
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

fn time_locks<C: Contender>(bencher: &mut Bencher, cases: &[(Board, Block)]) {
    let converted = |(board, block): &(Board, Block)| (C::convert(board), *block);
    let cases: Vec<(C::Board, Block)> = cases.iter().map(converted).collect();
    time_children(bencher, &cases, C::lock);
}

/// The child is a local variable of the loop, as in a search.
fn time_children<B: Copy, T>(
    bencher: &mut Bencher,
    cases: &[(B, Block)],
    make: impl Fn(&B, Block, &mut B) -> T,
) {
    time(bencher, cases, |batch| {
        let mut after = cases[0].0;
        for (board, block) in batch {
            black_box(make(board, *block, &mut after));
            black_box(&mut after);
        }
    });
}

/// Each batch is a new draw of the cases, so that no branch can be predicted from an earlier one.
fn time<Case: Copy>(bencher: &mut Bencher, cases: &[Case], run: impl Fn(&mut [Case])) {
    thread_local!(static DICE: RefCell<Dice> = RefCell::new(Dice::new()));
    let draw = || -> Vec<Case> {
        let pick = |_| cases[DICE.with_borrow_mut(|dice| dice.below(cases.len()))];
        let batch: Vec<Case> = (0..BATCH).map(pick).collect();
        // Brings them all into the cache, and shows the branch predictor nothing.
        batch.iter().for_each(|case| _ = black_box(*case));
        batch
    };
    let run_all = |batch: &mut Vec<Case>| run(black_box(batch));
    bencher.iter_batched_ref(draw, run_all, BatchSize::PerIteration);
}

fn main() {
    let start = SystemTime::now();
    let mut criterion = Criterion::default()
        .output_directory(&table::folder())
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .nresamples(10_000)
        .configure_from_args();
    let (mut entries, groups) = (contenders::all(), cases::groups());
    entries.push(Entry::BARE_COPY);

    let mut locks = criterion.benchmark_group("lock");
    locks.throughput(Throughput::Elements(BATCH as u64));
    for group in &groups {
        let spacing = group.cases.len().div_ceil(POOL);
        let pool = Vec::from_iter(group.cases.iter().copied().step_by(spacing));
        for entry in &entries {
            (group.cases.iter()).for_each(|(board, block)| (entry.check)(board, *block));
            let id = BenchmarkId::new(group.name, entry.name);
            locks.bench_with_input(id, &pool[..], entry.time);
        }
    }
    locks.finish();
    operations::bench(&mut criterion);
    criterion.final_summary();
    table::print(&groups, &entries, start);
}
