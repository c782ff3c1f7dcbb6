//! Faults that players have met in other falling-block games. Restoring the terminal is tested
//! with the `play` example.

use blockfall::Action::*;
use blockfall::BlockType::{I, O, T};
use blockfall::input::*;
use blockfall::rules::*;
use blockfall::*;

use crate::input::Player;
use crate::scoring::{MINI_SINGLE, spin};
use crate::support::*;

fn cells(game: &Tetris) -> [(i32, i32); 4] {
    cells_of(game.board(), game.block().unwrap())
}

#[test]
fn the_top_row_moves_down_and_clears_like_any_other() {
    let mut game = game(
        Rules::NES,
        &format!("#........./{}######....", rows("..........", 18)),
    );
    put(&mut game, I, TWO, 6, 0);
    game.update(NES_FRAME * (48 + 18));
    assert_eq!(
        stack(&game) + "/",
        format!("#........./{}", rows("..........", 18))
    );

    let below = rows(".#....#...", 19);
    put(&mut game, I, TWO, 6, 19);
    load(&mut game, &format!("######..../{below}"));
    game.update(NES_FRAME * (48 + 18));
    assert_eq!(stack(&game) + "/", below);
}

#[test]
fn the_narrowest_and_the_widest_boards_play() {
    let mut game = game(Rules::GUIDELINE.with_size(size(4, 20, 20)), "");
    game.script_blocks(&[I], AfterScript::Deal).unwrap();
    let lock = hard_drop(&mut game);
    assert_eq!((lock.lines(), lock.is_perfect_clear()), (1, true));
    for kind in BlockType::ALL {
        let mut player = Player::new(
            Rules::GUIDELINE.with_size(size(14, 20, 20)),
            Handling::MODERN,
        );
        player
            .game
            .script_blocks(&[kind], AfterScript::Deal)
            .unwrap();
        player.press(MoveRight);
        player.wait(ms(500));
        assert_eq!(cells(&player.game)[3].0, 13);
    }
}

#[test]
fn an_upright_i_kicks_off_the_wall_only_with_kicks() {
    for (system, expected) in [
        (&RotationSystem::SRS, Some([(6, 6), (7, 6), (8, 6), (9, 6)])),
        (&RotationSystem::NES, None),
    ] {
        let mut game = game(Rules::GUIDELINE.with_rotation(system), "");
        put(&mut game, I, R, 9, 5);
        assert_eq!(game.rotate().then(|| cells(&game)), expected);
    }
}

#[test]
fn floor_kicks_go_up() {
    for (action, expected) in [
        (Rotate, [(3, 0), (3, 1), (3, 2), (4, 1)]),
        (RotateHalf, [(3, 1), (4, 0), (4, 1), (5, 1)]),
    ] {
        let mut game = game(Rules::GUIDELINE.with_half_turns(true), "");
        put(&mut game, T, SPAWN, 3, 0);
        assert!(if action == Rotate {
            game.rotate()
        } else {
            game.rotate_half()
        });
        assert_eq!(cells(&game), expected);
    }
}

#[test]
fn o_never_moves_when_turned() {
    for (rules, x) in [Rules::CLASSIC, Rules::GUIDELINE, Rules::NES]
        .into_iter()
        .flat_map(|rules| [0, 4, 8].map(|x| (rules, x)))
    {
        let mut game = game(rules, "");
        put(&mut game, O, SPAWN, x, 5);
        for action in [[Rotate; 4], [RotateBack; 4]].concat() {
            assert!(game.apply(action) && corner(&game) == (x, 5));
        }
    }
}

#[test]
fn hold_that_is_off_stays_off_across_a_spawn() {
    let mut player = Player::new(Rules::GUIDELINE.with_hold(false), Handling::MODERN);
    let previews: Vec<_> = player.game.previews().collect();
    player.press(Hold);
    player.press(HardDrop);
    player.wait(FRAME);
    assert_eq!(
        (player.game.held(), player.game.previews().next()),
        (None, Some(previews[1]))
    );
}

#[test]
fn stepping_off_a_ledge_and_back_uses_up_the_resets() {
    let mut game = game(Rules::GUIDELINE, "....#.....");
    put(&mut game, O, SPAWN, 4, 1);
    let mut rounds = 0;
    while game.blocks_locked() == 0 && rounds < 100 {
        game.update(FRAME * 10);
        assert!(game.move_right() && game.move_left());
        rounds += 1;
    }
    assert_eq!(
        (rounds, stack(&game).as_str()),
        (8, "....##..../....##..../....#.....")
    );
}

#[test]
fn the_last_reset_and_a_hard_drop_in_one_frame_lock_once() {
    let mut game = game(Rules::GUIDELINE, "");
    put(&mut game, O, SPAWN, 4, 0);
    game.queue_garbage(1, 0).unwrap();
    let next = game.previews().nth(1);
    let mut events: Vec<_> = [[Rotate; 15].as_slice(), &[HardDrop]]
        .concat()
        .into_iter()
        .flat_map(|action| events_of(&mut game, action))
        .collect();
    events.extend(events_in(&mut game, FRAME));
    assert_eq!((locks(&events).len(), game.previews().next()), (1, next));
    assert_eq!(stack(&game), "....##..../....##..../.#########");
}

#[test]
fn soft_drop_is_never_slower_than_gravity() {
    let five_g = leak(GravityCurve::new(1, &[FRAME / 5]).unwrap());
    let mut player = Player::new(
        Rules::GUIDELINE.with_gravity(five_g),
        Handling::MODERN
            .with_soft_drop(SoftDrop::Every(FRAME))
            .unwrap(),
    );
    player.press(MoveDown);
    assert!(player.wait(FRAME).1 <= 15 - 5);
}

#[test]
fn a_turn_may_reach_above_the_field() {
    let mut game = game(Rules::GUIDELINE, "");
    put(&mut game, I, SPAWN, 3, 19);
    assert!(game.rotate());
    assert_eq!(
        (cells(&game), game.is_over()),
        ([(5, 17), (5, 18), (5, 19), (5, 20)], false)
    );
}

#[test]
fn back_to_back_and_combo_add_up_on_a_mini() {
    let mut game = game(Rules::GUIDELINE, "");
    clear_lines(&mut game, 1);
    clear_lines(&mut game, 4);
    let lock = spin(&mut game, MINI_SINGLE);
    assert_eq!((lock.attack(), lock.points()), (2, 400));
}

#[test]
fn a_restart_forgets_combo_back_to_back_hold_and_time() {
    let mut game = game(Rules::GUIDELINE.with_steady_gravity_clock(true), "");
    clear_lines(&mut game, 4);
    clear_lines(&mut game, 4);
    game.hold();
    game.update(ms(300));
    game.restart();
    assert!(game.held().is_none() && game.can_hold() && game.back_to_back() == 0);
    assert_eq!(game.time_until_next(), Some(ms(1000)));
    assert_eq!((clear_lines(&mut game, 1).combo(), game.score()), (0, 100));
}

#[test]
fn several_levels_can_pass_at_once() {
    let mut game = game(Rules::GUIDELINE.with_lines_per_level(1).unwrap(), "");
    assert_eq!((clear_lines(&mut game, 4).points(), game.level()), (800, 5));
}

#[test]
fn the_highest_levels_are_20g() {
    for level in [19, 20, 115, 116, 117, u32::MAX] {
        let mut game = game(Rules::GUIDELINE.with_start_level(level), "");
        put(&mut game, O, SPAWN, 0, 20);
        game.update(FRAME);
        assert_eq!(corner(&game), (0, 0));
    }
}

#[test]
fn a_restart_opens_a_fresh_bag() {
    let mut game = game(Rules::GUIDELINE, "");
    assert!((0..5).all(|_| game.hard_drop()));
    game.restart();
    for _ in 0..2 {
        let mut bag = [(); 7].map(|()| hard_drop(&mut game).block().kind);
        bag.sort();
        assert_eq!(bag, BlockType::ALL);
        load(&mut game, "");
    }
}

#[test]
fn a_five_minute_replay_ends_the_same_with_seeking() {
    let rules = Rules::GUIDELINE.with_first_level_up(FirstLevelUp::Never);
    let mut recorder = replay::Recorder::new(
        replay::Setup::new(rules, Handling::MODERN, 1),
        String::new(),
    );
    let mut seen = Vec::new();
    for button in [MoveLeft, MoveRight, Rotate, Hold]
        .into_iter()
        .cycle()
        .take(60)
    {
        recorder.apply(Input::Press(button));
        recorder.update(ms(200));
        seen.push(recorder.session().clone());
        recorder.update(ms(100));
        recorder.apply(Input::Release(button));
        recorder.update(ms(4700));
        let hint = bot::Bot::default().hint(&recorder.session().game).unwrap();
        assert!(recorder.apply(Input::Place(hint.placement(), Spin::None)));
    }
    let text = recorder.finish().unwrap();
    let replay = replay::Replay::parse(&text).unwrap();
    let mut playback = replay.play();
    for index in [40, 3, 59, 58, 0, 20] {
        playback.seek(ms(5000 * index + 200)).unwrap();
        assert_eq!(playback.session(), &seen[index as usize]);
    }
    playback.seek(ms(300_000)).unwrap();
    assert_eq!(Ok(playback.session()), replay.verify().as_ref());
    assert!(playback.has_ended() && playback.session().game.lines() > 15);
}

#[test]
fn with_no_lock_delay_kicks_cannot_keep_a_block_up_for_ever() {
    let mut game = game(Rules::GUIDELINE.without_lock_delay(), "");
    game.script_blocks(&[I], AfterScript::Deal).unwrap();
    for _ in 0..200 {
        if game.block() == game.ghost() {
            (0..4).for_each(|_| _ = game.rotate());
        }
        if !game.move_down() {
            break;
        }
    }
    assert_eq!(game.blocks_locked(), 1);
}

#[test]
fn a_clear_comes_before_forced_garbage() {
    for delay in [ms(0), ms(200)] {
        let mut game = game(
            Rules::GUIDELINE.with_clear_delay(delay).unwrap(),
            "#........./######....",
        );
        put(&mut game, I, SPAWN, 6, 0);
        game.hard_drop();
        game.raise_garbage(1, 2).unwrap();
        game.update(delay);
        assert_eq!(stack(&game), "#........./##.#######");
    }
}

#[test]
fn garbage_tops_out_only_past_the_last_row() {
    let mut game = game(Rules::GUIDELINE, &rows("#.........", 30));
    assert_eq!((game.raise_garbage(10, 4), game.is_over()), (Ok(10), false));
    assert!(!game.hit_test(game.block().unwrap()));
    let mut events = Vec::new();
    assert_eq!(
        game.raise_garbage_with(1, 4, |event| events.push(event)),
        Ok(0)
    );
    assert_eq!(events, [Event::GameOver(GameOver::GarbageOut)]);
}

#[test]
fn a_tap_against_a_held_direction_is_one_step() {
    let mut player = Player::new(Rules::GUIDELINE, Handling::MODERN);
    player.press(MoveRight);
    let places = [
        player.wait(ms(500)),
        player.press(MoveLeft),
        player.wait(ms(50)),
        player.release(MoveLeft),
        player.wait(ms(166)),
        player.wait(ms(1)),
    ];
    assert_eq!(places.map(|at| at.0), [8, 7, 7, 7, 7, 8]);
}
