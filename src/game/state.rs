//! What a game tells about itself.

use super::{Stage, Tetris};
use crate::board::Board;
use crate::piece::{Block, BlockType};
use crate::position::Position;
use crate::rules::{Falling, Grade, Levels, Rules};

/// The state of the game.
impl<R> Tetris<R> {
    /// The game's rules.
    #[must_use]
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The locked cells, without the falling block.
    #[must_use]
    pub const fn board(&self) -> &Board {
        self.position.board()
    }

    /// The falling block. There is none during a delay or once the game is over.
    #[must_use]
    pub const fn block(&self) -> Option<Block> {
        match &self.stage {
            Stage::Falling(falling) => Some(falling.block),
            _ => None,
        }
    }

    /// Where a hard drop would put the falling block.
    #[must_use]
    pub fn ghost(&self) -> Option<Block> {
        self.block().map(|block| self.board().dropped(block))
    }

    /// The coming blocks that the player may see, next first, each at its entry point. Draw them
    /// with [`Block::preview_cells`].
    pub fn previews(&self) -> impl ExactSizeIterator<Item = Block> + Clone {
        let previews = self.queue.iter().take(self.rules.previews.into());
        previews.map(|(kind, state)| self.rules.spawn_in(kind, state))
    }

    /// The type in the hold slot.
    #[must_use]
    pub const fn held(&self) -> Option<BlockType> {
        self.position.held()
    }

    /// The held block as it would enter. Draw it with [`Block::preview_cells`].
    #[must_use]
    pub fn held_block(&self) -> Option<Block> {
        self.held().map(|kind| self.rules.spawn(kind))
    }

    /// Whether [`hold`](Self::hold) would work now.
    #[must_use]
    pub fn can_hold(&self) -> bool {
        self.block().is_some() && self.is_hold_ready()
    }

    /// The score.
    #[must_use]
    pub const fn score(&self) -> u64 {
        self.tally.score
    }

    /// The number of lines cleared.
    #[must_use]
    pub const fn lines(&self) -> u32 {
        self.tally.lines
    }

    /// The level.
    #[must_use]
    pub const fn level(&self) -> u32 {
        self.tally.level
    }

    /// The number of blocks that have locked.
    #[must_use]
    pub const fn blocks_locked(&self) -> u32 {
        self.tally.blocks
    }

    /// The [`combo`](crate::Lock::combo) count of the last lock, or `None` if it cleared no line.
    #[must_use]
    pub const fn combo(&self) -> Option<u32> {
        (self.position.clears_in_a_row() as u32).checked_sub(1)
    }

    /// Whether the last clear was four lines or a spin, so that another would be back-to-back.
    #[must_use]
    pub const fn is_back_to_back_ready(&self) -> bool {
        self.back_to_back() > 0
    }

    /// How many of the last clears in a row were four lines or a spin.
    #[must_use]
    pub const fn back_to_back(&self) -> u16 {
        self.position.back_to_back()
    }

    /// The grade that the score has earned, under [TGM's levels](Levels::Tgm).
    #[must_use]
    pub fn grade(&self) -> Option<Grade> {
        (self.rules.levels == Levels::Tgm)
            .then(|| Grade::new(self.tally.score, self.tally.checkpoints))
    }

    /// The board, hold, combo and chain, for a search. Rows that are clearing are already gone.
    #[must_use]
    pub fn position(&self) -> Position {
        let mut position = self.position;
        if let Stage::Clearing { .. } = self.stage {
            position.erase_lines();
        }
        position
    }

    /// [`position`](Self::position) with no copy, which is the same while a block is falling.
    #[inline]
    pub(crate) const fn position_in_play(&self) -> &Position {
        &self.position
    }

    #[inline]
    pub(crate) const fn falling(&self) -> Option<&Falling> {
        match &self.stage {
            Stage::Falling(falling) => Some(falling),
            _ => None,
        }
    }
}
