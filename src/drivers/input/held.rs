//! Held buttons in continuous time.

use rand_core::Rng;

use super::{BothDirections, Buttons, Handling};
use crate::game::{Hands, Listener, Mark, Progress, Tetris, sooner};
use crate::piece::{BlockState, Turn};
use crate::record::record;
use crate::rules::Action;
use crate::rules::nanos::{Nanos, Time};

const DIRECTIONS: [Action; 2] = [Action::MoveLeft, Action::MoveRight];

record! {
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
        } else if self.until_shift > handling.das.max(handling.arr).max(handling.das_cut)
            || self.until_hard_drop > handling.hard_drop_guard
        {
            Err("timer")
        } else {
            Ok(())
        }
    }
}

pub(super) struct HeldHands<'a> {
    pub handling: &'a Handling,
    pub state: &'a mut HeldState,
}

impl HeldHands<'_> {
    pub fn press<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        button: Action,
        emit: &mut impl Listener,
    ) {
        let (before, guard) = (game.mark(), self.state.until_hard_drop);
        if self.handling.buffered_input {
            self.buffer(game, button);
        }
        match button {
            Action::MoveLeft | Action::MoveRight => self.press_direction(game, button, emit),
            Action::MoveDown => {
                let interval = self.soft_drop_interval(game);
                if !self.handling.strict_soft_drop {
                    game.play(button, emit);
                }
                self.state.until_drop = Some(Time(interval.unwrap_or(0)));
            }
            Action::HardDrop if guard > Time::ZERO => {}
            Action::HardDrop => _ = game.play(button, emit),
            _ => {
                if game.play(button, emit) {
                    self.cut_das();
                }
            }
        }
        self.notice(game, before);
        if button == Action::HardDrop {
            // A lock that the player asked for needs no guard.
            self.state.until_hard_drop = guard;
        }
    }

    pub fn release<R: Rng>(&mut self, game: &mut Tetris<R>, button: Action) {
        let state = &mut *self.state;
        if button == Action::MoveDown {
            state.until_drop = None;
            game.end_soft_drop();
        } else if state.direction == Some(button) {
            state.direction = state.buttons.first_of(&DIRECTIONS);
            if state.direction.is_some() && self.handling.both_directions == BothDirections::Newest
            {
                state.until_shift = self.handling.das;
            }
        }
    }

    pub fn fall_progress<R>(&self, game: &Tetris<R>) -> Option<Progress> {
        let soft_drop = self.state.until_drop.zip(self.soft_drop_interval(game));
        let soft_drop = soft_drop.map(|(Time(left), total)| Progress {
            elapsed: total.saturating_sub(left),
            total,
        });
        soft_drop
            .into_iter()
            .chain(game.fall_progress())
            .min_by_key(|progress| progress.left())
    }

    /// Keeps a press that comes when no block is falling. Turns add up.
    fn buffer<R: Rng>(&mut self, game: &mut Tetris<R>, button: Action) {
        let has_half_turns = game.rules().half_turns;
        let Some(early) = game.early_mut() else {
            return;
        };
        match (button, button.turn()) {
            (Action::MoveLeft | Action::MoveRight, _) => self.state.buffered_shift = Some(button),
            (Action::Hold, _) => early.hold = true,
            (_, Some(turn)) if turn != Turn::Half || has_half_turns => {
                let so_far = early
                    .turn
                    .map_or(BlockState::Top, |turn| BlockState::Top.turned(turn));
                early.turn = match so_far.turned(turn) {
                    BlockState::Top => None,
                    BlockState::Right => Some(Turn::Clockwise),
                    BlockState::Bottom if has_half_turns => Some(Turn::Half),
                    BlockState::Bottom => Some(turn),
                    BlockState::Left => Some(Turn::CounterClockwise),
                };
            }
            _ => {}
        }
    }

    fn press_direction<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        way: Action,
        emit: &mut impl Listener,
    ) {
        if self.handling.both_directions == BothDirections::Right
            && self.state.direction == Some(Action::MoveRight)
        {
            return;
        }
        self.state.direction = Some(way);
        if self.is_charging(game) {
            let is_blocked = game.block().is_some() && !game.play(way, emit);
            self.state.until_shift = match self.handling.das {
                _ if is_blocked && self.handling.wall_charge => Time::ZERO,
                // The press itself was the first repeat.
                Time::ZERO => self.handling.arr,
                das => das,
            };
        }
    }

    /// Holds back a direction that is charged and waiting, when the block changes under it.
    fn cut_das(&mut self) {
        if self.state.direction.is_some() && self.state.until_shift == Time::ZERO {
            self.state.until_shift = self.handling.das_cut;
        }
    }

    fn shift<R: Rng>(&mut self, game: &mut Tetris<R>, emit: &mut impl Listener) -> bool {
        let is_due = self.state.until_shift == Time::ZERO && self.is_charging(game);
        let buffered = self
            .state
            .buffered_shift
            .take_if(|_| game.block().is_some());
        let way = if is_due {
            self.state.direction
        } else {
            buffered
        };
        let has_moved = way.is_some_and(|way| game.play(way, emit));
        if has_moved && is_due {
            self.state.until_shift = self.handling.arr;
        }
        has_moved
    }

    fn soft_drop<R: Rng>(&mut self, game: &mut Tetris<R>, emit: &mut impl Listener) -> bool {
        let (Some(Time::ZERO), Some(block)) = (self.state.until_drop, game.block()) else {
            return false;
        };
        let (interval, rules) = (self.soft_drop_interval(game), game.rules());
        let acts = match (game.board().supports(block), interval) {
            (false, _) => interval.is_some(),
            (true, Some(interval)) => interval > 0 && rules.soft_drop_locks(),
            // Gravity is as fast, but it would not lock the block.
            (true, None) => rules.lock_on_soft_drop,
        };
        if acts {
            let pause = interval.or(game.nanos_per_row());
            game.play(Action::MoveDown, emit);
            self.state.until_drop = pause.map(Time);
        }
        acts
    }

    /// Whether the timer of the held direction runs.
    fn is_charging<R>(&self, game: &Tetris<R>) -> bool {
        self.state.direction.is_some()
            && !(self.handling.strict_soft_drop && self.state.buttons.has(Action::MoveDown))
            && (self.handling.charging_in_delays || game.block().is_some())
    }

    fn soft_drop_interval<R>(&self, game: &Tetris<R>) -> Option<Nanos> {
        self.handling.soft_drop_interval(game.nanos_per_row())
    }
}

impl Hands for HeldHands<'_> {
    fn act_first<R: Rng>(&mut self, game: &mut Tetris<R>, emit: &mut impl Listener) -> bool {
        self.handling.soft_drop_first && self.soft_drop(game, emit) || self.shift(game, emit)
    }

    fn act_last<R: Rng>(&mut self, game: &mut Tetris<R>, emit: &mut impl Listener) -> bool {
        self.soft_drop(game, emit)
    }

    fn notice<R>(&mut self, game: &Tetris<R>, before: Mark) {
        if game.has_locked_since(before) {
            self.state.until_hard_drop = self.handling.hard_drop_guard;
            if self.handling.strict_soft_drop {
                self.state.until_drop = None;
            }
        }
        if game.has_entered_since(before) {
            self.cut_das();
        }
    }

    fn nanos_until_next<R>(&self, game: &Tetris<R>) -> Option<Nanos> {
        let running = |timer: Option<Time>| timer.map(|time| time.0).filter(|&nanos| nanos > 0);
        let shift = self.is_charging(game).then_some(self.state.until_shift);
        sooner(running(shift), running(self.state.until_drop))
    }

    fn pass<R>(&mut self, game: &Tetris<R>, nanos: Nanos) {
        let less = |Time(left)| Time(left.saturating_sub(nanos));
        if self.is_charging(game) {
            self.state.until_shift = less(self.state.until_shift);
        }
        self.state.until_drop = self.state.until_drop.map(less);
        self.state.until_hard_drop = less(self.state.until_hard_drop);
    }
}
