//! The one loop over time.
//!
//! It fires whatever is due, lets time pass to the next thing, and repeats. Within one instant the
//! order is:
//!
//! 1. garbage ends its travel;
//! 2. a goal ends the game;
//! 3. a driver acts first, such as by a shift;
//! 4. gravity, the lock delay or the delay between blocks runs out;
//! 5. a driver acts last, such as by a soft drop or a whole frame.
//!
//! After each, it starts again from the top.

use core::time::Duration;

use rand_core::Rng;

use super::{Event, Listener, Movement, Progress, Stage, Tetris, Timed, ignore};
use crate::rules::Goal;
use crate::rules::nanos::{Nanos, long_nanos};

/// A constant RNG can deal a narrow board nothing but lines, so that it never tops out. This
/// bounds the work of one call.
const MAX_LOCKS_PER_UPDATE: u32 = 1 << 16;

/// A driver's timers, which join the game's. By default there are none.
pub(crate) trait Hands {
    /// Whether the driver makes blocks fall and lock, in place of the game's timers.
    fn does_the_falling(&self) -> bool {
        false
    }

    /// Does one thing that is due, and tells whether there was one.
    fn act_first<R: Rng>(&mut self, _: &mut Tetris<R>, _: &mut impl Listener) -> bool {
        false
    }

    fn act_last<R: Rng>(&mut self, _: &mut Tetris<R>, _: &mut impl Listener) -> bool {
        false
    }

    /// Hears that something has happened since `before`.
    fn notice<R>(&mut self, _: &Tetris<R>, _before: Mark) {}

    /// Never zero: a move that is due but blocked waits for the game to change.
    fn nanos_until_next<R>(&self, _: &Tetris<R>) -> Option<Nanos> {
        None
    }

    fn pass<R>(&mut self, _: &Tetris<R>, _nanos: Nanos) {}
}

struct NoHands;

impl Hands for NoHands {}

/// Enough of a moment in a game to tell later whether a block has locked or entered.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    locks: u32,
    had_block: bool,
}

/// The game's own timers. At most one runs at a time.
#[derive(Clone, Copy, PartialEq)]
enum Timer {
    Gravity,
    Lock,
    Delay,
}

/// Time.
impl<R: Rng> Tetris<R> {
    /// Lets `elapsed` pass: blocks fall and lock, and delays run out.
    ///
    /// Time is exact to the nanosecond. `update(a); update(b)` is the same as `update(a + b)`, and
    /// the work follows what happens, not the length of the interval. One call stops after 65,536
    /// locks and drops the rest of its time; an unplayed game gets that far only on a broken RNG.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, ignore);
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event`.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        self.run(&mut NoHands, long_nanos(elapsed), &mut on_event);
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after the
    /// [`elapsed`](Self::elapsed) time at which it happened. The events of every other call happen
    /// at the game's present time.
    pub fn update_timed(&mut self, elapsed: Duration, on_event: impl FnMut(Duration, Event)) {
        self.run(
            &mut NoHands,
            long_nanos(elapsed),
            &mut Timed::new(self.clock, on_event),
        );
    }

    pub(crate) fn run(&mut self, hands: &mut impl Hands, mut nanos: u64, emit: &mut impl Listener) {
        let start = self.tally.blocks;
        while self.tally.blocks - start < MAX_LOCKS_PER_UPDATE {
            let before = self.mark();
            self.end_if_won(emit);
            if hands.act_first(self, emit)
                || self.fire_timer(hands, emit)
                || hands.act_last(self, emit)
            {
                hands.notice(self, before);
                continue;
            }
            if nanos == 0 || self.is_over() {
                return;
            }
            let step = self
                .nanos_until_next(hands)
                .map_or(nanos, |due| due.min(nanos));
            self.pass(hands, step, emit);
            nanos -= step;
        }
    }

    /// Does what the game's timer was waiting for, if it has run out.
    fn fire_timer(&mut self, hands: &impl Hands, emit: &mut impl Listener) -> bool {
        let Some((timer, progress)) = self.timer(hands).filter(|timer| timer.1.left() == 0) else {
            return false;
        };
        match (timer, self.stage) {
            (Timer::Gravity, _) => {
                self.gravity_clock -= progress.total;
                self.step(Movement::Gravity, emit);
            }
            (Timer::Lock, _) => self.lock(emit),
            (Timer::Delay, Stage::Clearing { entry_delay, .. }) => {
                self.finish_clear(entry_delay, emit)
            }
            (Timer::Delay, _) => self.begin_turn(emit),
        }
        true
    }

    /// Lets time pass in which nothing falls due, except at its very end.
    fn pass(&mut self, hands: &mut impl Hands, nanos: u64, emit: &mut impl Listener) {
        // Only with no timer running can it be longer than a timer.
        let short = Nanos::try_from(nanos).unwrap_or(Nanos::MAX);
        hands.pass(self, short);
        match (self.timer(hands).map(|timer| timer.0), &mut self.stage) {
            (Some(Timer::Gravity), _) => self.gravity_clock += short,
            (Some(Timer::Lock), Stage::Falling(falling)) => falling.rested += short,
            (
                Some(_),
                Stage::Countdown(delay) | Stage::Clearing { delay, .. } | Stage::Entering(delay),
            ) => {
                delay.elapsed += short;
            }
            _ => {}
        }
        if !matches!(self.stage, Stage::Countdown(_)) {
            self.clock = self.clock.saturating_add(nanos);
            emit.set_clock(self.clock);
        }
        self.garbage
            .travel(short, |rows| emit.hear(Event::GarbageReady { rows }));
    }
}

impl<R> Tetris<R> {
    /// The time played: all that has passed from the first block's entry until the game ended.
    #[must_use]
    pub const fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.clock)
    }

    /// How long the host may sleep before the game changes by itself; `None` if it never will.
    #[must_use]
    pub fn time_until_next(&self) -> Option<Duration> {
        self.nanos_until_next(&NoHands).map(Duration::from_nanos)
    }

    pub(crate) fn nanos_until_next(&self, hands: &impl Hands) -> Option<u64> {
        if self.is_over() {
            return None;
        }
        let own = self.timer(hands).map(|(_, progress)| progress.left());
        let short = sooner(
            sooner(own, self.garbage.nanos_until_ready()),
            hands.nanos_until_next(self),
        );
        let goal = match (self.rules.goal, self.stage) {
            (_, Stage::Countdown(_)) => None,
            (Some(Goal::Time(time)), _) => Some(long_nanos(time).saturating_sub(self.clock)),
            _ => None,
        };
        sooner(short.map(u64::from), goal)
    }

    fn timer(&self, hands: &impl Hands) -> Option<(Timer, Progress)> {
        match &self.stage {
            Stage::Falling(_) if hands.does_the_falling() => None,
            Stage::Falling(falling)
                if self.rules.lock_reset().is_some() && self.board().supports(falling.block) =>
            {
                let (elapsed, total) = (falling.rested, self.rules.nanos_at_rest()?);
                Some((Timer::Lock, Progress { elapsed, total }))
            }
            Stage::Falling(_) => Some((Timer::Gravity, self.gravity_progress()?)),
            Stage::Entering(delay) if delay.total == 0 && self.queue.is_waiting() => None,
            Stage::Countdown(delay) | Stage::Clearing { delay, .. } | Stage::Entering(delay) => {
                Some((Timer::Delay, *delay))
            }
            Stage::Over { .. } => None,
        }
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark {
            locks: self.tally.blocks,
            had_block: self.block().is_some(),
        }
    }

    pub(crate) fn has_locked_since(&self, mark: Mark) -> bool {
        self.tally.blocks != mark.locks
    }

    /// Whether a block is falling that came in after a lock or a delay.
    pub(crate) fn has_entered_since(&self, mark: Mark) -> bool {
        self.block().is_some() && (self.has_locked_since(mark) || !mark.had_block)
    }
}

/// The earlier of two timers, either of which may not be running.
#[inline]
pub(crate) fn sooner<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    match (one, other) {
        (Some(one), Some(other)) => Some(one.min(other)),
        (one, other) => one.or(other),
    }
}
