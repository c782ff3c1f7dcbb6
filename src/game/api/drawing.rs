use core::fmt;
use core::time::Duration;

use crate::board::{Board, Tile};
use crate::game::timeline::NoControls;
use crate::game::{Cell, ClearedRows, Joins, Phase, Stage, Tetris};
use crate::piece::{Block, BlockType};
use crate::rules::{GameOver, Grade, Levels, Progress, Rules, Spin};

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
    #[must_use]
    pub fn cell(&self, x: u8, y: u8) -> Option<Cell> {
        (x < self.width() && y < self.height()).then(|| self.engine.cell(x, y.into(), self.ghost()))
    }

    /// The number of columns.
    #[must_use]
    pub const fn width(&self) -> u8 {
        self.rules().size.width()
    }

    /// The number of visible rows.
    #[must_use]
    pub const fn height(&self) -> u8 {
        self.rules().size.visible_rows()
    }

    /// The coming blocks that the player may see, next first, each at its entry point. Draw them
    /// with [`Block::preview_cells`].
    pub fn previews(&self) -> impl ExactSizeIterator<Item = Block> + Clone {
        self.engine.previews()
    }

    /// The score.
    #[must_use]
    pub const fn score(&self) -> u64 {
        self.engine.tally.score
    }

    /// The number of lines cleared.
    #[must_use]
    pub const fn lines(&self) -> u32 {
        self.engine.tally.lines
    }

    /// The level.
    #[must_use]
    pub const fn level(&self) -> u32 {
        self.engine.tally.level
    }

    /// Whether the game has ended. From then on no move and no time changes it.
    #[must_use]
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
    #[must_use]
    pub const fn is_won(&self) -> bool {
        matches!(self.game_over(), Some(GameOver::GoalReached))
    }

    /// The game's rules.
    #[must_use]
    pub const fn rules(&self) -> &Rules {
        self.engine.rules()
    }

    /// The locked cells, without the falling block.
    #[must_use]
    pub const fn board(&self) -> &Board {
        self.engine.board()
    }

    /// The falling block. There is none during a delay or once the game is over.
    #[must_use]
    pub const fn block(&self) -> Option<Block> {
        self.engine.block()
    }

    /// Where a hard drop would put the falling block.
    #[must_use]
    pub fn ghost(&self) -> Option<Block> {
        self.engine.ghost()
    }

    /// The type in the hold slot.
    #[must_use]
    pub const fn held(&self) -> Option<BlockType> {
        self.engine.position.held()
    }

    /// The held block as it would enter. Draw it with [`Block::preview_cells`].
    #[must_use]
    pub fn held_block(&self) -> Option<Block> {
        self.engine.held_block()
    }

    /// Whether [`hold`](Self::hold) would work now.
    #[must_use]
    pub fn can_hold(&self) -> bool {
        self.engine.can_hold()
    }

    /// The number of blocks that have locked.
    #[must_use]
    pub const fn blocks_locked(&self) -> u32 {
        self.engine.blocks_locked()
    }

    /// The [`combo`](crate::Lock::combo) count of the last lock, or `None` if it cleared no line.
    #[must_use]
    pub const fn combo(&self) -> Option<u32> {
        (self.engine.position.clears_in_a_row() as u32).checked_sub(1)
    }

    /// How many of the last clears in a row were four lines or a spin.
    #[must_use]
    pub const fn back_to_back(&self) -> u16 {
        self.engine.position.back_to_back()
    }

    /// Whether the last clear was four lines or a spin, so that another would be back-to-back.
    #[must_use]
    pub const fn is_back_to_back_ready(&self) -> bool {
        self.back_to_back() > 0
    }

    /// The grade that the score has earned, under [TGM's levels](Levels::Tgm).
    #[must_use]
    pub fn grade(&self) -> Option<Grade> {
        let tally = &self.engine.tally;
        (self.rules().levels == Levels::Tgm).then(|| Grade::new(tally.score, tally.checkpoints))
    }

    /// The time played: all that has passed from the first block's entry until the game ended.
    #[must_use]
    pub const fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.engine.clock)
    }

    /// How long the host may sleep before the game changes by itself; `None` if it never will.
    #[must_use]
    pub fn time_until_next(&self) -> Option<Duration> {
        (self.engine.nanos_until_next(&NoControls)).map(Duration::from_nanos)
    }

    /// What the game is doing.
    #[must_use]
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
    #[must_use]
    pub fn fall_progress(&self) -> Option<Progress> {
        self.engine.fall_progress()
    }

    /// How far the lock delay has run, while the block rests on something.
    #[must_use]
    pub fn lock_progress(&self) -> Option<Progress> {
        self.engine.fall()?.lock_timer(self.rules())
    }

    /// How many more shifts and turns will restart the lock delay. `None` if no block is falling, or
    /// if the [rules](crate::rules::LockReset) don't count them.
    ///
    /// ```
    /// use blockfall::{Rules, Tetris};
    ///
    /// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
    /// while game.move_down() {}
    /// game.move_left();
    /// assert_eq!(game.resets_left(), Some(14));
    /// ```
    #[must_use]
    pub fn resets_left(&self) -> Option<u8> {
        (self.engine.fall()?.falling()).resets_left(self.rules().lock_reset())
    }

    /// The spin that the falling block would earn if it locked now. One in the air has none, as it
    /// would have to drop first.
    #[must_use]
    pub fn spin(&self) -> Spin {
        let resting = self.engine.fall().filter(|fall| fall.is_resting());
        resting.map_or(Spin::None, |fall| fall.spin(self.board(), self.rules()))
    }

    /// Whether visible row `y` has a garbage cell, so that its clear would count as one of garbage.
    #[must_use]
    pub fn is_garbage_row(&self, y: u8) -> bool {
        (0..self.width()).any(|x| self.engine.tile(x, y.into()) == Some(Tile::Garbage))
    }

    /// Which neighbours of the locked, falling or ghost cell at `(x, y)` belong to the same block. A clear
    /// or an edit cuts a block apart. Garbage, and a stack that was loaded from a picture, have no joins.
    #[must_use]
    pub fn joins(&self, x: u8, y: u8) -> Joins {
        self.engine.joins(x, y).unwrap_or_default()
    }

    /// What is in a hidden row, for games that show blocks entering above the field. `above` is 0
    /// for the row right over the top visible one. `None` outside the hidden rows.
    #[must_use]
    pub fn hidden_cell(&self, x: u8, above: u8) -> Option<Cell> {
        let is_inside = x < self.width() && above < self.rules().size.hidden_rows();
        is_inside.then(|| self.engine.cell(x, -1 - i32::from(above), self.ghost()))
    }

    /// The locked cells alone, with their types and any in hidden rows, as a picture that
    /// [`load_stack`](Self::load_stack) reads back the same.
    pub fn stack(&self) -> impl fmt::Display + use<'_, R> {
        self.engine.stack()
    }
}
