//! Reads a stack that is drawn as text.

use core::fmt;

use super::Size;
use crate::piece::BlockType;

/// What fills a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tile {
    Garbage,
    Of(BlockType),
}

type PictureRow = [Option<Tile>; Size::MAX_WIDTH as usize];

/// Rows of equal width, top first.
pub(crate) struct Picture {
    rows: [PictureRow; Size::MAX_ROWS as usize],
    pub height: u8,
    pub width: u8,
}

impl Picture {
    /// Reads at most `max_rows` rows, each `width` wide; with no width, the first row sets it.
    pub fn parse(text: &str, width: Option<u8>, max_rows: u8) -> Result<Self, PictureError> {
        let mut parser = Parser {
            picture: Self {
                rows: [[None; Size::MAX_WIDTH as usize]; Size::MAX_ROWS as usize],
                height: 0,
                width: width.unwrap_or(0),
            },
            max_rows,
            line: 1,
            column: 0,
            cells: 0,
            blank_line: None,
            space: None,
        };
        let mut previous = '\n';
        for character in text.strip_prefix('\u{FEFF}').unwrap_or(text).chars() {
            match character {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => parser.end_line()?,
                _ => parser.read(character)?,
            }
            previous = character;
        }
        parser.end_line()?;
        Ok(parser.picture)
    }

    /// Each row as a container row's bits, with the cells set that `select` accepts.
    pub fn bits(&self, select: impl Fn(Tile) -> bool) -> impl DoubleEndedIterator<Item = u16> {
        self.rows.iter().take(self.height.into()).map(move |row| {
            row.iter().rfold(0, |bits, tile| {
                (bits | u16::from(tile.is_some_and(&select))) << 1
            })
        })
    }
}

struct Parser {
    picture: Picture,
    max_rows: u8,
    line: usize,
    /// The characters and the cells read so far on this line.
    column: usize,
    cells: u8,
    /// The first blank line after a row, and the first space after a cell: errors if more follows.
    blank_line: Option<usize>,
    space: Option<(usize, char)>,
}

impl Parser {
    fn read(&mut self, character: char) -> Result<(), PictureError> {
        self.column = self.column.saturating_add(1);
        let (line, column) = (self.line, self.column);
        if character.is_whitespace() {
            if self.cells > 0 {
                self.space.get_or_insert((column, character));
            }
            return Ok(());
        }
        if let Some((column, found)) = self.space {
            return Err(PictureError::UnknownCell {
                line,
                column,
                found,
            });
        }
        let tile = match character {
            '.' | '_' => None,
            '#' | 'X' | 'x' => Some(Tile::Garbage),
            found => match BlockType::from_letter(found) {
                Some(kind) => Some(Tile::Of(kind)),
                None => {
                    return Err(PictureError::UnknownCell {
                        line,
                        column,
                        found,
                    });
                }
            },
        };
        if let Some(line) = self.blank_line {
            return Err(PictureError::BlankLine { line });
        }
        let width = if self.picture.width == 0 {
            Size::MAX_WIDTH
        } else {
            self.picture.width
        };
        let mut rows = self.picture.rows.iter_mut().take(self.max_rows.into());
        let row = rows.nth(self.picture.height.into());
        let row = row.ok_or(PictureError::TooTall {
            line,
            column,
            max_rows: self.max_rows,
        })?;
        let cell = row.iter_mut().take(width.into()).nth(self.cells.into());
        *cell.ok_or(PictureError::RowTooLong {
            line,
            column,
            width,
        })? = tile;
        self.cells = self.cells.saturating_add(1);
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), PictureError> {
        if self.cells > 0 {
            let width = if self.picture.width == 0 {
                Size::MIN_SIDE
            } else {
                self.picture.width
            };
            if self.cells < width {
                let column = self
                    .space
                    .map_or(self.column.saturating_add(1), |space| space.0);
                return Err(PictureError::RowTooShort {
                    line: self.line,
                    column,
                    width,
                });
            }
            self.picture.width = self.cells;
            self.picture.height = self.picture.height.saturating_add(1);
        } else if self.picture.height > 0 {
            self.blank_line.get_or_insert(self.line);
        }
        self.line = self.line.saturating_add(1);
        (self.column, self.cells, self.space) = (0, 0, None);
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
}

impl fmt::Display for PictureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownCell {
                line,
                column,
                found,
            } => write!(
                f,
                "line {line}, column {column}: {found:?} is not a cell; \
                 use . or _ for empty, and #, X or one of ZSLJITO for filled"
            ),
            Self::RowTooLong {
                line,
                column,
                width,
            } => {
                write!(
                    f,
                    "line {line}, column {column}: the row has more than {width} cells"
                )
            }
            Self::RowTooShort {
                line,
                column,
                width,
            } => {
                write!(
                    f,
                    "line {line}, column {column}: the row has fewer than {width} cells"
                )
            }
            Self::TooTall {
                line,
                column,
                max_rows,
            } => {
                write!(
                    f,
                    "line {line}, column {column}: the picture has more than {max_rows} rows"
                )
            }
            Self::BlankLine { line } => {
                write!(
                    f,
                    "line {line}, column 1: a blank line between rows; draw an empty row as dots"
                )
            }
            Self::TooFewRows { rows } => write!(f, "a whole board has at least 4 rows, not {rows}"),
        }
    }
}

impl core::error::Error for PictureError {}
