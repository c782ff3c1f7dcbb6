//! A recording verifies, plays back with the same events, and seeks to the same state in one step or two.

use std::time::Duration;

use blockfall::replay::*;
use blockfall::versus::Side;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::call::Call;
use super::choice::Choice;
use super::promises::{after, same};
use super::subjects::{Subject, Turn};

/// The two kinds of playback have the same methods, and no trait.
macro_rules! check_playback {
    ($replay:expr, $state:ident, $on_event:expr, $end:expr) => {{
        same(&$replay.verify()?, $end, "verified")?;
        let half = $replay.length() / 2;
        let mut playback = $replay.play();
        playback.update_with(half / 7, $on_event);
        playback.update_with(half - half / 7, $on_event);
        let halfway = playback.$state().clone();
        playback.update_with(Duration::MAX, $on_event);
        same(playback.$state(), $end, "played back")?;
        playback.seek(half).unwrap();
        same(playback.$state(), &halfway, "after seeking")?;
    }};
}

fn turns_of(choice: Choice, subject: &impl Subject) -> Vec<Turn> {
    Turn::all_of(choice, subject, |chooser| vec![chooser.recordable()])
}

pub fn check_recording(setup: Setup, choices: &[Choice]) -> TestCaseResult {
    let mut recorder = Recorder::new(setup, String::new());
    let (mut turns, mut recorded) = (Vec::new(), Vec::new());
    let mut note = |event| recorded.push(event);
    for &choice in choices {
        for turn in turns_of(choice, recorder.session()) {
            match turn.call.clone() {
                Call::Input(input) => _ = recorder.apply_with(input, &mut note),
                Call::Wait(time) => recorder.update_with(time, &mut note),
                _ => recorder.frame_with(turn.buttons()[Side::Left as usize].clone(), &mut note),
            }
            turns.push(turn);
        }
    }
    let end = recorder.session().clone();
    let text = recorder.finish()?;
    let check = || {
        let replay = Replay::parse_with_tables(&text, &setup.rules)?;
        prop_assert_eq!(replay.setup(), &setup);
        let mut played = Vec::new();
        check_playback!(replay, session, |event| played.push(event), &end);
        prop_assert_eq!(played, recorded);
        Ok(())
    };
    check().map_err(|error| after(&turns, &error))
}

pub fn check_match_recording(setup: MatchSetup, choices: &[Choice]) -> TestCaseResult {
    let mut recorder = MatchRecorder::new(setup, String::new());
    let (mut turns, mut recorded) = (Vec::new(), Vec::new());
    let mut note = |side, event| recorded.push((side, event));
    for &choice in choices {
        for turn in turns_of(choice, recorder.versus()) {
            match turn.call {
                Call::Input(_) => _ = recorder.apply_together_with(turn.inputs(), &mut note),
                Call::Wait(time) => recorder.update_with(time, &mut note),
                _ => recorder.frame_with(turn.buttons(), &mut note),
            }
            turns.push(turn);
        }
    }
    let end = recorder.versus().clone();
    let text = recorder.finish()?;
    let check = || {
        let [left, right] = &setup.players;
        let replay = MatchReplay::parse_with_tables(&text, [&left.rules, &right.rules])?;
        prop_assert_eq!(replay.setup(), &setup);
        let mut played = Vec::new();
        check_playback!(
            replay,
            versus,
            |side, event| played.push((side, event)),
            &end
        );
        prop_assert_eq!(played, recorded);
        Ok(())
    };
    check().map_err(|error| after(&turns, &error))
}
