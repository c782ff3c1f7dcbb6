//! Placement search beside a plain search of the same positions, and the evaluator beside
//! measuring each placement from scratch.

#[path = "support/brute_force.rs"]
mod brute_force;
mod support;

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;
use std::time::Duration;

use blockfall::bot::Bot;
use blockfall::rules::{KickTable, NES_FRAME, RotationSystem, SpinRule};
use blockfall::search::{Evaluator, Features, Placements, Weights, perft_with_spins};
use blockfall::{Block, BlockType, Board, Rules, Size, Spin, Tetris, Turn};
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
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
        // A table that is not built in selects the general search, though it is the same as SRS.
        static OWN: RotationSystem = RotationSystem::SRS.with_kicks(BlockType::O, &KickTable::NONE);
        let own_rules = RULES.with_rotation(&OWN);
        bench("list_general", &|board, start| {
            list(Placements::new(board, start, &own_rules))
        });
        let modern = RULES
            .with_rotation(&RotationSystem::SRS_PLUS)
            .with_half_turns(true);
        for (name, rules) in [
            ("t_spins", modern),
            ("all_spins", modern.with_spins(SpinRule::AllMiniPlus)),
            (
                "classic",
                RULES
                    .with_rotation(&RotationSystem::CLASSIC)
                    .with_spins(SpinRule::Off),
            ),
            (
                "nes",
                RULES
                    .with_rotation(&RotationSystem::NES)
                    .with_spins(SpinRule::Off),
            ),
            (
                "ars",
                RULES
                    .with_rotation(&RotationSystem::ARS)
                    .with_spins(SpinRule::Off),
            ),
        ] {
            let starts = BlockType::ALL.map(|kind| rules.spawn(kind));
            let search = |board: &Board, start: Block, read: &dyn Fn(&Placements)| {
                read(&Placements::new(board, starts[start.kind as usize], &rules));
            };
            bench(&format!("count_{name}"), &|board, start| {
                search(board, start, &|found| {
                    _ = black_box(found.with_spins().count())
                })
            });
            bench(&format!("list_{name}"), &|board, start| {
                search(board, start, &|found| {
                    found.with_spins().for_each(|pair| _ = black_box(pair))
                })
            });
        }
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
    let rules = RULES.with_spins(SpinRule::Off);
    let nodes = perft_with_spins(&board, &queue, &rules);
    assert_eq!(nodes, plain_perft(&board, &queue));
    let mut group = criterion.benchmark_group("perft_IOLJ");
    group.throughput(Throughput::Elements(nodes));
    group.bench_function("blockfall", |bencher| {
        bencher.iter(|| perft_with_spins(black_box(&board), &queue, &rules))
    });
    group.bench_function("plain", |bencher| {
        bencher.iter(|| plain_perft(black_box(&board), &queue))
    });
}

/// Games in mid-play, each with a block that has just entered.
fn games(rules: Rules, count: usize) -> Vec<Tetris> {
    let mut game = Tetris::with_rules_and_seed(rules, 1);
    let next = |_| {
        Bot::default().play_block(&mut game);
        while game.block().is_none() {
            game.update(game.time_until_next().unwrap());
        }
        game.clone()
    };
    (0..count).map(next).collect()
}

/// `place` beside listing the placements, and the checksum beside hashing a save.
fn whole_games(criterion: &mut Criterion) {
    let with_choice = |game: Tetris| (Bot::default().hint(&game).unwrap().placement(), game);
    let games: Vec<_> = games(RULES, 256).into_iter().map(with_choice).collect();
    let mut group = criterion.benchmark_group("game");
    group.throughput(Throughput::Elements(games.len() as u64));
    let mut bench = |name: &str, run: &dyn Fn(&mut Tetris, Block)| {
        let run_all = |games: &mut Vec<(Block, Tetris)>| {
            games.iter_mut().for_each(|(block, game)| run(game, *block))
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(|| games.clone(), run_all, BatchSize::PerIteration)
        });
    };
    bench("place", &|game, block| {
        _ = black_box(game.place(block, Spin::None).unwrap())
    });
    bench("list", &|game, _| {
        Placements::new(game.board(), game.block().unwrap(), game.rules())
            .iter()
            .for_each(|block| _ = black_box(block));
    });
    bench("checksum", &|game, _| _ = black_box(game.checksum()));
    bench("hash_of_a_save", &|game, _| {
        let mut buffer = [0; blockfall::save::MAX_POSTCARD_BYTES];
        black_box(RandomState::new().hash_one(postcard::to_slice(game, &mut buffer).unwrap()));
    });
}

fn in_time(criterion: &mut Criterion) {
    for (name, rules, pace) in [
        (
            "in_time_20g",
            RULES.with_start_level(20),
            Duration::from_millis(100),
        ),
        (
            "in_time_nes_18",
            Rules::NES.with_start_level(18),
            NES_FRAME * 6,
        ),
        (
            "in_time_nes_29",
            Rules::NES.with_start_level(29),
            NES_FRAME * 6,
        ),
    ] {
        let games = games(rules, 16);
        let count = |game: &Tetris| game.reachable(pace).unwrap().with_spins().count();
        let by_force = |game: &Tetris| brute_force::brute_force(game, pace).len();
        assert!(games.iter().map(count).eq(games.iter().map(by_force)));
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(games.len() as u64));
        group.bench_function("blockfall", |bencher| {
            bencher.iter(|| games.iter().map(count).sum::<usize>())
        });
        group.bench_function("brute_force", |bencher| {
            bencher.iter(|| games.iter().map(by_force).sum::<usize>())
        });
    }
}

criterion_group!(
    benches,
    whole_games,
    in_time,
    placements,
    evaluation,
    short_perft
);
criterion_main!(benches);
