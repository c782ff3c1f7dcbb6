use crate::board::Board;
use crate::piece::{Block, BlockState, BlockType};
use crate::position::Position;
use crate::rules::Spin;

/// What to do with the falling block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub(super) placement: Block,
    pub(super) spin: Spin,
    pub(super) holds_first: bool,
}

impl Choice {
    pub(crate) const fn new(placement: Block, spin: Spin, holds_first: bool) -> Self {
        Self {
            placement,
            spin,
            holds_first,
        }
    }

    /// Whether to hold first. The placement is then for the block that comes in.
    #[must_use]
    pub const fn holds_first(&self) -> bool {
        self.holds_first
    }

    /// Where to lock. Compare it with a game's block by [`Block::same_cells`].
    #[must_use]
    pub const fn placement(&self) -> Block {
        self.placement
    }

    /// The spin with which to lock.
    #[must_use]
    pub const fn spin(&self) -> Spin {
        self.spin
    }

    /// A number that no other choice in the same position has.
    #[inline]
    fn code(self) -> u16 {
        let block = self.placement;
        // The box of a block that fits starts at row −1 to 38, and at column 0 to 13.
        debug_assert!((-1..63).contains(&block.row) && (0..16).contains(&block.col));
        ((block.row + 1) as u16) << 9
            | (block.col as u16) << 5
            | (block.state as u16) << 3
            | (self.spin as u16) << 1
            | u16::from(!self.holds_first)
    }
}

/// Where a line of play stands among those of its length: higher is better.
///
/// No two are equal, so the result does not depend on the order in which placements are found.
/// Ties in worth go to the better parent, and then to the lower block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u64);

impl Rank {
    pub const LOWEST: Self = Self(0);
    pub const HIGHEST: Self = Self(u64::MAX);

    /// `parent` counts from 0 for the best.
    #[inline]
    pub fn new(worth: i32, parent: u16, choice: Choice) -> Self {
        let worth = u64::from(worth.abs_diff(i32::MIN));
        Self(worth << 32 | u64::from(!parent) << 16 | u64::from(choice.code()))
    }

    /// The rank in the opposite order.
    pub const fn reversed(self) -> Self {
        Self(!self.0)
    }
}

/// The garbage that was pending when the search began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Garbage {
    pub pending: u8,
    /// These rows are not on the board, which is that much nearer to the top than it looks.
    pub risen: u8,
}

impl Garbage {
    /// What is left after a lock: its attack cancels rows, and with no clear they rise.
    #[inline]
    pub fn after_lock(self, attack: u32, has_cleared: bool, cap: u8) -> Self {
        let left = u32::from(self.pending).saturating_sub(attack) as u8;
        let rising = if has_cleared { 0 } else { left.min(cap) };
        Self {
            pending: left - rising,
            risen: self.risen + rising,
        }
    }
}

/// The end of a line of play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub position: Position,
    pub garbage: Garbage,
    /// The sum of the rewards on the way here.
    pub reward: i32,
    /// How the line began.
    pub first: Choice,
}

impl Node {
    pub const BLANK: Self = Self {
        position: Position::new(Board::new()),
        garbage: Garbage {
            pending: 0,
            risen: 0,
        },
        reward: 0,
        first: Choice {
            placement: Block::new(BlockType::O, BlockState::Top, 0, 0),
            spin: Spin::None,
            holds_first: false,
        },
    };

    /// Equal for nodes that have the same future.
    #[inline]
    pub fn key(&self) -> u64 {
        let Garbage { pending, risen } = self.garbage;
        self.position.key() ^ (u64::from(pending) << 8 | u64::from(risen))
    }
}
