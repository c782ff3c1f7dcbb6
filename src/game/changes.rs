//! Changes in mid-game to the rules and the counters, and how a game settles and ends.

use rand_core::Rng;

use super::{Engine, Event, FnRng, Host, Listener, Stage, Tetris};
use crate::rules::nanos::long_nanos;
use crate::rules::{GameOver, Goal, Movement, Progress, Rules, SettingError};

/// # Changing a game
///
/// Each call changes one thing and leaves the rest of the game as it is. The stack can be changed even
/// after the game is over. Afterwards the game *settles*:
///
/// - A falling block that the stack now overlaps moves up to the nearest free position. If there is
///   none, the game ends.
/// - If the [goal](Rules::with_goal) is reached, the game ends.
/// - At [true 20G](Rules::with_true_20g) the block lands.
///
/// To hear of those, use the change's [twin with events](#the-same-calls-with-events).
impl<R: Rng> Tetris<R> {
    /// Replaces the rules, and returns the old ones. The score, level, queue, hold, garbage and RNG stay.
    ///
    /// A countdown, or an entry or clear delay, that is running keeps its length, and so does the
    /// travel of queued garbage. Gravity and the lock delay keep the time that they have run: if
    /// the new rules allow less, the next [`update`](Self::update) fires them at once.
    ///
    /// ```
    /// use blockfall::{Rules, Tetris, rules::GravityCurve};
    ///
    /// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
    /// let usual = game.set_rules(game.rules().with_gravity(&GravityCurve::ZERO_GRAVITY))?;
    /// assert_eq!(game.time_until_next(), None); // a power-up stops the fall
    /// game.set_rules(usual)?;
    /// # Ok::<(), blockfall::SettingError>(())
    /// ```
    ///
    /// # Errors
    /// If the size differs. Nothing changes.
    pub fn set_rules(&mut self, rules: Rules) -> Result<Rules, SettingError> {
        self.call(|engine, host| engine.set_rules(rules, host))
    }

    /// Sets the level. It goes on rising from there, at the same counts of lines as it would have.
    /// Gravity keeps the time that it has run, as with [`set_rules`](Self::set_rules).
    pub fn set_level(&mut self, level: u32) {
        self.call(|engine, host| engine.set_level(level, host));
    }

    /// Adds to the score.
    pub fn add_points(&mut self, points: u64) {
        self.call(|engine, host| engine.add_points(points, host));
    }

    /// Goes on with a game that is over, with its score, clock, queue and hold. The block that was
    /// falling, or that had no room, enters again; if there was none, the next one does.
    ///
    /// First take away what ended it: clear the top of the stack, or lift the goal. The result
    /// tells whether the game is now running.
    ///
    /// ```
    /// use blockfall::Tetris;
    ///
    /// let mut game = Tetris::from_seed(1);
    /// while game.hard_drop() {}
    /// game.load_stack("")?;
    /// assert!(game.revive());
    /// # Ok::<(), blockfall::PictureError>(())
    /// ```
    pub fn revive(&mut self) -> bool {
        self.call(Engine::revive)
    }
}

impl<R> Tetris<R> {
    /// Sets what [`combo`](Self::combo) tells. Counts stop at 65,534.
    pub fn set_combo(&mut self, combo: Option<u32>) {
        self.engine.position = self.engine.position.with_combo(combo);
    }

    /// Sets what [`back_to_back`](Self::back_to_back) tells.
    pub fn set_back_to_back(&mut self, clears: u16) {
        self.engine.position = self.engine.position.with_back_to_back(clears);
    }

    /// Ends the game with [`GameOver::Ended`](crate::GameOver::Ended), unless it is over already.
    pub fn end(&mut self) {
        // Ending deals no block, so it needs no true RNG.
        let unused = &mut FnRng::new(|| 0);
        (self.engine).end(&mut Host::new(unused, Listener::Nobody, 0));
    }
}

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
        self.queue.adapt_to(&rules, host.rng);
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

/// Putting a game right after a change, and ending it.
impl Engine {
    /// Follows every change from outside to the board, the block, the rules, the level or the score.
    /// It lifts the block out of the stack, or ends the game for the cause `no_room`. Then it ends a
    /// game that is won, and at true 20G brings the block down.
    pub(super) fn settle(&mut self, no_room: GameOver, host: &mut Host) {
        let row = self.fall.block().row;
        match self.lift_block() {
            true => self.tell_of_a_lift_from(row, host),
            false => self.stop(no_room, host),
        }
        self.end_if_won(host);
        self.land_if_floating(host);
    }

    /// [`land_at_20g`](Self::land_at_20g) after anything but an entry or a move.
    #[inline]
    pub fn land_if_floating(&mut self, host: &mut Host) {
        if !host.edition.lets_blocks_float() {
            self.land_at_20g(host);
        }
    }

    /// Tells whether the block, if there is one, has room.
    pub(super) fn lift_block(&mut self) -> bool {
        self.block().is_none() || self.fall.lift(self.position.board())
    }

    pub(super) fn tell_of_a_lift_from(&self, row: i32, host: &mut Host) {
        if self.fall.block().row != row {
            host.tell(Event::Replaced(self.fall.block()));
        }
    }

    #[inline]
    pub(super) fn land_at_20g(&mut self, host: &mut Host) {
        if self.rules.true_20g {
            self.fall_while_floating(host);
        }
    }

    fn fall_while_floating(&mut self, host: &mut Host) {
        while self.block().is_some() && self.fall.floats(&self.surroundings()) {
            host.steps_left = host.steps_left.saturating_sub(1);
            self.step(Movement::Gravity, host);
        }
    }

    #[inline]
    pub(super) fn has_reached_goal(&self) -> bool {
        match self.rules.goal {
            None => false,
            Some(Goal::Lines(lines)) => self.tally.lines >= lines,
            Some(Goal::Time(time)) => self.clock >= long_nanos(time),
            Some(Goal::Score(points)) => self.tally.score >= points,
            Some(Goal::Level(level)) => self.tally.level >= level,
            Some(Goal::Blocks(blocks)) => self.tally.blocks >= blocks,
            Some(Goal::GarbageLines(lines)) => self.tally.garbage_lines >= lines,
        }
    }

    #[inline]
    pub(super) fn end_if_won(&mut self, host: &mut Host) {
        if self.rules.goal.is_some() {
            self.end_at_goal(host);
        }
    }

    fn end_at_goal(&mut self, host: &mut Host) {
        if self.has_reached_goal() && !self.is_over() {
            self.stop(GameOver::GoalReached, host);
        }
    }

    pub(super) fn stop(&mut self, cause: GameOver, host: &mut Host) {
        self.cut_clear_short(host);
        let unplaced = self.block().map(|block| block.kind);
        self.stage = Stage::Over { cause, unplaced };
        host.tell(Event::GameOver(cause));
    }
}
