//! What each mode promises, as property tests.

use blockfall::GameOver;
use blockfall::testing::{self, Mode, Script, Scripts};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

use super::*;

/// What a test has seen of a game, whatever the mode made of it.
#[derive(Clone, Debug, Default, PartialEq)]
struct Seen {
    /// The lock of the last call, if it had one.
    lock: Option<Lock>,
    garbage_lines: u32,
    /// The number of the last block that cleared two lines or more.
    last_double: Option<u32>,
}

impl Seen {
    fn note(&mut self, game: &Tetris, events: &[Event]) {
        self.lock = locks(events).last();
        for lock in locks(events) {
            self.garbage_lines += lock.garbage_lines();
            if lock.lines() >= 2 {
                self.last_double = Some(game.blocks_locked());
            }
        }
    }
}

trait Promises: GameMode {
    fn hold(&self, game: &Tetris, seen: &Seen) -> TestCaseResult;

    fn timer(&self, _game: &Tetris) -> Option<Duration> {
        None
    }
}

impl Promises for DigRace {
    fn hold(&self, game: &Tetris, seen: &Seen) -> TestCaseResult {
        let stack = game.stack().to_string();
        let showing = stack.lines().filter(|row| row.contains('#')).count() as u32;
        let left = 18 - seen.garbage_lines;
        prop_assert_eq!(game.is_won(), left == 0);
        prop_assert!(
            game.is_over() || showing == left.min(6),
            "{showing} of {left} rows show"
        );
        Ok(())
    }
}

impl Promises for Survival {
    fn hold(&self, game: &Tetris, _: &Seen) -> TestCaseResult {
        let due = game.elapsed().as_secs() / 3;
        prop_assert!(
            game.is_over() || u64::from(self.risen) == due,
            "{} of {due} rows rose",
            self.risen
        );
        Ok(())
    }

    fn timer(&self, game: &Tetris) -> Option<Duration> {
        self.next_row.checked_sub(game.elapsed())
    }
}

impl Promises for Zen {
    fn hold(&self, game: &Tetris, _: &Seen) -> TestCaseResult {
        prop_assert_eq!(game.game_over(), None);
        prop_assert_eq!(self.history.len(), game.blocks_locked() as usize + 1);
        Ok(())
    }
}

impl Promises for PowerUps {
    fn hold(&self, game: &Tetris, seen: &Seen) -> TestCaseResult {
        let blocks = game.blocks_locked();
        let is_slow = seen.last_double.is_some_and(|double| blocks < double + 5);
        prop_assert_eq!(
            game.rules().gravity() == Self::SLOW,
            is_slow,
            "is gravity slow?"
        );
        prop_assert_eq!(game.is_won(), blocks == 200, "is the game won?");
        let bomb = seen.lock.filter(|_| blocks % 10 == 0);
        if let Some((x, y)) = bomb.and_then(|lock| lock.cells().next()) {
            let is_left = matches!(game.cell(x, y), Some(Cell::Locked(_) | Cell::Garbage));
            prop_assert!(!is_left, "the bomb at {x}, {y} did not go off");
        }
        Ok(())
    }
}

/// Declares the [`Mode`] `$name`: a `$mode` that reacts by `$react`, and must keep its promises.
macro_rules! tested {
    ($(#[$doc:meta])* $name:ident: $mode:ty = $react:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        struct $name($mode, Seen);

        impl Mode for $name {
            fn start(game: &mut Tetris) -> Self {
                Self(<$mode>::start(game), Seen::default())
            }

            fn react(&mut self, game: &mut Tetris, events: &[Event]) {
                let react: fn(&mut $mode, &mut Tetris, &[Event]) = $react;
                self.1.note(game, events);
                react(&mut self.0, game, events);
            }

            fn time_until_next(&self, game: &Tetris) -> Option<Duration> {
                self.0.timer(game)
            }

            fn check(&self, game: &Tetris) -> TestCaseResult {
                self.0.hold(game, &self.1)
            }
        }
    };
}

tested!(SoundDigRace: DigRace = DigRace::react);
tested!(SoundSurvival: Survival = Survival::react);
tested!(SoundZen: Zen = Zen::react);
tested!(SoundPowerUps: PowerUps = PowerUps::react);

/// No opponent sends garbage in a race.
fn dig_races() -> Scripts {
    Scripts::under(DigRace::RULES).with_garbage(false)
}

fn a_marathon_is_won_at_150_lines(script: &Script) -> TestCaseResult {
    let game = script.game();
    prop_assert_eq!(game.is_won(), game.lines() >= 150);
    Ok(())
}

fn an_ultra_is_won_at_two_minutes(script: &Script) -> TestCaseResult {
    let game = script.game();
    prop_assert_eq!(game.is_won(), game.elapsed() == Duration::from_secs(120));
    Ok(())
}

fn config(seed: u64) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    }
}

/// `BLOCKFALL_EFFORT=20` tries twenty times the cases.
fn assert_holds<M: Mode>(scripts: Scripts<M>, property: fn(&Script<M>) -> TestCaseResult) {
    let effort = std::env::var("BLOCKFALL_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let mut runner = TestRunner::new(Config {
        cases: 8 * effort,
        max_shrink_iters: 1024,
        ..config(0)
    });
    if let Err(failure) = runner.run(&scripts, |script| property(&script)) {
        panic!("{failure}");
    }
}

#[test]
fn each_mode_keeps_its_promises() {
    assert_holds(dig_races().with_mode::<SoundDigRace>(), testing::check_all);
    assert_holds(
        Scripts::under(Survival::RULES).with_mode::<SoundSurvival>(),
        testing::check_all,
    );
    assert_holds(
        Scripts::under(Zen::RULES).with_mode::<SoundZen>(),
        testing::check_all,
    );
    assert_holds(
        Scripts::under(PowerUps::RULES).with_mode::<SoundPowerUps>(),
        testing::check_all,
    );
    assert_holds(Scripts::under(MARATHON), a_marathon_is_won_at_150_lines);
    assert_holds(Scripts::under(ULTRA), an_ultra_is_won_at_two_minutes);
}

#[test]
fn each_mode_is_played_to_its_end() {
    for seed in 1..3 {
        let [goals @ .., zen] = play_each(seed).map(|(_, game)| game);
        assert!(goals.iter().all(Tetris::is_won));
        let [sprint, ultra, marathon, dig_race, survival, power_ups] = goals;
        assert!((40..44).contains(&sprint.lines()) && ultra.elapsed() == Duration::from_secs(120));
        assert!(marathon.lines() >= 150 && !dig_race.stack().to_string().contains('#'));
        let cells = |game: &Tetris| {
            game.board().to_string().matches('#').count() as u32 + 10 * game.lines()
        };
        assert_eq!(cells(&survival), 4 * survival.blocks_locked() + 9 * 19);
        assert!(cells(&power_ups) < 4 * 200 - 19, "bombs took cells");
        assert!(zen.game_over() == Some(GameOver::Ended) && zen.blocks_locked() == 70);
    }
}
