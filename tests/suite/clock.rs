//! The clock, goals, other ways to end a game or to go on, and long waits.

use std::time::Duration;

use blockfall::BlockType::{I, O};
use blockfall::input::{Handling, Input, Session};
use blockfall::replay::{Playback, Recorder, Replay, Setup};
use blockfall::rules::*;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn the_clock_runs_through_delays_and_stops_with_the_game() {
    let mut game = game(Rules::NES, "");
    let mut times = Vec::new();
    game.update_timed(Duration::from_secs(3600), |time, event| {
        times.push((time, event))
    });
    assert_eq!(times[0], (NES_FRAME * 48, Event::Moved(Movement::Gravity)));
    let first_lock = times
        .iter()
        .position(|event| matches!(event.1, Event::Locked(_)))
        .unwrap();
    assert_eq!(
        times[first_lock + 1].0 - times[first_lock].0,
        NES_FRAME * 10
    );
    assert_eq!(
        times.last(),
        Some(&(game.elapsed(), Event::GameOver(GameOver::BlockOut)))
    );
    game.restart();
    assert_eq!(game.elapsed(), Duration::ZERO);
}

#[test]
fn a_time_goal_ends_the_game_on_its_nanosecond() {
    let goal = ms(2500) + NANO;
    for gravity in [&GravityCurve::GUIDELINE, &GravityCurve::ZERO_GRAVITY] {
        let mut game = game(
            Rules::GUIDELINE
                .with_gravity(gravity)
                .with_goal(Goal::Time(goal)),
            "",
        );
        game.update(goal - NANO);
        assert_eq!(
            (game.is_over(), game.time_until_next()),
            (false, Some(NANO))
        );
        assert_eq!(
            events_in(&mut game, ms(9000)),
            [Event::GameOver(GameOver::GoalReached)]
        );
        assert_eq!((game.is_won(), game.elapsed()), (true, goal));
    }
}

#[test]
fn other_goals_end_the_game_at_the_lock_with_its_rows_gone() {
    let rules = Rules::GUIDELINE
        .with_clear_delay(ms(300))
        .unwrap()
        .with_lines_per_level(2)
        .unwrap();
    for goal in [
        Goal::Lines(4),
        Goal::Score(900),
        Goal::Level(3),
        Goal::Blocks(2),
        Goal::GarbageLines(4),
    ] {
        let mut game = game(rules.with_goal(goal), "");
        clear_lines(&mut game, 2);
        assert!(!game.is_over());
        clear_lines(&mut game, 2);
        assert_eq!(
            (game.is_won(), game.board().full_rows().count()),
            (true, 0),
            "{goal:?}"
        );
    }
}

#[test]
fn drops_and_the_hosts_changes_reach_goals_too() {
    let start = |goal| game(Rules::GUIDELINE.with_goal(goal), "");
    let mut games = [
        Goal::Score(2),
        Goal::Score(2),
        Goal::Level(9),
        Goal::Lines(9),
    ]
    .map(start);
    assert!(games[0].move_down() && !games[0].is_over() && games[0].move_down());
    games[1].add_points(2);
    games[2].set_level(9);
    games[3]
        .set_rules(Rules::GUIDELINE.with_goal(Goal::Blocks(0)))
        .unwrap();
    assert!(games.iter().all(Tetris::is_won) && start(Goal::Lines(0)).is_won());
}

#[test]
fn the_host_ends_a_game_and_revives_it_with_nothing_lost() {
    let mut game = game(Rules::GUIDELINE, "");
    let start = game.clone();
    game.end();
    assert_eq!(
        (game.game_over(), game.is_won(), game.hard_drop()),
        (Some(GameOver::Ended), false, false)
    );
    assert!(game.revive());
    assert_eq!(game, start);

    game.script_blocks(&[O, I, O], AfterScript::Deal).unwrap();
    load(&mut game, &rows("....##....", 19));
    put(&mut game, O, SPAWN, 4, 19);
    game.hard_drop();
    assert_eq!(
        (game.game_over(), game.revive()),
        (Some(GameOver::BlockOut), false)
    );
    load(&mut game, "");
    assert!(game.revive());
    assert_eq!((game.block().unwrap().kind, game.blocks_locked()), (I, 1));
}

#[test]
fn a_won_game_goes_on_only_once_its_goal_is_lifted() {
    let mut game = game(Rules::GUIDELINE.with_goal(Goal::Blocks(1)), "");
    let next = game.previews().next().unwrap().kind;
    game.hard_drop();
    assert!(!game.revive() && game.is_won());
    game.set_rules(Rules::GUIDELINE).unwrap();
    assert!(game.revive() && game.block().unwrap().kind == next);
}

#[test]
fn an_endless_lock_delay_waits_for_a_drop() {
    for rules in [Rules::GUIDELINE, Rules::CLASSIC] {
        let mut game = game(rules.with_endless_lock_delay(true), "");
        game.update(Duration::from_secs(99));
        (0..99).for_each(|_| _ = game.rotate() | game.move_down());
        game.update(Duration::from_secs(99));
        assert_eq!(
            (
                game.blocks_locked(),
                game.time_until_next(),
                game.lock_progress()
            ),
            (0, None, None)
        );
        assert!(game.hard_drop() && game.blocks_locked() == 1);
    }
}

#[test]
fn a_countdown_shows_the_previews_and_keeps_the_clock_at_zero() {
    let mut game = game(Rules::GUIDELINE.with_countdown(ms(3000)).unwrap(), "");
    let plain = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
    assert_eq!(
        game.previews().next().unwrap().kind,
        plain.block().unwrap().kind
    );
    game.update(ms(2999));
    assert!(
        matches!(game.phase(), Phase::Countdown(left) if left.step_of(3) == 2) && !game.hard_drop()
    );
    assert_eq!(names(&events_in(&mut game, ms(11))), "Entered");
    assert_eq!((game.elapsed(), game.block()), (ms(10), plain.block()));
    assert!(game.previews().eq(plain.previews()));
}

const HOUR: Duration = Duration::from_secs(3600);

fn idle_setups() -> Vec<Setup> {
    let endless = |rules: Rules| {
        let rules = rules.with_lock_delay(ms(500), LockReset::Step).unwrap();
        rules.with_endless_lock_delay(true).with_hard_drop(true)
    };
    let floating = Rules::GUIDELINE.with_gravity(&GravityCurve::ZERO_GRAVITY);
    vec![
        Setup::new(endless(Rules::TGM), Handling::TGM, 1),
        Setup::new(floating, Handling::TGM, 1),
        Setup::new(floating, Handling::NES, 1),
        Setup::new(endless(Rules::TETRA_LEAGUE), Handling::TETRA_LEAGUE, 1),
    ]
}

#[test]
fn a_wait_in_one_step_is_the_same_as_frame_by_frame() {
    for setup in idle_setups() {
        for button in [None, Some(Action::MoveLeft), Some(Action::Rotate)] {
            let mut whole = setup.session();
            button.map(|button| whole.apply(Input::Press(button)));
            let mut stepped = whole.clone();
            whole.update(ms(40_000));
            (0..4000).for_each(|_| stepped.update(ms(10)));
            assert_eq!((whole.checksum(), &whole), (stepped.checksum(), &stepped));
        }
    }
}

#[test]
fn a_recording_with_a_long_wait_verifies_and_seeks() {
    for setup in idle_setups() {
        let mut recorder = Recorder::new(setup, String::new());
        (0..120).for_each(|_| recorder.update(HOUR / 60));
        recorder.frame([Action::HardDrop]);
        let text = recorder.finish().unwrap();
        let replay = Replay::parse(&text).unwrap();
        let end = replay.verify().unwrap();
        assert_eq!(end.game.blocks_locked(), 1);

        let mut playback: Playback<String> = replay.play().into_owned();
        playback.seek(HOUR / 2).unwrap();
        playback.seek(Duration::MAX).unwrap();
        assert_eq!(playback.session().checksum(), end.checksum());
        playback.seek(HOUR).unwrap();
        assert_eq!(playback.session().game.blocks_locked(), 0);
    }
}

#[test]
fn a_recording_verifies_after_the_longest_updates() {
    let guideline = Setup::new(Rules::GUIDELINE, Handling::MODERN, 1);
    for setup in idle_setups().into_iter().chain([guideline]) {
        let mut recorder = Recorder::new(setup, String::new());
        for _ in 0..6 {
            recorder.update(ms(1500));
            recorder.update(Duration::MAX);
            recorder.apply(Input::Restart);
            recorder.update(ms(1500));
            let text = recorder.clone().finish().unwrap();
            let verified = Replay::parse(&text).unwrap().verify().unwrap();
            assert_eq!(verified.checksum(), recorder.session().checksum());
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn recorded_frames_are_a_session_s_frames(
        rules in testing::any_rules(),
        handling in testing::any_handlings(),
        frames in prop::collection::vec((prop::sample::subsequence(Action::ALL, 0..=3), 1..9), 40),
    ) {
        let setup = Setup::new(rules, handling, 3);
        let (mut session, mut recorder): (Session, _) = (setup.session(), Recorder::new(setup, String::new()));
        for (buttons, count) in frames {
            for _ in 0..count {
                let (mut events, mut recorded) = (Vec::new(), Vec::new());
                session.frame_with(buttons.clone(), |event| events.push(event));
                recorder.frame_with(buttons.clone(), |event| recorded.push(event));
                prop_assert_eq!(events, recorded);
            }
        }
        let text = recorder.finish()?;
        prop_assert_eq!(Replay::parse_with_tables(&text, &rules)?.verify()?, session);
    }
}

#[test]
fn frames_that_wait_for_a_block_are_alike_however_time_is_split() {
    let mut session = Session::new(game(Rules::NES, ""), Handling::TGM);
    (session.game)
        .script_blocks(&[BlockType::T], AfterScript::Wait)
        .unwrap();
    while session.game.move_down() {}
    session.apply(Input::Press(Action::MoveDown));
    let mut by_frames = session.clone();
    session.update(FRAME * 60);
    (0..60).for_each(|_| by_frames.update(FRAME));
    assert_eq!((session.game.block(), &session), (None, &by_frames));
}

#[test]
fn a_held_move_that_an_edit_frees_is_due_at_once() {
    let rules = Rules::GUIDELINE.with_endless_lock_delay(true);
    for button in [Action::MoveLeft, Action::MoveDown] {
        let mut session = Session::new(game(rules, &rows("###.....##", 3)), Handling::MODERN);
        put(&mut session.game, BlockType::O, SPAWN, 3, 0);
        session.apply(Input::Press(button));
        session.update(ms(400));
        assert_eq!(session.time_until_next(), None);
        let above = block_at(rules.size(), BlockType::O, SPAWN, 3, 10);
        session.game.move_block(above).unwrap();
        assert_eq!(
            session.time_until_next(),
            Some(Duration::ZERO),
            "{button:?}"
        );
    }
}
