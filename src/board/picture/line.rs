//! What one line of a picture is.
//!
//! ```text
//! 2             a count
//! |T...|        a row, here between walls
//! |TTGG|
//! +----+        a border
//! ```

use super::PictureError;
use crate::board::{Size, Tile};
use crate::piece::BlockType;

const WALLS: [char; 4] = ['|', '│', '┃', '║'];
const EMPTY_CELLS: [char; 2] = ['.', '_'];

pub(super) enum Content<'a> {
    Blank,
    Count(u16, Character),
    Border(Character),
    Row(DrawnRow<'a>),
}

/// A character and its place, kept in case the line that it begins is out of place.
pub(super) struct Character {
    line: usize,
    column: usize,
    found: char,
}

/// The text of a row's cells, and where it begins.
pub(super) struct DrawnRow<'a> {
    cells: &'a str,
    pub line: usize,
    pub column: usize,
    spaces_are_empty: bool,
}

pub(super) fn read(line: usize, text: &str) -> Result<Content<'_>, PictureError> {
    let column = 1 + text.chars().take_while(|c| c.is_whitespace()).count();
    let text = text.trim();
    let Some(found) = text.chars().next() else {
        return Ok(Content::Blank);
    };
    let first = Character {
        line,
        column,
        found,
    };
    // A number as long as a row is more likely a row of noughts and ones.
    if let (Ok(count), true) = (text.parse(), text.len() < Size::MIN_SIDE.into()) {
        return Ok(Content::Count(count, first));
    }
    if is_border(text) {
        return Ok(Content::Border(first));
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

impl Character {
    pub fn unknown_cell(self) -> PictureError {
        PictureError::UnknownCell {
            line: self.line,
            column: self.column,
            found: self.found,
        }
    }
}
