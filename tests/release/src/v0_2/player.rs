//! Random play through the API of 0.2.0, on whichever crate the parent calls `engine`.

#![allow(dead_code, reason = "one side only saves, and the other only loads")]

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::calls::{self, Step};
use super::corrected::{Call, Watch};
use super::engine::input::{Input, InputDriver, Session};
use super::engine::replay::{Recorder, Replay, Setup};
use super::engine::save::SavedGame;
use super::engine::versus::{Match, Side};
use super::engine::*;
use super::{settings, view};
use crate::dice::Dice;

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "there are only three at a time")]
enum Subject {
    /// Also gets the calls that are not inputs.
    Alone(Session),
    Recorded(Recorder<String>),
    /// A recorder can't be loaded, so this is what goes on from its save.
    Resumed(Session),
    Versus(Match),
}

#[derive(Clone)]
pub struct Player {
    subject: Subject,
    watches: [Watch; 2],
    pub lines: u64,
}

impl Player {
    /// The seeds go through each pair of presets, as each kind of subject, and then do so again with
    /// more and more settings changed.
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let (rules, handling) = settings::presets(seed);
        let round = seed / settings::PAIRS;
        let percent = [0, 10, 10, 40, 70][(round / 3 % 5) as usize];
        let rules = settings::changed_rules(rules, percent, dice);
        let handling = settings::changed_handling(handling, percent, dice);
        let maybe_own = match percent > 0 && dice.below(8) == 0 {
            true => settings::with_own_tables(rules),
            false => rules,
        };
        let session = |rules, seed| Setup::new(rules, handling, seed).session();
        let subject = match round % 3 {
            0 => Subject::Alone(session(maybe_own, seed)),
            1 => {
                let setup = Setup::new(maybe_own, handling, seed);
                Subject::Recorded(Recorder::new(setup, String::new()))
            }
            _ => {
                let players = [seed, seed + seed % 2].map(|seed| session(rules, seed));
                Subject::Versus(Match::new(players, seed).with_messiness(dice.pick(&[0, 30, 100])))
            }
        };
        Self {
            subject,
            watches: Default::default(),
            lines: 0,
        }
    }

    pub fn settings(&self) -> String {
        let Session { game, driver } = self.session(Side::Left);
        let handling = serde_json::to_string(driver.handling()).unwrap();
        serde_json::to_string(game.rules()).unwrap() + "\n" + &handling
    }

    pub fn is_finished(&self) -> bool {
        matches!(&self.subject, Subject::Versus(versus) if versus.is_over())
    }

    pub fn view(&self) -> String {
        match &self.subject {
            Subject::Versus(versus) => view::of_match(versus),
            _ => view::of_session(self.session(Side::Left)),
        }
    }

    pub fn save(&self, as_json: bool) -> Vec<u8> {
        match &self.subject {
            Subject::Versus(versus) => write(versus, as_json),
            _ => write(self.session(Side::Left), as_json),
        }
    }

    pub fn load(&mut self, bytes: &[u8]) {
        let own_tables = settings::with_own_tables(Rules::CLASSIC);
        let session = || {
            let (saved, driver): (SavedGame, InputDriver) = read(bytes);
            let game = saved.restore(&own_tables).unwrap();
            Session { game, driver }
        };
        self.subject = match self.subject {
            Subject::Alone(_) => Subject::Alone(session()),
            Subject::Recorded(_) | Subject::Resumed(_) => Subject::Resumed(session()),
            Subject::Versus(_) => Subject::Versus(read(bytes)),
        };
    }

    pub fn recording(&self) -> Option<String> {
        match &self.subject {
            Subject::Recorded(recorder) => Some(recorder.clone().finish().unwrap()),
            _ => None,
        }
    }

    /// Verifies a recording, and gives the view of its last moment.
    pub fn ending_of(&self, text: &str) -> Result<String, String> {
        let replay = Replay::parse_with_tables(text, self.session(Side::Left).game.rules());
        match replay.and_then(|replay| replay.verify()) {
            Ok(session) => Ok(view::of_session(&session)),
            Err(error) => Err(error.to_string()),
        }
    }

    /// Makes a few random calls, and tells all that a program could see of them. `None` if their
    /// result has been corrected since 0.2.0.
    pub fn step(&mut self, dice: Dice) -> Option<String> {
        let (seen, is_corrected) = self.play(dice);
        (!is_corrected).then_some(seen)
    }

    pub fn step_anyway(&mut self, dice: Dice) -> String {
        self.play(dice).0
    }

    fn play(&mut self, mut dice: Dice) -> (String, bool) {
        let side = dice.pick(&Side::BOTH);
        let steps = match self.subject {
            Subject::Alone(_) if dice.below(5) < 2 => vec![None],
            _ => Vec::from_iter(
                calls::steps(self.session(side), &mut dice)
                    .into_iter()
                    .map(Some),
            ),
        };
        let (mut seen, mut is_corrected) = (String::new(), false);
        for step in steps {
            let before = Side::BOTH.map(|side| self.session(side).clone());
            let mut events = [Vec::new(), Vec::new()];
            let mut told = String::new();
            seen += &self.call(step, side, &mut dice, &mut |side, event| {
                let event_text = view::of_event(event);
                // 0.2.0 had no such event.
                if !event_text.starts_with("GarbageQueued") {
                    told += &format!(" {side:?}:{event_text}");
                }
                events[side as usize].push(event);
            });
            seen += &(told + "\n");
            for side in Side::BOTH.into_iter().take(self.players()) {
                let mut watch = self.watches[side as usize].clone();
                is_corrected |= watch.is_corrected(&Call {
                    before: &before[side as usize],
                    after: self.session(side),
                    events: &events[side as usize],
                    is_restart: matches!(step, Some(Step::Apply(Input::Restart))),
                    is_place: matches!(step, Some(Step::Apply(Input::Place(..)))),
                });
                self.watches[side as usize] = watch;
            }
            for event in events.concat() {
                if let Event::Locked(lock) = event {
                    self.lines += u64::from(lock.lines());
                }
            }
        }
        (seen + &self.view(), is_corrected)
    }

    /// Plays a step, or else a direct call, and tells what it was and what it returned.
    fn call(
        &mut self,
        step: Option<Step>,
        side: Side,
        dice: &mut Dice,
        hear: &mut dyn FnMut(Side, Event),
    ) -> String {
        use {Step::*, Subject::*};

        let mut is_done = true;
        let alone: &mut dyn FnMut(Event) = &mut |event| hear(Side::Left, event);
        match (&mut self.subject, step) {
            (Alone(session) | Resumed(session), step) => match step {
                Some(Apply(input)) => is_done = session.apply_with(input, alone),
                Some(Update(time)) => session.update_with(time, alone),
                None => return calls::direct(session, dice, alone),
            },
            (Recorded(recorder), Some(Apply(input))) => is_done = recorder.apply_with(input, alone),
            (Recorded(recorder), Some(Update(time))) => recorder.update_with(time, alone),
            (Versus(_), Some(Apply(Input::Restart))) | (_, None) => {}
            (Versus(versus), Some(Apply(input))) => {
                let own: &mut dyn FnMut(Event) = &mut |event| hear(side, event);
                is_done = versus.apply_with(side, input, own);
            }
            (Versus(versus), Some(Update(time))) => versus.update_with(time, hear),
        }
        format!("{step:?} {is_done}")
    }

    fn players(&self) -> usize {
        match self.subject {
            Subject::Versus(_) => 2,
            _ => 1,
        }
    }

    fn session(&self, side: Side) -> &Session {
        match &self.subject {
            Subject::Alone(session) | Subject::Resumed(session) => session,
            Subject::Recorded(recorder) => recorder.session(),
            Subject::Versus(versus) => versus.player(side),
        }
    }
}

fn write(value: &impl Serialize, as_json: bool) -> Vec<u8> {
    match as_json {
        true => serde_json::to_vec(value).unwrap(),
        false => postcard::to_allocvec(value).unwrap(),
    }
}

fn read<T: DeserializeOwned>(bytes: &[u8]) -> T {
    match bytes[0] {
        b'[' => serde_json::from_slice(bytes).unwrap(),
        _ => postcard::from_bytes(bytes).unwrap(),
    }
}
