//! What a renderer sees: the visible field, without walls or hidden rows.

use core::fmt::{self, Write};

use super::Tetris;
use crate::board::{Tile, Tiles};
use crate::piece::{Block, BlockType};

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

/// Drawing. `x` counts columns from the left and `y` rows from the top, both from 0.
impl<R> Tetris<R> {
    /// The number of columns.
    #[must_use]
    pub const fn width(&self) -> u8 {
        self.rules.size.width()
    }

    /// The number of visible rows.
    #[must_use]
    pub const fn height(&self) -> u8 {
        self.rules.size.visible_rows()
    }

    /// What is at `(x, y)`; `None` outside the visible field.
    #[must_use]
    pub fn cell(&self, x: u8, y: u8) -> Option<Cell> {
        (x < self.width() && y < self.height())
            .then(|| self.cell_with_ghost(x, y.into(), self.ghost()))
    }

    /// What is in a hidden row, for games that show blocks entering above the field. `above` is 0
    /// for the row right over the top visible one. `None` outside the hidden rows.
    #[must_use]
    pub fn hidden_cell(&self, x: u8, above: u8) -> Option<Cell> {
        let is_inside = x < self.width() && above < self.rules.size.hidden_rows();
        is_inside.then(|| self.cell_with_ghost(x, -1 - i32::from(above), self.ghost()))
    }

    /// Every visible cell as `(x, y, cell)`, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (u8, u8, Cell)> + Clone {
        let ghost = self.ghost();
        (0..self.height()).flat_map(move |y| {
            (0..self.width()).map(move |x| (x, y, self.cell_with_ghost(x, y.into(), ghost)))
        })
    }

    /// The locked cells alone, with their types and any in hidden rows, as a picture that
    /// [`load_stack`](Self::load_stack) reads back the same.
    pub fn stack(&self) -> impl fmt::Display + use<'_, R> {
        StackPicture(&self.tiles, self.width())
    }

    fn cell_with_ghost(&self, x: u8, y: i32, ghost: Option<Block>) -> Cell {
        let row = y + i32::from(self.rules.size.hidden_rows());
        let col = x + 1;
        let covering = |block: Option<Block>| {
            block
                .filter(|block| block.covers(row, col.into()))
                .map(|block| block.kind)
        };
        let tiles = self
            .tiles
            .0
            .get((i32::from(self.height()) - 1 - y) as usize);
        match tiles.and_then(|tiles| tiles.get(x)) {
            Some(Tile::Of(kind)) => Cell::Locked(kind),
            Some(Tile::Garbage) => Cell::Garbage,
            None => match covering(self.block()) {
                Some(kind) => Cell::Falling(kind),
                None => covering(ghost).map_or(Cell::Empty, Cell::Ghost),
            },
        }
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
            .field("stage", &self.stage)
            .field("gravity_clock", &self.gravity_clock)
            .field("queue", &self.queue)
            .field("held", &self.held())
            .field("combo", &self.combo())
            .field("back_to_back", &self.back_to_back())
            .field("elapsed", &self.elapsed())
            .field("tally", &self.tally)
            .field("garbage", &self.garbage)
            .field("rng", &self.rng)
            .finish_non_exhaustive()
    }
}
