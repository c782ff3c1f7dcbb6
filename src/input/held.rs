//! Held buttons in continuous time.

use super::{BothDirections, Buttons, Handling};
use crate::game::{BlockMarker, Controls, Engine, Host, sooner};
use crate::rules::nanos::{Nanos, Time};
use crate::rules::{Action, Progress};
use crate::stored::fields::named_fields;

const DIRECTIONS: [Action; 2] = [Action::MoveLeft, Action::MoveRight];

named_fields! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct HeldState {
        pub buttons: Buttons = Buttons::NONE,
        /// The held direction that is in charge.
        pub direction: Option<Action> = None,
        /// A timer stays at zero while its move is blocked, and the move is made as soon as it can be.
        pub until_shift: Time = Time::ZERO,
        /// `None` when not soft dropping.
        pub until_drop: Option<Time> = None,
        pub until_hard_drop: Time = Time::ZERO,
        /// A direction that was pressed in a delay.
        pub buffered_shift: Option<Action> = None,
        /// A repeat that keeps its beat does not wait at zero, so this tells that it was blocked.
        pub has_missed_a_repeat: bool = false,
        /// Where the timer of a direction stood when the other took over, if it keeps its charge.
        pub until_other_shift: Time = Time::ZERO,
    }
}

#[cfg(feature = "serde")]
impl HeldState {
    pub(super) fn check(&self, handling: &Handling) -> Result<(), &'static str> {
        let is_a_direction = |way: Option<Action>| way.is_none_or(|way| DIRECTIONS.contains(&way));
        let direction_is_held = match self.direction {
            Some(way) => self.buttons.has(way),
            None => self.buttons.first_of(&DIRECTIONS).is_none(),
        };
        if !(direction_is_held
            && is_a_direction(self.direction)
            && is_a_direction(self.buffered_shift))
        {
            Err("direction")
        } else if self.until_drop.is_some() && !self.buttons.has(Action::MoveDown) {
            Err("soft drop")
        } else if self.until_shift.max(self.until_other_shift)
            > handling.das.max(handling.arr).max(handling.das_cut)
            || self.until_hard_drop > handling.hard_drop_guard
        {
            Err("timer")
        } else {
            Ok(())
        }
    }
}

pub(super) struct HeldControls<'a> {
    pub handling: &'a Handling,
    pub state: &'a mut HeldState,
}

impl HeldControls<'_> {
    /// Tells whether the press acted on the block, or is kept for the next. A tap does not stay down.
    pub fn press(
        &mut self,
        game: &mut Engine,
        button: Action,
        stays_down: bool,
        host: &mut Host,
    ) -> bool {
        let before = game.block_marker();
        let guard = self.state.until_hard_drop;
        let is_buffered = self.handling.buffered_input && self.buffer(game, button);
        let has_moved = match button {
            Action::MoveLeft | Action::MoveRight if stays_down => {
                self.press_direction(game, button, host)
            }
            Action::MoveDown if stays_down => {
                let interval = self.handling.soft_drop_interval(game);
                self.state.until_drop = Some(Time(interval.unwrap_or(0)));
                !self.handling.strict_soft_drop && game.apply(button, host)
            }
            Action::HardDrop if guard > Time::ZERO => false,
            _ => game.apply(button, host),
        };
        if has_moved && (button == Action::Hold || button.turn().is_some()) {
            self.cut_das();
        }
        self.notice(game, before);
        if button == Action::HardDrop {
            // A lock that the player asked for needs no guard.
            self.state.until_hard_drop = guard;
        }
        has_moved || is_buffered
    }

    pub fn release(&mut self, game: &mut Engine, button: Action) {
        let state = &mut *self.state;
        if button == Action::MoveDown {
            state.until_drop = None;
            game.end_soft_drop();
        } else if state.direction == Some(button) {
            state.direction = state.buttons.first_of(&DIRECTIONS);
            state.has_missed_a_repeat = false;
            if state.direction.is_some() {
                state.until_shift = match self.handling.both_directions {
                    BothDirections::Newest => self.handling.das,
                    BothDirections::Right => state.until_shift,
                    BothDirections::NewestKeepingCharge => state.until_other_shift,
                };
            }
        }
    }

    pub fn fall_progress(&self, game: &Engine) -> Option<Progress> {
        let soft_drop = (self.state.until_drop).zip(self.handling.soft_drop_interval(game));
        let soft_drop =
            soft_drop.map(|(Time(left), total)| Progress::new(total.saturating_sub(left), total));
        (soft_drop.into_iter().chain(game.fall_progress())).min_by_key(|progress| progress.left())
    }

    /// Whether a move that was waiting can now be made, as the game has changed behind the driver's back.
    pub fn has_a_move_due(&self, game: &Engine) -> bool {
        let way = self.repeat_due(game).or(self.state.buffered_shift);
        way.is_some_and(|way| game.can_shift(way)) || self.is_soft_drop_due(game)
    }

    /// The held direction, if its timer has run out.
    fn repeat_due(&self, game: &Engine) -> Option<Action> {
        (self.state.direction)
            .filter(|_| self.state.until_shift == Time::ZERO && self.is_charging(game))
    }

    /// Keeps a press that comes when no block is falling, and tells whether it did.
    fn buffer(&mut self, game: &mut Engine, button: Action) -> bool {
        let has_half_turns = game.rules().half_turns;
        let Some(initial) = game.initial_moves_mut() else {
            return false;
        };
        match (button, button.turn()) {
            (Action::MoveLeft | Action::MoveRight, _) => self.state.buffered_shift = Some(button),
            (Action::Hold, _) => initial.hold = true,
            (_, Some(turn)) => initial.add_turn(turn, has_half_turns),
            _ => return false,
        }
        true
    }

    fn press_direction(&mut self, game: &mut Engine, way: Action, host: &mut Host) -> bool {
        match (self.handling.both_directions, self.state.direction) {
            (BothDirections::Right, Some(Action::MoveRight)) => return false,
            (BothDirections::NewestKeepingCharge, Some(_)) => {
                self.state.until_other_shift = self.state.until_shift;
            }
            _ => {}
        }
        self.state.direction = Some(way);
        self.state.has_missed_a_repeat = false;
        if !self.is_charging(game) {
            return false;
        }
        let has_block = game.block().is_some();
        let has_moved = has_block && game.apply(way, host);
        self.state.until_shift = match self.handling.das {
            _ if has_block && !has_moved && self.handling.wall_charge => Time::ZERO,
            // The press itself was the first repeat.
            Time::ZERO => self.handling.arr,
            das => das,
        };
        has_moved
    }

    /// Holds back a direction that is charged and blocked, when the block changes under it.
    fn cut_das(&mut self) {
        let (state, cut) = (&mut *self.state, self.handling.das_cut);
        let is_waiting = state.direction.is_some() && state.until_shift == Time::ZERO;
        if is_waiting || state.has_missed_a_repeat && cut > Time::ZERO {
            state.until_shift = cut;
        }
    }

    fn shift(&mut self, game: &mut Engine, host: &mut Host) -> bool {
        let repeat = self.repeat_due(game);
        let buffered = (self.state.buffered_shift).take_if(|_| game.block().is_some());
        let has_moved = repeat.or(buffered).is_some_and(|way| game.apply(way, host));
        if repeat.is_some() && (has_moved || self.keeps_its_beat(game)) {
            self.state.until_shift = self.handling.arr;
            self.state.has_missed_a_repeat = !has_moved;
        }
        has_moved
    }

    fn soft_drop(&mut self, game: &mut Engine, host: &mut Host) -> bool {
        let is_due = self.is_soft_drop_due(game);
        if is_due {
            let pause = (self.handling.soft_drop_interval(game)).or(game.nanos_per_row());
            game.apply(Action::MoveDown, host);
            self.state.until_drop = pause.map(Time);
        }
        is_due
    }

    fn is_soft_drop_due(&self, game: &Engine) -> bool {
        let (Some(Time::ZERO), Some(fall)) = (self.state.until_drop, game.fall()) else {
            return false;
        };
        match (fall.is_resting(), self.handling.soft_drop_interval(game)) {
            (false, interval) => interval.is_some(),
            (true, Some(interval)) => interval > 0 && game.rules().soft_drop_locks(),
            // Gravity is as fast, but it would not lock the block.
            (true, None) => game.rules().lock_on_soft_drop,
        }
    }

    /// Whether the timer of the held direction runs.
    fn is_charging(&self, game: &Engine) -> bool {
        self.state.direction.is_some()
            && !(self.handling.strict_soft_drop && self.state.buttons.has(Action::MoveDown))
            && (self.handling.charging_in_delays || game.block().is_some())
    }

    fn keeps_its_beat(&self, game: &Engine) -> bool {
        game.rules().steady_auto_repeat && self.handling.arr > Time::ZERO
    }

    /// Such repeats change nothing in the game, so any number of them pass in one step.
    fn repeats_in_vain(&self, game: &Engine) -> bool {
        self.keeps_its_beat(game) && !self.state.direction.is_some_and(|way| game.can_shift(way))
    }
}

impl Controls for HeldControls<'_> {
    fn act_first(&mut self, game: &mut Engine, host: &mut Host) -> bool {
        self.handling.soft_drop_first && self.soft_drop(game, host) || self.shift(game, host)
    }

    fn act_last(&mut self, game: &mut Engine, host: &mut Host) -> bool {
        self.soft_drop(game, host)
    }

    fn notice(&mut self, game: &Engine, before: BlockMarker) {
        if game.has_locked_since(before) {
            self.state.until_hard_drop = self.handling.hard_drop_guard;
            if self.handling.strict_soft_drop {
                self.state.until_drop = None;
            }
        }
        if game.has_entered_since(before) {
            self.cut_das();
            self.state.has_missed_a_repeat = false;
        }
    }

    fn nanos_until_next(&self, game: &Engine) -> Option<Nanos> {
        let running = |timer: Option<Time>| timer.map(|time| time.0).filter(|&nanos| nanos > 0);
        let will_shift = self.is_charging(game) && !self.repeats_in_vain(game);
        let shift = will_shift.then_some(self.state.until_shift);
        sooner(running(shift), running(self.state.until_drop))
    }

    fn pass(&mut self, game: &Engine, nanos: u64) {
        let less = |Time(left)| Time(u64::from(left).saturating_sub(nanos) as Nanos);
        if self.is_charging(game) {
            let overdue = nanos.saturating_sub(self.state.until_shift.0.into());
            self.state.until_shift = less(self.state.until_shift);
            if overdue > 0 && self.keeps_its_beat(game) {
                let arr = u64::from(self.handling.arr.0).max(1);
                self.state.until_shift = Time((arr - 1 - (overdue - 1) % arr) as Nanos);
                self.state.has_missed_a_repeat = true;
            }
        }
        self.state.until_drop = self.state.until_drop.map(less);
        self.state.until_hard_drop = less(self.state.until_hard_drop);
    }
}
