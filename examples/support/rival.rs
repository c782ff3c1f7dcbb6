//! A match against the bot, which is the right side and presses one key at a time.

use std::time::Duration;

use blockfall::Event;
use blockfall::bot::{Opponent, Strength};
use blockfall::input::Input;
use blockfall::replay::MatchRecorder;
use blockfall::search::lookahead::Slot;
use blockfall::versus::{Match, Side};

/// It thinks this much at a time, so that the player's keys stay quick.
const POSITIONS_PER_SLICE: u32 = 2_000;
const BETWEEN_SLICES: Duration = Duration::from_millis(16);

#[derive(Clone)]
pub struct BotMatch {
    pub versus: Versus,
    opponent: Opponent<Vec<Slot>>,
    until_its_turn: Duration,
}

impl BotMatch {
    pub fn new(versus: Versus, strength: Strength) -> Self {
        let memory = vec![Slot::EMPTY; strength.slots()];
        Self {
            versus,
            opponent: Opponent::new(memory, strength.budget()).with_pace(strength.pace()),
            until_its_turn: strength.pace(),
        }
    }

    /// The bot presses on its own beat, whatever the host's is: its routes count on that.
    pub fn update(&mut self, mut elapsed: Duration, mut on_event: impl FnMut(Side, Event)) {
        while self.until_its_turn <= elapsed && !self.versus.get().is_over() {
            self.versus.update(self.until_its_turn, &mut on_event);
            elapsed -= self.until_its_turn;
            let game = &self.versus.get().player(Side::Right).game;
            if self.opponent.think(game, POSITIONS_PER_SLICE).is_none() {
                // One slice in each update, so that a slow machine gets a slow bot and no backlog.
                self.until_its_turn = elapsed + BETWEEN_SLICES;
                break;
            }
            let press = self.opponent.next_action(game);
            let input = press.map(|action| (Side::Right, Input::Tap(action)));
            self.versus.apply(input, &mut on_event);
            self.until_its_turn = self.opponent.pace();
        }
        if !self.versus.get().is_over() {
            self.versus.update(elapsed, on_event);
            self.until_its_turn -= elapsed;
        }
    }

    pub fn time_until_next(&self) -> Option<Duration> {
        let versus = self.versus.get();
        let times = versus.time_until_next().into_iter();
        (!versus.is_over()).then(|| times.fold(self.until_its_turn, Ord::min))
    }
}

#[allow(clippy::large_enum_variant, reason = "there is one")]
#[derive(Clone)]
pub enum Versus {
    Recorded(MatchRecorder<String>),
    /// A replay starts from empty fields, so this has none.
    Position(Match),
}

impl Versus {
    pub fn get(&self) -> &Match {
        match self {
            Self::Recorded(recorder) => recorder.versus(),
            Self::Position(versus) => versus,
        }
    }

    pub fn recording(&self) -> Option<String> {
        match self {
            Self::Recorded(recorder) => recorder.clone().finish().ok(),
            Self::Position(_) => None,
        }
    }

    pub fn apply(
        &mut self,
        inputs: impl IntoIterator<Item = (Side, Input)>,
        on_event: impl FnMut(Side, Event),
    ) {
        match self {
            Self::Recorded(recorder) => recorder.apply_together_with(inputs, on_event),
            Self::Position(versus) => versus.apply_together_with(inputs, on_event),
        };
    }

    fn update(&mut self, elapsed: Duration, on_event: impl FnMut(Side, Event)) {
        match self {
            Self::Recorded(recorder) => recorder.update_with(elapsed, on_event),
            Self::Position(versus) => versus.update_with(elapsed, on_event),
        }
    }
}
