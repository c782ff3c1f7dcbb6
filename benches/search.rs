//! Placement search beside a plain search of the same positions, and the evaluator beside
//! measuring each placement from scratch.

mod support;

use std::hint::black_box;

use blockfall::search::{Evaluator, Features, Placements, Weights, perft};
use blockfall::{Block, BlockType, Board, Rules, Size, Turn};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use support::{Dice, board_of};

const BOARDS: usize = 1 << 12;
const RULES: Rules = Rules::GUIDELINE;

/// The baseline: a depth-first search, one `hit_test` at a time.
fn plain_placements(board: &Board, start: Block, rules: &Rules) -> Vec<Block> {
    let mut seen = [[[false; 16]; 41]; 4];
    let (mut open, mut found) = (vec![start], Vec::<Block>::new());
    while let Some(block) = open.pop() {
        if board.hit_test(block) {
            continue;
        }
        let seen = &mut seen[block.state as usize][(block.row + 1) as usize][block.col as usize];
        if std::mem::replace(seen, true) {
            continue;
        }
        open.extend([block.moved(0, -1), block.moved(0, 1), block.moved(1, 0)]);
        open.extend(
            [Turn::Clockwise, Turn::CounterClockwise]
                .into_iter()
                .filter_map(|turn| rules.turn(board, block, turn)),
        );
        if board.hit_test(block.moved(1, 0)) && !found.iter().any(|other| other.same_cells(block)) {
            found.push(block);
        }
    }
    found
}

/// Positions from a game that the evaluator plays: low, with few holes.
fn played_boards() -> Vec<(Board, BlockType)> {
    let (mut dice, mut board) = (Dice::new(), Board::with_size(Size::GUIDELINE));
    let step = |_| {
        let position = (board, dice.kind());
        let (block, _) = Evaluator::new(&board, Weights::BCTS)
            .best_drop(position.1)
            .unwrap();
        board.merge(block).unwrap();
        board.erase_lines();
        position
    };
    (0..BOARDS).map(step).collect()
}

/// Stacks of 4 to 16 rows with three cells in ten filled at random: all tucks and caves.
fn messy_boards() -> Vec<(Board, BlockType)> {
    let mut dice = Dice::new();
    let position = |_| {
        let height = 4 + dice.below(13);
        (
            board_of(Size::GUIDELINE, &dice.rows(height, 3)),
            dice.kind(),
        )
    };
    (0..BOARDS).map(position).collect()
}

fn placements(criterion: &mut Criterion) {
    let general = RULES.with_rotation(&blockfall::rules::RotationSystem::SRS_PLUS);
    for (name, boards) in [
        ("placements_played", played_boards()),
        ("placements_messy", messy_boards()),
    ] {
        for (board, kind) in &boards {
            let start = RULES.spawn(*kind);
            assert_eq!(
                Placements::new(board, start, &RULES).count(),
                plain_placements(board, start, &RULES).len()
            );
        }
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(BOARDS as u64));
        let mut bench = |name: &str, run: &dyn Fn(&Board, Block)| {
            group.bench_function(name, |bencher| {
                bencher.iter(|| {
                    boards
                        .iter()
                        .for_each(|(board, kind)| run(board, RULES.spawn(*kind)))
                });
            });
        };
        let list =
            |placements: Placements| placements.iter().for_each(|block| _ = black_box(block));
        bench("count", &|board, start| {
            _ = black_box(Placements::new(board, start, &RULES).count())
        });
        bench("list", &|board, start| {
            list(Placements::new(board, start, &RULES))
        });
        bench("list_general", &|board, start| {
            list(Placements::new(board, start, &general))
        });
        bench("plain", &|board, start| {
            _ = black_box(plain_placements(board, start, &RULES))
        });
    }
}

fn evaluation(criterion: &mut Criterion) {
    let listed = |(board, kind)| {
        (
            board,
            Placements::new(&board, RULES.spawn(kind), &RULES)
                .iter()
                .collect(),
        )
    };
    let boards: Vec<(Board, Vec<Block>)> = played_boards().into_iter().map(listed).collect();
    let weights = black_box(Weights::DELLACHERIE);
    let mut group = criterion.benchmark_group("evaluate");
    group.throughput(Throughput::Elements(BOARDS as u64));
    let mut bench = |name: &str, run: &dyn Fn(&Board, &[Block]) -> Option<i64>| {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                boards
                    .iter()
                    .for_each(|(board, blocks)| _ = black_box(run(board, blocks)))
            });
        });
    };
    bench("best_drop", &|board, blocks| {
        Some(Evaluator::new(board, weights).best_drop(blocks[0].kind)?.1)
    });
    bench("score", &|board, blocks| {
        let evaluator = Evaluator::new(board, weights);
        blocks
            .iter()
            .filter_map(|&block| evaluator.score(block))
            .max()
    });
    bench("plain", &|board, blocks| {
        blocks
            .iter()
            .filter_map(|&block| Some(weights.score(&Features::of(board, block)?)))
            .max()
    });
}

fn plain_perft(board: &Board, queue: &[BlockType]) -> u64 {
    let blocks = plain_placements(board, RULES.spawn(queue[0]).moved(1, 0), &RULES);
    let after = |block| {
        let mut board = *board;
        board.merge(block).unwrap();
        board.erase_lines();
        plain_perft(&board, &queue[1..])
    };
    if queue.len() == 1 {
        blocks.len() as u64
    } else {
        blocks.into_iter().map(after).sum()
    }
}

fn short_perft(criterion: &mut Criterion) {
    let (board, queue) = (
        Board::with_size(Size::GUIDELINE),
        [BlockType::I, BlockType::O, BlockType::L, BlockType::J],
    );
    let nodes = perft(&board, &queue, &RULES);
    assert_eq!(nodes, plain_perft(&board, &queue));
    let mut group = criterion.benchmark_group("perft_IOLJ");
    group.throughput(Throughput::Elements(nodes));
    group.bench_function("blockfall", |bencher| {
        bencher.iter(|| perft(black_box(&board), &queue, &RULES))
    });
    group.bench_function("plain", |bencher| {
        bencher.iter(|| plain_perft(black_box(&board), &queue))
    });
}

criterion_group!(benches, placements, evaluation, short_perft);
criterion_main!(benches);
