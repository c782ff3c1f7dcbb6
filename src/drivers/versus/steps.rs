//! How a match moves on. In each step both sides play, and only then are attacks delivered, so it
//! makes no difference who is played first.

use core::time::Duration;

use rand_core::Rng;

use super::{Match, Side};
use crate::drivers::input::{Buttons, Input, InputDriver};
use crate::game::{Engine, Event, Host, Listener, MAX_LOCKS_PER_UPDATE, sooner};

/// Hears whose event it is, and the time on that game's clock.
pub(crate) type OnEvent<'a> = &'a mut dyn FnMut(Side, Duration, Event);

impl<R: Rng> Match<R> {
    pub(crate) fn play_frame(&mut self, buttons: [Buttons; 2], on_event: OnEvent) {
        if !self.begin_step(on_event) {
            return;
        }
        for (side, down) in Side::BOTH.into_iter().zip(buttons) {
            self.play(side, on_event, |driver, game, host| {
                driver.play_frame(game, down, host);
            });
        }
        self.deliver(on_event);
    }

    pub(crate) fn play_inputs(
        &mut self,
        inputs: &mut dyn Iterator<Item = (Side, Input)>,
        on_event: OnEvent,
    ) -> bool {
        if !self.begin_step(on_event) {
            return false;
        }
        let mut are_all_done = true;
        for (side, input) in inputs {
            are_all_done &= input != Input::Restart
                && self.play(side, on_event, |driver, game, host| {
                    driver.apply(game, input, host)
                });
        }
        self.deliver(on_event);
        are_all_done
    }

    /// A step lasts until either game changes, as that may be an attack or the end.
    pub(crate) fn run(&mut self, mut nanos: u64, on_event: OnEvent) {
        let locks_at_first = self.locks();
        // A change by the host can have freed a move that was waiting, which no timer tells of.
        let mut step: u64 = 0;
        while self.begin_step(on_event) {
            for side in Side::BOTH {
                self.play(side, on_event, |driver, game, host| {
                    driver.run(game, step, host);
                });
            }
            self.deliver(on_event);
            nanos -= step;
            if nanos == 0 || self.locks().wrapping_sub(locks_at_first) >= MAX_LOCKS_PER_UPDATE {
                return;
            }
            let [left, right] = (self.players.each_ref())
                .map(|player| player.driver.nanos_until_change(player.game.engine()));
            step = sooner(left, right).map_or(nanos, |due| due.min(nanos));
        }
    }

    /// Tells whether the match still runs. The host may have made room for a backlog since the last step.
    fn begin_step(&mut self, on_event: OnEvent) -> bool {
        let is_running = !self.is_over();
        if is_running {
            self.deliver(on_event);
        }
        is_running
    }

    /// Works on one side's game, and puts what it sends in the other's inbox.
    fn play<T>(
        &mut self,
        side: Side,
        on_event: OnEvent,
        work: impl FnOnce(&mut InputDriver, &mut Engine, &mut Host) -> T,
    ) -> T {
        let player = &mut self.players[side.index()];
        let inbox = &mut self.inboxes[side.other().index()];
        let mut hear = |time, event| {
            if let Event::Locked(lock) = event {
                inbox.receive(lock.packets());
            }
            on_event(side, time, event);
        };
        let listener = Listener::TimedEvents(&mut hear);
        (player.game).call(listener, |game, host| work(&mut player.driver, game, host))
    }

    fn deliver(&mut self, on_event: OnEvent) {
        for side in Side::BOTH {
            let inbox = &mut self.inboxes[side.index()];
            let mut hear = |time, event| on_event(side, time, event);
            let listener = Listener::TimedEvents(&mut hear);
            (self.players[side.index()].game)
                .call(listener, |game, host| inbox.queue_all(game, host));
        }
    }

    fn locks(&self) -> u32 {
        let [left, right] = &self.players;
        (left.game.blocks_locked()).wrapping_add(right.game.blocks_locked())
    }
}
