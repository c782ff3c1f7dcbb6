use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::game::{Engine, Event, Host, Listener, Tetris};
use crate::list::List;
use crate::rules::draw_below;
use crate::stored::fields::stir;

/// The attacks on their way to one player. It draws their holes from an RNG of its own, and keeps
/// the rows for which the game's queue has no room yet, so that none is ever lost. The player's own
/// attacks cancel those as they do the rows in the queue.
///
/// A [`Match`](super::Match) has one for each side. For more players, keep one beside each game. Let
/// all of them play a frame before you deliver to any, and no seat is favoured.
///
/// ```
/// use blockfall::{Rules, Tetris, versus::Inbox};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// let mut inbox = Inbox::new(99);
/// inbox.receive([4, 2]); // or the `packets` of an opponent's lock
/// inbox.deliver(&mut game);
/// assert_eq!((game.pending_garbage(), inbox.backlog()), (6, 0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inbox {
    /// The rows of each, oldest first.
    pub(crate) packets: List<u64, 8>,
    pub(crate) holes: Pcg32,
    pub(crate) messiness: u8,
}

impl Inbox {
    /// An empty inbox whose holes are drawn from `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            packets: List::EMPTY,
            holes: Pcg32::seed_from_u64(seed),
            messiness: 0,
        }
    }

    builders! {
        /// Sets the chance, in percent, that a row within an attack draws a new hole. At 0 only each
        /// attack does; at 100 every row does.
        with_messiness(percent: u8) => messiness;
    }

    /// Takes in attacks of so many rows each. Eight can wait apart; later ones join the eighth.
    pub fn receive(&mut self, packets: impl IntoIterator<Item = u32>) {
        for rows in packets.into_iter().filter(|&rows| rows > 0).map(u64::from) {
            if let (Err(_), Some(last)) = (self.packets.try_push(rows), self.packets.last_mut()) {
                *last = last.saturating_add(rows);
            }
        }
    }

    /// Moves as many attacks into the game's [queue](Tetris::queue_garbage) as it has room for.
    pub fn deliver<R: Rng>(&mut self, game: &mut Tetris<R>) {
        game.call(|game, host| self.queue_all(game, host));
    }

    /// [`deliver`](Self::deliver), with each [`Event`] passed to `on_event`.
    pub fn deliver_with<R: Rng>(&mut self, game: &mut Tetris<R>, mut on_event: impl FnMut(Event)) {
        let listener = Listener::Events(&mut on_event);
        game.call_with(listener, |game, host| self.queue_all(game, host));
    }

    /// The rows that have been received and not yet delivered.
    pub fn backlog(&self) -> u64 {
        self.packets.iter().copied().fold(0, u64::saturating_add)
    }

    /// A hash of the backlog, the messiness and the holes to come. It is the same on every target.
    pub fn checksum(&self) -> u64 {
        let mut holes = self.holes.clone();
        let rest = [holes.next_u64(), holes.next_u64(), self.messiness.into()];
        self.slots().into_iter().chain(rest).fold(1, stir)
    }

    /// The packets and then zeros, as they are stored.
    pub(crate) fn slots(&self) -> [u64; 8] {
        core::array::from_fn(|index| self.packets.get(index).copied().unwrap_or(0))
    }

    pub(super) fn queue_all(&mut self, game: &mut Engine, host: &mut Host) {
        self.remove_oldest(game.cancelled_backlog().into());
        while self.queue_one(game, host) {}
        if !host.edition.hides_the_backlog() {
            game.set_backlog(self.backlog());
        }
    }

    fn remove_oldest(&mut self, mut rows: u64) {
        self.packets.retain(|packet| {
            let taken = rows.min(*packet);
            rows -= taken;
            *packet -= taken;
            *packet > 0
        });
    }

    /// Queues the first rows that share a hole, and tells whether there were any and they had room.
    fn queue_one(&mut self, game: &mut Engine, host: &mut Host) -> bool {
        let Some(&oldest) = self.packets.first() else {
            return false;
        };
        // A refusal must not use up a hole.
        let mut holes = self.holes.clone();
        let waiting = u32::try_from(oldest).unwrap_or(u32::MAX);
        let hole = draw_below(game.board().width(), &mut holes) as u8;
        let rows = match self.messiness {
            0 => waiting,
            percent => (1..waiting)
                .find(|_| draw_below(100, &mut holes) < percent.into())
                .unwrap_or(waiting),
        };
        if game.queue_garbage(rows, hole, host).is_err() {
            return false;
        }
        self.holes = holes;
        self.remove_oldest(rows.into());
        true
    }
}
