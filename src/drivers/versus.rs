//! Two games that attack each other.

use core::time::Duration;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::input::{Input, Session};
use super::time::minus;
use crate::game::{Event, Tetris, sooner};
use crate::rules::draw_below;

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
}

/// Two games on one clock. What one sends is queued for the other, and no row is ever lost.
///
/// Holes come from the match's own RNG, so garbage never changes the blocks that a player is dealt.
/// The match is over, and its clock stops, as soon as either game is.
///
/// ```
/// use blockfall::input::{Handling, Input, Session};
/// use blockfall::versus::{Match, Side};
/// use blockfall::{Action, Rules, Tetris};
///
/// let game = Tetris::with_rules_and_seed(Rules::TETRA_LEAGUE, 7);
/// let player = Session::new(game, Handling::RESPONSIVE);
/// let mut versus = Match::new([player.clone(), player], 99);
/// while !versus.is_over() {
///     versus.apply(Side::Left, Input::Tap(Action::HardDrop));
/// }
/// assert_eq!(versus.winner(), Some(Side::Right));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match<R = Pcg32> {
    pub(crate) players: [Session<R>; 2],
    pub(crate) inboxes: [Inbox; 2],
    pub(crate) messiness: u8,
}

impl<R: Rng> Match<R> {
    /// A match whose holes are drawn from `seed`. Both players get the same run of holes.
    #[must_use]
    pub fn new(players: [Session<R>; 2], seed: u64) -> Self {
        let inbox = Inbox {
            packets: [0; 8],
            holes: Pcg32::seed_from_u64(seed),
        };
        Self {
            players,
            inboxes: [inbox.clone(), inbox],
            messiness: 0,
        }
    }

    /// Sets the chance, in percent, that a row within an attack draws a new hole. At 0 only each
    /// attack does; at 100 every row does.
    #[must_use]
    pub fn with_messiness(mut self, percent: u8) -> Self {
        self.messiness = percent;
        self
    }

    /// One player's game and driver.
    #[must_use]
    pub const fn player(&self, side: Side) -> &Session<R> {
        &self.players[side as usize]
    }

    /// One player's game and driver, for a handicap or a power-up. Play moves and time through the
    /// match: it does not hear of a lock that is made here, and sends nothing for it.
    #[must_use]
    pub const fn player_mut(&mut self, side: Side) -> &mut Session<R> {
        &mut self.players[side as usize]
    }

    /// The rows that were sent to this player while their garbage queue was full. They are queued
    /// as soon as there is room.
    #[must_use]
    pub fn backlog(&self, side: Side) -> u64 {
        self.inboxes[side as usize]
            .packets
            .into_iter()
            .fold(0, u64::saturating_add)
    }

    /// Whether either game is over.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.players.iter().any(|player| player.game.is_over())
    }

    /// Who reached a goal or outlasted the other. `None` while the match runs, and for a draw.
    #[must_use]
    pub fn winner(&self) -> Option<Side> {
        let standing = |side| {
            let game = &self.player(side).game;
            (game.is_won(), !game.is_over())
        };
        Side::BOTH
            .into_iter()
            .find(|&side| standing(side) > standing(side.other()))
    }

    /// [`Session::apply`] for one player.
    pub fn apply(&mut self, side: Side, input: Input) -> bool {
        self.apply_with(side, input, |_| {})
    }

    /// [`apply`](Self::apply), with each of that player's [`Event`]s passed to `on_event`.
    pub fn apply_with(
        &mut self,
        side: Side,
        input: Input,
        mut on_event: impl FnMut(Event),
    ) -> bool {
        if self.is_over() {
            return false;
        }
        let inbox = &mut self.inboxes[side.other() as usize];
        let is_done = self.players[side as usize].apply_with(input, |event| {
            inbox.hear(event);
            on_event(event);
        });
        self.deliver();
        is_done
    }

    /// Lets `elapsed` pass for both. Attacks that are made in the same instant don't cancel each other.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_with(elapsed, |_, _| {});
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after whose it is.
    pub fn update_with(&mut self, mut elapsed: Duration, mut on_event: impl FnMut(Side, Event)) {
        while !self.is_over() {
            let step = self
                .time_until_next()
                .map_or(elapsed, |due| due.min(elapsed));
            for side in Side::BOTH {
                let inbox = &mut self.inboxes[side.other() as usize];
                self.players[side as usize].update_with(step, |event| {
                    inbox.hear(event);
                    on_event(side, event);
                });
            }
            self.deliver();
            elapsed = minus(elapsed, step);
            if elapsed.is_zero() {
                return;
            }
        }
    }

    /// How long the host may sleep before either game changes by itself.
    #[must_use]
    pub fn time_until_next(&self) -> Option<Duration> {
        let [left, right] = &self.players;
        sooner(left.time_until_next(), right.time_until_next()).filter(|_| !self.is_over())
    }

    fn deliver(&mut self) {
        for (inbox, player) in self.inboxes.iter_mut().zip(&mut self.players) {
            while inbox.deliver_one(&mut player.game, self.messiness) {}
        }
    }
}

/// The packets on their way to one player, oldest first. The last slot takes all that overflow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inbox {
    pub packets: [u64; 8],
    pub holes: Pcg32,
}

impl Inbox {
    fn hear(&mut self, event: Event) {
        let Event::Locked(lock) = event else {
            return;
        };
        for rows in lock.packets() {
            let [earlier @ .., last] = &mut self.packets;
            let slot = earlier.iter_mut().find(|rows| **rows == 0).unwrap_or(last);
            *slot = slot.saturating_add(rows.into());
        }
    }

    /// Queues the first rows that share a hole, and tells whether there were any and they had room.
    fn deliver_one<R: Rng>(&mut self, game: &mut Tetris<R>, messiness: u8) -> bool {
        let (mut holes, waiting) = (
            self.holes.clone(),
            self.packets[0].min(u32::MAX.into()) as u32,
        );
        let hole = draw_below(game.width(), &mut holes) as u8;
        let rows = match messiness {
            0 => waiting,
            _ => (1..waiting)
                .find(|_| draw_below(100, &mut holes) < messiness.into())
                .unwrap_or(waiting),
        };
        if rows == 0 || game.queue_garbage(rows, hole).is_err() {
            return false;
        }
        self.holes = holes;
        self.packets[0] -= u64::from(rows);
        if let [0, later @ ..] = self.packets {
            self.packets[..later.len()].copy_from_slice(&later);
            self.packets[later.len()] = 0;
        }
        true
    }
}
