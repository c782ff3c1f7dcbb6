use core::fmt;

/// Why a picture was refused. Lines and columns count from 1, as in an editor.
///
/// ```
/// use blockfall::{Board, PictureError};
///
/// let error = Board::new().load_stack("####?#####").unwrap_err();
/// assert!(matches!(error, PictureError::UnknownCell { column: 5, .. }));
/// ```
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
                 use . or _ for empty, and #, X, G or one of ZSLJITO for filled"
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
            Self::WrongCount { line, count, rows } => write!(
                f,
                "line {line}: the count of rows is {count}, but the picture has {rows}"
            ),
            Self::LoneWall { line, column } => write!(
                f,
                "line {line}, column {column}: the row has one wall; draw both or neither"
            ),
        }
    }
}

impl core::error::Error for PictureError {}
