//! A block in play, moved by the game's own [`Fall`], with no game around it.

use super::Key;
use crate::fall::{Effect, Fall, Surroundings};
use crate::rules::nanos::Nanos;
use crate::rules::{Action, Movement, Spin};

#[derive(Clone, Copy, Debug)]
pub(super) struct Simulation<'a> {
    pub fall: Fall,
    pub around: Surroundings<'a>,
    /// The nanoseconds from one press to the next.
    pub pace: u64,
    pub has_locked: bool,
}

impl Simulation<'_> {
    /// Plays a shift, a turn, a step down or a sonic drop, and tells whether the block moved.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn apply(&mut self, action: Action) -> bool {
        let has_moved = match (action, action.turn()) {
            (_, Some(turn)) => {
                let turned = self.fall.turn(turn, &self.around);
                turned.is_some_and(|(_, effect)| self.note(effect))
            }
            (Action::MoveLeft, _) => self.step(Movement::Left),
            (Action::MoveRight, _) => self.step(Movement::Right),
            _ if self.fall.is_resting() => false,
            (Action::HardDrop, _) => {
                while !self.fall.is_resting() && self.step(Movement::SoftDrop) {}
                true
            }
            _ => self.step(Movement::SoftDrop),
        };
        self.land_at_20g();
        has_moved
    }

    /// Tells whether the key moved the block. The drop button counts only where it does not lock.
    #[inline]
    pub fn press(&mut self, key: Key) -> bool {
        match key {
            Key::Tap(Action::HardDrop) if !self.around.rules.sonic_drop => false,
            Key::Tap(action) => self.apply(action),
            Key::Hold(action) => {
                let has_moved = self.apply(action);
                while !self.has_locked && self.apply(action) {}
                has_moved
            }
        }
    }

    /// The same surroundings this many paces later, with the block in the state `fall`.
    #[inline]
    pub fn later(mut self, fall: Fall, paces: u16) -> Self {
        let nanos = self.pace.saturating_mul(paces.into());
        self.around.clock = self.around.clock.saturating_add(nanos);
        self.fall = fall;
        self
    }

    /// Lets a pace pass.
    #[inline]
    pub fn wait(&mut self) {
        let mut nanos = self.pace;
        if self.pace == 0 || self.has_locked {
            return;
        }
        if let Some((passed, effect)) = self.fall.fall_freely(nanos, &self.around) {
            self.around.clock = self.around.clock.saturating_add(passed);
            nanos -= passed;
            self.note(effect);
        }
        while !self.has_locked {
            let Some(timer) = self.fall.timer(&self.around) else {
                return;
            };
            let step = Nanos::try_from(nanos).map_or(timer.left(), |nanos| nanos.min(timer.left()));
            self.fall.pass(step, self.around.rules);
            self.around.clock = self.around.clock.saturating_add(step.into());
            if step < timer.left() {
                return;
            }
            nanos -= u64::from(step);
            let effect = self.fall.fire(timer, &self.around);
            self.note(effect);
            self.land_at_20g();
        }
    }

    #[inline(always)]
    pub fn land_at_20g(&mut self) {
        if self.around.rules.true_20g {
            self.land_if_floating();
        }
    }

    #[inline(never)]
    fn land_if_floating(&mut self) {
        if self.fall.floats(&self.around) {
            let landing = self.around.board.dropped(self.fall.block());
            let effect = self.fall.fall_to(landing, &self.around);
            self.note(effect);
        }
    }

    pub fn spin(&self) -> Spin {
        self.fall.spin(self.around.board, self.around.rules)
    }

    #[inline(always)]
    fn step(&mut self, movement: Movement) -> bool {
        let effect = self.fall.step(movement, &self.around);
        self.note(effect)
    }

    #[inline(always)]
    fn note(&mut self, effect: Effect) -> bool {
        self.has_locked |= effect.must_lock;
        effect.has_moved
    }
}
