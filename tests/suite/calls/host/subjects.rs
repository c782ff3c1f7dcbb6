//! A session and a match, as things that calls are made on.

use std::fmt::Debug;
use std::time::Duration;

use blockfall::input::{Input, Session};
use blockfall::save::{SavedMatch, SavedSession};
use blockfall::versus::{Match, Side};
use blockfall::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::call::{Call, Listener};
use super::choice::{Choice, Chooser};

/// What one player does. A session is the left one.
#[derive(Clone, Debug)]
pub struct Turn {
    pub side: Side,
    pub call: Call,
    /// The other player's frame or input in the same instant.
    pub other: Option<Call>,
}

impl Turn {
    pub fn all_of(
        choice: Choice,
        subject: &impl Subject,
        calls: fn(&mut Chooser) -> Vec<Call>,
    ) -> Vec<Self> {
        let players = subject.players();
        let side = Side::BOTH[usize::from(choice[7]) % players.len()];
        let mut backward = choice;
        backward.reverse();
        let turn = |call| {
            let other = players.get(side.other() as usize).and_then(|other| {
                let mut chooser = Chooser::new(backward, &other.game);
                match (&call, chooser.recordable()) {
                    (Call::Frame(_), _) => Some(Call::Frame(chooser.buttons())),
                    (Call::Input(_), input @ Call::Input(_)) if chooser.below(3) == 0 => {
                        Some(input)
                    }
                    _ => None,
                }
            });
            Self { side, call, other }
        };
        let calls = calls(&mut Chooser::new(choice, &players[side as usize].game));
        calls.into_iter().map(turn).collect()
    }

    pub fn call_of(&self, side: Side) -> Option<&Call> {
        if side == self.side {
            Some(&self.call)
        } else {
            self.other.as_ref()
        }
    }

    pub fn buttons(&self) -> [Vec<Action>; 2] {
        Side::BOTH.map(|side| match self.call_of(side) {
            Some(Call::Frame(buttons)) => buttons.clone(),
            _ => Vec::new(),
        })
    }

    pub fn inputs(&self) -> impl Iterator<Item = (Side, Input)> {
        [self.side, self.side.other()]
            .into_iter()
            .filter_map(|side| match self.call_of(side) {
                Some(&Call::Input(input)) => Some((side, input)),
                _ => None,
            })
    }
}

/// Makes the chosen calls, and checks only that none panics.
#[allow(dead_code, reason = "only the fuzzers need it")]
pub fn play(session: &mut Session, choices: &[Choice]) {
    for &choice in choices {
        for call in Chooser::new(choice, &session.game).calls() {
            call.make(session, None);
        }
    }
}

pub type TimedEvents = Vec<(Side, Duration, Event)>;

pub trait Subject: Clone + Debug + PartialEq {
    fn players(&self) -> Vec<&Session>;

    /// Tells whether the turn was accepted.
    fn play(&mut self, turn: &Turn, listener: Listener<(Side, Event)>) -> bool;

    fn wait(&mut self, time: Duration, events: &mut TimedEvents);

    /// What it does by itself as it refuses an input.
    fn play_what_is_due(&mut self, turn: &Turn) -> Vec<(Side, Event)>;

    fn hash(&self) -> u64;

    fn reloaded(&self) -> Result<Self, String>;
}

impl Subject for Session {
    fn players(&self) -> Vec<&Session> {
        vec![self]
    }

    fn play(&mut self, turn: &Turn, listener: Listener<(Side, Event)>) -> bool {
        let Some(sided) = listener else {
            return turn.call.make(self, None);
        };
        let mut events = Vec::new();
        let is_accepted = turn.call.make(self, Some(&mut events));
        sided.extend(events.into_iter().map(|event| (turn.side, event)));
        is_accepted
    }

    fn wait(&mut self, time: Duration, events: &mut TimedEvents) {
        self.update_timed(time, |time, event| events.push((Side::Left, time, event)));
    }

    fn play_what_is_due(&mut self, turn: &Turn) -> Vec<(Side, Event)> {
        let mut events = Vec::new();
        self.update_with(Duration::ZERO, |event| events.push((turn.side, event)));
        events
    }

    fn hash(&self) -> u64 {
        self.checksum()
    }

    fn reloaded(&self) -> Result<Self, String> {
        let saved: SavedSession = through_postcard(self)?;
        saved
            .restore(self.game.rules())
            .map_err(|error| error.to_string())
    }
}

impl Subject for Match {
    fn players(&self) -> Vec<&Session> {
        Side::BOTH.map(|side| self.player(side)).into()
    }

    fn play(&mut self, turn: &Turn, listener: Listener<(Side, Event)>) -> bool {
        match (&turn.call, listener) {
            (&Call::Input(input), None) if turn.other.is_none() => {
                return self.apply(turn.side, input);
            }
            (Call::Input(_), None) => return self.apply_together(turn.inputs()),
            (Call::Input(_), Some(events)) => {
                return self
                    .apply_together_with(turn.inputs(), |side, event| events.push((side, event)));
            }
            (&Call::Wait(time), None) => self.update(time),
            (&Call::Wait(time), Some(events)) => {
                self.update_with(time, |side, event| events.push((side, event)));
            }
            (Call::Frame(_), None) => self.frame(turn.buttons()),
            (Call::Frame(_), Some(events)) => {
                self.frame_with(turn.buttons(), |side, event| events.push((side, event)));
            }
            (_, listener) => return self.player_mut(turn.side).play(turn, listener),
        }
        true
    }

    fn wait(&mut self, time: Duration, events: &mut TimedEvents) {
        self.update_timed(time, |side, time, event| events.push((side, time, event)));
    }

    fn play_what_is_due(&mut self, turn: &Turn) -> Vec<(Side, Event)> {
        // A hole that no board has.
        let refused = Input::Garbage {
            rows: 1,
            hole: u8::MAX,
        };
        // A restart never reaches the player, so only the backlog moves.
        let input = (turn.call != Call::Input(Input::Restart)).then_some((turn.side, refused));
        let mut events = Vec::new();
        self.apply_together_with(input, |side, event| events.push((side, event)));
        events
    }

    fn hash(&self) -> u64 {
        self.checksum()
    }

    fn reloaded(&self) -> Result<Self, String> {
        let saved: SavedMatch = through_postcard(self)?;
        let tables = Side::BOTH.map(|side| self.player(side).game.rules());
        saved.restore(tables).map_err(|error| error.to_string())
    }
}

pub fn through_postcard<T: DeserializeOwned>(value: &impl Serialize) -> Result<T, String> {
    let mut buffer = [0; 3 * save::MAX_POSTCARD_BYTES];
    postcard::from_bytes(postcard::to_slice(value, &mut buffer).unwrap()).map_err(|error| {
        // Postcard drops the cause of an error.
        let json = serde_json::to_string(value).unwrap();
        format!(
            "{error}: {:?}: {json}",
            serde_json::from_str::<T>(&json).err()
        )
    })
}
