//! The board's operations one at a time and in place, each beside a plain loop on the same inputs.

use std::hint::black_box;

use blockfall::{Block, BlockState, BlockType, Board, Size};
use criterion::{Criterion, Throughput};

use crate::support::{Dice, Plain, board_of};
use crate::{BATCH, time};

const BOARDS: usize = 1 << 12;

/// Times both on copies of the same boards, once they are seen to agree. Copying is not timed.
fn compare<Input: Copy>(
    criterion: &mut Criterion,
    name: &str,
    cases: &[(Board, Input)],
    ours: impl Fn(&mut Board, Input) -> u32,
    plain: impl Fn(&mut Plain, Input) -> u32,
) {
    let plain_cases: Vec<_> = cases
        .iter()
        .map(|(board, input)| (Plain::of(board), *input))
        .collect();
    for ((mut board, input), (mut twin, _)) in
        cases.iter().copied().zip(plain_cases.iter().copied())
    {
        assert_eq!(ours(&mut board, input), plain(&mut twin, input));
        assert_eq!(Plain::of(&board), twin);
    }
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(BATCH as u64));
    group.bench_function("blockfall", |bencher| {
        time(bencher, cases, |batch| {
            for (board, input) in batch {
                black_box(ours(board, *input));
            }
        })
    });
    group.bench_function("plain", |bencher| {
        time(bencher, &plain_cases, |batch| {
            for (rows, input) in batch {
                black_box(plain(rows, *input));
            }
        })
    });
}

fn random_rows(dice: &mut Dice) -> Vec<String> {
    let height = 6 + dice.below(13);
    dice.rows(height, 7)
}

fn hit_test(criterion: &mut Criterion) {
    let mut dice = Dice::new();
    let cases: Vec<_> = (0..BOARDS)
        .map(|_| {
            (
                board_of(Size::CLASSIC, &random_rows(&mut dice)),
                dice.block(),
            )
        })
        .collect();
    compare(
        criterion,
        "hit_test",
        &cases,
        |board, block| board.hit_test(block).into(),
        |plain, block| plain.hit_test(block).into(),
    );
}

fn erase_lines(criterion: &mut Criterion) {
    let patterns: [(&str, &[&[usize]]); 6] = [
        ("no_row", &[&[]]),
        ("1_row", &[&[0]]),
        ("2_rows", &[&[0, 1]]),
        ("3_rows", &[&[0, 1, 2]]),
        ("4_rows", &[&[0, 1, 2, 3]]),
        ("split", &[&[0, 2], &[0, 3], &[0, 1, 3], &[0, 2, 3]]),
    ];
    for (name, choices) in patterns {
        let mut dice = Dice::new();
        let case = |_| {
            let mut rows = random_rows(&mut dice);
            let first = dice.below(rows.len() - 3);
            for offset in choices[dice.below(choices.len())] {
                rows[first + offset] = "#".repeat(10);
            }
            (board_of(Size::CLASSIC, &rows), ())
        };
        let cases: Vec<_> = (0..BOARDS).map(case).collect();
        let name = format!("erase_lines_{name}");
        compare(
            criterion,
            &name,
            &cases,
            #[inline(always)]
            |board, ()| board.erase_lines().count(),
            #[inline(always)]
            |plain, ()| plain.erase_lines(),
        );
    }
}

/// An upright I goes into a well and clears 0 to 4 rows; then the next block is tested. This is
/// where `merge` pays for finding full rows, and where its narrow store meets `erase_lines`' wide loads.
fn chain(criterion: &mut Criterion) {
    let mut dice = Dice::new();
    let case = |_| {
        let mut rows = random_rows(&mut dice);
        let (first, x) = (dice.below(rows.len() - 3), dice.below(10));
        for row in &mut rows[first..first + 4] {
            if dice.below(3) == 0 {
                *row = "#".repeat(10);
            }
            row.replace_range(x..=x, ".");
        }
        let y = (20 - rows.len() + first) as i32;
        let bar = Size::CLASSIC.block_at(BlockType::I, BlockState::Right, x as i32, y);
        (board_of(Size::CLASSIC, &rows), (bar, dice.block()))
    };
    let cases: Vec<(Board, (Block, Block))> = (0..BOARDS).map(case).collect();
    compare(
        criterion,
        "merge_erase_test",
        &cases,
        |board, (bar, next)| {
            u32::from(board.merge(bar).is_ok())
                + board.erase_lines().count()
                + u32::from(board.hit_test(next))
        },
        |plain, (bar, next)| {
            u32::from(plain.merge(bar)) + plain.erase_lines() + u32::from(plain.hit_test(next))
        },
    );
}

pub fn bench(criterion: &mut Criterion) {
    hit_test(criterion);
    erase_lines(criterion);
    chain(criterion);
}
