use super::Situation;
use crate::list::List;
use crate::position::Position;
use crate::{Block, BlockState, BlockType, Board, Spin};

/// What to do with the falling block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    placement: Block,
    spin: Spin,
    holds_first: bool,
}

impl Choice {
    pub(crate) const fn new(placement: Block, spin: Spin, holds_first: bool) -> Self {
        Self {
            placement,
            spin,
            holds_first,
        }
    }

    getters! {
        /// Whether to hold first. The placement is then for the block that comes in.
        holds_first: bool;
        /// Where to lock. Compare it with a game's block by [`Block::same_cells`].
        placement: Block;
        /// The spin with which to lock.
        spin: Spin;
    }
}

/// A lock without its block's type, as a number that no other child of the same position has.
///
/// ```text
/// 0rrr rrrc cccs sppd    row, column, state, spin, and whether it is the dealt block or the spare
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LockCode(u16);

impl LockCode {
    #[inline]
    pub fn new(block: Block, spin: Spin, is_spare: bool) -> Self {
        // The box of a block that fits starts at row −1 to 38, and at column 0 to 13.
        debug_assert!((-1..63).contains(&block.row) && (0..16).contains(&block.col));
        let place = (block.row + 1) << 4 | block.col;
        let manner = (block.state as u16) << 3 | (spin as u16) << 1 | u16::from(!is_spare);
        Self((place as u16) << 5 | manner)
    }

    const fn is_spare(self) -> bool {
        self.0 & 1 == 0
    }

    fn choice(self, kind: BlockType, holds_first: bool) -> Choice {
        let state = BlockState::from_bits(u32::from(self.0 >> 3));
        let row = i32::from(self.0 >> 9) - 1;
        let placement = Block::new(kind, state, row, i32::from(self.0 >> 5 & 0xF));
        let spin = Spin::ALL[usize::from(self.0 >> 1 & 0b11).min(2)];
        Choice::new(placement, spin, holds_first)
    }
}

/// The locks from the falling block's on.
pub(super) type Line = List<LockCode, { Situation::MAX_PREVIEWS + 1 }>;

impl Line {
    #[inline]
    pub(super) fn then(&self, code: LockCode) -> Self {
        self.iter().copied().chain([code]).collect()
    }

    /// Whether both have the same first lock.
    #[inline]
    pub(super) fn begins_like(&self, other: &Self) -> bool {
        self.first() == other.first()
    }

    /// Deals the blocks again, to find each lock's type and whether the player holds for it.
    pub(super) fn choices<'a>(
        &'a self,
        situation: &'a Situation,
    ) -> impl Iterator<Item = Choice> + Clone + 'a {
        let (spare, queue) = situation.spare_and_queue();
        let mut spare = spare.unwrap_or(situation.block).kind;
        let mut hold_is_empty = situation.hold_is_empty();
        let dealt = core::iter::once(&situation.block).chain(queue);
        let known = (1 + queue.len()).saturating_sub(situation.guesses.into());
        let locks = self.iter().zip(dealt).take(known);
        locks.enumerate().map(move |(depth, (code, dealt))| {
            let mut kind = dealt.kind;
            let spare_falls = hold_is_empty && depth > 0;
            let falling = if spare_falls { spare } else { kind };
            if code.is_spare() {
                core::mem::swap(&mut kind, &mut spare);
            }
            hold_is_empty &= kind == falling;
            code.choice(kind, kind != falling)
        })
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
    pub fn new(worth: i32, parent: u16, code: LockCode) -> Self {
        let worth = u64::from(worth.abs_diff(i32::MIN));
        Self(worth << 32 | u64::from(!parent) << 16 | u64::from(code.0))
    }

    pub const fn worth(self) -> i32 {
        i32::MIN.wrapping_add_unsigned((self.0 >> 32) as u32)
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
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub position: Position,
    pub garbage: Garbage,
    /// The sum of the rewards on the way here.
    pub reward: i32,
    pub line: Line,
    /// Whether the block that `position` holds is really still the next one: see
    /// [`Situation::spare_and_queue`].
    pub hold_is_empty: bool,
}

impl Node {
    pub const BLANK: Self = Self {
        position: Position::new(Board::new()),
        garbage: Garbage {
            pending: 0,
            risen: 0,
        },
        reward: 0,
        line: Line::EMPTY,
        hold_is_empty: false,
    };

    /// Equal for nodes that have the same future.
    #[inline]
    pub fn key(&self) -> u64 {
        let Garbage { pending, risen } = self.garbage;
        self.position.key() ^ (u64::from(pending) << 8 | u64::from(risen))
    }
}
