//! Changes in mid-game to the rules and the counters, and ending or reviving a game by hand.

use super::{Engine, Host, Stage};
use crate::rules::{GameOver, Goal, Progress, Rules, SettingError};

impl Engine {
    pub(super) fn set_rules(
        &mut self,
        rules: Rules,
        host: &mut Host,
    ) -> Result<Rules, SettingError> {
        if rules.size != self.rules.size {
            return Err(SettingError::SizeChanged);
        }
        let is_digging = |rules: &Rules| matches!(rules.goal, Some(Goal::GarbageLines(_)));
        if is_digging(&rules) && !is_digging(&self.rules) {
            self.tally.garbage_lines = 0;
        }
        self.fall.adapt_to(&rules);
        self.hold_is_spent &= rules.hold && !rules.unlimited_hold;
        self.queue.adapt_to(&rules, host.rng());
        let old = core::mem::replace(&mut self.rules, rules);
        self.settle(GameOver::BlockOut, host);
        Ok(old)
    }

    pub(super) fn set_level(&mut self, level: u32, host: &mut Host) {
        self.tally.level = level;
        self.settle(GameOver::BlockOut, host);
    }

    pub(super) fn add_points(&mut self, points: u64, host: &mut Host) {
        self.tally.add_points(points, &self.rules);
        self.settle(GameOver::BlockOut, host);
    }

    pub(super) fn end(&mut self, host: &mut Host) {
        if !self.is_over() {
            self.stop(GameOver::Ended, host);
        }
    }

    pub(super) fn revive(&mut self, host: &mut Host) -> bool {
        if let (Stage::Over { unplaced, .. }, false) = (self.stage, self.has_reached_goal()) {
            self.stage = Stage::Entering(Progress::starting(0));
            match unplaced {
                Some(kind) => self.enter(self.rules.spawn(kind), host),
                None => self.begin_turn(host),
            }
            self.end_if_won(host);
        }
        !self.is_over()
    }
}
