//! What a renderer sees: the visible field, without walls or hidden rows.

use core::fmt::{self, Write};

use super::{ClearedRows, Engine, Tetris};
use crate::board::{Tile, Tiles};
use crate::piece::{Block, BlockType};
use crate::rules::{GameOver, Progress};

/// What is in a cell of the visible field. It will gain no variants, so a renderer can match all.
///
/// ```
/// use blockfall::{Cell, Tetris};
///
/// let mut game = Tetris::from_seed(1);
/// game.load_stack("#.........")?;
/// assert_eq!(game.cell(0, 19), Some(Cell::Garbage));
/// assert_eq!(game.cell(9, 19), Some(Cell::Empty));
/// # Ok::<(), blockfall::PictureError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Cell {
    /// Nothing.
    #[default]
    Empty,
    /// A locked cell that came from a block of this type.
    Locked(BlockType),
    /// A locked cell that came from no block.
    Garbage,
    /// A cell of the falling block.
    Falling(BlockType),
    /// A cell that the falling block would fill if it were dropped. Every rule set reports it; draw
    /// it as empty for a game without a ghost.
    Ghost(BlockType),
}

/// One character: `.` if empty, `#` for garbage, a capital letter if locked, a small one if
/// falling, and `:` for the ghost.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

impl Cell {
    pub(crate) const fn letter(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Locked(kind) => kind.letter(),
            Self::Garbage => '#',
            Self::Falling(kind) => kind.letter().to_ascii_lowercase(),
            Self::Ghost(_) => ':',
        }
    }
}

/// Which neighbours of a cell belong to the same block, for skins that draw a block as one shape.
///
/// ```
/// use blockfall::{AfterScript, BlockType, Joins, Rules, Tetris};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// game.script_blocks(&[BlockType::O, BlockType::O], AfterScript::Deal)?;
/// game.hard_drop();
/// game.hard_drop();
/// // The top left cell of the lower square is not joined to the square on it.
/// assert_eq!(game.joins(4, 18), Joins { right: true, down: true, ..Joins::default() });
/// # Ok::<(), blockfall::ScriptError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Joins {
    /// The cell at `x - 1`.
    pub left: bool,
    /// The cell at `x + 1`.
    pub right: bool,
    /// The cell at `y - 1`.
    pub up: bool,
    /// The cell at `y + 1`.
    pub down: bool,
}

/// What a game is doing.
///
/// ```
/// use blockfall::{Phase, Rules, Tetris};
/// use core::time::Duration;
///
/// let rules = Rules::GUIDELINE.with_countdown(Duration::from_secs(3))?;
/// let mut game = Tetris::with_rules_and_seed(rules, 1);
/// game.update(Duration::from_millis(1500));
/// let Phase::Countdown(progress) = game.phase() else { unreachable!() };
/// assert_eq!(["3", "2", "1"][usize::from(progress.step_of(3))], "2");
/// # Ok::<(), blockfall::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// A block is in play.
    Falling,
    /// These rows are full, and stay on the board until the clear delay ends.
    Clearing(ClearedRows, Progress),
    /// The next block enters when the entry delay ends, or as soon as [there is one](crate::AfterScript::Wait).
    Entering(Progress),
    /// The game has ended.
    Over(GameOver),
    /// The first block enters when the [countdown](crate::Rules::with_countdown) ends.
    Countdown(Progress),
}

impl Engine {
    pub(super) fn ghost(&self) -> Option<Block> {
        self.block().map(|block| self.board().dropped(block))
    }

    pub fn fall_progress(&self) -> Option<Progress> {
        let in_the_air = self.fall().filter(|fall| !fall.is_resting())?;
        in_the_air.gravity_timer(&self.surroundings())
    }

    /// The ghost is passed in, so that a whole field needs it worked out only once.
    pub(super) fn cell(&self, x: u8, y: i32, ghost: Option<Block>) -> Cell {
        let row = y + i32::from(self.rules.size.hidden_rows());
        let col = i32::from(x) + 1;
        let covering =
            |block: Option<Block>| Some(block.filter(|block| block.covers(row, col))?.kind);
        match self.tile(x, y) {
            Some(Tile::Of(kind)) => Cell::Locked(kind),
            Some(Tile::Garbage) => Cell::Garbage,
            None => match covering(self.block()) {
                Some(kind) => Cell::Falling(kind),
                None => covering(ghost).map_or(Cell::Empty, Cell::Ghost),
            },
        }
    }

    pub(super) fn tile(&self, x: u8, y: i32) -> Option<Tile> {
        self.tiles.get(x, self.height_of(y).ok()?)
    }

    pub(super) fn joins(&self, x: u8, y: u8) -> Option<Joins> {
        let size = self.rules.size;
        let height = self.height_of(y.into()).ok().filter(|_| x < size.width())?;
        if self.tiles.get(x, height).is_some() {
            let row = self.tiles.joins(height);
            return Some(Joins {
                left: x > 0 && row.joins_right(x - 1),
                right: row.joins_right(x),
                up: row.joins_up(x),
                down: height > 0 && self.tiles.joins(height - 1).joins_up(x),
            });
        }
        let row = i32::from(y) + i32::from(size.hidden_rows());
        let col = i32::from(x) + 1;
        let falling = self.block()?;
        let ghost = self.board().dropped(falling);
        let is_falling = falling.covers(row, col);
        // A block hides the cells of its ghost that it overlaps.
        let is_shown = |row, col| match falling.covers(row, col) {
            true => is_falling,
            false => !is_falling && ghost.covers(row, col),
        };
        is_shown(row, col).then(|| Joins {
            left: is_shown(row, col - 1),
            right: is_shown(row, col + 1),
            up: is_shown(row - 1, col),
            down: is_shown(row + 1, col),
        })
    }

    pub(super) fn stack(&self) -> impl fmt::Display {
        StackPicture(&self.tiles, self.rules.size.width())
    }
}

struct StackPicture<'a>(&'a Tiles, u8);

impl fmt::Display for StackPicture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write(self.1, f)
    }
}

/// Draws the visible field, one line for each row and one character for each [`Cell`]. For a
/// picture to load again, see [`stack`](Tetris::stack).
impl<R> fmt::Display for Tetris<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (x, _, cell) in self.cells() {
            write!(f, "{cell}")?;
            if x + 1 == self.width() {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

impl<R: fmt::Debug> fmt::Debug for Tetris<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tetris")
            .field("field", &format_args!("\n{self}"))
            .field("stage", &self.engine.stage)
            .field("fall", &self.engine.fall())
            .field("gravity_clock", &self.engine.fall.beat())
            .field("queue", &self.engine.queue)
            .field("held", &self.held())
            .field("combo", &self.combo())
            .field("back_to_back", &self.back_to_back())
            .field("elapsed", &self.elapsed())
            .field("tally", &self.engine.tally)
            .field("garbage", &self.engine.garbage)
            .field("rng", &self.rng)
            .finish_non_exhaustive()
    }
}
