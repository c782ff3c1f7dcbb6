//! Reads a stack that is drawn as text.

mod error;
mod line;

pub use error::PictureError;
use line::{Content, DrawnRow};

use super::{Size, TileRow, Tiles};

/// Rows of equal width.
pub(crate) struct Picture {
    pub tiles: Tiles,
    pub height: u8,
    /// Zero while it is not known.
    pub width: u8,
}

impl Picture {
    /// Reads at most `max_rows` rows, each `width` wide; with no width, the first row sets it.
    pub fn parse(text: &str, width: Option<u8>, max_rows: u8) -> Result<Self, PictureError> {
        let mut picture = Self {
            tiles: Tiles::EMPTY,
            height: 0,
            width: width.unwrap_or(0),
        };
        let mut stated_count = None;
        // A blank line or a border under the rows ends them. This is the error if more follow.
        let mut ended = None;
        for (line, text) in (1..).zip(line::split(text)) {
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
