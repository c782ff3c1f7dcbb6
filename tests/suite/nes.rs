//! The NES's rules, and its game frame by frame.

use blockfall::BlockType::{O, T};
use blockfall::input::*;
use blockfall::rules::*;
use blockfall::*;

use crate::support::*;

#[test]
fn each_level_takes_its_frames_per_row() {
    assert!((NES_FRAME.as_secs_f64() - 1.0 / 60.0988).abs() < 1e-9);
    let bands = [(10, 5), (13, 4), (16, 3), (19, 2), (29, 1)];
    for level in (0..32).chain([255]) {
        let band = bands
            .iter()
            .rfind(|band| band.0 <= level)
            .map(|band| band.1);
        let frames = band.unwrap_or_else(|| [48, 43, 38, 33, 28, 23, 18, 13, 8, 6][level as usize]);
        assert_eq!(
            game(Rules::NES.with_start_level(level), "").time_until_next(),
            Some(NES_FRAME * frames)
        );
    }
}

#[test]
fn the_entry_delay_goes_by_the_height_of_the_lock() {
    for (height, frames) in [
        (0, 10),
        (1, 10),
        (2, 12),
        (5, 12),
        (6, 14),
        (9, 14),
        (10, 16),
        (13, 16),
        (14, 18),
        (19, 18),
    ] {
        let mut game = game(approximate_nes(), &rows("#.........", height));
        put(&mut game, BlockType::O, TWO, 0, height as i32);
        game.update(NES_FRAME * 48);
        assert_eq!(
            (game.block(), game.time_until_next()),
            (None, Some(NES_FRAME * frames))
        );
    }
}

#[test]
fn a_clear_takes_eighteen_frames_more() {
    let mut game = game(Rules::NES, "");
    clear_lines(&mut game, 1);
    assert_eq!(
        names(&events_in(&mut game, NES_FRAME * 28 - NANO)),
        "Erased"
    );
    assert_eq!(names(&events_in(&mut game, NANO)), "Entered");
    assert!(!game.hard_drop() && !game.hold());
}

#[test]
fn clears_score_by_the_level_after_them_plus_one() {
    let mut game = game(Rules::NES, "");
    assert_eq!(
        [1, 2, 3, 4, 1].map(|lines| clear_lines(&mut game, lines).points()),
        [40, 100, 300, 2400, 80]
    );
}

#[test]
fn only_the_unbroken_soft_drop_that_ends_in_the_lock_scores() {
    type Interruption = fn(&mut Tetris);
    let interruptions: [(Interruption, u64); 5] = [
        (|_| (), 10),
        (|game| assert!(game.rotate()), 10),
        (|game| assert!(game.move_left()), 7),
        (|game| game.end_soft_drop(), 7),
        (|game| game.update(NES_FRAME * 48), 6),
    ];
    for (interrupt, score) in interruptions {
        let mut game = game(Rules::NES, "");
        put(&mut game, BlockType::O, TWO, 4, 10);
        assert!((0..3).all(|_| game.move_down()) && game.score() == 0);
        interrupt(&mut game);
        while game.move_down() {}
        assert_eq!(game.score(), score);
    }
}

/// `L3 LA1 -2` is Left on frames 1 to 4, A on frame 4, and nothing on 5 and 6.
pub fn buttons_by_frame(runs: &str) -> impl Iterator<Item = Vec<Action>> {
    runs.split_whitespace().flat_map(|run| {
        let (letters, count) =
            run.split_at(run.find(|letter: char| letter.is_ascii_digit()).unwrap());
        let buttons = letters
            .chars()
            .filter_map(|letter| "LRDAB".find(letter))
            .map(|index| Action::ALL[index]);
        std::iter::repeat_n(buttons.collect(), count.parse().unwrap())
    })
}

/// Plays the frames, and returns the number of each that locked a block.
pub fn play(session: &mut Session, runs: &str) -> Vec<usize> {
    let mut locks = Vec::new();
    for (frame, buttons) in (1..).zip(buttons_by_frame(runs)) {
        let on_event = |event| locks.extend(matches!(event, Event::Locked(_)).then_some(frame));
        session
            .driver
            .frame_with(&mut session.game, buttons, on_event);
    }
    locks
}

fn nes(level: u32, kinds: &[BlockType]) -> Session {
    let mut game = game(Rules::NES.with_start_level(level), "");
    game.script_blocks(kinds, AfterScript::Deal).unwrap();
    Session::new(game, Handling::NES)
}

#[test]
fn buttons_act_on_the_cartridges_frames() {
    let cases = [
        (0, T, "L16 -1", (3, 18)),
        (0, T, "L17", (2, 18)),
        (0, O, "D3 LD20", (4, 17)),
        (0, O, "L1 LD20", (3, 18)),
        (0, T, "R1 -1 R1 -1 R1 -1 RA1", (7, 18)),
        (0, O, "R1 LR1", (6, 18)),
        (0, T, "AB1", (4, 18)),
        (0, O, "D39 -2 D28", (4, 18)),
        (18, T, "-96", (4, 18)),
        (18, T, "-97", (4, 17)),
    ];
    for (level, kind, runs, expected) in cases {
        let mut session = nes(level, &[kind, kind]);
        play(&mut session, runs);
        assert_eq!(corner(&session.game), expected, "{runs}");
    }
}

#[test]
fn soft_drop_points_are_added_as_the_cartridge_adds_them() {
    for (level, before, frame, after) in [
        (0, 0, 39, 12),
        (19, 0, 37, 11),
        (0, 98, 39, 110),
        (0, 999_990, 39, 999_999),
    ] {
        let mut session = nes(level, &[O]);
        session.game.add_points(before);
        assert_eq!(
            (play(&mut session, "D47"), session.game.score()),
            (vec![frame], after)
        );
    }
}

#[test]
fn high_starts_first_rise_at_two_hundred_lines() {
    for (start, first_rise) in [
        (0, 10),
        (9, 100),
        (15, 100),
        (16, 110),
        (18, 130),
        (25, 200),
        (29, 200),
    ] {
        let mut game = game(Rules::NES.with_start_level(start), "");
        while game.level() == start {
            clear_lines(&mut game, 2);
        }
        assert_eq!(game.lines(), first_rise, "from level {start}");
    }
}

#[test]
fn presses_and_time_play_the_same_frames_and_no_tap_is_lost() {
    let (mut polled, mut timed) = (nes(18, &[T]), nes(18, &[T]));
    play(&mut polled, "A1 -1 L40 -200");
    timed.apply(Input::Press(Action::Rotate));
    timed.apply(Input::Release(Action::Rotate));
    timed.update(NES_FRAME * 2 + NANO);
    timed.apply(Input::Press(Action::MoveLeft));
    timed.update(NES_FRAME * 40);
    timed.apply(Input::Release(Action::MoveLeft));
    timed.update(NES_FRAME * 200 - NANO);
    assert_eq!(polled, timed);
    assert_eq!(polled.game.blocks_locked(), 2);
}

#[test]
fn any_handling_can_be_polled() {
    let mut session = Session::new(game(Rules::GUIDELINE, ""), Handling::MODERN);
    put(&mut session.game, O, SPAWN, 4, 15);
    play(&mut session, "L11 -1 R1");
    assert_eq!(
        (corner(&session.game), session.game.elapsed()),
        ((3, 15), FRAME * 13)
    );
}

#[test]
fn rules_can_add_a_hard_drop_and_hold_to_the_frames() {
    let mut game = game(Rules::NES.with_hard_drop(true).with_hold(true), "");
    game.script_blocks(&[T, O], AfterScript::Deal).unwrap();
    let mut locked = Vec::new();
    let mut driver = InputDriver::new(Handling::NES);
    for button in [Action::Hold, Action::HardDrop] {
        driver.frame_with(&mut game, [button], |event| locked.extend(locks(&[event])));
    }
    assert!(matches!(locked[..], [lock] if lock.block().kind == O));
}

#[test]
fn the_way_to_the_next_row_is_counted_in_frames() {
    let cases = [
        (Rules::TGM, Handling::TGM, "-16", 25),
        (Rules::NES.with_start_level(18), Handling::NES, "-98", 33),
        (Rules::NES, Handling::NES, "D4", 50),
    ];
    for (rules, handling, runs, percent) in cases {
        let mut session = Session::new(game(rules, ""), handling);
        play(&mut session, runs);
        let progress = session.driver.fall_progress(&session.game).unwrap();
        let found = 100.0 * progress.elapsed().as_secs_f64() / progress.total().as_secs_f64();
        assert_eq!(found.round() as u32, percent, "{runs}");
    }
}

#[test]
fn a_frame_turns_and_shifts_before_it_drops() {
    use blockfall::input::Input;
    for (preset, handling) in [("tgm", Handling::TGM), ("nes", Handling::NES)] {
        for drop in ["hard_drop", "sonic_drop"] {
            for button in [
                Action::Rotate,
                Action::RotateBack,
                Action::MoveLeft,
                Action::MoveRight,
            ] {
                let mut start = game(
                    format!("{preset} {drop}=true").parse().unwrap(),
                    "...#..#...",
                );
                start
                    .script_blocks(&[BlockType::J], AfterScript::Deal)
                    .unwrap();
                let mut expected = start.clone();
                assert!(expected.apply(button) && expected.hard_drop());

                let mut by_frame = Session::new(start, handling);
                let mut by_presses = by_frame.clone();
                by_frame.frame([Action::HardDrop, button]);
                by_presses.apply(Input::Press(button));
                by_presses.update(ms(2));
                by_presses.apply(Input::Press(Action::HardDrop));
                by_presses.update(ms(15));
                for played in [by_frame.game, by_presses.game] {
                    assert_eq!(
                        played.to_string(),
                        expected.to_string(),
                        "{preset} {drop} {button}"
                    );
                }
            }
        }
    }
}
