//! The same work in blockfall and in two other Rust engines.

#[path = "../support/mod.rs"]
mod support;
mod whole_game;

use std::hint::black_box;

use blockfall::{Board, Size, Tetris};
use criterion::{BatchSize, Bencher, Criterion, Throughput, criterion_group, criterion_main};
use falling_tetromino_engine as fte;
use stacker_engine as stacker;
use support::{Dice, board_of};
use whole_game::Engine;

/// Unmoved blocks pile up in the middle, and this many always fit. No row fills, so each engine
/// looks for lines and finds none: none of them can be given the same stack as the others.
const DROPS: u64 = 8;
const GAMES: u64 = 16;

/// Times `DROPS` hard drops in each of some fresh games, every game with a seed of its own.
fn time_drops<Game>(
    bencher: &mut Bencher,
    new: impl Fn(u64) -> Game,
    drop: impl Fn(&mut Game),
    cells: impl Fn(&Game) -> usize,
) {
    let play = |game: &mut Game| (0..DROPS).for_each(|_| drop(black_box(game)));
    let mut sample = new(0);
    play(&mut sample);
    assert_eq!(
        cells(&sample) as u64,
        4 * DROPS,
        "each call locks one block"
    );

    let mut seeds = 0..;
    let fresh = || {
        seeds
            .by_ref()
            .take(GAMES as usize)
            .map(&new)
            .collect::<Vec<_>>()
    };
    bencher.iter_batched_ref(
        fresh,
        |games| games.iter_mut().for_each(play),
        BatchSize::PerIteration,
    );
}

fn one_piece(criterion: &mut Criterion) {
    println!(
        "bytes of state: blockfall {}, stacker-engine {}, falling-tetromino-engine {} plus heap",
        size_of::<Tetris>(),
        size_of::<stacker::Engine>(),
        size_of::<fte::Game>()
    );
    let mut group = criterion.benchmark_group("one_piece");
    group.throughput(Throughput::Elements(DROPS * GAMES));
    group.bench_function("blockfall", |bencher| {
        time_drops(
            bencher,
            Tetris::start,
            |game| _ = game.hard_drop(),
            |game| {
                game.board()
                    .rows_from_floor()
                    .map(|row| row.count_ones() as usize)
                    .sum()
            },
        );
    });
    group.bench_function("stacker-engine", |bencher| {
        time_drops(
            bencher,
            stacker::Engine::start,
            |engine| engine.update(&[stacker::Input::Begin(stacker::Action::Harddrop)]),
            |engine| engine.pile().iter().flatten().flatten().count(),
        );
    });
    group.bench_function("falling-tetromino-engine", |bencher| {
        let drop = |game: &mut fte::Game| {
            let now = game.state().time;
            game.update(now, Some(fte::Input::Activate(fte::Button::DropHard)))
                .unwrap();
        };
        time_drops(bencher, fte::Game::start, drop, |game| {
            game.state()
                .board
                .iter()
                .flat_map(|line| line.0)
                .flatten()
                .count()
        });
    });
}

/// The same stack, in the other engine's form.
fn their_board(board: &Board) -> Vec<([Option<()>; 10], bool)> {
    let line = |row: u32| {
        (
            std::array::from_fn(|x| (row >> x & 1 == 1).then_some(())),
            false,
        )
    };
    board.rows_from_floor().map(line).collect()
}

/// The piece of the other engine that fills the same cells as `block`.
fn their_piece(block: blockfall::Block) -> fte::Piece {
    let mut cells = block
        .container_cells()
        .map(|(row, col)| (col as isize - 1, 39 - row as isize));
    cells.sort_unstable();
    let candidates = fte::Tetromino::VARIANTS.into_iter().flat_map(|tetromino| {
        fte::Orientation::VARIANTS.map(|orientation| fte::Piece {
            orientation,
            ..tetromino.spawn_piece()
        })
    });
    let sorted = |piece: &fte::Piece| {
        let mut coords = piece.coords();
        coords.sort_unstable();
        coords
    };
    let aligned = |piece: fte::Piece| {
        let first = sorted(&piece)[0];
        piece.offset((cells[0].0 - first.0, cells[0].1 - first.1))
    };
    candidates
        .map(aligned)
        .find(|piece| sorted(piece) == cells)
        .unwrap()
}

fn collision(criterion: &mut Criterion) {
    const TESTS: usize = 1 << 16;
    let mut dice = Dice::new();
    let ours = board_of(Size::GUIDELINE, &dice.rows(10, 5));
    let theirs = their_board(&ours);
    let blocks: Vec<_> = (0..TESTS).map(|_| dice.block().moved(16, 0)).collect();
    let pieces: Vec<_> = blocks.iter().copied().map(their_piece).collect();
    assert!(
        blocks
            .iter()
            .zip(&pieces)
            .all(|(&block, piece)| ours.hit_test(block) != piece.fits_on(&theirs))
    );

    let mut group = criterion.benchmark_group("collision");
    group.throughput(Throughput::Elements(TESTS as u64));
    group.bench_function("blockfall", |bencher| {
        bencher.iter(|| {
            blocks
                .iter()
                .for_each(|&block| _ = black_box(black_box(&ours).hit_test(block)))
        });
    });
    group.bench_function("falling-tetromino-engine", |bencher| {
        bencher.iter(|| {
            pieces
                .iter()
                .for_each(|piece| _ = black_box(piece.fits_on(black_box(&theirs))))
        });
    });
}

criterion_group!(benches, whole_game::replay, one_piece, collision);
criterion_main!(benches);
