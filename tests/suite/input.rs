//! Held buttons: repeats, soft drop, and presses around a block's entry.

use std::time::Duration;

use blockfall::Action::*;
use blockfall::BlockType::{I, J, O, T};
use blockfall::input::*;
use blockfall::rules::*;
use blockfall::*;

use crate::support::*;

/// A square at x = 4, y = 15, under a driver.
pub struct Player {
    pub game: Tetris,
    pub input: InputDriver,
}

impl Player {
    pub fn new(rules: Rules, handling: Handling) -> Self {
        let mut game = game(rules, "");
        put(&mut game, BlockType::O, SPAWN, 4, 15);
        Self {
            game,
            input: InputDriver::new(handling),
        }
    }

    pub fn press(&mut self, button: Action) -> (i32, i32) {
        self.input.press(&mut self.game, button);
        self.place()
    }

    pub fn release(&mut self, button: Action) -> (i32, i32) {
        self.input.release(&mut self.game, button);
        self.place()
    }

    pub fn wait(&mut self, time: Duration) -> (i32, i32) {
        self.input.update(&mut self.game, time);
        self.place()
    }

    fn next(&self) -> Option<Duration> {
        self.input.time_until_next(&self.game)
    }

    fn place(&self) -> (i32, i32) {
        if self.game.block().is_some() {
            corner(&self.game)
        } else {
            NO_BLOCK
        }
    }
}

const NO_BLOCK: (i32, i32) = (-1, -1);

fn modern(handling: Result<Handling, SettingError>) -> Player {
    Player::new(Rules::GUIDELINE, handling.unwrap())
}

#[test]
fn a_held_direction_shifts_then_waits_then_repeats() {
    for (handling, das, arr) in [
        (Handling::MODERN, ms(167), ms(33)),
        (CONTINUOUS_NES, NES_FRAME * 16, NES_FRAME * 6),
    ] {
        let mut player = modern(Ok(handling));
        assert_eq!((player.press(MoveLeft).0, player.next()), (3, Some(das)));
        assert_eq!(
            player.press(MoveLeft).0,
            3,
            "the keyboard's own repeat is ignored"
        );
        assert_eq!(
            [das - NANO, NANO, arr - NANO, NANO].map(|time| player.wait(time).0),
            [3, 2, 2, 1]
        );
        assert!(player.input.is_held(MoveLeft) && !player.input.is_held(MoveRight));
        player.release(MoveLeft);
        assert_eq!(
            (player.wait(ms(300)).0, player.input.is_held(MoveLeft)),
            (1, false)
        );
        assert_eq!(player.next(), player.game.time_until_next());
    }
}

#[test]
fn zero_arr_goes_to_the_wall_and_zero_das_starts_repeating_at_once() {
    let mut player = modern(Handling::MODERN.with_arr(ms(0)));
    assert_eq!([player.press(MoveRight).0, player.wait(ms(167)).0], [5, 8]);
    player
        .game
        .script_blocks(&[BlockType::O; 2], AfterScript::Deal)
        .unwrap();
    assert_eq!(player.press(HardDrop), (8, 19));
    let mut player = modern(Handling::MODERN.with_das(ms(0)));
    assert_eq!([player.press(MoveRight).0, player.wait(ms(33)).0], [5, 6]);
}

#[test]
fn other_buttons_act_once_for_each_press() {
    let mut player = modern(Ok(Handling::MODERN));
    player.press(HardDrop);
    player.press(HardDrop);
    player.wait(ms(500));
    assert_eq!(player.game.blocks_locked(), 1);
    player.release(HardDrop);
    player.press(HardDrop);
    assert_eq!(player.game.blocks_locked(), 2);
}

#[test]
fn with_both_directions_held_the_newest_or_right_wins() {
    let mut player = modern(Ok(Handling::MODERN));
    assert_eq!(
        [
            player.press(MoveRight),
            player.press(MoveLeft),
            player.wait(ms(167))
        ]
        .map(|at| at.0),
        [5, 4, 3]
    );
    assert_eq!(
        (player.release(MoveRight).0, player.next()),
        (3, Some(ms(33)))
    );
    let mut player = modern(Ok(CONTINUOUS_NES));
    assert_eq!(
        [
            player.press(MoveLeft),
            player.press(MoveRight),
            player.release(MoveLeft),
            player.press(MoveLeft)
        ]
        .map(|at| at.0),
        [3, 4, 4, 4]
    );
    assert_eq!(
        [
            player.wait(NES_FRAME * 16),
            player.release(MoveRight),
            player.wait(NES_FRAME * 6)
        ]
        .map(|at| at.0),
        [5, 5, 4]
    );
}

#[test]
fn the_charge_grows_or_freezes_through_a_delay() {
    let rules = Rules::GUIDELINE
        .with_entry_delay(EntryDelay::Fixed(ms(400)))
        .unwrap();
    for (charging, x, next) in [(true, 3, 33), (false, 4, 67)] {
        let mut player = Player::new(
            rules,
            Handling::MODERN
                .with_charging_in_delays(charging)
                .with_wall_charge(true),
        );
        player
            .game
            .script_blocks(&[BlockType::O; 2], AfterScript::Deal)
            .unwrap();
        player.press(MoveLeft);
        player.wait(ms(100));
        player.press(HardDrop);
        player.release(MoveLeft);
        player.press(MoveLeft);
        assert_eq!(player.next(), Some(ms(if charging { 167 } else { 400 })));
        assert_eq!((player.wait(ms(400)).0, player.next()), (x, Some(ms(next))));
    }
}

#[test]
fn a_blocked_press_charges_at_once_only_with_wall_charge() {
    for (wall_charge, x) in [(true, 3), (false, 4)] {
        let mut player = modern(Ok(Handling::MODERN.with_wall_charge(wall_charge)));
        player
            .game
            .merge(block_at(Size::GUIDELINE, BlockType::O, SPAWN, 2, 16))
            .unwrap();
        player.press(MoveLeft);
        assert_eq!(player.press(MoveDown), (x, 14));
    }
}

#[test]
fn soft_drop_is_a_factor_of_gravity_and_waits_on_the_ground() {
    let mut player = modern(Ok(Handling::MODERN));
    assert_eq!(
        [
            player.press(MoveDown),
            player.wait(ms(50) - NANO),
            player.wait(NANO),
            player.wait(ms(650))
        ]
        .map(|at| at.1),
        [14, 14, 13, 0]
    );
    assert_eq!(
        (player.wait(ms(100)).1, player.next(), player.game.score()),
        (0, Some(ms(400)), 15)
    );
    assert_eq!(player.wait(ms(400)).1, 18, "the next block is dropped too");
    player.release(MoveDown);
    assert_eq!(player.wait(ms(500)).1, 18);

    let mut player = Player::new(
        Rules::GUIDELINE.with_gravity(&GravityCurve::ZERO_GRAVITY),
        Handling::MODERN,
    );
    assert_eq!(
        (
            player.next(),
            player.press(MoveDown).1,
            player.wait(ms(100)).1
        ),
        (None, 14, 12)
    );
}

#[test]
fn soft_drop_as_slow_as_gravity_adds_nothing() {
    let mut player = modern(Handling::MODERN.with_soft_drop(SoftDrop::Factor(1)));
    assert_eq!(
        [player.press(MoveDown).1, player.wait(ms(3000)).1],
        [14, 11]
    );
}

#[test]
fn instant_soft_drop_lands_without_locking() {
    let mut player = Player::new(
        Rules::CLASSIC,
        Handling::MODERN
            .with_soft_drop(SoftDrop::Every(ms(0)))
            .unwrap(),
    );
    assert_eq!([player.press(MoveDown), player.wait(ms(999))], [(4, 0); 2]);
}

#[test]
fn nes_soft_drop_waits_stops_shifts_and_needs_a_press_for_each_block() {
    let mut player = Player::new(Rules::NES, CONTINUOUS_NES);
    assert_eq!(
        [
            player.press(MoveDown),
            player.press(MoveLeft),
            player.wait(NES_FRAME * 2),
            player.wait(NES_FRAME * 18)
        ],
        [(4, 15), (4, 15), (4, 14), (4, 5)]
    );
    player.release(MoveLeft);
    player.release(MoveDown);
    player.press(MoveDown);
    assert_eq!(
        (player.wait(NES_FRAME * 12), player.game.score()),
        (NO_BLOCK, 5)
    );
    let entry = player.wait(NES_FRAME * 10);
    assert_eq!(player.wait(NES_FRAME * 47), entry);
}

#[test]
fn a_finished_game_has_nothing_to_wait_for() {
    let mut player = modern(Ok(Handling::MODERN));
    player.press(MoveLeft);
    player.game.update(Duration::MAX);
    assert_eq!(player.next(), None);
}

#[test]
fn within_a_frame_the_shift_comes_before_the_fall() {
    let Player {
        mut game,
        mut input,
    } = Player::new(Rules::NES.with_start_level(19), CONTINUOUS_NES);
    input.press(&mut game, MoveLeft);
    input.update(&mut game, NES_FRAME * 15);
    let mut events = Vec::new();
    input.update_with(&mut game, NES_FRAME, |event| events.push(event));
    assert_eq!(
        events,
        [Movement::Left, Movement::Gravity].map(Event::Moved)
    );
}

#[test]
fn under_zero_gravity_a_button_that_waits_leaves_the_game_alone() {
    let rules = Rules::GUIDELINE.with_gravity(&GravityCurve::ZERO_GRAVITY);
    let mut player = Player::new(rules, Handling::MODERN);
    player.press(MoveLeft);
    let before = player.game.clone();
    player.wait(ms(100));
    assert_eq!(but_for_the_clock(&player.game), but_for_the_clock(&before));
}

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

fn scripted(rules: Rules, handling: Handling, kinds: &[BlockType]) -> Session {
    let mut game = game(rules, "");
    game.script_blocks(kinds, AfterScript::Deal).unwrap();
    Session::new(game, handling)
}

fn with_entry_delay() -> Rules {
    (Rules::GUIDELINE.with_entry_delay(EntryDelay::Fixed(ms(100)))).unwrap()
}

#[test]
fn in_a_frame_hold_comes_first() {
    let start = scripted(
        Rules::GUIDELINE,
        Handling::RESPONSIVE,
        &[BlockType::T, BlockType::L],
    );
    let mut turned = start.clone();
    turned.frame([Action::Rotate, Action::Hold]);
    let block = turned.game.block().unwrap();
    assert_eq!((block.kind, block.state), (BlockType::L, R));

    let mut dropped = start;
    dropped.frame([Action::HardDrop, Action::Hold]);
    assert_eq!(dropped.game.held(), Some(BlockType::T));
    assert!(dropped.game.stack().to_string().contains("LLL"));
}

#[test]
fn hold_at_entry_can_save_a_game() {
    for handling in [Handling::RESPONSIVE, Handling::TGM] {
        let rules = Rules::TGM.with_hold(true);
        let mut session = scripted(rules, handling, &[BlockType::T, BlockType::I]);
        while session.game.blocks_locked() == 0 {
            session.frame([Action::MoveDown]);
        }
        session.game.set_held(Some(BlockType::O));
        let cell = Edit::SetCell {
            x: 3,
            y: 0,
            cell: Cell::Garbage,
        };
        session.game.edit(cell).unwrap();
        let mut unaided = session.clone();
        for _ in 0..32 {
            session.frame([Action::Rotate, Action::Hold]);
            unaided.frame([]);
        }
        assert_eq!(
            session.game.block().map(|block| block.kind),
            Some(BlockType::O)
        );
        assert_eq!(unaided.game.game_over(), Some(GameOver::BlockOut));
    }
}

#[test]
fn a_restart_drops_buffered_presses() {
    for button in [Action::MoveLeft, Action::Rotate, Action::Hold] {
        let mut session = Session::new(game(with_entry_delay(), ""), Handling::RESPONSIVE);
        session.apply(Input::Tap(Action::HardDrop));
        let mut untouched = session.clone();
        session.apply(Input::Press(button));
        session.apply(Input::Release(button));
        for session in [&mut session, &mut untouched] {
            session.apply(Input::Restart);
            session.update(FRAME);
        }
        assert_eq!(session.game, untouched.game);
    }
}

#[test]
fn a_button_that_is_kept_down_acts_at_entry() {
    let kinds = [BlockType::T, BlockType::L, BlockType::J, BlockType::S];
    for rules in [Rules::GUIDELINE, with_entry_delay()] {
        let entered = |is_on, button| {
            let mut session = scripted(rules, Handling::MODERN.with_held_at_entry(is_on), &kinds);
            session.apply(Input::Press(button));
            session.apply(Input::Tap(Action::HardDrop));
            session.update(ms(100));
            session.game.block().map(|block| (block.kind, block.state))
        };
        assert_eq!(entered(false, Action::Rotate), Some((BlockType::L, SPAWN)));
        assert_eq!(entered(true, Action::Rotate), Some((BlockType::L, R)));
        assert_eq!(entered(false, Action::Hold), Some((BlockType::J, SPAWN)));
        assert_eq!(entered(true, Action::Hold), Some((BlockType::T, SPAWN)));
    }
}

#[test]
fn a_sonic_drop_lands_without_locking() {
    let mut game = game(Rules::GUIDELINE.with_sonic_drop(true), "");
    let ghost = game.ghost();
    let rows = ghost.unwrap().row - game.block().unwrap().row;
    assert!(game.apply(Action::HardDrop));
    assert_eq!((game.block(), game.blocks_locked()), (ghost, 0));
    assert_eq!(game.score(), rows as u64);
    assert!(game.move_left());
    game.update(ms(500));
    assert_eq!(game.blocks_locked(), 1);
}

#[test]
fn unlimited_hold_swaps_again_and_again() {
    let mut game = game(Rules::GUIDELINE.with_unlimited_hold(true), "");
    let first = game.block();
    assert!(game.hold() && game.can_hold() && game.hold());
    assert_eq!(game.block(), first);
    game.set_rules(Rules::GUIDELINE).unwrap();
    game.hold();
    assert!(!game.hold());
}
