//! Measures the kit: bugs of many depths are planted in the modes and in tables, and each must be
//! found with proptest's default number of cases and shrink to a few lines.
//!
//!     cargo test --example modes -- --ignored --nocapture

use std::cell::Cell as Counter;
use std::time::Instant;

use blockfall::rules::{AttackTable, ScoreTable};
use proptest::test_runner::TestError;

use super::*;

tested! {
    /// Counts every line as a line of garbage.
    DigsAnyLine: DigRace = |race, game, events| {
        let lines = locks(events).map(|lock| lock.lines()).sum();
        race.showing = race.showing.saturating_sub(lines);
        race.top_up(game);
    }
}

tested! {
    /// Takes a spin for something other than a clear.
    MissesSpins: DigRace = |race, game, events| {
        let clears = locks(events).filter(|lock| lock.spin() == Spin::None);
        race.showing -= clears.map(|lock| lock.garbage_lines()).sum::<u32>();
        race.top_up(game);
    }
}

tested! {
    /// Never raises the last row.
    OneRowShort: DigRace = |race, game, events| {
        race.showing -= locks(events).map(|lock| lock.garbage_lines()).sum::<u32>();
        race.to_come = race.to_come.saturating_sub(1);
        race.top_up(game);
        race.to_come += 1;
    }
}

tested! {
    /// Loses a row that falls due in a clear delay.
    SkipsInDelays: Survival = |survival, game, _| {
        while game.elapsed() >= survival.next_row {
            survival.next_row += Survival::PERIOD;
            if game.block().is_some() {
                survival.raise_a_row(game);
            }
        }
    }
}

tested! {
    /// Knows of a block out, but not of a lock out.
    ForgetsLockOut: Zen = |zen, game, events| {
        if game.game_over() == Some(GameOver::BlockOut) {
            Zen::rescue(game);
        }
        zen.history.extend(locks(events).map(|_| Rc::new(game.clone())));
    }
}

tested! {
    /// Takes an empty board for a new game.
    ResetsWhenEmpty: PowerUps = |power_ups, game, events| {
        power_ups.react(game, events);
        if locks(events).any(|lock| lock.is_perfect_clear()) {
            *power_ups = PowerUps::start(game);
        }
    }
}

tested! {
    /// Has no blast at the left wall, where `x - 1` does not exist.
    DudAtTheWall: PowerUps = |power_ups, game, events| {
        for lock in locks(events) {
            let left = lock.cells().next().and_then(|(x, _)| x.checked_sub(1));
            if game.blocks_locked() % 10 == 0 && left.is_some() {
                PowerUps::explode(game, lock);
            }
            power_ups.set_pace(game, lock);
        }
    }
}

tested! {
    /// Counts blocks in an `i8`, so the 130th is no bomb.
    CountsInAByte: PowerUps = |power_ups, game, events| {
        for lock in locks(events) {
            if game.blocks_locked() as i8 % 10 == 0 {
                PowerUps::explode(game, lock);
            }
            power_ups.set_pace(game, lock);
        }
    }
}

tested! {
    /// Makes its slow rules from the preset, so the 200th block does not win while gravity is slow.
    LosesItsGoal: PowerUps = |power_ups, game, events| {
        for lock in locks(events) {
            if game.blocks_locked() % 10 == 0 {
                PowerUps::explode(game, lock);
            }
            if lock.lines() >= 2 {
                power_ups.slow_until = game.blocks_locked() + 5;
            }
            let is_slow = game.blocks_locked() < power_ups.slow_until;
            let slow = Rules::GUIDELINE.with_gravity(PowerUps::SLOW);
            game.set_rules(if is_slow { slow } else { PowerUps::RULES }).unwrap();
        }
    }
}

const SHORT_MARATHON: Rules = MARATHON.with_goal(Goal::Level(15));
const SHORT_ULTRA: Rules = ULTRA.with_goal(Goal::Time(Duration::from_secs(102)));

/// 1600 has lost a digit.
const CHEAP_TRIPLE: Rules = STEADY
    .with_scoring(&ScoreTable::GUIDELINE.with_clears(Spin::Full, [400, 800, 1200, 160, 1600]));

/// So has 3200, for a perfect clear of four lines that is back-to-back.
const CHEAP_PERFECT_CLEAR: Rules =
    STEADY.with_scoring(&ScoreTable::GUIDELINE.with_perfect_clear([800, 1200, 1800, 2000], 320));

/// The sixteenth clear in a row sends nothing.
const COMBO_WITH_A_GAP: Rules = STEADY.with_attack(
    &AttackTable::GUIDELINE.with_combo(&[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 0, 5]),
);

/// Level 20 is slower than level 19.
const LATE_LULL: Rules = Rules::GUIDELINE.with_gravity(
    &const {
        let times = [
            Duration::from_millis(500),
            Duration::from_millis(5),
            Duration::from_millis(30),
        ];
        match GravityCurve::new(18, &times) {
            Ok(curve) => curve,
            Err(_) => panic!("it is a curve"),
        }
    },
);

fn each_lock(script: &Script, holds: fn(Lock) -> bool) -> TestCaseResult {
    let mut events = Vec::new();
    script.game_with(|event| events.push(event));
    prop_assert_eq!(locks(&events).find(|&lock| !holds(lock)), None);
    Ok(())
}

fn a_spin_pays_400_a_line(script: &Script) -> TestCaseResult {
    each_lock(script, |lock| {
        lock.spin() != Spin::Full || lock.points() >= 400 * u64::from(lock.lines())
    })
}

fn a_perfect_clear_pays_700_a_line(script: &Script) -> TestCaseResult {
    each_lock(script, |lock| {
        !lock.is_perfect_clear() || lock.points() >= 700 * u64::from(lock.lines())
    })
}

fn a_long_combo_sends_four_rows(script: &Script) -> TestCaseResult {
    each_lock(script, |lock| lock.combo() < 8 || lock.attack() >= 4)
}

fn gravity_never_slows(script: &Script) -> TestCaseResult {
    let mut levels = vec![script.rules.start_level()];
    script.game_with(|event| {
        if let Event::LevelUp(level) = event {
            levels.push(level);
        }
    });
    let slowness = |level| script.rules.gravity().time_per_row(level);
    prop_assert!(levels.into_iter().rev().is_sorted_by_key(slowness));
    Ok(())
}

/// How a bug was found.
struct Find {
    /// The cases up to the first that failed.
    cases: u32,
    /// The runs of equal steps in the script, each of which prints as a line.
    lines: usize,
    steps: usize,
    /// For finding and shrinking.
    time: Duration,
    printed: String,
}

/// Looks for a bug with the runner's settings.
type Hunt = Box<dyn Fn(Config) -> Option<Find>>;

fn hunt<M: Mode>(scripts: Scripts<M>, property: fn(&Script<M>) -> TestCaseResult) -> Hunt {
    Box::new(move |config| {
        let (cases, has_failed) = (Counter::new(0), Counter::new(false));
        let start = Instant::now();
        let result = TestRunner::new(config).run(&scripts, |script| {
            cases.set(cases.get() + u32::from(!has_failed.get()));
            property(&script).inspect_err(|_| has_failed.set(true))
        });
        let Err(TestError::Fail(_, script)) = result else {
            return None;
        };
        Some(Find {
            cases: cases.get(),
            lines: script.steps.chunk_by(PartialEq::eq).count(),
            steps: script.steps.len(),
            time: start.elapsed(),
            printed: format!("{script:?}"),
        })
    })
}

fn in_mode<M: Mode>(scripts: Scripts) -> Hunt {
    hunt(scripts.with_mode::<M>(), testing::check_mode)
}

fn bugs() -> [(&'static str, Hunt); 15] {
    let power_ups = || Scripts::under(PowerUps::RULES);
    [
        (
            "any line counts as garbage",
            in_mode::<DigsAnyLine>(dig_races()),
        ),
        ("a spin digs nothing", in_mode::<MissesSpins>(dig_races())),
        (
            "the 18th row never rises",
            in_mode::<OneRowShort>(dig_races()),
        ),
        (
            "a row is lost in a clear delay",
            in_mode::<SkipsInDelays>(Scripts::under(Survival::RULES)),
        ),
        (
            "a lock out ends Zen",
            in_mode::<ForgetsLockOut>(Scripts::under(Zen::RULES)),
        ),
        (
            "a perfect clear ends a power-up",
            in_mode::<ResetsWhenEmpty>(power_ups()),
        ),
        (
            "a bomb at the wall is a dud",
            in_mode::<DudAtTheWall>(power_ups()),
        ),
        (
            "the 130th block is no bomb",
            in_mode::<CountsInAByte>(power_ups()),
        ),
        (
            "a slow 200th block does not win",
            in_mode::<LosesItsGoal>(power_ups()),
        ),
        (
            "Marathon ends at 140 lines",
            hunt(
                Scripts::under(SHORT_MARATHON),
                a_marathon_is_won_at_150_lines,
            ),
        ),
        (
            "Ultra ends at 102 seconds",
            hunt(Scripts::under(SHORT_ULTRA), an_ultra_is_won_at_two_minutes),
        ),
        (
            "a T-spin triple is cheap",
            hunt(Scripts::under(CHEAP_TRIPLE), a_spin_pays_400_a_line),
        ),
        (
            "a back-to-back perfect clear is cheap",
            hunt(
                Scripts::under(CHEAP_PERFECT_CLEAR),
                a_perfect_clear_pays_700_a_line,
            ),
        ),
        (
            "a combo of 15 sends nothing",
            hunt(
                Scripts::under(COMBO_WITH_A_GAP),
                a_long_combo_sends_four_rows,
            ),
        ),
        (
            "level 20 is slower than 19",
            hunt(Scripts::under(LATE_LULL), gravity_never_slows),
        ),
    ]
}

/// Hunts each bug on ten seeds, and shrinks what the first `shrunk` of them find. It prints the worst
/// figure of each kind.
fn measure(shrunk: usize) {
    let mut misses = Vec::new();
    println!("{:40} found cases lines steps seconds", "");
    for (name, hunt) in bugs() {
        let hunt_on = |seed| {
            let mut config = config(seed as u64);
            if seed >= shrunk {
                config.max_shrink_iters = 0;
            }
            hunt(config)
        };
        let hunts: Vec<Option<Find>> = (0..10).map(hunt_on).collect();
        let finds = hunts.iter().flatten();
        let shrunk_finds = hunts[..shrunk].iter().flatten();
        let found = finds.clone().count();
        let cases = finds.clone().map(|find| find.cases).max().unwrap_or(0);
        let time = finds.map(|find| find.time).max().unwrap_or_default();
        let steps = shrunk_finds
            .clone()
            .map(|find| find.steps)
            .max()
            .unwrap_or(0);
        let longest = shrunk_finds.max_by_key(|find| find.lines);
        let (lines, printed) = longest.map_or((0, ""), |find| (find.lines, &find.printed));
        let seconds = time.as_secs_f64();
        println!("{name:40} {found:5} {cases:5} {lines:5} {steps:5} {seconds:7.1}");
        if found < 9 || lines > 10 {
            misses.push(format!("{name}: found on {found} seeds{printed}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn each_bug_is_found_on_nine_seeds_of_ten() {
    measure(1);
}

#[test]
#[ignore = "slow"]
fn each_find_shrinks_to_a_few_lines() {
    measure(10);
}

#[test]
fn the_tables_properties_hold_where_no_bug_is_planted() {
    for property in [
        a_spin_pays_400_a_line,
        a_perfect_clear_pays_700_a_line,
        a_long_combo_sends_four_rows,
        gravity_never_slows,
    ] {
        assert_holds(Scripts::under(Rules::GUIDELINE), property);
    }
}
