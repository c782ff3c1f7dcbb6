//! Changing the stack.

use rand_core::Rng;

use super::{Cell, Engine, Event, Host, Tetris};
use crate::board::{EditError, PictureError, TileRow, Tiles};
use crate::rules::GameOver;

/// A change to the locked cells, for bombs, power-ups and editors.
///
/// `x` and `y` are visible coordinates, and a negative `y` is a hidden row. In `cells`, bit `x`
/// puts garbage in column `x`.
///
/// ```
/// use blockfall::{Cell, Edit, Tetris};
///
/// let mut game = Tetris::from_seed(1);
/// game.edit(Edit::RaiseRow { cells: 0b01_0101_0101 })?;
/// game.edit(Edit::SetCell { x: 0, y: 19, cell: Cell::Empty })?;
/// assert_eq!(game.stack().to_string(), "..#.#.#.#.\n");
/// # Ok::<(), blockfall::EditError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' docs cover their fields")]
pub enum Edit {
    /// Makes a cell `Empty`, `Garbage` or `Locked`. A `Falling` or `Ghost` cell is empty in the stack.
    SetCell { x: u8, y: i32, cell: Cell },
    /// Removes a row. Those above it move down.
    RemoveRow { y: i32 },
    /// Makes row `y` a new one. What was there, and all above it, moves up.
    InsertRow { y: i32, cells: u32 },
    /// Raises a row from the floor, as garbage rises: with no room, it ends the game.
    RaiseRow { cells: u32 },
}

/// ## The stack
impl<R: Rng> Tetris<R> {
    /// Replaces the locked cells with a picture, as [`Board::load_stack`](crate::Board::load_stack)
    /// does. A type's letter is a cell of that type; `#`, `X` and `G` are garbage. It cancels a spin
    /// that the falling block has earned. Full rows stay until the next lock.
    ///
    /// [`stack`](Self::stack) writes a picture that loads back the same.
    ///
    /// # Errors
    /// If the picture is malformed or does not fit the board. Nothing changes.
    pub fn load_stack(&mut self, picture: &str) -> Result<(), PictureError> {
        self.call(|engine, host| engine.load_stack(picture, host))
    }

    /// Makes one change to the locked cells. The falling block keeps a spin that it has earned,
    /// unless it has to move. Rows that become full stay until the next lock.
    ///
    /// # Errors
    /// If a cell is outside the board, or an inserted row would push the stack out of the top.
    /// Nothing changes.
    pub fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        self.call(|engine, host| engine.edit(edit, host))
    }
}

impl Engine {
    pub fn load_stack(&mut self, picture: &str, host: &mut Host) -> Result<(), PictureError> {
        self.set_tiles(self.board().parse_stack(picture)?, host);
        Ok(())
    }

    /// They must fit the board.
    pub fn set_tiles(&mut self, tiles: Tiles, host: &mut Host) {
        let old = core::mem::replace(&mut self.tiles, tiles);
        if host.is_listening() {
            self.tell_cells_since(&old, &mut |event| host.tell(event));
        }
        self.replace_stack(host);
    }

    pub fn edit(&mut self, edit: Edit, host: &mut Host) -> Result<(), EditError> {
        let mut no_room = GameOver::BlockOut;
        match edit {
            Edit::SetCell { x, y, cell } => {
                let height = self.height_of(y)?;
                if x >= self.board().width() {
                    return Err(EditError::Outside);
                }
                self.tiles.set(x, height, cell.tile());
            }
            Edit::RemoveRow { y } => self.tiles.remove(self.height_of(y)?),
            Edit::InsertRow { y, cells } => self.insert_row(self.height_of(y)?, cells)?,
            Edit::RaiseRow { cells } => {
                no_room = GameOver::GarbageOut;
                self.checked_row(cells)?;
                self.make_way_for_garbage(1, host);
                if self.board().stack_top() == 0 && !self.is_over() {
                    self.stop(no_room, host);
                    return Ok(());
                }
                self.insert_row(0, cells)?;
            }
        }
        self.position.set_stack(&self.tiles);
        host.tell(Event::Edited(edit));
        self.settle(no_room, host);
        Ok(())
    }

    /// How far above the floor visible row `y` is.
    pub(super) fn height_of(&self, y: i32) -> Result<u8, EditError> {
        let size = self.rules.size;
        let height = u8::try_from(i64::from(size.visible_rows()) - 1 - i64::from(y)).ok();
        (height.filter(|&height| height < size.total_rows())).ok_or(EditError::Outside)
    }

    fn checked_row(&self, cells: u32) -> Result<TileRow, EditError> {
        (cells >> self.board().width() == 0)
            .then(|| TileRow::garbage(cells))
            .ok_or(EditError::Outside)
    }

    fn insert_row(&mut self, height: u8, cells: u32) -> Result<(), EditError> {
        let row = self.checked_row(cells)?;
        if self.board().stack_top() == 0 {
            return Err(EditError::NoRoom);
        }
        self.tiles.insert(height, row);
        Ok(())
    }

    /// Makes the tiles the stack, as one that the falling block has never met.
    pub(super) fn replace_stack(&mut self, host: &mut Host) {
        self.position.set_stack(&self.tiles);
        self.fall.cancel_spin();
        self.settle(GameOver::BlockOut, host);
    }
}
