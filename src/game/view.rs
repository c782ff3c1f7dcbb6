//! What a renderer sees: the visible field, without walls or hidden rows.

use core::fmt::{self, Write};
use core::time::Duration;

use super::{ClearedRows, Engine, Stage, Tetris};
use crate::board::{Board, Tile, Tiles};
use crate::piece::{Block, BlockType};
use crate::rules::{GameOver, Grade, Levels, Progress, Rules, Spin};

/// What is in a cell of the visible field. It will gain no variants, so a renderer can match all.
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
    pub(super) const fn of(tile: Tile) -> Self {
        match tile {
            Tile::Of(kind) => Self::Locked(kind),
            Tile::Garbage => Self::Garbage,
        }
    }

    /// What the stack has there.
    pub(crate) const fn tile(self) -> Option<Tile> {
        match self {
            Self::Locked(kind) => Some(Tile::Of(kind)),
            Self::Garbage => Some(Tile::Garbage),
            Self::Empty | Self::Falling(_) | Self::Ghost(_) => None,
        }
    }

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

/// # Drawing and the score
///
/// `x` counts columns from the left and `y` visible rows from the top, both from 0.
impl<R> Tetris<R> {
    /// Every visible cell as `(x, y, cell)`, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (u8, u8, Cell)> + Clone {
        let ghost = self.ghost();
        (0..self.height()).flat_map(move |y| {
            (0..self.width()).map(move |x| (x, y, self.engine.cell(x, y.into(), ghost)))
        })
    }

    /// What is at `(x, y)`; `None` outside the visible field.
    pub fn cell(&self, x: u8, y: u8) -> Option<Cell> {
        (x < self.width() && y < self.height()).then(|| self.engine.cell(x, y.into(), self.ghost()))
    }

    /// The number of columns.
    pub const fn width(&self) -> u8 {
        self.rules().size.width()
    }

    /// The number of visible rows.
    pub const fn height(&self) -> u8 {
        self.rules().size.visible_rows()
    }

    /// The coming blocks that the player may see, next first, each at its entry point. Draw them
    /// with [`Block::preview_cells`].
    pub fn previews(&self) -> impl ExactSizeIterator<Item = Block> + Clone {
        self.engine.previews()
    }

    /// The score.
    pub const fn score(&self) -> u64 {
        self.engine.tally.score
    }

    /// The number of lines cleared.
    pub const fn lines(&self) -> u32 {
        self.engine.tally.lines
    }

    /// The level.
    pub const fn level(&self) -> u32 {
        self.engine.tally.level
    }

    /// Whether the game has ended. From then on no move and no time changes it.
    pub const fn is_over(&self) -> bool {
        self.engine.is_over()
    }

    /// Why the game ended, if it has.
    #[must_use]
    pub const fn game_over(&self) -> Option<GameOver> {
        match self.engine.stage {
            Stage::Over { cause, .. } => Some(cause),
            _ => None,
        }
    }

    /// Whether the game ended at its [goal](Rules::with_goal).
    pub const fn is_won(&self) -> bool {
        matches!(self.game_over(), Some(GameOver::GoalReached))
    }

    /// The game's rules.
    pub const fn rules(&self) -> &Rules {
        self.engine.rules()
    }

    /// The locked cells, without the falling block.
    pub const fn board(&self) -> &Board {
        self.engine.board()
    }

    /// The falling block. There is none during a delay or once the game is over.
    pub const fn block(&self) -> Option<Block> {
        self.engine.block()
    }

    /// Where a hard drop would put the falling block.
    pub fn ghost(&self) -> Option<Block> {
        self.block().map(|block| self.board().dropped(block))
    }

    /// The type in the hold slot.
    pub const fn held(&self) -> Option<BlockType> {
        self.engine.position.held()
    }

    /// The held block as it would enter. Draw it with [`Block::preview_cells`].
    pub fn held_block(&self) -> Option<Block> {
        self.engine.held_block()
    }

    /// Whether [`hold`](Self::hold) would work now.
    pub fn can_hold(&self) -> bool {
        self.engine.can_hold()
    }

    /// The number of blocks that have locked.
    pub const fn blocks_locked(&self) -> u32 {
        self.engine.blocks_locked()
    }

    /// The [`combo`](crate::Lock::combo) count of the last lock, or `None` if it cleared no line.
    pub const fn combo(&self) -> Option<u32> {
        self.engine.position.combo()
    }

    /// How many of the last clears in a row were four lines or a spin. From 1, another is back-to-back.
    pub const fn back_to_back(&self) -> u16 {
        self.engine.position.back_to_back()
    }

    /// The grade that the score has earned, under [TGM's levels](Levels::Tgm).
    pub fn grade(&self) -> Option<Grade> {
        let tally = &self.engine.tally;
        (self.rules().levels == Levels::Tgm).then(|| Grade::new(tally.score, tally.checkpoints))
    }

    /// The time played: all that has passed from the first block's entry until the game ended.
    pub const fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.engine.clock)
    }

    /// What the game is doing.
    pub fn phase(&self) -> Phase {
        match self.engine.stage {
            Stage::Countdown(delay) => Phase::Countdown(delay),
            Stage::Falling => Phase::Falling,
            Stage::Clearing { delay, .. } => {
                let rows = ClearedRows::new(self.board().full_rows(), self.rules().size);
                Phase::Clearing(rows, delay)
            }
            Stage::Entering(delay) => Phase::Entering(delay),
            Stage::Over { cause, .. } => Phase::Over(cause),
        }
    }

    /// How far the block is toward its next row, for drawing it between two. `None` if it rests or
    /// there is no gravity. If you use an [`InputDriver`](crate::input::InputDriver::fall_progress), ask that
    /// instead: only it knows of soft drop, and of the gravity that frames count.
    pub fn fall_progress(&self) -> Option<Progress> {
        self.engine.fall_progress()
    }

    /// How far the lock delay has run, while the block rests on something.
    pub fn lock_progress(&self) -> Option<Progress> {
        self.engine.fall()?.lock_timer(self.rules())
    }

    /// How many more shifts and turns will restart the lock delay. `None` if no block is falling, or
    /// if the [rules](crate::rules::LockReset) don't count them.
    pub fn resets_left(&self) -> Option<u8> {
        (self.engine.fall()?.falling()).resets_left(self.rules().lock_reset())
    }

    /// The spin that the falling block would earn if it locked now. One in the air has none, as it
    /// would have to drop first.
    pub fn spin(&self) -> Spin {
        let resting = self.engine.fall().filter(|fall| fall.is_resting());
        resting.map_or(Spin::None, |fall| fall.spin(self.board(), self.rules()))
    }

    /// Whether visible row `y` has a garbage cell, so that its clear would count as one of garbage.
    pub fn is_garbage_row(&self, y: u8) -> bool {
        (0..self.width()).any(|x| self.engine.tile(x, y.into()) == Some(Tile::Garbage))
    }

    /// Which neighbours of the locked, falling or ghost cell at `(x, y)` belong to the same block. A clear
    /// or an edit cuts a block apart. Garbage, and a stack that was loaded from a picture, have no joins.
    pub fn joins(&self, x: u8, y: u8) -> Joins {
        self.engine.joins(x, y).unwrap_or_default()
    }

    /// What is in a hidden row, for games that show blocks entering above the field. `above` is 0
    /// for the row right over the top visible one. `None` outside the hidden rows.
    pub fn hidden_cell(&self, x: u8, above: u8) -> Option<Cell> {
        let is_inside = x < self.width() && above < self.rules().size.hidden_rows();
        is_inside.then(|| self.engine.cell(x, -1 - i32::from(above), self.ghost()))
    }

    /// The locked cells alone, with their types and any in hidden rows, as a picture that
    /// [`load_stack`](Self::load_stack) reads back the same.
    pub fn stack(&self) -> impl fmt::Display + use<'_, R> {
        StackPicture(&self.engine.tiles, self.width())
    }
}

impl Engine {
    pub fn fall_progress(&self) -> Option<Progress> {
        let in_the_air = self.fall().filter(|fall| !fall.is_resting())?;
        in_the_air.gravity_timer(&self.surroundings())
    }

    /// The ghost is passed in, so that a whole field needs it worked out only once.
    fn cell(&self, x: u8, y: i32, ghost: Option<Block>) -> Cell {
        let row = y + i32::from(self.rules.size.hidden_rows());
        let col = i32::from(x) + 1;
        let covering =
            |block: Option<Block>| Some(block.filter(|block| block.covers(row, col))?.kind);
        match self.tile(x, y) {
            Some(tile) => Cell::of(tile),
            None => match covering(self.block()) {
                Some(kind) => Cell::Falling(kind),
                None => covering(ghost).map_or(Cell::Empty, Cell::Ghost),
            },
        }
    }

    fn tile(&self, x: u8, y: i32) -> Option<Tile> {
        self.tiles.get(x, self.height_of(y).ok()?)
    }

    fn joins(&self, x: u8, y: u8) -> Option<Joins> {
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
