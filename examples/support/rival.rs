//! The bot as the right side of a match, at a pace that a person can face.

use std::time::Duration;

use blockfall::bot::{Opponent, Strength};
use blockfall::input::Input;
use blockfall::search::lookahead::Slot;
use blockfall::versus::{Match, Side};

/// It thinks this much at a time, so that the keys stay quick.
const POSITIONS_PER_SLICE: u32 = 2_000;
const BETWEEN_SLICES: Duration = Duration::from_millis(16);

#[derive(Clone)]
pub struct Rival {
    opponent: Opponent<Vec<Slot>>,
    strength: Strength,
    since_last_block: Duration,
    has_chosen: bool,
}

impl Rival {
    pub fn new(strength: Strength) -> Self {
        Self {
            opponent: Opponent::new(vec![Slot::EMPTY; strength.slots()], strength.budget()),
            strength,
            since_last_block: Duration::ZERO,
            has_chosen: false,
        }
    }

    /// Thinks for a slice, and places its block if that is due. Call it after each update.
    pub fn go_on(&mut self, versus: &mut Match, elapsed: Duration) {
        let game = &versus.player(Side::Right).game;
        if game.block().is_some() {
            self.since_last_block += elapsed;
        }
        let choice = self.opponent.think(game, POSITIONS_PER_SLICE);
        self.has_chosen = choice.is_some();
        // Under fast gravity it must not wait until the block has landed somewhere else.
        let is_due = self.time_until_next().is_zero() || game.block() == game.ghost();
        if let Some(choice) = choice.filter(|_| is_due) {
            versus.apply(Side::Right, Input::Place(choice.placement(), choice.spin()));
            (self.since_last_block, self.has_chosen) = (Duration::ZERO, false);
        }
    }

    pub fn time_until_next(&self) -> Duration {
        if self.has_chosen {
            self.strength
                .time_per_block()
                .saturating_sub(self.since_last_block)
        } else {
            BETWEEN_SLICES
        }
    }
}
