//! Changing the stack.

use rand_core::Rng;

use super::{Cell, Event, Listener, Stage, Tetris, ignore};
use crate::board::{EditError, PictureError, Tile, TileRow};
use crate::rules::{GameOver, LastMove};

/// A change to the locked cells, for bombs, power-ups and editors.
///
/// `x` and `y` are visible coordinates, and a negative `y` is a hidden row. In `cells`, bit `x`
/// puts garbage in column `x`.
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

/// Changing the stack.
///
/// These score nothing. If a change would overlap the falling block, the block moves up to the
/// nearest free position; if there is none, the game ends. Rows that become full stay until the
/// next lock. The stack can be changed even after the game is over.
impl<R: Rng> Tetris<R> {
    /// Replaces the locked cells with a picture, as [`Board::load_stack`](crate::Board::load_stack)
    /// does. A type's letter is a cell of that type; `#`, `X` and `G` are garbage. It sends no event,
    /// and cancels a spin that the falling block has earned.
    ///
    /// [`stack`](Self::stack) writes a picture that loads back the same.
    ///
    /// # Errors
    /// If the picture is malformed or does not fit the board. Nothing changes.
    pub fn load_stack(&mut self, picture: &str) -> Result<(), PictureError> {
        self.tiles = self.board().parse_stack(picture)?;
        self.replace_stack();
        Ok(())
    }

    /// Makes one change to the locked cells. The falling block keeps a spin that it has earned,
    /// unless it has to move.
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
    ///
    /// # Errors
    /// If a cell is outside the board, or an inserted row would push the stack out of the top.
    /// Nothing changes.
    pub fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        self.edit_with(edit, ignore)
    }

    /// [`edit`](Self::edit), with each [`Event`] passed to `on_event`.
    ///
    /// # Errors
    /// As for [`edit`](Self::edit).
    pub fn edit_with(
        &mut self,
        edit: Edit,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), EditError> {
        let emit = &mut on_event;
        match edit {
            Edit::SetCell { x, y, cell } => {
                let (height, is_inside) = (self.height_of(y)?, x < self.width());
                let row = self
                    .tiles
                    .0
                    .get_mut(usize::from(height))
                    .filter(|_| is_inside);
                row.ok_or(EditError::Outside)?.set(x, tile_of(cell));
            }
            Edit::RemoveRow { y } => self.tiles.remove(self.height_of(y)?),
            Edit::InsertRow { y, cells } => self.insert_row(self.height_of(y)?, cells)?,
            Edit::RaiseRow { cells } => {
                self.checked_row(cells)?;
                self.make_way_for_garbage(1, emit);
                if self.board().stack_top() == 0 && !self.is_over() {
                    self.stop(GameOver::GarbageOut, emit);
                    return Ok(());
                }
                self.insert_row(0, cells)?;
            }
        }
        self.position.set_stack(&self.tiles);
        emit.hear(Event::Edited(edit));
        if !self.lift_block() {
            let is_garbage = matches!(edit, Edit::RaiseRow { .. });
            self.stop(
                if is_garbage {
                    GameOver::GarbageOut
                } else {
                    GameOver::BlockOut
                },
                emit,
            );
        }
        Ok(())
    }

    /// How far above the floor visible row `y` is.
    fn height_of(&self, y: i32) -> Result<u8, EditError> {
        let height = u8::try_from(i64::from(self.height()) - 1 - i64::from(y)).ok();
        (height.filter(|&height| height < self.board().total_rows())).ok_or(EditError::Outside)
    }

    fn checked_row(&self, cells: u32) -> Result<TileRow, EditError> {
        (cells >> self.width() == 0)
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
    pub(super) fn replace_stack(&mut self) {
        self.position.set_stack(&self.tiles);
        self.cancel_spin();
        if !self.lift_block() {
            self.stop(GameOver::BlockOut, &mut ignore);
        }
    }

    pub(super) fn cancel_spin(&mut self) {
        if let Stage::Falling(falling) = &mut self.stage {
            falling.last_move = LastMove::Other;
        }
    }

    /// Lifts the falling block out of a stack that has changed under it; `false` if it has no room.
    pub(super) fn lift_block(&mut self) -> bool {
        let Stage::Falling(falling) = &mut self.stage else {
            return true;
        };
        let board = self.position.board();
        while board.hit_test(falling.block) {
            if falling.block.top_row() <= 0 {
                return false;
            }
            (falling.block, falling.last_move) = (falling.block.moved(-1, 0), LastMove::Other);
            // The rows that it falls from here are new ground, so they renew its lock delay.
            falling.lowest_row -= 1;
        }
        falling.has_touched |= board.supports(falling.block);
        true
    }
}

const fn tile_of(cell: Cell) -> Option<Tile> {
    match cell {
        Cell::Locked(kind) => Some(Tile::Of(kind)),
        Cell::Garbage => Some(Tile::Garbage),
        Cell::Empty | Cell::Falling(_) | Cell::Ghost(_) => None,
    }
}
