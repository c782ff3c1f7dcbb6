use core::{fmt, iter};

use super::digits::Digits;
use super::field::{CELLS, WIDTH, cell_of, value_of};
use super::piece::{Piece, TURNS};
use super::units::Units;
use super::{Cause, Comment, Flags, Page, ReadError};
use crate::Cell;

/// Finds the fumen in `text` and checks all of it, in time linear in its length.
///
/// The text may be a bare fumen or a URL, with `?` and white space anywhere in the data, which ends
/// at a `&` or a `#`. URL escapes such as `%40` are not undone.
///
/// # Errors
/// If there is no fumen of version 115 or 110, or any of its pages is damaged.
pub fn read(text: &str) -> Result<Fumen<'_>, ReadError> {
    let mut reader = Reader::new(text)?;
    if reader.digits.is_at_end() {
        return Err(Cause::NoPages.at(reader.digits.position()));
    }
    reader.advance()?;
    let (at_first_page, mut page_count) = (reader, 1);
    while !reader.digits.is_at_end() {
        reader.advance()?;
        page_count += 1;
    }
    Ok(Fumen {
        at_first_page,
        page_count,
    })
}

/// A fumen that [`read`] has found to be sound. It has at least one page.
#[derive(Clone, Copy)]
pub struct Fumen<'a> {
    at_first_page: Reader<'a>,
    page_count: usize,
}

impl<'a> Fumen<'a> {
    /// The first page.
    #[must_use]
    pub const fn first(&self) -> Page<'a> {
        self.at_first_page.page
    }

    /// How many pages there are.
    #[must_use]
    pub const fn page_count(&self) -> usize {
        self.page_count
    }

    /// The pages, each decoded when it is asked for.
    pub fn pages(&self) -> impl Iterator<Item = Page<'a>> + Clone + use<'a> {
        let readers = iter::successors(Some(self.at_first_page), |&(mut reader)| {
            if reader.digits.is_at_end() {
                return None;
            }
            let advanced = reader.advance();
            debug_assert!(advanced.is_ok(), "every page was checked");
            advanced.ok().map(|()| reader)
        });
        readers.map(|reader| reader.page)
    }
}

impl fmt::Debug for Fumen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.pages()).finish()
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    digits: Digits<'a>,
    /// How many cells a field stores. Version 110 leaves out the top two rows.
    cells: u32,
    /// How many of the coming pages have no field part.
    unchanged_pages: u32,
    /// The page that was read last.
    page: Page<'a>,
}

/// The version and the offset of every prefix such as `v115@`.
fn prefixes(text: &str) -> impl Iterator<Item = (u16, usize)> {
    let windows = text.as_bytes().windows(PREFIX_LENGTH).enumerate();
    windows.filter_map(|(offset, window)| match window {
        [b'v' | b'm' | b'd', digits @ .., b'@'] if digits.iter().all(u8::is_ascii_digit) => {
            let append = |number, digit: &u8| 10 * number + u16::from(digit - b'0');
            Some((digits.iter().fold(0, append), offset))
        }
        _ => None,
    })
}

const PREFIX_LENGTH: usize = "v115@".len();

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Result<Self, ReadError> {
        let preference = |&(version, _): &(u16, usize)| (version != 115, version != 110);
        let (cells, offset) = match prefixes(text).min_by_key(preference) {
            Some((115, offset)) => (CELLS, offset),
            Some((110, offset)) => (CELLS - 2 * WIDTH as u32, offset),
            Some((version, offset)) => return Err(Cause::Version(version).at(offset)),
            None => return Err(Cause::NoPrefix.at(0)),
        };
        let start = offset + PREFIX_LENGTH;
        Ok(Self {
            digits: Digits::new(text.get(start..).unwrap_or_default(), start),
            cells,
            unchanged_pages: 0,
            page: Page::new(),
        })
    }

    fn advance(&mut self) -> Result<(), ReadError> {
        self.page = self.page.next_page();
        match self.unchanged_pages.checked_sub(1) {
            Some(fewer) => self.unchanged_pages = fewer,
            None => self.field()?,
        }
        let has_comment = self.action()?;
        if has_comment {
            self.page.comment = Comment::of_text(Units::read(&mut self.digits)?);
        }
        Ok(())
    }

    /// Reads runs, each of which adds the same number, less 8, to the values of some cells.
    fn field(&mut self) -> Result<(), ReadError> {
        let mut cells = self
            .page
            .field
            .cells_mut()
            .skip((CELLS - self.cells) as usize);
        let mut left = self.cells;
        while left > 0 {
            let position = self.digits.position();
            let (change, more) = split(self.digits.number(2)?, self.cells);
            let length = more + 1;
            left = (left.checked_sub(length)).ok_or(Cause::RunTooLong.at(position))?;
            for cell in cells.by_ref().take(length as usize) {
                let value = (value_of(*cell) + change).checked_sub(8);
                *cell = value.and_then(cell_of).ok_or(Cause::BadCell.at(position))?;
            }
            if (change, length) == (8, self.cells) {
                self.unchanged_pages = self.digits.number(1)?;
            }
        }
        Ok(())
    }

    /// Reads the block and the flags, and tells whether a comment follows.
    fn action(&mut self) -> Result<bool, ReadError> {
        let position = self.digits.position();
        let (rest, colour) = split(self.digits.number(3)?, 8);
        let (rest, turn) = split(rest, 4);
        let (bits, index) = split(rest, self.cells);
        if let Some(Cell::Locked(kind)) = cell_of(colour) {
            let piece = Piece::at_index(kind, TURNS[turn as usize], index + (CELLS - self.cells));
            self.page.piece = Some(piece.ok_or(Cause::BlockOutside.at(position))?);
        }
        if bits >= 32 {
            return Err(Cause::BadFlags.at(position));
        }
        let [rise, mirror, guideline_colours, has_comment, no_lock] =
            [1, 2, 4, 8, 16].map(|bit| bits & bit != 0);
        self.page.flags = Flags {
            lock: !no_lock,
            rise,
            mirror,
            guideline_colours,
        };
        Ok(has_comment)
    }
}

/// The quotient and the remainder.
#[inline]
fn split(number: u32, base: u32) -> (u32, u32) {
    debug_assert!(base > 0);
    (number / base.max(1), number % base.max(1))
}
