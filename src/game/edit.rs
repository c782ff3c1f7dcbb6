//! Setting up positions, and the board's three operations on a game.

use core::fmt;

use rand_core::Rng;

use super::{AfterScript, Queue, Stage, Tetris, ignore};
use crate::board::{BlockError, PictureError, RowSet};
use crate::piece::{Block, BlockType};
use crate::rules::{GameOver, LastMove};

/// Setting up positions.
///
/// These score nothing and send no events. If one changes the stack so that it would overlap the
/// falling block, the block moves up to the nearest free position; if there is none, the game ends.
/// The stack can be changed even after the game is over, for an ending's animation.
impl<R: Rng> Tetris<R> {
    /// [`Board::hit_test`](crate::Board::hit_test) on the locked cells.
    #[must_use]
    pub fn hit_test(&self, block: Block) -> bool {
        self.board().hit_test(block)
    }

    /// Adds `block` to the locked cells. Full rows stay until they are erased, or until the next
    /// lock, which counts them as its own. During a clear delay they go, uncounted, when it ends.
    ///
    /// # Errors
    /// If [`hit_test`](Self::hit_test) rejects the block. Nothing changes.
    pub fn merge(&mut self, block: Block) -> Result<(), BlockError> {
        self.board().check(block)?;
        self.stack.fill(block);
        self.make_room();
        Ok(())
    }

    /// Removes every full row, and tells which.
    pub fn erase_lines(&mut self) -> RowSet {
        let erased = self.stack.erase_lines();
        if !erased.is_empty() {
            self.make_room();
        }
        erased
    }

    /// Replaces the locked cells with a picture, as [`Board::load_stack`](crate::Board::load_stack)
    /// does. A type's letter is a cell of that type; `#` and `X` are garbage.
    ///
    /// # Errors
    /// If the picture is malformed or does not fit the board. Nothing changes.
    pub fn load_stack(&mut self, picture: &str) -> Result<(), PictureError> {
        self.stack.load(&self.board().parse_stack(picture)?);
        self.make_room();
        Ok(())
    }

    /// Replaces the falling block with `block`, as if it had just entered there. A delay that is
    /// running ends, and rows that were clearing are erased first.
    ///
    /// # Errors
    /// If the block does not fit or the game is over. Nothing changes.
    pub fn set_block(&mut self, block: Block) -> Result<(), BlockError> {
        let mut board = *self.board();
        match self.stage {
            Stage::Over(_) => return Err(BlockError::GameOver),
            Stage::Clearing { .. } => _ = board.erase_lines(),
            _ => {}
        }
        board.check(block)?;
        self.cut_clear_short();
        self.hold_is_spent = false;
        self.start_falling(block);
        Ok(())
    }

    /// Puts a type in the hold slot, or empties it.
    pub fn set_held(&mut self, kind: Option<BlockType>) {
        self.held = kind;
    }

    /// Replaces the falling block, the held one and all that are to come with `kinds`. The first
    /// enters at once. To retry a puzzle, keep a clone: [`restart`](Self::restart) starts an ordinary game.
    ///
    /// ```
    /// use blockfall::{AfterScript, BlockType, GameOver, Tetris};
    ///
    /// let mut puzzle = Tetris::from_seed(0);
    /// puzzle.load_stack("XXX....XXX")?;
    /// puzzle.script_blocks(&[BlockType::I], AfterScript::End)?;
    /// puzzle.hard_drop();
    /// assert!(puzzle.board().is_empty());
    /// assert_eq!(puzzle.game_over(), Some(GameOver::OutOfBlocks));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are not 1 to 32 types or the game is over. Nothing changes.
    pub fn script_blocks(
        &mut self,
        kinds: &[BlockType],
        after: AfterScript,
    ) -> Result<(), ScriptError> {
        if self.is_over() {
            return Err(ScriptError::GameOver);
        }
        if !(1..=Queue::CAPACITY).contains(&kinds.len()) {
            return Err(ScriptError::Length(kinds.len()));
        }
        (self.queue, self.held) = (Queue::new(after), None);
        for &kind in kinds {
            self.queue.push((kind, self.rules.spawn(kind).state));
        }
        self.cut_clear_short();
        self.enter_next(&mut ignore);
        Ok(())
    }

    fn cut_clear_short(&mut self) {
        if let Stage::Clearing { .. } = self.stage {
            self.stack.erase_lines();
        }
    }

    fn make_room(&mut self) {
        if !self.lift_block() {
            self.end(GameOver::BlockOut, &mut ignore);
        }
    }

    /// Lifts the falling block out of a stack that has changed under it; `false` if it has no room.
    pub(super) fn lift_block(&mut self) -> bool {
        let Stage::Falling(falling) = &mut self.stage else {
            return true;
        };
        let board = self.stack.board();
        while board.hit_test(falling.block) {
            if falling.block.top_row() <= 0 {
                return false;
            }
            falling.block = falling.block.moved(-1, 0);
            // The rows that it falls from here are new ground, so they renew its lock delay.
            falling.lowest_row = falling.lowest_row.wrapping_sub(1);
        }
        falling.last_move = LastMove::Other;
        falling.has_touched |= board.supports(falling.block);
        true
    }
}

/// Why [`Tetris::script_blocks`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScriptError {
    /// This number of blocks is not 1 to 32.
    Length(usize),
    /// The game is over.
    GameOver,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(count) => write!(f, "a script has 1 to 32 blocks, not {count}"),
            Self::GameOver => f.write_str("the game is over"),
        }
    }
}

impl core::error::Error for ScriptError {}
