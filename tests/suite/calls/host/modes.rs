//! A mode that makes any change is heard, split, recorded and resumed like a game that has none.

use std::time::Duration;

use blockfall::input::{Handling, Input, Session};
use blockfall::mode::{Mode, ModeSession};
use blockfall::replay::*;
use blockfall::save::SavedModeSession;
use blockfall::{Event, Tetris};
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use serde::{Deserialize, Serialize};

use super::call::Call;
use super::choice::{Choice, Chooser};
use super::promises::{CENTURY, same};
use super::subjects::through_postcard;

/// A command's number chooses a change, and whether it comes now, after a time, or at the next lock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Meddler {
    timed: Option<(Duration, u32)>,
    at_a_lock: Option<u32>,
}

fn meddle(game: &mut Tetris, number: u32) -> bool {
    let choice = u64::from(number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let call = Chooser::new(choice.to_be_bytes(), game).hosts_call();
    let mut session = Session::new(game.clone(), Handling::MODERN);
    let is_accepted = call.make(&mut session, None);
    *game = session.game;
    is_accepted
}

impl Mode for Meddler {
    fn start(_: &mut Tetris) -> Self {
        Self::default()
    }

    fn react(&mut self, game: &mut Tetris, events: &[Event]) {
        let has_locked = events.iter().any(|event| matches!(event, Event::Locked(_)));
        let timed = self.timed.take_if(|(due, _)| game.elapsed() >= *due);
        let at_a_lock = self.at_a_lock.take_if(|_| has_locked);
        for number in timed.map(|timed| timed.1).into_iter().chain(at_a_lock) {
            meddle(game, number);
        }
    }

    fn command(&mut self, game: &mut Tetris, number: u32) -> bool {
        let delay = Duration::from_millis(u64::from(number % 500));
        match number % 3 {
            0 => return meddle(game, number),
            1 => self.timed = Some((game.elapsed().saturating_add(delay), number)),
            _ => self.at_a_lock = Some(number),
        }
        true
    }

    fn time_until_next(&self, game: &Tetris) -> Option<Duration> {
        Some(self.timed?.0.saturating_sub(game.elapsed()))
    }
}

pub fn check_mode(setup: Setup, choices: &[Choice]) -> TestCaseResult {
    let mut recorder = Recorder::with_mode::<Meddler>(setup, String::new());
    let mut live = ModeSession::<Meddler>::new(setup.session());
    let mut recorded = Vec::new();
    for &choice in choices {
        let mut note = |event| recorded.push(event);
        let [first, second, third, fourth, ..] = choice;
        let call = match choice[7] % 3 {
            0 => Call::Input(Input::Command(u32::from_le_bytes([
                first, second, third, fourth,
            ]))),
            _ => Chooser::new(choice, live.as_ref()).recordable(),
        };
        match call.clone() {
            Call::Input(input) => {
                prop_assert_eq!(recorder.apply_with(input, &mut note), live.apply(input));
            }
            Call::Wait(time) => {
                let time = time.min(CENTURY);
                recorder.update_with(time, &mut note);
                live.update(time / 3);
                live.update(time - time / 3);
            }
            Call::Frame(buttons) => {
                recorder.frame_with(buttons.clone(), &mut note);
                live.frame(buttons);
            }
            other => unreachable!("{other:?} is not recordable"),
        }
        same(
            recorder.session(),
            live.session(),
            &format!("after {call:?}"),
        )?;
        prop_assert_eq!(live.as_ref().check_invariants(), Ok(()));
    }
    // With other rules, the save could need two sets of tables.
    if *live.as_ref().rules() == setup.rules {
        let saved: SavedModeSession<Meddler> =
            through_postcard(&live).map_err(TestCaseError::fail)?;
        prop_assert_eq!(&saved.restore(&setup.rules)?, &live);
    }

    let text = recorder.finish()?;
    let replay = ModeReplay::<Meddler>::parse_with_tables(&text, &setup.rules)?;
    let end = replay.verify()?;
    same(end.session(), live.session(), "verified")?;
    prop_assert_eq!(end.mode(), live.mode());
    let (mut playback, mut played) = (replay.play(), Vec::new());
    playback.update_with(Duration::MAX, |event| played.push(event));
    prop_assert_eq!(played, recorded);
    prop_assert_eq!(&Recorder::resume(&replay, String::new())?.finish()?, &text);
    Ok(())
}
