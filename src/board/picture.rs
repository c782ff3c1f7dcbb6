//! A board to and from text.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Board, Size, TileRow, Tiles};
use crate::board::Tile;
use crate::lines::Lines;
use crate::piece::BlockType;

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
        let (rows, size) = (picture.height, Size::new(picture.width, picture.height, 0));
        let size = size.or(Err(PictureError::TooFewRows { rows }))?;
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
            match read_line(line, text)? {
                Content::Blank if has_rows => {
                    ended.get_or_insert(PictureError::BlankLine { line });
                }
                Content::Border(not_a_row) if has_rows => {
                    ended.get_or_insert(not_a_row);
                }
                Content::Blank | Content::Border(_) => {}
                Content::Count(count, _) if !has_rows && stated_count.is_none() => {
                    stated_count = Some((line, count));
                }
                Content::Count(_, not_a_row) => return Err(not_a_row),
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

error! { PictureError:
    Self::UnknownCell { line, column, found } =>
        "line {line}, column {column}: {found:?} is not a cell; \
        use . or _ for empty, and #, X, G or one of ZSLJITO for filled";
    Self::RowTooLong { line, column, width } =>
        "line {line}, column {column}: the row has more than {width} cells";
    Self::RowTooShort { line, column, width } =>
        "line {line}, column {column}: the row has fewer than {width} cells";
    Self::TooTall { line, column, max_rows } =>
        "line {line}, column {column}: the picture has more than {max_rows} rows";
    Self::BlankLine { line } =>
        "line {line}, column 1: a blank line between rows; draw an empty row as dots";
    Self::TooFewRows { rows } => "a whole board has at least 4 rows, not {rows}";
    Self::WrongCount { line, count, rows } =>
        "line {line}: the count of rows is {count}, but the picture has {rows}";
    Self::LoneWall { line, column } =>
        "line {line}, column {column}: the row has one wall; draw both or neither";
}

const WALLS: [char; 4] = ['|', '│', '┃', '║'];
const EMPTY_CELLS: [char; 2] = ['.', '_'];

/// What one line of a picture is.
///
/// ```text
/// 2             a count
/// |T...|        a row, here between walls
/// |TTGG|
/// +----+        a border
/// ```
enum Content<'a> {
    Blank,
    /// These two have the error for a line that is out of place.
    Count(u16, PictureError),
    Border(PictureError),
    Row(DrawnRow<'a>),
}

/// The text of a row's cells, and where it begins.
struct DrawnRow<'a> {
    cells: &'a str,
    pub line: usize,
    pub column: usize,
    spaces_are_empty: bool,
}

fn read_line(line: usize, text: &str) -> Result<Content<'_>, PictureError> {
    let column = 1 + text.chars().take_while(|c| c.is_whitespace()).count();
    let text = text.trim();
    let Some(found) = text.chars().next() else {
        return Ok(Content::Blank);
    };
    let not_a_row = PictureError::UnknownCell {
        line,
        column,
        found,
    };
    // A number as long as a row is more likely a row of noughts and ones.
    if let (Ok(count), true) = (text.parse(), text.len() < Size::MIN_SIDE.into()) {
        return Ok(Content::Count(count, not_a_row));
    }
    if is_border(text) {
        return Ok(Content::Border(not_a_row));
    }
    let (cells, column, has_walls) = match text.strip_prefix(WALLS) {
        Some(rest) => {
            let cells = rest.strip_suffix(WALLS);
            let lone_wall = PictureError::LoneWall { line, column };
            (cells.ok_or(lone_wall)?, column + 1, true)
        }
        None if text.ends_with(WALLS) => {
            let column = column + text.chars().skip(1).count();
            return Err(PictureError::LoneWall { line, column });
        }
        None => (text, column, false),
    };
    Ok(Content::Row(DrawnRow {
        cells,
        line,
        column,
        // Beside dots, spaces would be padding, and reading them as cells would move the stack.
        spaces_are_empty: has_walls && !cells.contains(EMPTY_CELLS),
    }))
}

/// Whether `text` is a floor or a lid: a rule, with or without corners.
fn is_border(text: &str) -> bool {
    let is_corner = |c| matches!(c, '+' | '|' | '\u{2500}'..='\u{257F}');
    let is_rule = |c| matches!(c, '-' | '=' | '─' | '━' | '═');
    let rule = text.strip_prefix(is_corner).unwrap_or(text);
    let rule = rule.strip_suffix(is_corner).unwrap_or(rule);
    !rule.is_empty() && rule.chars().all(is_rule)
}

impl DrawnRow<'_> {
    pub fn tiles(&self) -> impl Iterator<Item = Result<Option<Tile>, PictureError>> {
        let line = self.line;
        let cells = (self.column..).zip(self.cells.chars());
        cells.map(move |(column, found)| match found {
            _ if EMPTY_CELLS.contains(&found) => Ok(None),
            ' ' | '\u{A0}' if self.spaces_are_empty => Ok(None),
            '#' | 'X' | 'x' | 'G' | 'g' => Ok(Some(Tile::Garbage)),
            _ => match BlockType::from_letter(found) {
                Some(kind) => Ok(Some(Tile::Of(kind))),
                None => Err(PictureError::UnknownCell {
                    line,
                    column,
                    found,
                }),
            },
        })
    }
}
