use core::time::Duration;

use rand_core::Rng;

use super::handling::{BothDirections, Handling};
use crate::game::{Event, MAX_LOCKS_PER_UPDATE, Tetris, ignore};
use crate::rules::Action;
use crate::rules::nanos::{Nanos, duration, long_nanos};

/// Turns button presses, releases and elapsed time into moves.
///
/// A button is named by its [`Action`]. Left, right and down repeat while they are held; the others
/// act once for each press, and not at all if pressed during a delay.
///
/// Call the driver's [`update`](Self::update) *instead of* the game's. Like
/// the game it is exact: how time is split into calls makes no difference.
///
/// ```
/// use blockfall::input::{Handling, InputDriver};
/// use blockfall::{Action, Rules, Tetris};
/// use core::time::Duration;
///
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// let mut input = InputDriver::new(Handling::MODERN);
/// input.press(&mut game, Action::MoveLeft);
/// input.update(&mut game, Duration::from_millis(400));
/// input.release(&mut game, Action::MoveLeft);
/// assert!(!game.move_left(), "the block has reached the wall");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InputDriver {
    pub(crate) handling: Handling,
    /// One bit for each button that is down.
    pub(crate) held: u16,
    /// The held direction that is in charge.
    pub(crate) direction: Option<Action>,
    /// A timer stays at zero while its move is blocked, and the move is made as soon as it can be.
    pub(crate) until_shift: Nanos,
    /// `None` when not soft dropping.
    pub(crate) until_drop: Option<Nanos>,
}

impl InputDriver {
    /// A driver with no button down. Make a new one to change the handling, or when the window loses
    /// the keyboard.
    #[must_use]
    pub const fn new(handling: Handling) -> Self {
        Self {
            handling,
            held: 0,
            direction: None,
            until_shift: handling.das,
            until_drop: None,
        }
    }

    /// The driver's settings.
    #[must_use]
    pub const fn handling(&self) -> &Handling {
        &self.handling
    }

    /// Whether `button` has been pressed and not released.
    #[must_use]
    pub const fn is_held(&self, button: Action) -> bool {
        self.held & bit(button) != 0
    }

    /// Presses `button`. A press of one that is already down, such as a keyboard's own repeat, does
    /// nothing.
    pub fn press<R: Rng>(&mut self, game: &mut Tetris<R>, button: Action) {
        self.press_with(game, button, ignore);
    }

    /// [`press`](Self::press), with each [`Event`] passed to `on_event`.
    pub fn press_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        button: Action,
        mut on_event: impl FnMut(Event),
    ) {
        if self.is_held(button) {
            return;
        }
        self.held ^= bit(button);
        let locks = game.blocks_locked();
        match button {
            Action::MoveLeft | Action::MoveRight => {
                self.press_direction(game, button, &mut on_event)
            }
            Action::MoveDown => {
                let interval = self.soft_drop_interval(game);
                if !self.handling.strict_soft_drop {
                    game.play(button, &mut on_event);
                }
                self.until_drop = Some(interval.unwrap_or(0));
            }
            _ => _ = game.play(button, &mut on_event),
        }
        self.run(game, 0, locks, &mut on_event);
    }

    /// Releases `button`.
    pub fn release<R: Rng>(&mut self, game: &mut Tetris<R>, button: Action) {
        self.release_with(game, button, ignore);
    }

    /// [`release`](Self::release), with each [`Event`] passed to `on_event`. A release can let a
    /// held direction move the block.
    pub fn release_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        button: Action,
        mut on_event: impl FnMut(Event),
    ) {
        self.held &= !bit(button);
        if button == Action::MoveDown {
            self.until_drop = None;
            game.end_soft_drop();
        } else if self.direction == Some(button) {
            self.direction = [Action::MoveLeft, Action::MoveRight]
                .into_iter()
                .find(|&way| self.is_held(way));
            if self.direction.is_some() && self.handling.both_directions == BothDirections::Newest {
                self.until_shift = self.handling.das;
            }
        }
        self.run(game, 0, game.blocks_locked(), &mut on_event);
    }

    /// Lets `elapsed` pass for the game and for the held buttons. Within one instant a shift comes
    /// first, then gravity or the lock, then soft drop.
    pub fn update<R: Rng>(&mut self, game: &mut Tetris<R>, elapsed: Duration) {
        self.update_with(game, elapsed, ignore);
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        elapsed: Duration,
        mut on_event: impl FnMut(Event),
    ) {
        self.run(
            game,
            long_nanos(elapsed),
            game.blocks_locked(),
            &mut on_event,
        );
    }

    /// How long the host may sleep before the game or a held button does something.
    #[must_use]
    pub fn time_until_next<R>(&self, game: &Tetris<R>) -> Option<Duration> {
        self.nanos_until_next(game).map(duration)
    }

    fn press_direction<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        way: Action,
        emit: &mut impl FnMut(Event),
    ) {
        if self.handling.both_directions == BothDirections::Right
            && self.direction == Some(Action::MoveRight)
        {
            return;
        }
        self.direction = Some(way);
        if self.is_charging(game) {
            let is_blocked = game.block().is_some() && !game.play(way, emit);
            self.until_shift = match self.handling.das {
                _ if is_blocked && self.handling.wall_charge => 0,
                // The press itself was the first repeat.
                0 => self.handling.arr,
                das => das,
            };
        }
    }

    /// Goes from each thing that happens to the next. `locks` is the game's count when the call began.
    fn run<R: Rng>(
        &mut self,
        game: &mut Tetris<R>,
        mut nanos: u64,
        locks: u32,
        emit: &mut impl FnMut(Event),
    ) {
        while game.blocks_locked().wrapping_sub(locks) < MAX_LOCKS_PER_UPDATE {
            if self.handling.strict_soft_drop && game.blocks_locked() != locks {
                self.until_drop = None;
            }
            if self.repeat_shift(game, emit) {
                continue;
            }
            if game.nanos_until_next() == Some(0) {
                game.expire_timer(emit);
                continue;
            }
            if self.repeat_drop(game, emit) {
                continue;
            }
            let Some(due) = self.nanos_until_next(game) else {
                return;
            };
            let step = nanos.min(due.into()) as Nanos;
            if self.is_charging(game) {
                self.until_shift = self.until_shift.saturating_sub(step);
            }
            self.until_drop = self.until_drop.map(|until| until.saturating_sub(step));
            game.run_timer(step);
            let Some(rest) = nanos.checked_sub(due.into()) else {
                return;
            };
            nanos = rest;
        }
    }

    fn repeat_shift<R: Rng>(&mut self, game: &mut Tetris<R>, emit: &mut impl FnMut(Event)) -> bool {
        let is_due = self.until_shift == 0 && self.is_charging(game);
        let has_moved = is_due && self.direction.is_some_and(|way| game.play(way, emit));
        if has_moved {
            self.until_shift = self.handling.arr;
        }
        has_moved
    }

    fn repeat_drop<R: Rng>(&mut self, game: &mut Tetris<R>, emit: &mut impl FnMut(Event)) -> bool {
        let (Some(0), Some(interval), Some(block)) =
            (self.until_drop, self.soft_drop_interval(game), game.block())
        else {
            return false;
        };
        let would_lock = interval > 0 && game.rules().lock_delay.is_none();
        if game.board().supports(block) && !would_lock {
            return false;
        }
        game.play(Action::MoveDown, emit);
        self.until_drop = Some(interval);
        true
    }

    /// Whether the timer of the held direction runs.
    fn is_charging<R>(&self, game: &Tetris<R>) -> bool {
        self.direction.is_some()
            && !(self.handling.strict_soft_drop && self.is_held(Action::MoveDown))
            && (self.handling.charging_in_delays || game.block().is_some())
    }

    fn soft_drop_interval<R>(&self, game: &Tetris<R>) -> Option<Nanos> {
        self.handling.soft_drop_interval(game.nanos_per_row())
    }

    fn nanos_until_next<R>(&self, game: &Tetris<R>) -> Option<Nanos> {
        let shift = self.is_charging(game).then_some(self.until_shift);
        let own = [shift, self.until_drop]
            .into_iter()
            .flatten()
            .filter(|&until| until > 0 && !game.is_over());
        own.chain(game.nanos_until_next()).min()
    }
}

impl Default for InputDriver {
    fn default() -> Self {
        Self::new(Handling::default())
    }
}

pub(crate) const fn bit(button: Action) -> u16 {
    1 << button as u8
}
