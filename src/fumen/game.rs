//! Pages to and from boards and games.

use core::array;

use rand_core::Rng;

use super::comment::QuizState;
use super::field::{EMPTY_ROW, PageBlock, WIDTH};
use super::{Comment, FitError, Page, Quiz};
use crate::board::Tiles;
use crate::list::List;
use crate::{AfterScript, Block, BlockType, Board, Cell, Phase, ScriptError, Size, Tetris};

/// The most that [`Tetris::script_blocks`] takes.
const LONGEST_SCRIPT: usize = 32;

fn check_width(width: u8) -> Result<(), FitError> {
    match usize::from(width) {
        WIDTH => Ok(()),
        _ => Err(FitError::Width(width)),
    }
}

/// Boards and games.
impl<'a> Page<'a> {
    /// A page with the stack of `board`, in grey.
    ///
    /// # Errors
    /// If the board is not ten columns wide, or its stack is over 23 rows high.
    pub fn from_board(board: &Board) -> Result<Self, FitError> {
        check_width(board.width())?;
        Self::new().with_rows(board.rows_from_floor().map(|bits| {
            array::from_fn(|x| match bits >> x & 1 {
                0 => Cell::Empty,
                _ => Cell::Garbage,
            })
        }))
    }

    /// A page with what the player sees of `game`: the stack, the falling block if it is within 23
    /// rows of the floor, and a quiz of the held block, the falling one and the previews. Rows
    /// that wait for a clear delay to end are gone.
    ///
    /// # Errors
    /// If the board is not ten columns wide, or its stack is over 23 rows high.
    pub fn from_game<R>(game: &Tetris<R>) -> Result<Self, FitError> {
        check_width(game.width())?;
        let size = game.rules().size();
        let rows = (0..size.total_rows()).map(|from_floor| {
            let mut row = EMPTY_ROW;
            for (x, cell) in (0..=u8::MAX).zip(&mut row) {
                let found = match from_floor.checked_sub(game.height()) {
                    Some(above) => game.hidden_cell(x, above),
                    None => game.cell(x, game.height() - 1 - from_floor),
                };
                *cell = found.unwrap_or_default();
            }
            row
        });
        let is_clearing = matches!(game.phase(), Phase::Clearing(..));
        let rows = rows.filter(|row| !is_clearing || row.contains(&Cell::Empty));
        // During a delay it is the first preview that is played next, not the held block.
        let kinds = (game.block().into_iter().chain(game.previews())).map(|block| block.kind);
        Ok(Self {
            piece: game.block().and_then(|block| PageBlock::of(size, block)),
            comment: Comment::of_quiz(QuizState::of_blocks(game.held(), kinds)),
            ..Self::new().with_rows(rows)?
        })
    }

    /// The page's stack on a board of `size`, without its block and its garbage row.
    ///
    /// # Errors
    /// If the board is not ten columns wide, or too low for the stack.
    pub fn board(&self, size: Size) -> Result<Board, FitError> {
        check_width(size.width())?;
        let (height, room) = (self.field.height(), size.total_rows());
        let append = |bits, cell| bits << 1 | u32::from(cell != Cell::Empty);
        let rows = self.rows_from_floor().take(height.into());
        Board::from_rows(size, rows.map(|row| row.into_iter().rfold(0, append)))
            .map_err(|_| FitError::TooHigh { height, room })
    }

    /// Sets `game` up as the page shows. The stack is replaced, as [`Tetris::load_stack`] does.
    ///
    /// A quiz gives the held block, the block that enters and the queue, after which the randomizer
    /// deals. With no quiz, the page's block becomes the falling one, unless it overlaps the stack.
    /// A countdown goes on, and the block enters as usual when it ends. The garbage row is left out.
    ///
    /// A game's queue takes 32 blocks. This returns how many more the quiz has, which is usually 0.
    ///
    /// # Errors
    /// If [`board`](Self::board) fails or the game is over. Nothing changes.
    pub fn load_into<R: Rng>(&self, game: &mut Tetris<R>) -> Result<usize, FitError> {
        let size = game.rules().size();
        let board = self.board(size)?;
        if game.is_over() {
            return Err(FitError::GameOver);
        }
        // True 20G would drop the block before the stack is there, and leave it in a cave.
        let rules = *game.rules();
        let was_falling = game.block().filter(|_| game.engine().lands_at_once());
        let mut is_done = game.set_rules(rules.with_true_20g(false)).is_ok();
        // The block comes first, onto an empty board, so that no stack can end the game under it.
        game.call(|engine, host| engine.set_tiles(Tiles::EMPTY, host));
        let mut left_out = 0;
        if let Some(quiz) = self.quiz() {
            is_done &= script(quiz, game).map(|count| left_out = count).is_ok();
        } else if let Some(block) = self.block(size).filter(|&block| !board.hit_test(block)) {
            match game.phase() {
                Phase::Countdown(_) => game.set_next_block(block.kind),
                _ => is_done &= game.set_block(block).is_ok(),
            }
        } else if let Some(block) = was_falling {
            let at_the_top = block.moved(-block.top_row(), 0);
            is_done &= game.move_block(at_the_top).is_ok();
        }
        game.call(|engine, host| engine.set_tiles(self.tiles(), host));
        is_done &= game.set_rules(rules).is_ok();
        debug_assert!(is_done, "all that can fail was checked");
        Ok(left_out)
    }

    fn tiles(&self) -> Tiles {
        let mut tiles = Tiles::EMPTY;
        for (height, row) in (0..u8::MAX).zip(self.rows_from_floor()) {
            for (x, cell) in (0..Size::MAX_WIDTH).zip(row) {
                tiles.set(x, height, cell.tile());
            }
        }
        tiles
    }

    /// A run of locks from this page: a page for each of `blocks`, and a last one with the result.
    /// `size` is that of the board that they come from. Pass the pages to [`write()`](super::write).
    ///
    /// # Errors
    /// If a block is partly outside the page's field.
    pub fn followed_by<I: IntoIterator<Item = Block, IntoIter: Clone>>(
        self,
        size: Size,
        blocks: I,
    ) -> Result<impl Iterator<Item = Self> + Clone + use<'a, I>, FitError> {
        let pieces = (blocks.into_iter()).map(move |block| PageBlock::of(size, block));
        if pieces.clone().any(|piece| piece.is_none()) {
            return Err(FitError::BlockOutside);
        }
        Ok(pieces.chain([None]).scan(self, |next, piece| {
            let mut page = Self { piece, ..*next };
            page.flags.lock = true;
            *next = page.next_page();
            Some(page)
        }))
    }
}

/// Puts the current block and the queue in `game`, and gives the count of those that had no room.
fn script<R: Rng>(quiz: Quiz, game: &mut Tetris<R>) -> Result<usize, ScriptError> {
    let mut kinds = [quiz.current()].into_iter().chain(quiz.queue());
    let script: List<BlockType, LONGEST_SCRIPT> = kinds.by_ref().take(LONGEST_SCRIPT).collect();
    game.script_blocks(&script, AfterScript::Deal)?;
    game.set_held(quiz.held());
    Ok(kinds.count())
}
