//! Long waits, which cost nothing for each frame, and recordings of them.

use std::time::Duration;

use blockfall::input::{Handling, Input, Session};
use blockfall::replay::{Playback, Recorder, Replay, Setup};
use blockfall::rules::{FRAME, GravityCurve, LockReset};
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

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
