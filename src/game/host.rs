//! What the engine borrows for the length of one call.

use core::time::Duration;

use rand_core::Rng;

use super::{Engine, Event, InitialMoves, Tetris};
use crate::rules::Entropy;
use crate::stored::Edition;

/// Where events go.
pub(crate) enum Listener<'a> {
    Nobody,
    Events(&'a mut dyn FnMut(Event)),
    /// It is also told the game's clock.
    TimedEvents(&'a mut dyn FnMut(Duration, Event)),
}

/// The user's RNG and listener, with their types erased.
pub(crate) struct Host<'a> {
    rng: &'a mut dyn Entropy,
    listener: Listener<'a>,
    clock: u64,
    /// What the buttons that are down ask of each block that enters.
    held_moves: InitialMoves,
    pub edition: Edition,
    /// How many more times the timeline may go round. Only a playback sets a limit.
    pub steps_left: u32,
}

impl<'a> Host<'a> {
    #[inline(always)]
    pub(super) fn new(rng: &'a mut dyn Entropy, listener: Listener<'a>, clock: u64) -> Self {
        Self {
            rng,
            listener,
            clock,
            held_moves: InitialMoves::NONE,
            edition: Edition::Current,
            steps_left: u32::MAX,
        }
    }

    #[inline]
    pub(super) fn rng(&mut self) -> &mut dyn Entropy {
        self.rng
    }

    #[inline]
    pub(super) const fn is_listening(&self) -> bool {
        !matches!(self.listener, Listener::Nobody)
    }

    #[inline(always)] // So that an event that nobody hears is never built.
    pub(super) fn tell(&mut self, event: Event) {
        if self.is_listening() {
            self.pass_on(event);
        }
    }

    #[cold]
    #[inline(never)]
    fn pass_on(&mut self, event: Event) {
        match &mut self.listener {
            Listener::Nobody => {}
            Listener::Events(on_event) => on_event(event),
            Listener::TimedEvents(on_event) => on_event(Duration::from_nanos(self.clock), event),
        }
    }

    pub(super) const fn set_clock(&mut self, clock: u64) {
        self.clock = clock;
    }

    #[inline]
    pub(super) const fn held_moves(&self) -> InitialMoves {
        self.held_moves
    }

    pub const fn set_held_moves(&mut self, moves: InitialMoves) {
        self.held_moves = moves;
    }
}

impl<R> Tetris<R> {
    #[inline]
    pub(crate) const fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The way from all generic code into the engine.
    #[inline(always)]
    pub(crate) fn call<'a, T>(
        &'a mut self,
        listener: Listener<'a>,
        work: impl FnOnce(&mut Engine, &mut Host) -> T,
    ) -> T
    where
        R: Rng,
    {
        let mut host = Host::new(&mut self.rng, listener, self.engine.clock);
        work(&mut self.engine, &mut host)
    }

    /// [`call`](Self::call) with no listener.
    #[inline(always)]
    pub(crate) fn quietly<T>(&mut self, work: impl FnOnce(&mut Engine, &mut Host) -> T) -> T
    where
        R: Rng,
    {
        self.call(Listener::Nobody, work)
    }
}
