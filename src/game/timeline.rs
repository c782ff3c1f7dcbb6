//! A game's loop over time.
//!
//! It fires whatever is due, lets time pass to the next thing, and repeats. Within one instant the
//! order is:
//!
//! 1. garbage ends its travel;
//! 2. a goal ends the game;
//! 3. the controls act first, such as by a shift;
//! 4. gravity, the lock delay or the delay between blocks runs out;
//! 5. the controls act last, such as by a soft drop or a whole frame.
//!
//! After each, it starts again from the top.

use core::time::Duration;

use rand_core::Rng;

use super::{Engine, Event, Host, Listener, Stage, Tetris};
use crate::rules::nanos::{Nanos, long_nanos};
use crate::rules::{Goal, Movement, Progress};

/// A constant RNG can deal a narrow board nothing but lines, so that it never tops out. This
/// bounds the work of one call.
pub(crate) const MAX_LOCKS_PER_UPDATE: u32 = 1 << 16;

/// A driver's held buttons or frames, whose timers join the game's. By default there are none.
pub(crate) trait Controls {
    /// Whether frames step the block's fall, in place of the timeline.
    fn steps_the_fall(&self) -> bool {
        false
    }

    /// Does one thing that is due, and tells whether there was one.
    fn act_first(&mut self, _: &mut Engine, _: &mut Host) -> bool {
        false
    }

    fn act_last(&mut self, _: &mut Engine, _: &mut Host) -> bool {
        false
    }

    /// Hears that something has happened since `before`.
    fn notice(&mut self, _: &Engine, _before: BlockMarker) {}

    /// A move that is due but blocked does not count: it waits for the game to change.
    fn nanos_until_next(&self, _: &Engine) -> Option<Nanos> {
        None
    }

    fn pass(&mut self, _: &Engine, _nanos: u64) {}
}

struct NoControls;

impl Controls for NoControls {}

/// Notes which block is in play, to tell later whether one has locked or entered.
#[derive(Clone, Copy)]
pub(crate) struct BlockMarker {
    locks: u32,
    had_block: bool,
}

impl<R: Rng> Tetris<R> {
    /// Lets `elapsed` pass: blocks fall and lock, and delays run out.
    ///
    /// Time is exact to the nanosecond. `update(a); update(b)` is the same as `update(a + b)`, and
    /// the work follows what happens, not the length of the interval. One call stops after 136 years,
    /// or after 65,536 locks; an unplayed game gets that far only on a broken RNG.
    pub fn update(&mut self, elapsed: Duration) {
        self.call(|engine, host| engine.update(elapsed, host));
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after the
    /// [`elapsed`](Self::elapsed) time at which it happened. The events of every other call happen
    /// at the game's present time.
    pub fn update_timed(&mut self, elapsed: Duration, mut on_event: impl FnMut(Duration, Event)) {
        let listener = Listener::TimedEvents(&mut on_event);
        self.call_with(listener, |engine, host| engine.update(elapsed, host));
    }
}

impl<R> Tetris<R> {
    /// How long the host may sleep before the game changes by itself; `None` if it never will.
    pub fn time_until_next(&self) -> Option<Duration> {
        (self.engine.nanos_until_next(&NoControls)).map(Duration::from_nanos)
    }
}

impl Engine {
    pub(super) fn update(&mut self, elapsed: Duration, host: &mut Host) {
        self.run(&mut NoControls, long_nanos(elapsed), host);
    }

    pub fn run(&mut self, controls: &mut impl Controls, mut nanos: u64, host: &mut Host) {
        let start = self.tally.blocks;
        while self.tally.blocks - start < MAX_LOCKS_PER_UPDATE && host.steps_left > 0 {
            host.steps_left -= 1;
            let before = self.block_marker();
            self.end_if_won(host);
            if controls.act_first(self, host)
                || (self.timer(controls)).is_some_and(|timer| self.fire(timer, host))
                || controls.act_last(self, host)
            {
                controls.notice(self, before);
                continue;
            }
            if nanos == 0 || self.is_over() {
                return;
            }
            let due = self.nanos_until_next(controls);
            let step = due.map_or(nanos, |due| due.min(nanos));
            controls.pass(self, step);
            self.pass(step, self.timer(controls).is_some(), host);
            nanos -= step;
        }
    }

    pub fn nanos_until_next(&self, controls: &impl Controls) -> Option<u64> {
        if self.is_over() {
            return None;
        }
        let own = self.timer(controls).map(Progress::left);
        let own = sooner(own, self.garbage.nanos_until_ready());
        let short = sooner(own, controls.nanos_until_next(self));
        let goal = match (self.rules.goal, self.stage) {
            (_, Stage::Countdown(_)) => None,
            (Some(Goal::Time(time)), _) => Some(long_nanos(time).saturating_sub(self.clock)),
            _ => None,
        };
        sooner(short.map(u64::from), goal)
    }

    /// The game's own timer: the block's, or that of the delay before the next block.
    #[inline]
    fn timer(&self, controls: &impl Controls) -> Option<Progress> {
        match self.stage {
            Stage::Falling if controls.steps_the_fall() => None,
            Stage::Falling => self.fall.timer(&self.surroundings()),
            Stage::Entering(_) if self.is_waiting_for_blocks() => None,
            Stage::Countdown(delay) | Stage::Clearing { delay, .. } | Stage::Entering(delay) => {
                Some(delay)
            }
            Stage::Over { .. } => None,
        }
    }

    /// Does what the game's timer was waiting for, and tells whether it had run out.
    fn fire(&mut self, timer: Progress, host: &mut Host) -> bool {
        if timer.left() > 0 {
            return false;
        }
        match self.stage {
            Stage::Falling => {
                let (fall, around) = self.fall_mut();
                let effect = fall.fire(timer, &around);
                self.finish_step(Movement::Gravity, effect, host);
                // Gravity that grows can have become 20G with this row.
                self.land_if_floating(host);
            }
            Stage::Clearing { entry_delay, .. } => self.finish_clear(entry_delay, host),
            _ => self.begin_turn(host),
        }
        true
    }

    /// Lets time pass in which nothing falls due, except at its very end.
    fn pass(&mut self, nanos: u64, has_timer: bool, host: &mut Host) {
        // Only with no timer running can it be longer than a timer.
        let short = Nanos::try_from(nanos).unwrap_or(Nanos::MAX);
        match &mut self.stage {
            _ if !has_timer => {}
            Stage::Countdown(delay) | Stage::Clearing { delay, .. } | Stage::Entering(delay) => {
                delay.pass(short);
            }
            _ => self.fall.pass(short, &self.rules),
        }
        if !matches!(self.stage, Stage::Countdown(_)) {
            self.clock = self.clock.saturating_add(nanos);
            host.clock = self.clock;
        }
        (self.garbage).travel(short, |rows| host.tell(Event::GarbageReady { rows }));
    }

    #[inline]
    pub fn block_marker(&self) -> BlockMarker {
        BlockMarker {
            locks: self.tally.blocks,
            had_block: self.block().is_some(),
        }
    }

    pub fn has_locked_since(&self, marker: BlockMarker) -> bool {
        self.tally.blocks != marker.locks
    }

    /// Whether a block is falling that came in after a lock or a delay.
    pub fn has_entered_since(&self, marker: BlockMarker) -> bool {
        self.block().is_some() && (self.has_locked_since(marker) || !marker.had_block)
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
