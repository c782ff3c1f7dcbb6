//! Changes in mid-game.

use rand_core::Rng;

use super::{Stage, Tetris, ignore};
use crate::rules::{Rules, SettingError};

/// Changes in mid-game. Each keeps all that it does not name, and sends no events. One that reaches
/// the [goal](Rules::with_goal) ends the game.
impl<R: Rng> Tetris<R> {
    /// Replaces the rules, and returns the old ones. The score, level, queue, hold, garbage and RNG stay.
    ///
    /// A countdown, or an entry or clear delay, that is running keeps its length, and so does the
    /// travel of queued garbage. Gravity and the lock delay keep the time that they have run: if
    /// the new rules allow less, the next [`update`](Self::update) fires them at once.
    ///
    /// # Errors
    /// If the size differs. Nothing changes.
    pub fn set_rules(&mut self, rules: Rules) -> Result<Rules, SettingError> {
        if rules.size != self.rules.size {
            return Err(SettingError::SizeChanged);
        }
        if let Stage::Falling(falling) = &mut self.stage {
            falling.rested = falling.rested.min(rules.nanos_at_rest().unwrap_or(0));
            if !rules.scoring.scores_soft_drop_at_lock() {
                falling.soft_drop_rows = 0;
            }
        }
        self.hold_is_spent &= rules.hold;
        self.queue.adapt_to(&rules, &mut self.rng);
        let old = core::mem::replace(&mut self.rules, rules);
        self.end_if_won(&mut ignore);
        Ok(old)
    }

    /// Sets the level. It goes on rising from there, at the same counts of lines as it would have.
    /// Gravity keeps the time that it has run, as with [`set_rules`](Self::set_rules).
    pub fn set_level(&mut self, level: u32) {
        self.tally.level = level;
        self.end_if_won(&mut ignore);
    }

    /// Adds to the score.
    pub fn add_points(&mut self, points: u64) {
        self.tally.add_points(points, &self.rules);
        self.end_if_won(&mut ignore);
    }

    /// Sets what [`combo`](Self::combo) tells. Counts stop at 65,534.
    pub fn set_combo(&mut self, combo: Option<u32>) {
        let clears = combo.map_or(0, |combo| {
            combo.saturating_add(1).try_into().unwrap_or(u16::MAX)
        });
        self.position = self.position.with_clears_in_a_row(clears);
    }

    /// Sets what [`back_to_back`](Self::back_to_back) tells.
    pub fn set_back_to_back(&mut self, clears: u16) {
        self.position = self.position.with_back_to_back(clears);
    }
}

/// The RNG.
impl<R> Tetris<R> {
    /// The RNG that will deal the blocks after those in the queue.
    #[must_use]
    pub const fn rng(&self) -> &R {
        &self.rng
    }

    /// The same game on another RNG, of any type. Give a search a clone with one of its own, and it
    /// can't see the true future.
    #[must_use]
    pub fn with_rng<S>(self, rng: S) -> Tetris<S> {
        let Self {
            rules,
            position,
            tiles,
            stage,
            queue,
            hold_is_spent,
            early,
            clock,
            gravity_clock,
            tally,
            garbage,
            rng: _,
        } = self;
        Tetris {
            rules,
            position,
            tiles,
            stage,
            queue,
            hold_is_spent,
            early,
            clock,
            gravity_clock,
            tally,
            garbage,
            rng,
        }
    }

    /// Replaces the RNG, and returns the old one.
    pub fn set_rng(&mut self, rng: R) -> R {
        core::mem::replace(&mut self.rng, rng)
    }
}
