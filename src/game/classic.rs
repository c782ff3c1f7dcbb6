//! The board's three operations, on a game.

use rand_core::Rng;

use super::{Engine, Host, Tetris};
use crate::{Block, BlockError, RowSet};

/// # The classic three operations
///
/// These work on the locked cells, and score nothing. The falling block then
/// [settles](#changing-a-game), and loses a spin that it had earned.
///
/// ```
/// use blockfall::{Block, BlockState, BlockType, Tetris};
///
/// let mut game = Tetris::from_seed(1);
/// game.load_stack("######....")?;
/// let bar = Block::new(BlockType::I, BlockState::Top, 22, 7);
/// assert!(!game.hit_test(bar));
/// game.merge(bar)?;
/// assert_eq!(game.erase_lines().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<R: Rng> Tetris<R> {
    /// Whether a cell of `block` is on a locked cell or outside the container.
    pub fn hit_test(&self, block: Block) -> bool {
        self.board().hit_test(block)
    }

    /// Adds `block` to the locked cells. Full rows stay until they are erased, or until the next
    /// lock, which counts them as its own. During a clear delay they go, uncounted, when it ends.
    ///
    /// # Errors
    /// If [`hit_test`](Self::hit_test) rejects the block. Nothing changes.
    pub fn merge(&mut self, block: Block) -> Result<(), BlockError> {
        self.call(|engine, host| engine.merge(block, host))
    }

    /// Removes every full row, and tells which.
    pub fn erase_lines(&mut self) -> RowSet {
        self.call(Engine::erase_lines)
    }
}

impl Engine {
    pub(super) fn merge(&mut self, block: Block, host: &mut Host) -> Result<(), BlockError> {
        self.board().check(block)?;
        let mut tiles = self.tiles;
        tiles.fill(block, self.rules.size.total_rows());
        self.set_tiles(tiles, host);
        Ok(())
    }

    pub(super) fn erase_lines(&mut self, host: &mut Host) -> RowSet {
        let erased = self.erase_full_rows(host);
        if !erased.is_empty() {
            self.replace_stack(host);
        }
        erased
    }
}
