//! How a match moves on. In each step both sides play, and only then are attacks delivered, so it
//! makes no difference who is played first.

use core::time::Duration;

use rand_core::Rng;

use super::{Match, Side};
use crate::game::{Engine, Event, Host, Listener, Lock, MAX_LOCKS_PER_UPDATE, sooner};
use crate::input::{Buttons, Input, InputDriver, Session};
use crate::stored::Edition;

/// What a [`Host`] is to one game, for both sides and for the length of one call.
pub(crate) struct MatchHost<'a> {
    /// Hears whose event it is, and the time on that game's clock.
    on_event: &'a mut dyn FnMut(Side, Duration, Event),
    pub edition: Edition,
    pub steps_left: u32,
}

impl<'a> MatchHost<'a> {
    pub fn new(on_event: &'a mut dyn FnMut(Side, Duration, Event)) -> Self {
        Self {
            on_event,
            edition: Edition::Current,
            steps_left: u32::MAX,
        }
    }

    /// Works on one side's game.
    pub fn call<R: Rng, T>(
        &mut self,
        (side, player): (Side, &mut Session<R>),
        mut on_lock: impl FnMut(Lock),
        work: impl FnOnce(&mut InputDriver, &mut Engine, &mut Host) -> T,
    ) -> T {
        let mut hear = |time, event| {
            if let Event::Locked(lock) = event {
                on_lock(lock);
            }
            (self.on_event)(side, time, event);
        };
        (player.game).call_with(Listener::TimedEvents(&mut hear), |game, host| {
            (host.edition, host.steps_left) = (self.edition, self.steps_left);
            let result = work(&mut player.driver, game, host);
            self.steps_left = host.steps_left;
            result
        })
    }
}

impl<R: Rng> Match<R> {
    /// If the sides' frames differ in length, the longer one passes for both.
    pub(crate) fn play_frame(&mut self, buttons: [Buttons; 2], host: &mut MatchHost) {
        if !self.begin_step(host) {
            return;
        }
        let mut lengths = (self.players.each_ref()).map(|player| player.driver.nanos_of_frame());
        if !host.edition.sides_keep_their_own_frames() {
            lengths = [lengths[0].max(lengths[1]); 2];
        }
        for side in Side::BOTH {
            self.play(side, host, |driver, game, host| {
                driver.set_buttons(game, buttons[side.index()], host);
                driver.run(game, lengths[side.index()].into(), host);
            });
        }
        self.deliver(host);
    }

    pub(crate) fn play_inputs(
        &mut self,
        inputs: &mut dyn Iterator<Item = (Side, Input)>,
        host: &mut MatchHost,
    ) -> bool {
        if !self.begin_step(host) {
            return false;
        }
        let mut are_all_done = true;
        for (side, input) in inputs {
            are_all_done &= input != Input::Restart
                && self.play(side, host, |driver, game, host| {
                    driver.apply(game, input, host)
                });
        }
        self.deliver(host);
        are_all_done
    }

    /// A step lasts until either game changes, as that may be an attack or the end.
    pub(crate) fn run(&mut self, mut nanos: u64, host: &mut MatchHost) {
        if !self.begin_step(host) {
            return;
        }
        let locks_at_first = self.locks();
        // The first step takes no time. It plays what a change by the host has made due.
        let mut step: u64 = 0;
        loop {
            for side in Side::BOTH {
                self.play(side, host, |driver, game, host| {
                    driver.run(game, step, host)
                });
            }
            self.deliver(host);
            nanos -= step;
            let locks = self.locks().wrapping_sub(locks_at_first);
            if nanos == 0 || self.is_over() || locks >= MAX_LOCKS_PER_UPDATE || host.steps_left == 0
            {
                return;
            }
            let [left, right] = (self.players.each_ref())
                .map(|player| player.driver.nanos_until_change(player.game.engine()));
            step = sooner(left, right).map_or(nanos, |due| due.min(nanos));
        }
    }

    /// Tells whether the match still runs. The host may have made room for a backlog since the last step.
    fn begin_step(&mut self, host: &mut MatchHost) -> bool {
        let is_running = !self.is_over();
        if is_running {
            self.deliver(host);
        }
        is_running
    }

    /// Works on one side's game, and puts what it sends in the other's inbox.
    fn play<T>(
        &mut self,
        side: Side,
        host: &mut MatchHost,
        work: impl FnOnce(&mut InputDriver, &mut Engine, &mut Host) -> T,
    ) -> T {
        let inbox = &mut self.inboxes[side.other().index()];
        let send = |lock: Lock| inbox.receive(lock.packets());
        host.call((side, &mut self.players[side.index()]), send, work)
    }

    fn deliver(&mut self, host: &mut MatchHost) {
        let players = Side::BOTH.into_iter().zip(&mut self.players);
        for (player, inbox) in players.zip(&mut self.inboxes) {
            host.call(player, |_| {}, |_, game, host| inbox.queue_all(game, host));
        }
    }

    fn locks(&self) -> u32 {
        let [left, right] = &self.players;
        (left.game.blocks_locked()).wrapping_add(right.game.blocks_locked())
    }
}
