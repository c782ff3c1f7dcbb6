//! Choosing the blocks by hand.

use core::fmt;

use super::{AfterScript, Engine, Host, InitialMoves, Queue, Stage, Tetris};
use crate::board::BlockError;
use crate::piece::{Block, BlockType};
use crate::rules::GameOver;

impl<R> Tetris<R> {
    /// Makes the first block of the queue one of this type.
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
        self.queue.fill_previews(&self.rules, host.rng());
        self.set_held(None);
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
        self.hold_is_spent = false;
        self.initial_moves = InitialMoves::NONE;
    }
}

/// Why [`script_blocks`](crate::Tetris::script_blocks) or [`push_blocks`](crate::Tetris::push_blocks) refused.
///
/// ```
/// use blockfall::{AfterScript, ScriptError, Tetris};
///
/// assert_eq!(Tetris::from_seed(1).script_blocks(&[], AfterScript::End), Err(ScriptError::Length(0)));
/// ```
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
