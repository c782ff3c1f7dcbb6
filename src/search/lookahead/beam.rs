//! The best nodes of one depth, in the caller's memory.
//!
//! Three arrays of equal length share the slots, so that the caller has one thing to provide:
//!
//! - the nodes;
//! - a transposition table, whose buckets are chains through the nodes;
//! - a knockout tournament that the lowest rank wins, which finds the node to drop. With `n` slots,
//!   game `g` is between the entrants `2g` and `2g + 1`, and entrant `n + i` is node `i`.

use super::node::{Node, Rank};

const NONE: u16 = u16::MAX;

/// A unit of a search's memory, about 200 bytes. A search that has `2 * n` of them can keep `n`
/// positions at each depth.
#[derive(Clone, Debug)]
pub struct Slot {
    node: Node,
    key: u64,
    rank: Rank,
    next_in_chain: u16,
    bucket: u16,
    winner: Entrant,
}

impl Slot {
    /// What to fill new memory with.
    pub const EMPTY: Self = Self {
        node: Node::BLANK,
        key: 0,
        rank: Rank::LOWEST,
        next_in_chain: NONE,
        bucket: NONE,
        winner: NOBODY,
    };

    /// How many a search needs to make full use of this budget. It is at most 131,070, or 26 MB.
    pub const fn needed_for(budget: u32) -> usize {
        let slots: u32 = budget / 80 + 4;
        let most: u32 = 2 * Beam::MAX_WIDTH as u32;
        (if slots < most { slots } else { most }) as usize
    }
}

impl Default for Slot {
    fn default() -> Self {
        Self::EMPTY
    }
}

#[derive(Clone, Copy, Debug)]
struct Entrant {
    rank: Rank,
    index: u16,
}

const NOBODY: Entrant = Entrant {
    rank: Rank::HIGHEST,
    index: NONE,
};

/// It is first [cleared](Self::clear) and [offered](Self::offer) nodes, then
/// [closed](Self::close) and [emptied](Self::pop_best).
pub(super) struct Beam<'a>(pub &'a mut [Slot]);

impl Beam<'_> {
    /// Slots are numbered in a `u16`.
    pub const MAX_WIDTH: usize = NONE as usize;

    pub fn clear(&mut self) {
        for slot in self.0.iter_mut() {
            slot.rank = Rank::LOWEST;
            slot.bucket = NONE;
        }
        self.play_all_games();
    }

    /// The rank that a node must beat to be kept.
    #[inline]
    pub fn bar(&self) -> Rank {
        self.entrant(1).rank
    }

    /// Keeps a node that beats the [bar](Self::bar), in place of a worse way to the same position
    /// or else of the worst node.
    pub fn offer(&mut self, node: &Node, rank: Rank) -> Option<()> {
        let key = node.key();
        let index = match self.find(key) {
            Some(twin) => twin,
            None => {
                let worst = self.entrant(1).index;
                self.unlink(worst);
                self.link(worst, key)?;
                worst
            }
        };
        let slot = self.slot(index).filter(|slot| slot.rank < rank)?;
        slot.node = node.clone();
        slot.rank = rank;
        self.replay_games_of(index);
        Some(())
    }

    /// Turns the tournament round, so that the best node wins it.
    pub fn close(&mut self) {
        for slot in self.0.iter_mut() {
            slot.rank = slot.rank.reversed();
        }
        self.play_all_games();
    }

    pub fn pop_best(&mut self) -> Option<&Node> {
        let Entrant { rank, index } = self.entrant(1);
        if rank == Rank::HIGHEST {
            return None;
        }
        self.slot(index)?.rank = Rank::HIGHEST;
        self.replay_games_of(index);
        Some(&self.slot(index)?.node)
    }

    /// The nodes of a beam that is not yet closed.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        let kept = self.0.iter().filter(|slot| slot.rank != Rank::LOWEST);
        kept.map(|slot| &slot.node)
    }

    #[inline]
    fn slot(&mut self, index: u16) -> Option<&mut Slot> {
        self.0.get_mut(usize::from(index))
    }

    #[inline]
    fn bucket(&mut self, key: u64) -> Option<&mut u16> {
        let index = ((key >> 32) * self.0.len() as u64) >> 32;
        Some(&mut self.slot(index as u16)?.bucket)
    }

    fn find(&mut self, key: u64) -> Option<u16> {
        let mut index = *self.bucket(key)?;
        while self.slot(index)?.key != key {
            index = self.slot(index)?.next_in_chain;
        }
        Some(index)
    }

    fn link(&mut self, index: u16, key: u64) -> Option<()> {
        let next = core::mem::replace(self.bucket(key)?, index);
        let slot = self.slot(index)?;
        slot.key = key;
        slot.next_in_chain = next;
        Some(())
    }

    /// Takes a slot out of its chain, if it is in one.
    fn unlink(&mut self, index: u16) -> Option<()> {
        let slot = self.slot(index)?;
        let (key, after) = (slot.key, slot.next_in_chain);
        let mut link = self.bucket(key)?;
        while *link != index {
            let next = *link;
            link = &mut self.slot(next)?.next_in_chain;
        }
        *link = after;
        Some(())
    }

    #[inline]
    fn entrant(&self, number: usize) -> Entrant {
        match number.checked_sub(self.0.len()) {
            None => self.0.get(number).map(|game| game.winner),
            Some(index) => self.0.get(index).map(|slot| Entrant {
                rank: slot.rank,
                index: index as u16,
            }),
        }
        .unwrap_or(NOBODY)
    }

    #[inline]
    fn play(&mut self, game: usize) {
        let (left, right) = (self.entrant(2 * game), self.entrant(2 * game + 1));
        if let Some(slot) = self.0.get_mut(game) {
            slot.winner = if left.rank <= right.rank { left } else { right };
        }
    }

    fn play_all_games(&mut self) {
        for game in (1..self.0.len()).rev() {
            self.play(game);
        }
    }

    fn replay_games_of(&mut self, index: u16) {
        let mut game = (self.0.len() + usize::from(index)) / 2;
        while game > 0 {
            self.play(game);
            game /= 2;
        }
    }
}
