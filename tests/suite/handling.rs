//! Input that feels modern.

use blockfall::Action::*;
use blockfall::BlockType::{I, J, O, T};
use blockfall::input::*;
use blockfall::*;

use crate::input::Player;
use crate::support::*;

fn no_arr() -> Handling {
    Handling::MODERN.with_arr(ms(0)).unwrap()
}

fn crossing_a_gap(rules: Rules, handling: Handling, buttons: &[Action]) -> (i32, i32) {
    let mut player = Player::new(rules, handling);
    load(&mut player.game, &rows("#######..#", 2));
    put(&mut player.game, O, SPAWN, 4, 2);
    buttons.iter().for_each(|&button| _ = player.press(button));
    player.wait(ms(200))
}

/// 1 ms before a T enters, with a J next.
fn about_to_enter(handling: Handling) -> Player {
    let mut player = Player::new(
        Rules::GUIDELINE.with_clear_delay(ms(200)).unwrap(),
        handling,
    );
    player
        .game
        .script_blocks(&[I, T, J], AfterScript::Deal)
        .unwrap();
    clear_lines(&mut player.game, 1);
    player.wait(ms(199));
    player
}

#[test]
fn at_true_20g_a_block_falls_into_a_gap_that_it_would_cross() {
    let fast = Rules::GUIDELINE.with_start_level(19);
    assert_eq!(crossing_a_gap(fast, no_arr(), &[MoveRight]), (8, 2));
    assert_eq!(
        crossing_a_gap(fast.with_true_20g(true), no_arr(), &[MoveRight]),
        (7, 0)
    );
    assert_eq!(
        crossing_a_gap(
            fast.with_true_20g(true).with_start_level(18),
            no_arr(),
            &[MoveRight]
        ),
        (8, 2)
    );
    assert_eq!(corner(&game(fast.with_true_20g(true), "")).1, 0);
}

#[test]
fn an_instant_soft_drop_that_comes_first_does_the_same() {
    let instant = no_arr().with_soft_drop(SoftDrop::Every(ms(0))).unwrap();
    assert_eq!(
        crossing_a_gap(Rules::GUIDELINE, instant, &[MoveDown, MoveRight]),
        (8, 2)
    );
    assert_eq!(
        crossing_a_gap(
            Rules::GUIDELINE,
            instant.with_soft_drop_first(true),
            &[MoveDown, MoveRight]
        ),
        (7, 0)
    );
}

#[test]
fn presses_in_a_delay_are_played_as_the_block_enters() {
    let cases: [(bool, &[Action], _); 6] = [
        (false, &[Rotate, Hold], (None, T, SPAWN, 3)),
        (true, &[Rotate, Hold], (Some(T), J, R, 4)),
        (true, &[RotateBack], (None, T, L, 3)),
        (true, &[Rotate, RotateBack], (None, T, SPAWN, 3)),
        (true, &[RotateHalf], (None, T, SPAWN, 3)),
        (true, &[MoveLeft], (None, T, SPAWN, 2)),
    ];
    for (is_buffered, buttons, expected) in cases {
        let mut player = about_to_enter(Handling::MODERN.with_buffered_input(is_buffered));
        buttons.iter().for_each(|&button| _ = player.press(button));
        let x = player.wait(ms(1)).0;
        let block = player.game.block().unwrap();
        assert_eq!(
            (player.game.held(), block.kind, block.state, x),
            expected,
            "{buttons:?}"
        );
        player.press(HardDrop);
        assert_eq!(
            player.game.block().unwrap().state,
            SPAWN,
            "they are played once"
        );
    }
}

#[test]
fn a_das_cut_holds_back_the_next_block() {
    for (cut, after_10, after_50) in [(0, 8, 8), (50, 4, 8)] {
        let mut player = Player::new(Rules::GUIDELINE, no_arr().with_das_cut(ms(cut)).unwrap());
        player
            .game
            .script_blocks(&[O, O], AfterScript::Deal)
            .unwrap();
        player.press(MoveRight);
        player.wait(ms(300));
        player.press(HardDrop);
        assert_eq!(
            [player.wait(ms(10)).0, player.wait(ms(40)).0],
            [after_10, after_50]
        );
    }
}

#[test]
fn a_guard_ignores_a_hard_drop_just_after_a_lock_by_time() {
    let mut player = Player::new(
        Rules::GUIDELINE,
        Handling::MODERN.with_hard_drop_guard(ms(100)).unwrap(),
    );
    while player.game.move_down() {}
    let locks = [510, 89, 1, 0].map(|wait| {
        player.wait(ms(wait));
        player.press(HardDrop);
        player.release(HardDrop);
        player.game.blocks_locked()
    });
    assert_eq!(locks, [1, 1, 2, 3]);
}

#[test]
fn das_charges_in_the_countdown() {
    let mut session = Session::new(
        game(Rules::GUIDELINE.with_countdown(ms(1000)).unwrap(), ""),
        no_arr(),
    );
    session.apply(Input::Press(MoveLeft));
    session.update(ms(1000));
    assert_eq!(
        (corner(&session.game).0, session.game.elapsed()),
        (0, ms(0))
    );
}

#[test]
fn a_held_soft_drop_locks_where_the_rules_say_so_at_any_gravity() {
    for level in [1, 20] {
        let rules = Rules::GUIDELINE
            .with_lock_on_soft_drop(true)
            .with_start_level(level);
        let mut player = Player::new(
            rules,
            CONTINUOUS_NES
                .with_soft_drop(SoftDrop::Every(ms(10)))
                .unwrap(),
        );
        player.press(MoveDown);
        player.wait(ms(200));
        assert_eq!(player.game.blocks_locked(), 1);
    }
}

#[test]
fn the_progress_to_the_next_row_includes_soft_drop() {
    let mut player = Player::new(Rules::GUIDELINE, Handling::MODERN);
    let progress = |player: &Player| {
        player
            .input
            .fall_progress(&player.game)
            .map(|at| (at.elapsed(), at.total()))
    };
    player.wait(ms(250));
    assert_eq!(
        (
            progress(&player),
            player.game.fall_progress().unwrap().step_of(4)
        ),
        (Some((ms(250), ms(1000))), 1)
    );
    player.press(MoveDown);
    player.wait(ms(70));
    assert_eq!(progress(&player), Some((ms(20), ms(50))));
    player.wait(ms(700));
    assert_eq!(
        (progress(&player), player.game.fall_progress()),
        (None, None)
    );
}

#[test]
fn a_das_cut_follows_a_turn_at_the_wall_too() {
    for (cut, after_10) in [(0, 8), (50, 7)] {
        let mut player = Player::new(Rules::GUIDELINE, no_arr().with_das_cut(ms(cut)).unwrap());
        put(&mut player.game, T, SPAWN, 3, 10);
        player.press(MoveRight);
        player.wait(ms(300));
        player.press(RotateBack);
        assert_eq!(
            [player.wait(ms(10)).0, player.wait(ms(40)).0],
            [after_10, 8]
        );
    }
}

#[test]
fn a_repeat_is_told_with_its_time() {
    let (mut game, handling) = (game(Rules::GUIDELINE, ""), Handling::MODERN);
    let (mut driver, mut times) = (InputDriver::new(handling), Vec::new());
    driver.update(&mut game, ms(7));
    driver.press(&mut game, MoveRight);
    let first = ms(7) + handling.das();
    driver.update_timed(&mut game, handling.das() + handling.arr(), |time, _| {
        times.push(time)
    });
    assert_eq!(times, [first, first + handling.arr()]);
}

#[test]
fn a_tap_is_buffered_and_guarded_as_a_press_and_its_release_are() {
    use blockfall::input::{Input, Session};
    let rules = "guideline entry_delay=100ms".parse().unwrap();
    let mut in_the_delay = Session::new(game(rules, ""), Handling::RESPONSIVE);
    while in_the_delay.game.blocks_locked() == 0 {
        in_the_delay.update(in_the_delay.time_until_next().unwrap());
    }
    let after = |wait, inputs: &[Input]| {
        let mut session = in_the_delay.clone();
        session.update(wait);
        inputs.iter().for_each(|&input| _ = session.apply(input));
        session.update(ms(150));
        session.game
    };
    for button in [
        Action::Rotate,
        Action::RotateBack,
        Action::Hold,
        Action::MoveLeft,
    ] {
        let tapped = after(ms(0), &[Input::Tap(button)]);
        assert_eq!(
            tapped,
            after(ms(0), &[Input::Press(button), Input::Release(button)])
        );
        assert_ne!(tapped, after(ms(0), &[]));
    }
    let locks =
        [110, 120].map(|wait| after(ms(wait), &[Input::Tap(Action::HardDrop)]).blocks_locked());
    assert_eq!(locks, [1, 2]);
}

#[test]
fn an_input_tells_whether_it_did_anything() {
    use blockfall::input::Input::{Press, Release, Tap};
    use blockfall::input::Session;
    let mut session = Session::new(game(Rules::CLASSIC, ""), Handling::MODERN);
    let (drop, left) = (Action::HardDrop, Action::MoveLeft);
    let inputs = [
        Press(drop),
        Press(drop),
        Press(drop),
        Release(drop),
        Release(drop),
        Press(Action::Hold),
    ];
    assert_eq!(
        inputs.map(|input| session.apply(input)),
        [true, false, false, true, false, false]
    );
    while session.apply(Tap(left)) {}
    assert!(!session.apply(Press(left)) && session.driver.is_held(left));
    while session.game.block() != session.game.ghost() {
        assert!(session.apply(Tap(Action::MoveDown)));
    }
    assert!(session.apply(Tap(Action::MoveDown)), "it locks the block");
    session.game.end();
    assert!(!session.apply(Press(drop)));
}
