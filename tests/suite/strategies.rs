//! The module `testing` itself.

use std::collections::BTreeMap;
use std::time::Duration;

use blockfall::input::{Handling, Input};
use blockfall::rules::Goal;
use blockfall::testing::{MatchScript, Mode, Script, Scripts, Step};
use blockfall::versus::Side;
use blockfall::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use crate::support::*;

fn minimal_failure<S: Strategy>(
    strategy: S,
    seed: u64,
    holds: impl Fn(&S::Value) -> bool,
) -> S::Value {
    let config = Config {
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&strategy, |value| {
        if holds(&value) {
            Ok(())
        } else {
            Err(TestCaseError::fail("false"))
        }
    });
    let Err(TestError::Fail(_, value)) = result else {
        panic!("no failure was found")
    };
    value
}

#[test]
fn the_games_get_somewhere_within_the_usual_number_of_cases() {
    let mut seen = BTreeMap::new();
    for script in samples(testing::scripts(), 256) {
        let mut note = |name, is_so: bool| *seen.entry(name).or_insert(0) += u32::from(is_so);
        let mut session = script.start();
        for step in &script.steps {
            let due = session
                .game
                .time_until_next()
                .filter(|&due| Some(due) == session.time_until_next());
            if let Some(due) = due.filter(|due| !due.is_zero()) {
                let (mut driven, mut has_shifted) = (session.clone(), false);
                driven.update_with(due, |event| {
                    has_shifted |= matches!(event, Event::Moved(Movement::Left | Movement::Right))
                });
                note("a shift due with one of the game's timers", has_shifted);
            }
            step.run(&mut session, &mut |event| match event {
                Event::Locked(lock) => {
                    note(
                        "a spin that clears",
                        lock.spin() != Spin::None && lock.lines() > 0,
                    );
                    note("a combo", lock.combo() > 0);
                    note("a cancelled attack", lock.sent() < lock.attack());
                }
                Event::GarbageRose { .. } => note("garbage that rose", true),
                _ => {}
            });
        }
        let game = session.game;
        note("lines", game.lines() > 1);
        note("a running combo", game.combo() > Some(0));
        note("a back-to-back chain", game.back_to_back() > 0);
        note("pending garbage", game.pending_garbage() > 0);
        note("a clear delay", matches!(game.phase(), Phase::Clearing(..)));
        note("an entry delay", matches!(game.phase(), Phase::Entering(_)));
        note("a running lock delay", game.lock_progress().is_some());
        note(
            "a near top-out",
            !game.is_over() && game.board().stack_height() + 3 > game.height(),
        );
        note("a loss", game.is_over() && !game.is_won());
        note("a win", game.is_won());
    }
    assert!(
        seen.len() == 15 && seen.values().all(|&count| count >= 2),
        "{seen:#?}"
    );
}

#[test]
fn a_false_claim_about_lines_shrinks_to_a_few_blocks() {
    for seed in 0..8 {
        let game = minimal_failure(testing::games(), seed, |game| game.lines() < 2);
        assert!(game.lines() >= 2 && game.blocks_locked() <= 15, "{game:?}");
    }
}

#[test]
fn failures_shrink_to_their_cause() {
    let script = minimal_failure(testing::scripts(), 1, |script| {
        script.game().held().is_none()
    });
    assert!(
        script.steps.len() == 1 && script.stack.is_empty(),
        "{script:?}"
    );
    let pair = (testing::boards(), testing::any_rules());
    let (board, rules) = minimal_failure(pair, 1, |(board, rules)| {
        board.stack_height() < 2 || !rules.has_half_turns()
    });
    assert_eq!(
        (board.stack_height(), board.to_string().matches('#').count()),
        (2, 1)
    );
    let presets = [
        Rules::CLASSIC,
        Rules::GUIDELINE,
        Rules::NES,
        Rules::TETRA_LEAGUE,
        Rules::TGM,
    ];
    assert!(
        presets
            .map(|preset| preset.with_half_turns(true))
            .contains(&rules)
    );
}

#[test]
fn a_bug_that_needs_a_rare_or_late_lock_is_found_and_shrinks_to_a_few_lines() {
    type Trigger = fn(&Lock, u32) -> bool;
    let triggers: [(&str, Trigger); 5] = [
        ("a T-spin triple", |lock, _| {
            lock.spin() == Spin::Full && lock.lines() == 3
        }),
        ("a back-to-back perfect clear", |lock, _| {
            lock.is_perfect_clear() && lock.is_back_to_back()
        }),
        ("a combo of 15", |lock, _| lock.combo() == 15),
        ("a spin that clears garbage", |lock, _| {
            lock.spin() != Spin::None && lock.garbage_lines() > 0
        }),
        ("the 130th block", |_, count| count == 130),
    ];
    for (name, trigger) in triggers {
        let script = minimal_failure(Scripts::under(Rules::GUIDELINE), 0, |script| {
            let (mut count, mut is_triggered) = (0, false);
            script.game_with(|event| {
                if let Event::Locked(lock) = event {
                    count += 1;
                    is_triggered |= trigger(&lock, count);
                }
            });
            !is_triggered
        });
        assert!(
            script.steps.chunk_by(PartialEq::eq).count() <= 10,
            "{name}: {script:?}"
        );
    }
}

#[test]
fn long_games_live_for_hundreds_of_locks_and_meet_what_is_rare() {
    let mut seen = BTreeMap::new();
    let rules = Rules::GUIDELINE
        .with_true_20g(true)
        .with_goal(Goal::Level(30));
    for script in samples(Scripts::under(rules).with_length(300..=500), 64) {
        let (mut session, mut found) = (script.start(), BTreeMap::new());
        let mut note = |name, is_so: bool| *found.entry(name).or_insert(false) |= is_so;
        for step in &script.steps {
            step.run(&mut session, &mut |event| match event {
                Event::Locked(lock) => {
                    note("a perfect clear", lock.is_perfect_clear());
                    note(
                        "a T-spin triple",
                        lock.spin() == Spin::Full && lock.lines() == 3,
                    );
                    note("a combo of 20", lock.combo() >= 20);
                }
                Event::Held(_) => note("a hold", true),
                _ => {}
            });
            let game = &session.game;
            let is_high = game.board().stack_height() + 3 > game.height();
            note("200 locks", game.blocks_locked() >= 200);
            note("a chain of 10", game.back_to_back() >= 10);
            note("20G", game.level() >= 20 && !game.is_over());
            note("the goal", game.is_won());
            note("a loss", game.is_over() && !game.is_won());
            note(
                "garbage near the top",
                is_high && !game.is_over() && game.pending_garbage() > 0,
            );
        }
        for (name, is_so) in found {
            *seen.entry(name).or_insert(0) += u32::from(is_so);
        }
    }
    assert!(
        seen.len() == 10 && seen.values().all(|&games| games >= 6),
        "{seen:#?}"
    );
}

#[test]
fn a_staged_clear_is_what_it_says_at_any_width_and_on_any_stack() {
    for board in samples(
        (4..15u8).prop_flat_map(|width| testing::boards_of(size(width, 20, 4), 12)),
        24,
    ) {
        let rules = Rules::GUIDELINE.with_size(size(board.width(), 20, 4));
        let stack = board
            .to_string()
            .replace(&format!("{}\n", ".".repeat(board.width().into())), "");
        let last_lock = |step| {
            let mut events = Vec::new();
            let script = Script::new(rules, Handling::MODERN, 0)
                .with_stack(&stack)
                .then(step);
            script.game_with(|event| events.push(event));
            let lock = locks(&events).pop().unwrap();
            (lock.lines(), lock.spin(), lock.is_perfect_clear())
        };
        for lines in 1..=4 {
            assert_eq!(
                last_lock(Step::Clear(lines)),
                (lines.into(), Spin::None, false),
                "{stack}"
            );
            assert_eq!(
                last_lock(Step::PerfectClear(lines)),
                (lines.into(), Spin::None, true),
                "{stack}"
            );
        }
        for lines in 1..=3 {
            assert_eq!(
                last_lock(Step::SpinClear(lines)),
                (lines.into(), Spin::Full, false),
                "{stack}"
            );
        }
    }
}

#[test]
fn scripts_keep_to_their_options() {
    let scripts = Scripts::under(Rules::NES)
        .with_handling(CONTINUOUS_NES)
        .with_length(70..=72);
    let scripts = scripts.with_staging(false).with_garbage(false);
    for script in samples(scripts, 40) {
        assert!((70..=72).contains(&script.steps.len()) && script.handling == CONTINUOUS_NES);
        let game = script.game();
        let cells = filled_cells(game.position().board()) + 10 * u64::from(game.lines());
        assert_eq!(cells, 4 * u64::from(game.blocks_locked()), "{script:?}");
    }
}

#[test]
fn at_the_limit_of_shrinking_it_goes_back_to_the_failure_at_once() {
    use proptest::strategy::ValueTree;
    let mut tree = (testing::scripts().new_tree(&mut TestRunner::deterministic())).unwrap();
    let failing = format!("{:?}", tree.current());
    assert!(tree.simplify());
    assert_ne!(format!("{:?}", tree.current()), failing);
    assert!(tree.complicate() && !tree.complicate());
    assert_eq!(format!("{:?}", tree.current()), failing);
}

#[test]
fn a_handling_that_was_given_outlasts_shrinking() {
    let scripts = Scripts::under(Rules::TGM).with_handling(Handling::TGM);
    let script = minimal_failure(scripts, 0, |script| script.game().lines() == 0);
    let printed_steps = script.steps.chunk_by(PartialEq::eq).count();
    assert_eq!((script.handling, printed_steps), (Handling::TGM, 1));
}

#[test]
fn short_scripts_vary_the_newest_settings_and_change_rules_on_the_way() {
    let scripts = samples(testing::scripts(), 100);
    for name in ["sonic_drop", "unlimited_hold", "held_at_entry=true"] {
        let has_it =
            |script: &Script| format!("{} {}", script.rules, script.handling).contains(name);
        assert!(scripts.iter().any(has_it), "{name}");
    }
    assert!(
        scripts
            .iter()
            .any(|script| *script.game().rules() != script.rules)
    );
}

#[test]
fn a_mistyped_step_panics() {
    for step in [
        Step::Clear(0),
        Step::Clear(9),
        Step::SpinClear(4),
        Step::PerfectClear(5),
        Step::SetRule("previewz", "3"),
        Step::SetRule("previews", "9"),
    ] {
        let script = Script::new(Rules::GUIDELINE, Handling::MODERN, 0).then(step);
        assert!(
            std::panic::catch_unwind(|| script.game()).is_err(),
            "{step:?}"
        );
    }
}

#[test]
fn matches_are_fought_to_either_end() {
    let (mut winners, mut long_fights) = (Vec::new(), 0);
    for script in samples(
        Scripts::under(Rules::TETRA_LEAGUE)
            .with_garbage(false)
            .matches(),
        32,
    ) {
        let mut sent = [0, 0];
        let versus = script.play_out_with(|side, event| {
            if let Event::Locked(lock) = event {
                sent[side as usize] += lock.sent();
            }
        });
        winners.push(versus.winner());
        long_fights += u32::from(sent[0] >= 20 && sent[1] >= 20);
    }
    assert!(Side::BOTH.iter().all(|&side| winners.contains(&Some(side))));
    assert!(long_fights >= 6, "{long_fights}");
}

#[test]
fn a_false_claim_about_a_match_shrinks_to_a_few_lines() {
    for seed in 0..3 {
        let matches = Scripts::under(Rules::TETRA_LEAGUE)
            .with_garbage(false)
            .matches();
        let script = minimal_failure(matches, seed, |script| {
            script.play_out().player(Side::Left).game.pending_garbage() < 12
        });
        let lines = |player: &Script| player.steps.chunk_by(PartialEq::eq).count();
        assert!(
            script.players.iter().map(lines).sum::<usize>() <= 4,
            "{script:?}"
        );
    }
}

/// Gives a point for each tenth of a second, by a timer that may be sloppy.
#[derive(Clone, Debug, PartialEq)]
struct Ticking<const DRIFTS: bool> {
    last_seen: Duration,
    since_point: Duration,
}

impl<const DRIFTS: bool> Mode for Ticking<DRIFTS> {
    fn start(_: &mut Tetris) -> Self {
        Self {
            last_seen: Duration::ZERO,
            since_point: Duration::ZERO,
        }
    }

    fn react(&mut self, game: &mut Tetris, _: &[Event]) {
        let passed = game.elapsed() - std::mem::replace(&mut self.last_seen, game.elapsed());
        self.since_point += if DRIFTS {
            ms(passed.as_millis() as u64)
        } else {
            passed
        };
        if let Some(rest) = self.since_point.checked_sub(ms(100)) {
            self.since_point = rest;
            game.add_points(1);
        }
    }

    fn time_until_next(&self, _: &Tetris) -> Option<Duration> {
        ms(100).checked_sub(self.since_point)
    }
}

#[test]
fn a_mode_is_woken_by_its_timer_and_cannot_depend_on_the_frame_rate() {
    let script = Script::new(Rules::GUIDELINE, Handling::MODERN, 0).then(Step::Wait(2_550_000_000));
    let (game, mode) = script.clone().with_mode::<Ticking<false>>().game_and_mode();
    assert_eq!((game.score(), mode.last_seen), (25, ms(2500)));
    testing::check_all(&script.clone().with_mode::<Ticking<false>>()).unwrap();
    testing::check_time_split(&script.with_mode::<Ticking<true>>()).unwrap();
}

#[test]
fn a_mode_that_reads_more_than_its_game_is_found() {
    use std::sync::atomic::{AtomicU64, Ordering};

    #[derive(Clone, Debug, PartialEq)]
    struct Lucky;

    impl Mode for Lucky {
        fn start(_: &mut Tetris) -> Self {
            Self
        }

        fn react(&mut self, game: &mut Tetris, _: &[Event]) {
            static LUCK: AtomicU64 = AtomicU64::new(0);
            game.add_points(LUCK.fetch_add(1, Ordering::Relaxed));
        }
    }

    let script = Script::new(Rules::GUIDELINE, Handling::MODERN, 0).then(Step::Wait(2_550_000_000));
    let error = testing::check_time_split(&script.with_mode::<Lucky>()).unwrap_err();
    assert!(error.to_string().contains("in the parts"), "{error}");
}

#[test]
fn a_timer_that_stays_due_is_a_failure_and_no_endless_loop() {
    #[derive(Clone, Debug, PartialEq)]
    struct Stuck;

    impl Mode for Stuck {
        fn start(_: &mut Tetris) -> Self {
            Self
        }

        fn react(&mut self, _: &mut Tetris, _: &[Event]) {}

        fn time_until_next(&self, _: &Tetris) -> Option<Duration> {
            Some(Duration::ZERO)
        }
    }

    let script = Script::new(Rules::NES, CONTINUOUS_NES, 0).then(Step::Wait(1));
    let error = testing::check_mode(&script.with_mode::<Stuck>()).unwrap_err();
    assert!(error.to_string().contains("no time can pass"), "{error}");
}

/// The file is what a script printed. It is compiled as it stands, and runs as a test.
mod pasted_game {
    use super::Ticking;
    include!("strategies/pasted_game.rs");
}

#[test]
fn a_script_prints_as_a_test_that_compiles() {
    let block = Block::new(BlockType::I, BlockState::Top, 1, 2);
    let cell = Cell::Locked(BlockType::T);
    let inputs = [
        Input::Edit(Edit::SetCell { x: 0, y: 19, cell }),
        Input::Edit(Edit::SetCell {
            x: 1,
            y: -1,
            cell: Cell::Empty,
        }),
        Input::Edit(Edit::RaiseRow { cells: 903 }),
        Input::Place(block, Spin::None),
        Input::Garbage { rows: 1, hole: 2 },
        Input::Press(Action::MoveLeft),
    ];
    let rules = Rules::GUIDELINE
        .with_half_turns(true)
        .with_clear_delay(ms(250))
        .unwrap();
    let mut script = Script::new(rules, Handling::MODERN.with_arr(ms(0)).unwrap(), 2)
        .with_mode::<Ticking<false>>()
        .with_stack("#.........\n###....###\n")
        .then(Step::SetRule("hold", "false"))
        .then(Step::SetRule("clear_delay", "500ms"))
        .repeat(3, Step::Wait(500_000_000))
        .then(Step::Play)
        .then(Step::WaitUntilDue);
    script.steps.extend(inputs.map(Step::Input));
    assert_prints_as(&script, include_str!("strategies/pasted_game.rs"));
}

static MINE: rules::AttackTable = rules::AttackTable::GUIDELINE.with_back_to_back(2);
const MY_RULES: Rules = Rules::GUIDELINE.with_attack(&MINE);

mod pasted_match {
    use super::MY_RULES;
    include!("strategies/pasted_match.rs");
}

#[test]
fn so_does_a_match_under_rules_that_are_named() {
    let named = Scripts::under(MY_RULES).with_rules_named("MY_RULES");
    let mut left = samples(named.with_staging(false).with_length(0..=0), 1).remove(0);
    left.handling = CONTINUOUS_NES;
    left.seed = 1;
    let right = Script::new(Rules::GUIDELINE, Handling::MODERN, 2).then(Step::SpinClear(2));
    let script = MatchScript::new([left.then(Step::Clear(1)).then(Step::Play), right], 30);
    assert_prints_as(&script, include_str!("strategies/pasted_match.rs"));
}

#[test]
fn a_table_with_no_name_is_asked_for() {
    let printed = format!("{:?}", Script::new(MY_RULES, Handling::MODERN, 0));
    let call = format!("Rules::parse_with_tables(\"{MY_RULES}\", &tables)");
    assert!(
        printed.contains(&call) && printed.contains("use blockfall::Rules;"),
        "{printed}"
    );
}

fn assert_prints_as(script: &impl std::fmt::Debug, file: &str) {
    let printed = format!("{script:?}");
    assert!(printed.trim().lines().eq(file.lines()), "{printed}");
}
