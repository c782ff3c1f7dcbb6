//! The clock, goals, and other ways to end a game or to go on.

use std::time::Duration;

use blockfall::BlockType::{I, O};
use blockfall::rules::*;
use blockfall::*;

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
