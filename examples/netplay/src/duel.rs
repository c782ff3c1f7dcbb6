//! All that is rolled back: the match, what is shown beside it, and the wish for another.

use std::time::Duration;

use blockfall::replay::Setup;
use blockfall::versus::{Match, Side};
use blockfall::{Action, Event, Lock};
use ggrs::Frame;
use serde::{Deserialize, Serialize};

use crate::display;
use crate::stats::{Presses, Stats};

const CALL_OUT_FRAMES: Frame = 108;
const COUNTDOWN: Duration = Duration::from_millis(2400);

/// What one player has down in one frame: a bit for each [`Action`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Buttons {
    bits: u8,
    pub asks_for_rematch: bool,
}

impl Buttons {
    fn actions(self) -> impl Iterator<Item = Action> {
        let is_down = move |&action: &Action| self.bits >> action as u8 & 1 == 1;
        Action::ALL.iter().copied().filter(is_down)
    }
}

impl FromIterator<Action> for Buttons {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        let bits = (actions.into_iter()).fold(0, |bits, action| bits | 1 << action as u8);
        Self {
            bits,
            asks_for_rematch: false,
        }
    }
}

#[derive(Clone)]
pub struct Duel {
    versus: Match,
    setups: [Setup; 2],
    seats: [Seat; 2],
    frames: Frame,
    last_frame: Option<Frame>,
    seed: u64,
}

#[derive(Clone)]
struct Seat {
    stats: Stats,
    earlier_wins: u32,
    wants_rematch: bool,
    /// The last lock that is worth a call-out, and its frame.
    news: Option<(Lock, Frame)>,
}

impl Duel {
    /// Both are dealt the same blocks, from the seed of the left.
    pub fn new(setups: [Setup; 2], presses: Presses) -> Self {
        let seat = Seat {
            stats: Stats::new(presses),
            earlier_wins: 0,
            wants_rematch: false,
            news: None,
        };
        let seed = setups[0].seed;
        Self {
            versus: new_match(setups, seed),
            setups,
            seats: [seat.clone(), seat],
            frames: 0,
            last_frame: None,
            seed,
        }
    }

    pub fn frame(&mut self, buttons: [Buttons; 2]) {
        match self.versus.is_over() {
            false => self.play(buttons),
            true => self.wait_for_rematch(buttons),
        }
        self.frames += 1;
    }

    fn play(&mut self, buttons: [Buttons; 2]) {
        for (side, (seat, down)) in Side::BOTH
            .into_iter()
            .zip(self.seats.iter_mut().zip(buttons))
        {
            let player = self.versus.player(side);
            for button in down
                .actions()
                .filter(|&button| !player.driver.is_held(button))
            {
                seat.stats.press(button, &player.game);
            }
        }
        self.versus
            .frame_with(buttons.map(Buttons::actions), |side, event| {
                let seat = &mut self.seats[side as usize];
                seat.stats.hear(event);
                match event {
                    Event::Locked(lock) if !display::call_outs(&lock).is_empty() => {
                        seat.news = Some((lock, self.frames))
                    }
                    _ => {}
                }
            });
        self.last_frame = self.versus.is_over().then_some(self.frames);
    }

    fn wait_for_rematch(&mut self, buttons: [Buttons; 2]) {
        for (seat, down) in self.seats.iter_mut().zip(buttons) {
            seat.wants_rematch |= down.asks_for_rematch;
        }
        if !self.seats.iter().all(|seat| seat.wants_rematch) {
            return;
        }
        for (side, seat) in Side::BOTH.into_iter().zip(&mut self.seats) {
            seat.earlier_wins += u32::from(self.versus.winner() == Some(side));
            seat.wants_rematch = false;
            seat.stats.restart();
        }
        self.seed = self.seed.wrapping_add(1);
        self.versus = new_match(self.setups, self.seed);
        self.last_frame = None;
    }

    pub fn versus(&self) -> &Match {
        &self.versus
    }

    /// The frame in which the match ended, if it has.
    pub fn last_frame(&self) -> Option<Frame> {
        self.last_frame
    }

    pub fn stats(&self, side: Side) -> &Stats {
        &self.seats[side as usize].stats
    }

    pub fn expect_releases(&mut self) {
        (self.seats.iter_mut()).for_each(|seat| seat.stats.expect_releases());
    }

    pub fn earlier_wins(&self, side: Side) -> u32 {
        self.seats[side as usize].earlier_wins
    }

    pub fn wants_rematch(&self, side: Side) -> bool {
        self.seats[side as usize].wants_rematch
    }

    pub fn call_outs(&self, side: Side) -> Vec<String> {
        let news = self.seats[side as usize].news;
        news.filter(|(_, frame)| self.frames - frame < CALL_OUT_FRAMES)
            .map_or(Vec::new(), |(lock, _)| display::call_outs(&lock))
    }
}

/// It begins with a countdown, unless the rules have their own.
fn new_match(setups: [Setup; 2], seed: u64) -> Match {
    let player = |Setup {
                      mut rules,
                      handling,
                      ..
                  }| {
        if rules.countdown().is_zero() {
            rules = rules.with_countdown(COUNTDOWN).expect("it is short enough");
        }
        Setup::new(rules, handling, seed).session()
    };
    Match::new(setups.map(player), seed)
}
