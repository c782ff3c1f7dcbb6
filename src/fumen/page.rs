use core::fmt;

use super::field::{EMPTY_ROW, Field, HEIGHT, PageBlock, Row, cell_of, value_of};
use super::units::Units;
use super::{Comment, FitError, Quiz};
use crate::{Block, Cell, Size};

/// One page of a fumen: a stack of 10 by 23 cells, a block over it, and a comment.
///
/// The stack is the one before the block locks. `Display` writes the page as a fumen of its own.
///
/// ```
/// use blockfall::Cell;
/// use blockfall::fumen::Page;
///
/// let mut row = [Cell::Garbage; 10];
/// row[9] = Cell::Empty;
/// assert_eq!(Page::new().with_rows([row])?.to_string(), "v115@bhI8KeAgH");
/// # Ok::<(), blockfall::fumen::FitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page<'a> {
    pub(super) field: Field,
    pub(super) piece: Option<PageBlock>,
    pub(super) flags: Flags,
    pub(super) comment: Comment<'a>,
}

/// What happens between a page and the next, and how an editor colours it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flags {
    /// The block locks and full rows are erased. Without this, nothing rises or is mirrored either.
    pub lock: bool,
    /// After the lock, the garbage row rises into the stack.
    pub rise: bool,
    /// After that, the stack is mirrored.
    pub mirror: bool,
    /// Editors use the Guideline's colours for the whole fumen if its first page has this.
    pub guideline_colours: bool,
}

/// The flags of an editor's first page: a lock, and the Guideline's colours.
impl Default for Flags {
    fn default() -> Self {
        Self {
            lock: true,
            rise: false,
            mirror: false,
            guideline_colours: true,
        }
    }
}

impl<'a> Page<'a> {
    /// An empty page with the default flags.
    pub fn new() -> Self {
        Self {
            field: Field::EMPTY,
            piece: None,
            flags: Flags::default(),
            comment: Comment::EMPTY,
        }
    }

    /// The 23 rows of the stack. A cell is `Empty`, `Locked` or, if it is grey, `Garbage`.
    pub fn rows_from_floor(
        &self,
    ) -> impl DoubleEndedIterator<Item = [Cell; 10]> + ExactSizeIterator + Clone {
        self.field.rows.iter().rev().copied()
    }

    /// The row under the floor, which waits to [rise](Flags::rise).
    pub const fn garbage_row(&self) -> [Cell; 10] {
        self.field.garbage
    }

    /// The page's block, as far from the floor and the left wall of a board of `size` as it is from
    /// the page's. It may float, overlap the stack, or stick out of a smaller board.
    pub fn block(&self, size: Size) -> Option<Block> {
        self.piece.map(|piece| piece.block(size))
    }

    getters! {
        /// The page's flags.
        flags: Flags;
        /// The text that the page shows: its own, or else the one before, with a quiz played forward.
        comment: Comment<'a>;
    }

    /// The blocks of the comment's quiz. `None` if it has no quiz, or none with a block left.
    pub fn quiz(&self) -> Option<Quiz<'a>> {
        self.comment.quiz()
    }

    /// The page with this stack, from the floor up. `Falling` and `Ghost` cells count as empty.
    ///
    /// # Errors
    /// If a cell above the 23rd row is filled.
    pub fn with_rows(
        mut self,
        rows: impl IntoIterator<Item = [Cell; 10]>,
    ) -> Result<Self, FitError> {
        let mut rows = rows.into_iter().map(locked_cells);
        self.field.set_rows_from_floor(rows.by_ref().take(HEIGHT));
        let above = (HEIGHT + 1..=usize::MAX).zip(rows);
        if let Some((height, _)) = above.filter(|(_, row)| *row != EMPTY_ROW).last() {
            let [height, room] = [height, HEIGHT].map(|rows| rows.try_into().unwrap_or(u8::MAX));
            return Err(FitError::TooHigh { height, room });
        }
        Ok(self)
    }

    /// The page with this row under the floor.
    #[must_use]
    pub fn with_garbage_row(mut self, row: [Cell; 10]) -> Self {
        self.field.garbage = locked_cells(row);
        self
    }

    /// The page with a block, or none. `size` is that of the board that the block comes from.
    ///
    /// # Errors
    /// If the block is partly outside the page's field.
    pub fn with_block(self, size: Size, block: Option<Block>) -> Result<Self, FitError> {
        let inside = |block| PageBlock::of(size, block).ok_or(FitError::BlockOutside);
        let piece = block.map(inside).transpose()?;
        Ok(Self { piece, ..self })
    }

    /// The page with these flags.
    #[must_use]
    pub const fn with_flags(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }

    /// The page with this comment. Writing cuts it to the 4,095 characters that the format holds,
    /// of which a space or a `!` takes three, and a character beyond Latin-1 six or twelve.
    #[must_use]
    pub fn with_comment(self, text: &'a str) -> Self {
        let comment = Comment::of_text(Units::of_text(text));
        Self { comment, ..self }
    }

    /// The page that an editor would add after this one: the flags have been carried out, a quiz has
    /// moved on, and there is no block.
    #[must_use]
    pub fn next_page(&self) -> Self {
        let mut next = Self {
            field: self.field,
            piece: None,
            flags: Flags {
                guideline_colours: false,
                ..Flags::default()
            },
            comment: self.comment.carried_over(),
        };
        if !self.flags.lock {
            return next;
        }
        if let Some(piece) = self.piece {
            piece.stamp(&mut next.field);
        }
        next.field.erase_lines();
        if self.flags.rise {
            next.field.rise();
        }
        if self.flags.mirror {
            next.field.mirror();
        }
        next.comment = next.comment.after_lock(self.piece.map(|piece| piece.kind));
        next
    }
}

fn locked_cells(row: Row) -> Row {
    row.map(|cell| cell_of(value_of(cell)).unwrap_or_default())
}

impl Default for Page<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::write(f, [*self])
    }
}
