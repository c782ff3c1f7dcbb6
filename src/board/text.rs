//! A board to and from text.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Board, Picture, PictureError, Size, Tiles};

impl Board {
    /// Replaces the stack with a picture: rows top first, the last on the floor.
    ///
    /// `.` and `_` are empty. `#`, `X`, `G` and the letter of a [`BlockType`](crate::BlockType) are
    /// filled. Letter case, line endings, a byte order mark, indentation and blank lines around the
    /// picture don't matter. Full rows stay until they are erased.
    ///
    /// The number of rows may stand on a line above them. A row may have a `|` for each wall, and
    /// can then draw its empty cells as spaces. A floor or a lid such as `+----+` is passed over.
    ///
    /// # Errors
    /// If a character is not a cell, a row is not as wide as the board or has one wall, there are
    /// too many rows, a blank line splits them or their stated number is wrong. Nothing changes.
    pub fn load_stack(&mut self, picture: &str) -> Result<(), PictureError> {
        self.parse_stack(picture)?.draw_on(self);
        Ok(())
    }

    pub(crate) fn parse_stack(&self, picture: &str) -> Result<Tiles, PictureError> {
        Ok(Picture::parse(picture, Some(self.width), self.height)?.tiles)
    }
}

/// Draws every row, hidden ones too, as `.` and `#`. The text parses back to an equal board.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows_from_floor().rev() {
            for x in 0..self.width {
                f.write_char(if row >> x & 1 == 1 { '#' } else { '.' })?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {{\n{self}}}")
    }
}

/// Reads a whole board, as wide and as tall as the picture. To put a stack into a board of a given
/// size, use [`Board::load_stack`].
impl FromStr for Board {
    type Err = PictureError;

    fn from_str(text: &str) -> Result<Self, PictureError> {
        let picture = Picture::parse(text, None, Size::MAX_ROWS)?;
        // Parsing has checked every other limit.
        let size =
            Size::new(picture.width, picture.height, 0).map_err(|_| PictureError::TooFewRows {
                rows: picture.height,
            })?;
        let mut board = Self::with_size(size);
        picture.tiles.draw_on(&mut board);
        Ok(board)
    }
}
