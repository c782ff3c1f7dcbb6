//! A board to and from text.

mod line;

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Board, Size, TileRow, Tiles};
use crate::lines::Lines;
use line::{Content, DrawnRow};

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

/// Rows of equal width.
struct Picture {
    tiles: Tiles,
    height: u8,
    /// Zero while it is not known.
    width: u8,
}

impl Picture {
    /// Reads at most `max_rows` rows, each `width` wide; with no width, the first row sets it.
    fn parse(text: &str, width: Option<u8>, max_rows: u8) -> Result<Self, PictureError> {
        let mut picture = Self {
            tiles: Tiles::EMPTY,
            height: 0,
            width: width.unwrap_or(0),
        };
        let mut stated_count = None;
        // A blank line or a border under the rows ends them. This is the error if more follow.
        let mut ended = None;
        for (line, text) in Lines::new(text) {
            let has_rows = picture.height > 0;
            match line::read(line, text)? {
                Content::Blank if has_rows => {
                    ended.get_or_insert(PictureError::BlankLine { line });
                }
                Content::Border(not_a_row) if has_rows => {
                    ended.get_or_insert(not_a_row.unknown_cell());
                }
                Content::Blank | Content::Border(_) => {}
                Content::Count(count, _) if !has_rows && stated_count.is_none() => {
                    stated_count = Some((line, count));
                }
                Content::Count(_, not_a_row) => return Err(not_a_row.unknown_cell()),
                Content::Row(row) => picture.push(&row, max_rows, ended)?,
            }
        }
        let rows = picture.height;
        match stated_count {
            Some((line, count)) if count != u16::from(rows) => {
                Err(PictureError::WrongCount { line, count, rows })
            }
            _ => Ok(picture),
        }
    }

    /// Adds a row at the bottom, or tells the leftmost fault in it.
    fn push(
        &mut self,
        drawn: &DrawnRow,
        max_rows: u8,
        ended: Option<PictureError>,
    ) -> Result<(), PictureError> {
        let (line, mut column) = (drawn.line, drawn.column);
        // A line of words is reported as that, wherever it stands.
        drawn.tiles().next().transpose()?;
        if let Some(error) = ended {
            return Err(error);
        }
        if self.height >= max_rows {
            return Err(PictureError::TooTall {
                line,
                column,
                max_rows,
            });
        }
        let (narrowest, widest) = match self.width {
            0 => (Size::MIN_SIDE, Size::MAX_WIDTH),
            width => (width, width),
        };

        let mut row = TileRow(0);
        let mut count = 0;
        for tile in drawn.tiles() {
            let tile = tile?;
            if count == widest {
                return Err(PictureError::RowTooLong {
                    line,
                    column,
                    width: widest,
                });
            }
            row.set(count, tile);
            count += 1;
            column += 1;
        }
        if count < narrowest {
            return Err(PictureError::RowTooShort {
                line,
                column,
                width: narrowest,
            });
        }
        self.tiles.insert(0, row);
        self.width = count;
        self.height += 1;
        Ok(())
    }
}

/// Why a picture was refused. Lines and columns count from 1, as in an editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' docs cover their fields")]
pub enum PictureError {
    /// The character `found` is not a cell.
    UnknownCell {
        line: usize,
        column: usize,
        found: char,
    },
    /// The row goes on past `width` cells.
    RowTooLong {
        line: usize,
        column: usize,
        width: u8,
    },
    /// The row ends before `width` cells.
    RowTooShort {
        line: usize,
        column: usize,
        width: u8,
    },
    /// This row is one more than `max_rows`.
    TooTall {
        line: usize,
        column: usize,
        max_rows: u8,
    },
    /// A blank line has rows above and below it.
    BlankLine { line: usize },
    /// The picture has too few `rows` to be a whole board.
    TooFewRows { rows: u8 },
    /// The number above the picture is `count`, but the picture has `rows` rows.
    WrongCount { line: usize, count: u16, rows: u8 },
    /// The row has this bar for one wall, and none for the other.
    LoneWall { line: usize, column: usize },
}

impl PictureError {
    const fn line_and_column(self) -> Option<(usize, usize)> {
        match self {
            Self::UnknownCell { line, column, .. }
            | Self::RowTooLong { line, column, .. }
            | Self::RowTooShort { line, column, .. }
            | Self::TooTall { line, column, .. }
            | Self::LoneWall { line, column } => Some((line, column)),
            Self::BlankLine { line } => Some((line, 1)),
            Self::TooFewRows { .. } | Self::WrongCount { .. } => None,
        }
    }
}

impl fmt::Display for PictureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.line_and_column() {
            write!(f, "line {line}, column {column}: ")?;
        }
        match self {
            Self::UnknownCell { found, .. } => write!(
                f,
                "{found:?} is not a cell; use . or _ for empty, and #, X, G or one of ZSLJITO for filled"
            ),
            Self::RowTooLong { width, .. } => write!(f, "the row has more than {width} cells"),
            Self::RowTooShort { width, .. } => write!(f, "the row has fewer than {width} cells"),
            Self::TooTall { max_rows, .. } => {
                write!(f, "the picture has more than {max_rows} rows")
            }
            Self::BlankLine { .. } => {
                f.write_str("a blank line between rows; draw an empty row as dots")
            }
            Self::TooFewRows { rows } => write!(f, "a whole board has at least 4 rows, not {rows}"),
            Self::WrongCount { line, count, rows } => write!(
                f,
                "line {line}: the count of rows is {count}, but the picture has {rows}"
            ),
            Self::LoneWall { .. } => f.write_str("the row has one wall; draw both or neither"),
        }
    }
}

impl core::error::Error for PictureError {}
