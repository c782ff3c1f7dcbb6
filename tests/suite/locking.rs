use blockfall::BlockType::{I, O, T};
use blockfall::rules::*;
use blockfall::*;

use crate::support::*;

fn resting(reset: LockReset, stack: &str, x: i32, y: i32) -> Tetris {
    let mut game = game(
        Rules::GUIDELINE.with_lock_delay(ms(500), reset).unwrap(),
        stack,
    );
    put(&mut game, O, SPAWN, x, y);
    game
}

/// Waits 400 ms and moves, until the block locks. Returns the number of moves that it made.
fn moves_until_lock(game: &mut Tetris, actions: &[Action]) -> usize {
    let survives = |action: &&Action| {
        game.update(ms(400));
        game.blocks_locked() == 0 && game.apply(**action)
    };
    actions
        .iter()
        .cycle()
        .take(100)
        .take_while(survives)
        .count()
}

#[test]
fn the_timer_runs_only_while_the_block_rests() {
    let mut game = resting(LockReset::Extended(15), "", 0, 1);
    assert_eq!(game.lock_progress(), None);
    assert_eq!(names(&events_in(&mut game, ms(1250))), "Moved Landed");
    let progress = game.lock_progress().unwrap();
    assert_eq!(
        (progress.elapsed(), progress.total(), progress.step_of(10)),
        (ms(250), ms(500), 5)
    );
    assert!(
        !game.move_down() && !game.move_left(),
        "blocked moves restart nothing"
    );
    assert_eq!(events_in(&mut game, ms(250) - NANO), []);
    assert_eq!(names(&events_in(&mut game, NANO)), "Locked Entered");
    assert_eq!(game.time_until_next(), Some(ms(1000)));
}

#[test]
fn each_kind_of_reset_allows_its_number_of_moves() {
    for actions in [
        &[Action::MoveLeft, Action::MoveRight][..],
        &[Action::Rotate],
    ] {
        let moves = |reset| moves_until_lock(&mut resting(reset, "", 4, 0), actions);
        let resets = [
            LockReset::Extended(15),
            LockReset::Extended(0),
            LockReset::Step,
            LockReset::Infinite,
        ];
        assert_eq!(resets.map(moves), [16, 1, 1, 100]);
    }
}

#[test]
fn moves_in_the_air_are_free_and_a_new_lowest_row_refills_the_resets() {
    let mut game = resting(LockReset::Extended(2), "....#.....", 4, 2);
    assert!((0..9).all(|_| game.rotate()) && game.move_down());
    assert!(
        game.rotate() && game.rotate() && game.rotate() && game.move_right() && game.move_down()
    );
    assert_eq!(moves_until_lock(&mut game, &[Action::Rotate]), 3);
}

#[test]
fn with_its_resets_spent_a_block_locks_on_touching_down() {
    for (limit, locked) in [(1, 1), (2, 0)] {
        let mut game = resting(LockReset::Extended(limit), "....#.....", 4, 1);
        assert!(game.move_right() && game.move_left());
        assert_eq!(game.blocks_locked(), locked);
    }
}

#[test]
fn falling_back_after_a_kick_restarts_only_a_step_timer() {
    for (reset, left) in [
        (LockReset::Step, 500),
        (LockReset::Extended(0), 0),
        (LockReset::Extended(2), 500),
    ] {
        let mut game = resting(reset, "", 0, 0);
        put(&mut game, I, SPAWN, 3, 0);
        game.update(ms(300));
        assert!(game.rotate() && game.rotate_back());
        while game.blocks_locked() == 0 && game.move_down() {}
        assert_eq!(
            game.lock_progress()
                .map_or(ms(0), |timer| timer.total() - timer.elapsed()),
            ms(left),
            "{reset:?}"
        );
    }
}

#[test]
fn a_block_that_leaves_its_ledge_hangs_for_a_whole_interval() {
    let mut game = resting(LockReset::Infinite, "....#.....", 5, 1);
    game.update(ms(900));
    assert!(game.move_left() && game.move_right());
    assert_eq!(game.time_until_next(), Some(ms(1000)));
    game.update(ms(900));
    put(&mut game, O, SPAWN, 0, 9);
    game.update(ms(900));
    assert!(game.move_down());
    assert_eq!(
        game.time_until_next(),
        Some(ms(1000)),
        "and so does one that is soft dropped"
    );
}

#[test]
fn kicks_cannot_keep_a_block_off_the_ground_for_ever() {
    let lifts = |reset| {
        let mut game = resting(reset, "", 0, 0);
        put(&mut game, I, SPAWN, 3, 1);
        let lift = |_: &usize| {
            let has_lifted = game.rotate() && game.rotate_back() && game.move_left();
            game.update(ms(2000));
            has_lifted && corner(&game) == (3, 1)
        };
        (0..50).take_while(lift).count()
    };
    assert_eq!(
        [
            LockReset::Extended(15),
            LockReset::Extended(0),
            LockReset::Infinite
        ]
        .map(lifts),
        [31, 16, 50]
    );
}

#[test]
fn each_lock_out_rule_ends_the_game_at_its_height() {
    let rules = [
        LockOut::Never,
        LockOut::WhollyHidden,
        LockOut::PartlyHidden,
        LockOut::HiddenAfterClear,
    ];
    let ends = |lock_out, bottom_row: &str, height: usize| {
        let mut game = game(
            Rules::GUIDELINE.with_lock_out(lock_out),
            &(rows("#.........", height - 1) + bottom_row),
        );
        put(&mut game, O, SPAWN, 0, height as i32);
        game.hard_drop();
        assert!(game.board().full_rows().is_empty());
        game.game_over() == Some(GameOver::LockOut)
    };
    assert_eq!(rules.map(|rule| ends(rule, "#.........", 18)), [false; 4]);
    assert_eq!(
        rules.map(|rule| ends(rule, "#.........", 19)),
        [false, false, true, true]
    );
    assert_eq!(
        rules.map(|rule| ends(rule, "##########", 19)),
        [false, false, true, false]
    );
    assert_eq!(
        rules.map(|rule| ends(rule, "##########", 20)),
        [false, true, true, true]
    );
}

#[test]
fn delays_are_phases_that_a_renderer_can_see() {
    let rules = Rules::GUIDELINE
        .with_clear_delay(ms(400))
        .unwrap()
        .with_entry_delay(EntryDelay::Fixed(ms(100)))
        .unwrap();
    let mut game = game(rules, "...#######");
    put(&mut game, T, SPAWN, 0, 0);
    assert_eq!(game.phase(), Phase::Falling);
    assert_eq!(
        names(&events_of(&mut game, Action::HardDrop)),
        "HardDropped Locked"
    );
    game.update(ms(300));
    let Phase::Clearing(rows, progress) = game.phase() else {
        panic!("{game:?}")
    };
    assert_eq!(
        (
            rows.iter().collect::<Vec<_>>(),
            progress.step_of(4),
            progress.total()
        ),
        (vec![19], 3, ms(400))
    );
    assert_eq!(
        (stack(&game), game.block(), game.can_hold()),
        (".#......../##########".into(), None, false)
    );
    assert_eq!(events_in(&mut game, ms(130)), [Event::Erased(rows)]);
    assert!(
        matches!(game.phase(), Phase::Entering(progress) if (progress.elapsed(), progress.total()) == (ms(30), ms(100)))
    );
    assert_eq!(game.time_until_next(), Some(ms(70)));
    assert_eq!(names(&events_in(&mut game, ms(70))), "Entered");
}

#[test]
fn floor_kicks_cannot_stall_a_step_reset() {
    let mut game = resting(LockReset::Step, "", 0, 0);
    put(&mut game, T, SPAWN, 3, 0);
    let mut kicks = 0;
    while kicks < 99 && game.rotate() {
        assert!(game.rotate_back());
        game.move_down();
        game.update(ms(400));
        kicks += 1;
    }
    game.update(ms(100));
    assert_eq!((kicks, game.blocks_locked()), (16, 1));
}
