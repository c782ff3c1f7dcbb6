//! Six ordinary modes, each built on the public API, and played here by the bot.
//!
//!     cargo run --example modes

use std::io::{self, Write};
use std::time::Duration;

use blockfall::bot::Bot;
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::rules::{FirstLevelUp, Goal, GravityCurve};
use blockfall::{Cell, Edit, Lock, Pcg32, Rules, Spin, Tetris};

const STEADY: Rules = Rules::GUIDELINE.with_first_level_up(FirstLevelUp::Never);

/// Stands in for a player: thinks until the block has fallen a row, or for half a second, then places it.
fn play_a_block(game: &mut Tetris) -> Option<Lock> {
    game.update(game.time_until_next()?.min(Duration::from_millis(500)));
    let placement = Bot::default().hint(game)?.placement();
    let mut spins = [Spin::None, Spin::Mini, Spin::Full].into_iter();
    spins.find_map(|spin| game.place(placement, spin).ok())
}

fn play_to_the_end(rules: Rules, seed: u64) -> Tetris {
    let mut game = Tetris::with_rules_and_seed(rules, seed);
    while !game.is_over() {
        play_a_block(&mut game);
    }
    game
}

/// Clear 40 lines, as fast as you can.
fn sprint(seed: u64) -> Tetris {
    play_to_the_end(STEADY.with_goal(Goal::Lines(40)), seed)
}

/// Score as much as you can in two minutes.
fn ultra(seed: u64) -> Tetris {
    play_to_the_end(STEADY.with_goal(Goal::Time(Duration::from_secs(120))), seed)
}

/// Get through fifteen levels.
fn marathon(seed: u64) -> Tetris {
    play_to_the_end(Rules::GUIDELINE.with_goal(Goal::Level(16)), seed)
}

/// Dig through 18 rows of garbage, of which six show at a time.
fn dig_race(seed: u64) -> Tetris {
    let mut game = Tetris::with_rules_and_seed(STEADY.with_goal(Goal::GarbageLines(18)), seed);
    let mut holes = Pcg32::seed_from_u64(!seed);
    let (mut to_come, mut showing) = (18, 0);
    while !game.is_over() {
        while showing < 6 && to_come > 0 {
            let cells = 0b11_1111_1111 ^ 1 << (holes.next_u32() % 10);
            game.edit(Edit::RaiseRow { cells })
                .expect("the row has ten cells");
            (to_come, showing) = (to_come - 1, showing + 1);
        }
        showing -= play_a_block(&mut game).map_or(0, |lock| lock.garbage_lines());
    }
    game
}

/// No hurry and no end: topping out clears the field, and any block can be taken back.
fn zen(seed: u64) -> Tetris {
    let mut game = Tetris::with_rules_and_seed(STEADY.with_endless_lock_delay(true), seed);
    let mut history = Vec::new();
    for turn in 0..90 {
        if turn % 9 == 8 {
            game = history.pop().expect("there were blocks before");
            continue;
        }
        history.push(game.clone());
        // This player is careless.
        game.hard_drop();
        if game.is_over() {
            game.load_stack("").expect("an empty picture fits");
            game.revive();
        }
    }
    game.end();
    game
}

/// Every tenth block is a bomb, and a double or better slows gravity for five blocks.
fn power_ups(seed: u64) -> Tetris {
    let rules = Rules::GUIDELINE
        .with_start_level(5)
        .with_goal(Goal::Blocks(200));
    static SLOW: GravityCurve = GravityCurve::TETRA_LEAGUE;
    let (mut game, mut slow_until) = (Tetris::with_rules_and_seed(rules, seed), 0);
    while let Some(lock) = play_a_block(&mut game) {
        if let (Some((x, y)), 0) = (lock.cells().next(), game.blocks_locked() % 10) {
            let around = (x.saturating_sub(1)..=x + 1)
                .flat_map(|x| (-1..=1).map(move |down| (x, i32::from(y) + down)));
            // A cell outside the field is refused, which is all that a bomb needs.
            let blasted = around.filter(|&(x, y)| {
                game.edit(Edit::SetCell {
                    x,
                    y,
                    cell: Cell::Empty,
                })
                .is_ok()
            });
            let points = 10 * blasted.count() as u64;
            game.add_points(points);
        }
        if lock.lines() >= 2 {
            slow_until = game.blocks_locked() + 5;
        }
        let gravity = if game.blocks_locked() < slow_until {
            &SLOW
        } else {
            rules.gravity()
        };
        game.set_rules(rules.with_gravity(gravity))
            .expect("the size is the same");
    }
    game
}

fn main() {
    let modes = [
        ("Sprint", sprint as fn(u64) -> Tetris),
        ("Ultra", ultra),
        ("Marathon", marathon),
        ("Dig race", dig_race),
        ("Zen", zen),
        ("Power-ups", power_ups),
    ];
    // It fails only if nobody is reading any more.
    _ = modes.into_iter().try_for_each(|(name, play)| {
        let game = play(1);
        let (ending, blocks) = (
            game.game_over().expect("it was played to its end"),
            game.blocks_locked(),
        );
        writeln!(
            io::stdout(),
            "{name:10}{ending:18}{:6.1} s{blocks:5} blocks{:5} lines{:8} points",
            game.elapsed().as_secs_f64(),
            game.lines(),
            game.score()
        )
    });
}

#[test]
fn each_mode_is_played_to_its_end() {
    for seed in 1..3 {
        let games = [sprint, ultra, marathon, dig_race, power_ups].map(|play| play(seed));
        assert!(games.iter().all(Tetris::is_won));
        let [sprint, ultra, marathon, dig_race, power_ups] = games;
        assert!((40..44).contains(&sprint.lines()) && ultra.elapsed() == Duration::from_secs(120));
        assert!(marathon.lines() >= 150 && !dig_race.stack().to_string().contains('#'));
        let cells = power_ups.board().to_string().matches('#').count() as u32;
        assert!(
            cells + 10 * power_ups.lines() < 4 * 200 - 19,
            "bombs took cells"
        );
        let zen = zen(seed);
        assert!(zen.game_over() == Some(blockfall::GameOver::Ended) && zen.blocks_locked() == 70);
    }
}
