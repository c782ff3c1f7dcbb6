//! The module `testing` itself.

use std::collections::BTreeMap;

use blockfall::input::{Handling, Input};
use blockfall::testing::{Script, Step};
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
        note("a back-to-back chain", game.is_back_to_back_ready());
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
    let pair = (testing::boards(), testing::rules());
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
        Rules::NES_EXACT,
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
fn a_script_prints_as_the_rust_that_builds_it() {
    macro_rules! assert_prints_as_written {
        ($script:expr) => {{
            let squeezed = |text: &str| {
                text.replace("\\n", "")
                    .split_whitespace()
                    .collect::<String>()
                    .replace(",}", "}")
                    .replace(",)", ")")
            };
            let printed = format!("{:?}", $script);
            let (code, picture) = printed.split_once("//").unwrap();
            assert_eq!(squeezed(code), squeezed(stringify!($script)));
            assert!(picture.ends_with("// T##....###\n"), "{picture}");
        }};
    }
    assert_prints_as_written!(
        Script::new(Rules::GUIDELINE, Handling::MODERN, 2)
            .with_rule("half_turns", 1)
            .with_handling("arr", 0)
            .with_stack("###....###\n")
            .then(Step::Input(Input::Edit(Edit::SetCell {
                x: 0,
                y: 19,
                cell: Cell::Locked(BlockType::T)
            })))
            .then(Step::Input(Input::Place(
                Block {
                    row: 1,
                    col: 2,
                    kind: BlockType::I,
                    state: BlockState::Top
                },
                Spin::Mini
            )))
            .then(Step::SetRule("hold", 0))
            .then(Step::Input(Input::Garbage { rows: 1, hole: 2 }))
            .then(Step::Input(Input::Press(Action::MoveLeft)))
            .then(Step::Wait(500000000))
            .then(Step::Input(Input::Edit(Edit::RaiseRow { cells: 903 })))
            .then(Step::Input(Input::Edit(Edit::RemoveRow { y: 19 })))
    );
}
