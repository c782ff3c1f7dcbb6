use std::time::Duration;

use blockfall::Action::*;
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
