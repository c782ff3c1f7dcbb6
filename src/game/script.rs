//! Choosing the blocks by hand.

use core::fmt;

use rand_core::Rng;

use super::{AfterScript, Early, Queue, Stage, Tetris, ignore};
use crate::board::BlockError;
use crate::piece::{Block, BlockType};
use crate::rules::LastMove;

/// Choosing the blocks. These send no events.
impl<R: Rng> Tetris<R> {
    /// Replaces the falling block with `block`, as if it had just entered there. A delay that is
    /// running ends, and rows that were clearing are erased first.
    ///
    /// # Errors
    /// If the block does not fit or the game is over. Nothing changes.
    pub fn set_block(&mut self, block: Block) -> Result<(), BlockError> {
        if self.is_over() {
            return Err(BlockError::GameOver);
        }
        self.position().board().check(block)?;
        self.cut_clear_short(&mut ignore);
        (self.hold_is_spent, self.early) = (false, Early::NONE);
        self.start_falling(block);
        self.land_at_20g(&mut ignore);
        Ok(())
    }

    /// Puts the falling block somewhere else, or makes it another type. Unlike
    /// [`set_block`](Self::set_block) it gives nothing back: a hold that is spent stays spent, and
    /// the timers run on.
    ///
    /// # Errors
    /// If the block does not fit or none is falling. Nothing changes.
    pub fn move_block(&mut self, block: Block) -> Result<(), BlockError> {
        let board = self.position.board();
        let falling = match &mut self.stage {
            Stage::Falling(falling) => falling,
            Stage::Over { .. } => return Err(BlockError::GameOver),
            _ => return Err(BlockError::NoBlock),
        };
        board.check(block)?;
        (falling.block, falling.last_move) = (block, LastMove::Other);
        falling.lowest_row = falling.lowest_row.max(block.bottom_row() as u8);
        falling.has_touched |= board.supports(block);
        Ok(())
    }

    /// Puts a type in the hold slot, or empties it.
    pub fn set_held(&mut self, kind: Option<BlockType>) {
        self.position = self.position.with_held(kind);
    }

    /// Replaces the falling block, the held one and all that are to come with `kinds`. The first
    /// enters at once, or when the countdown ends. To retry a puzzle, keep a clone:
    /// [`restart`](Self::restart) starts an ordinary game.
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
        self.queue = Queue::new(after);
        self.push_blocks(kinds)?;
        self.queue.fill_previews(&self.rules, &mut self.rng);
        self.set_held(None);
        if !matches!(self.stage, Stage::Countdown(_)) {
            self.cut_clear_short(&mut ignore);
            (self.hold_is_spent, self.early) = (false, Early::NONE);
            self.enter_next(&mut ignore);
        }
        Ok(())
    }

    /// Adds blocks to the end of the queue, which holds 32 at a time. For a randomizer of your own
    /// or a network feed, start with a [script](Self::script_blocks) that ends in
    /// [`AfterScript::Wait`], and top it up by [`queued_blocks`](Self::queued_blocks). If the game
    /// was waiting, the next [`update`](Self::update) brings the first one in.
    ///
    /// # Errors
    /// If the queue has no room for them all. Nothing changes.
    pub fn push_blocks(&mut self, kinds: &[BlockType]) -> Result<(), ScriptError> {
        let room = Queue::CAPACITY - self.queued_blocks();
        if kinds.len() > room {
            return Err(ScriptError::NoRoom(room));
        }
        for &kind in kinds {
            self.queue
                .push((kind, self.rules.rotation.of(kind).spawn_state));
        }
        Ok(())
    }

    /// How many blocks are in the queue, whether or not the player can see them.
    #[must_use]
    pub fn queued_blocks(&self) -> usize {
        self.queue.iter().len()
    }

    /// The types that are left in the [bag](crate::rules::Randomizer::SevenBag), after those in the
    /// queue. With none left, the next block opens a new one.
    pub fn bag(&self) -> impl ExactSizeIterator<Item = BlockType> + Clone + use<R> {
        self.queue.dealer.bag()
    }

    /// Makes the bag hold these types, each once.
    pub fn set_bag(&mut self, kinds: &[BlockType]) {
        self.queue.dealer.set_bag(|kind| kinds.contains(&kind));
    }
}

/// Why [`Tetris::script_blocks`] or [`Tetris::push_blocks`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScriptError {
    /// This number of blocks is not 1 to 32.
    Length(usize),
    /// The game is over.
    GameOver,
    /// The queue has room for only this many more.
    NoRoom(usize),
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(count) => write!(f, "a script has 1 to 32 blocks, not {count}"),
            Self::GameOver => f.write_str("the game is over"),
            Self::NoRoom(room) => write!(f, "the queue has room for only {room} more blocks"),
        }
    }
}

impl core::error::Error for ScriptError {}
