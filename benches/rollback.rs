//! A rollback of eight frames, at every point of a match between two bots that play by the buttons.

use std::hint::black_box;

use blockfall::bot::Bot;
use blockfall::input::{Handling, Session};
use blockfall::versus::{Match, Side};
use blockfall::{Action, Rules, Tetris};
use criterion::{Criterion, criterion_group, criterion_main};

const DEPTH: usize = 8;
const MINUTE: usize = 3600;

type Buttons = [Option<Action>; 2];

/// The match before each frame of a minute, and the buttons of that frame. Each bot presses fifteen
/// times a second, which is more than a person does.
fn played() -> (Vec<Match>, Vec<Buttons>) {
    let player = |seed| {
        let game = Tetris::with_rules_and_seed(Rules::TETRA_LEAGUE, seed);
        Session::new(game, Handling::TETRA_LEAGUE)
    };
    let mut versus = Match::new([player(1), player(2)], 3);
    let bot = Bot::default().with_hold(true);
    let (mut saves, mut inputs) = (Vec::new(), Vec::new());
    for frame in 0..MINUTE {
        let buttons: Buttons = Side::BOTH.map(|side| match frame % 4 {
            0 => bot.next_action(&versus.player(side).game),
            _ => None,
        });
        saves.push(versus.clone());
        inputs.push(buttons);
        versus.frame(buttons);
    }
    assert!(!versus.is_over() && versus.player(Side::Left).game.lines() > 20);
    (saves, inputs)
}

fn rollback(criterion: &mut Criterion) {
    let (saves, inputs) = played();
    let mut group = criterion.benchmark_group("rollback of 8 frames");
    let mut measure = |name: &str, work: fn(&mut Match, &[Buttons]) -> u64| {
        let mut cases = saves.iter().zip(inputs.windows(DEPTH)).cycle();
        let mut versus = saves[0].clone();
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let (save, frames) = cases.next().expect("a cycle has no end");
                versus.clone_from(save);
                work(&mut versus, frames)
            });
        });
    };
    measure("restore, replay, one checksum", |versus, frames| {
        frames.iter().for_each(|&buttons| versus.frame(buttons));
        versus.checksum()
    });
    measure(
        "a save and a checksum after each frame",
        |versus, frames| {
            frames.iter().fold(0, |sum, &buttons| {
                versus.frame(buttons);
                black_box(versus.clone());
                sum ^ versus.checksum()
            })
        },
    );
}

criterion_group!(benches, rollback);
criterion_main!(benches);
