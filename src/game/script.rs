//! Choosing the blocks by hand.

use rand_core::Rng;

use super::{AfterScript, Engine, Event, Host, InitialMoves, Queue, Stage, Tetris};
use crate::{Block, BlockError, BlockType, GameOver};

/// ## The blocks
impl<R: Rng> Tetris<R> {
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
        self.call(|engine, host| engine.script_blocks(kinds, after, host))
    }

    /// Replaces the falling block with `block`, as if it had just entered there. A delay that is
    /// running ends, and rows that were clearing are erased first.
    ///
    /// # Errors
    /// If the block does not fit or the game is over. Nothing changes.
    pub fn set_block(&mut self, block: Block) -> Result<(), BlockError> {
        self.call(|engine, host| engine.set_block(block, host))
    }

    /// Puts the falling block somewhere else, or makes it another type. Unlike
    /// [`set_block`](Self::set_block) it gives nothing back: a hold that is spent stays spent, and
    /// the timers run on.
    ///
    /// # Errors
    /// If the block does not fit or none is falling. Nothing changes.
    pub fn move_block(&mut self, block: Block) -> Result<(), BlockError> {
        self.call(|engine, host| engine.move_block(block, host))
    }
}

impl<R> Tetris<R> {
    /// Adds blocks to the end of the queue, which holds 32 at a time. For a randomizer of your own
    /// or a network feed, start with a [script](Self::script_blocks) that ends in
    /// [`AfterScript::Wait`], and top it up by [`queued_blocks`](Self::queued_blocks). If the game
    /// was waiting, the next [`update`](Self::update) brings the first one in.
    ///
    /// # Errors
    /// If the queue has no room for them all. Nothing changes.
    pub fn push_blocks(&mut self, kinds: &[BlockType]) -> Result<(), ScriptError> {
        self.engine.push_blocks(kinds)
    }

    /// How many blocks are in the queue, whether or not the player can see them.
    pub fn queued_blocks(&self) -> usize {
        self.engine.queue.iter().len()
    }

    /// The types that are left in the [bag](crate::rules::Randomizer::SevenBag), after those in the
    /// queue. With none left, the next block opens a new one.
    pub fn bag(&self) -> impl ExactSizeIterator<Item = BlockType> + Clone + use<R> {
        self.engine.queue.dealer.bag()
    }

    /// Makes the bag hold these types, each once.
    pub fn set_bag(&mut self, kinds: &[BlockType]) {
        (self.engine.queue.dealer).set_bag(|kind| kinds.contains(&kind));
    }

    /// Puts a type in the hold slot, or empties it.
    pub fn set_held(&mut self, kind: Option<BlockType>) {
        self.engine.set_held(kind);
    }

    /// Makes the first block of the queue one of this type.
    #[cfg(feature = "fumen")]
    pub(crate) fn set_next_block(&mut self, kind: BlockType) {
        let state = self.rules().rotation.of(kind).spawn_state;
        self.engine.queue.set_first((kind, state));
    }
}

impl Engine {
    pub fn set_block(&mut self, block: Block, host: &mut Host) -> Result<(), BlockError> {
        if self.is_over() {
            return Err(BlockError::GameOver);
        }
        self.position_after_clear().board().check(block)?;
        self.end_turn(host);
        self.start_falling(block);
        host.tell(Event::Entered(block));
        self.settle(GameOver::BlockOut, host);
        Ok(())
    }

    pub(super) fn move_block(&mut self, block: Block, host: &mut Host) -> Result<(), BlockError> {
        match self.stage {
            Stage::Falling => self.board().check(block)?,
            Stage::Over { .. } => return Err(BlockError::GameOver),
            _ => return Err(BlockError::NoBlock),
        }
        self.fall.replace_block(block);
        host.tell(Event::Replaced(block));
        self.settle(GameOver::BlockOut, host);
        Ok(())
    }

    pub fn script_blocks(
        &mut self,
        kinds: &[BlockType],
        after: AfterScript,
        host: &mut Host,
    ) -> Result<(), ScriptError> {
        if self.is_over() {
            return Err(ScriptError::GameOver);
        }
        if !(1..=Queue::CAPACITY).contains(&kinds.len()) {
            return Err(ScriptError::Length(kinds.len()));
        }
        self.queue = Queue::new(after);
        self.push_blocks(kinds)?;
        self.queue.fill_previews(&self.rules, host.rng);
        if self.position.held().is_some() {
            self.set_held(None);
            host.tell(Event::HoldSet(None));
        }
        if !matches!(self.stage, Stage::Countdown(_)) {
            self.end_turn(host);
            self.enter_next(host);
        }
        Ok(())
    }

    pub(super) fn push_blocks(&mut self, kinds: &[BlockType]) -> Result<(), ScriptError> {
        let room = Queue::CAPACITY - self.queue.iter().len();
        if kinds.len() > room {
            return Err(ScriptError::NoRoom(room));
        }
        for &kind in kinds {
            let state = self.rules.rotation.of(kind).spawn_state;
            self.queue.push((kind, state));
        }
        Ok(())
    }

    /// Makes way for a block that the host chooses.
    fn end_turn(&mut self, host: &mut Host) {
        self.cut_clear_short(host);
        if self.block().is_some() {
            host.tell(Event::Removed);
        }
        self.hold_is_spent = false;
        self.initial_moves = InitialMoves::NONE;
    }
}

/// Why [`script_blocks`](crate::Tetris::script_blocks) or [`push_blocks`](crate::Tetris::push_blocks) refused.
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

error! { ScriptError:
    Self::Length(count) => "a script has 1 to 32 blocks, not {count}";
    Self::GameOver => "the game is over";
    Self::NoRoom(room) => "the queue has room for only {room} more blocks";
}
