use core::fmt;

use super::digits::{Digits, unescape_first};
use super::field::{CELLS, PageBlock, TURNS, cell_of, value_of};
use super::units::Units;
use super::{Cause, Comment, Flags, Page, ReadError};
use crate::Cell;

/// Version 110 leaves out the top two rows.
const CELLS_OF_V110: u32 = CELLS - 20;

/// Finds the fumen in `text` and checks all of it, in time linear in its length.
///
/// The text may be a bare fumen, a URL with or without escapes such as `%40`, or a sentence that has
/// one in it. `?` and white space may be anywhere in the data. It ends with the first page that is
/// followed by a `&`, a `#`, punctuation, or white space and something that is no page.
///
/// # Errors
/// If there is no fumen of version 115 or 110, or any of its pages is damaged.
pub fn read(text: &str) -> Result<Fumen<'_>, ReadError> {
    let mut reader = PageReader::new(text)?;
    if reader.digits.is_at_end() {
        return Err(Cause::NoPages.at(reader.digits.position()));
    }
    reader.advance()?;
    let at_first_page = reader;
    let mut page_count = 1;
    while !reader.digits.is_at_end() {
        let may_be_a_word = reader.digits.follows_space && reader.unchanged_pages == 0;
        match reader.advance() {
            Err(_) if may_be_a_word => break,
            result => result?,
        }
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
    at_first_page: PageReader<'a>,
    page_count: usize,
}

impl<'a> Fumen<'a> {
    /// The first page.
    pub const fn first(&self) -> Page<'a> {
        self.at_first_page.page
    }

    /// How many pages there are.
    pub const fn page_count(&self) -> usize {
        self.page_count
    }

    /// The pages, each decoded when it is asked for.
    pub fn pages(&self) -> impl Iterator<Item = Page<'a>> + Clone + use<'a> {
        let mut reader = self.at_first_page;
        (0..self.page_count).map(move |index| {
            if index > 0 {
                let advanced = reader.advance();
                debug_assert!(advanced.is_ok(), "every page was checked");
            }
            reader.page
        })
    }
}

impl fmt::Debug for Fumen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.pages()).finish()
    }
}

#[derive(Clone, Copy)]
struct PageReader<'a> {
    digits: Digits<'a>,
    /// How many cells a field stores.
    cells: u32,
    /// How many of the coming pages have no field part.
    unchanged_pages: u32,
    /// The page that was read last.
    page: Page<'a>,
}

/// A prefix such as `v115@`.
struct Prefix<'a> {
    version: u16,
    offset: usize,
    data: &'a str,
}

impl<'a> Prefix<'a> {
    fn at(text: &'a str, offset: usize) -> Option<Self> {
        let rest = text.get(offset..)?.strip_prefix(['v', 'm', 'd'])?;
        let (digits, rest) = rest.split_at_checked(3)?;
        let append = |number: u16, digit: u8| {
            (digit.is_ascii_digit()).then(|| 10 * number + u16::from(digit - b'0'))
        };
        Some(Self {
            version: digits.bytes().try_fold(0, append)?,
            offset,
            data: unescape_first(rest).filter(|&(sign, _)| sign == '@')?.1,
        })
    }
}

impl<'a> PageReader<'a> {
    fn new(text: &'a str) -> Result<Self, ReadError> {
        let prefix = (0..text.len())
            .filter_map(|offset| Prefix::at(text, offset))
            .min_by_key(|prefix| (prefix.version != 115, prefix.version != 110))
            .ok_or(Cause::NoPrefix.at(0))?;
        let cells = match prefix.version {
            115 => CELLS,
            110 => CELLS_OF_V110,
            other => return Err(Cause::Version(other).at(prefix.offset)),
        };
        Ok(Self {
            digits: Digits::new(prefix.data, text.len()),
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
        let not_stored = (CELLS - self.cells) as usize;
        let mut cells = self.page.field.cells_mut().skip(not_stored);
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
            let piece =
                PageBlock::at_index(kind, TURNS[turn as usize], index + (CELLS - self.cells));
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
