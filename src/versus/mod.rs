//! Games that attack each other: a [`Match`] of two, or any number with an [`Inbox`] each. It needs the
//! `versus` feature.

mod inbox;

use core::time::Duration;

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::game::{Engine, Event, Host, Listener, Lock, MAX_LOCKS_PER_UPDATE, sooner};
use crate::input::{Buttons, Input, InputDriver, Session};
use crate::rules::Action;
use crate::rules::nanos::long_nanos;
use crate::stored::Edition;
use crate::stored::fields::stir;

pub use inbox::Inbox;

/// One of the two players of a [`Match`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// The first of the two.
    Left,
    /// The second.
    Right,
}

impl Side {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

/// Two games on one clock. What one sends is queued for the other, and no row is ever lost.
///
/// Holes come from the match's own RNG, so garbage never changes the blocks that a player is dealt.
/// The match is over, and its clock stops, as soon as either game is.
///
/// Neither side is favoured. Within one [`frame`](Self::frame), one instant of an [`update`](Self::update)
/// or one [`apply_together`](Self::apply_together), both play before any attack is delivered or a winner
/// is named. So attacks that cross don't cancel each other, and if both top out it is a draw.
///
/// ```
/// use blockfall::input::{Handling, Session};
/// use blockfall::versus::{Match, Side};
/// use blockfall::{Action, Rules, Tetris};
///
/// let game = Tetris::with_rules_and_seed(Rules::TETRA_LEAGUE, 7);
/// let player = Session::new(game, Handling::TETRA_LEAGUE);
/// let mut versus = Match::new([player.clone(), player], 99);
/// while !versus.is_over() {
///     versus.frame([Some(Action::MoveDown), None]); // the buttons that each has down
/// }
/// assert_eq!(versus.winner(), Some(Side::Right));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match<R = Pcg32> {
    pub(crate) players: [Session<R>; 2],
    pub(crate) inboxes: [Inbox; 2],
}

impl<R: Rng> Match<R> {
    /// A match whose holes are drawn from `seed`. Both players get the same run of holes.
    pub fn new(players: [Session<R>; 2], seed: u64) -> Self {
        Self {
            players,
            inboxes: [Inbox::new(seed), Inbox::new(seed)],
        }
    }

    /// Sets the chance, in percent, that a row within an attack draws a new hole. At 0 only each
    /// attack does; at 100 every row does.
    #[must_use]
    pub fn with_messiness(mut self, percent: u8) -> Self {
        self.inboxes = self.inboxes.map(|inbox| inbox.with_messiness(percent));
        self
    }

    /// One player's game and driver.
    #[must_use]
    pub const fn player(&self, side: Side) -> &Session<R> {
        &self.players[side.index()]
    }

    /// One player's game and driver, for a handicap or a power-up. Play moves and time through the
    /// match: it does not hear of a lock that is made here, and sends nothing for it.
    #[must_use]
    pub const fn player_mut(&mut self, side: Side) -> &mut Session<R> {
        &mut self.players[side.index()]
    }

    /// The rows that were sent to this player while their garbage queue was full. They are queued
    /// as soon as there is room, unless the player's attacks cancel them first.
    pub fn backlog(&self, side: Side) -> u64 {
        let cancelled = self.player(side).game.engine().cancelled_backlog();
        (self.inboxes[side.index()].backlog()).saturating_sub(cancelled.into())
    }

    /// Whether either game is over.
    pub fn is_over(&self) -> bool {
        self.players.iter().any(|player| player.game.is_over())
    }

    /// Who reached a goal or outlasted the other. `None` while the match runs, and for a draw.
    pub fn winner(&self) -> Option<Side> {
        let standing = |side| {
            let game = &self.player(side).game;
            (game.is_won(), !game.is_over())
        };
        (Side::BOTH.into_iter()).find(|&side| standing(side) > standing(side.other()))
    }

    /// Plays one frame, in which the left and the right player have exactly these buttons down. Each
    /// plays it as [`Session::frame`] does, under any handling. Attacks arrive at its end.
    ///
    /// Both clocks move on alike. A side that plays the NES's shorter frames against one that does not
    /// gets a second frame now and then, so that its game runs at its true speed.
    pub fn frame(&mut self, buttons: [impl IntoIterator<Item = Action>; 2]) {
        self.frame_with(buttons, |_, _| {});
    }

    /// [`frame`](Self::frame), with each [`Event`] passed to `on_event` after whose it is.
    pub fn frame_with(
        &mut self,
        buttons: [impl IntoIterator<Item = Action>; 2],
        mut on_event: impl FnMut(Side, Event),
    ) {
        let buttons = buttons.map(Buttons::from_iter);
        let on_event = &mut |side, _, event| on_event(side, event);
        self.play_frame(buttons, &mut MatchHost::new(on_event));
    }

    /// [`Session::apply`] for one player, whose attack arrives at once, and whose top-out ends the match
    /// at once. For inputs that both make in one instant, use [`apply_together`](Self::apply_together).
    ///
    /// [`Input::Restart`] is refused: a rematch is a new `Match`.
    pub fn apply(&mut self, side: Side, input: Input) -> bool {
        self.apply_together([(side, input)])
    }

    /// Plays inputs that are made in one instant, and tells whether all were accepted. Each side's
    /// own come in order. Attacks arrive after the last.
    pub fn apply_together(&mut self, inputs: impl IntoIterator<Item = (Side, Input)>) -> bool {
        self.apply_together_with(inputs, |_, _| {})
    }

    /// [`apply_together`](Self::apply_together), with each [`Event`] passed to `on_event` after whose it is.
    pub fn apply_together_with(
        &mut self,
        inputs: impl IntoIterator<Item = (Side, Input)>,
        mut on_event: impl FnMut(Side, Event),
    ) -> bool {
        let on_event = &mut |side, _, event| on_event(side, event);
        self.play_inputs(&mut inputs.into_iter(), &mut MatchHost::new(on_event))
    }

    /// Lets `elapsed` pass for both. How it is split into calls makes no difference.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_timed(elapsed, |_, _, _| {});
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after whose it is.
    pub fn update_with(&mut self, elapsed: Duration, mut on_event: impl FnMut(Side, Event)) {
        self.update_timed(elapsed, |side, _, event| on_event(side, event));
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after whose it is, and that
    /// game's [`elapsed`](crate::Tetris::elapsed) time at which it happened.
    pub fn update_timed(
        &mut self,
        elapsed: Duration,
        mut on_event: impl FnMut(Side, Duration, Event),
    ) {
        self.run(long_nanos(elapsed), &mut MatchHost::new(&mut on_event));
    }

    /// How long the host may sleep before either game changes by itself.
    pub fn time_until_next(&self) -> Option<Duration> {
        let [left, right] = &self.players;
        sooner(left.time_until_next(), right.time_until_next()).filter(|_| !self.is_over())
    }

    /// A hash of all that decides the rest of the match: each side's [`Session::checksum`] and
    /// [`Inbox::checksum`]. It is the same on every target, after a save, and in every later release.
    pub fn checksum(&self) -> u64
    where
        R: Clone,
    {
        let players = self.players.iter().map(Session::checksum);
        (players.chain(self.inboxes.iter().map(Inbox::checksum))).fold(1, stir)
    }
}

/// What a [`Host`] is to one game, for both sides and for the length of one call.
pub(crate) struct MatchHost<'a> {
    /// Hears whose event it is, and the time on that game's clock.
    pub on_event: &'a mut dyn FnMut(Side, Duration, Event),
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

// In each step both sides play, and only then are attacks delivered, so it makes no difference who is
// played first.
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
