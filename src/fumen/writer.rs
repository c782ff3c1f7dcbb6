use core::fmt;

use super::digits::DigitWriter;
use super::field::{CELLS, Field, TURNS, value_of};
use super::units::{BASE, escape};
use super::{Comment, Page};
use crate::Cell;

/// The most that the length of a comment, and a count of unchanged pages, have digits for.
const LONGEST_COMMENT: usize = 4095;
const MOST_UNCHANGED_PAGES: usize = 63;

/// Writes `pages` as one fumen of version 115, with the digits that editors give.
///
/// The iterator is cloned to look ahead. No pages at all are written as one empty page.
///
/// ```
/// use blockfall::fumen;
///
/// let mut text = String::new();
/// fumen::write(&mut text, fumen::read("v110@7eAA4G")?.pages())?;
/// assert_eq!(text, "v115@vhAAgH");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Only if `out` fails, which a `String` never does.
pub fn write<'a>(
    out: &mut impl fmt::Write,
    pages: impl IntoIterator<Item = Page<'a>, IntoIter: Clone>,
) -> fmt::Result {
    let mut out = DigitWriter::start(out)?;
    let mut pages = pages.into_iter();
    let mut page = pages.next().unwrap_or_default();
    // What a reader will have, before it reads the page's own data.
    let mut base = Page::new();
    let mut unchanged_pages = 0;
    loop {
        if unchanged_pages > 0 {
            unchanged_pages -= 1;
        } else {
            write_field(&mut out, &base.field, &page.field)?;
            if page.field == base.field {
                unchanged_pages = count_unchanged(page, pages.clone());
                out.number(unchanged_pages, 1)?;
            }
        }
        let has_comment = page.comment != base.comment;
        out.number(action(&page, has_comment), 3)?;
        if has_comment {
            write_comment(&mut out, page.comment)?;
            page.comment = page.comment.as_stored();
        } else {
            page.comment = base.comment;
        }
        let Some(next) = pages.next() else {
            return Ok(());
        };
        base = page.next_page();
        page = next;
    }
}

/// How many of the pages that follow `page` have just the field that the one before leaves.
fn count_unchanged<'a>(mut page: Page<'a>, following: impl Iterator<Item = Page<'a>>) -> u32 {
    let is_unchanged = |next: &Page<'a>| {
        let before = core::mem::replace(&mut page, *next);
        before.next_page().field == next.field
    };
    let within_reach = following.take(MOST_UNCHANGED_PAGES);
    within_reach.take_while(is_unchanged).count() as u32
}

fn write_field(out: &mut DigitWriter<impl fmt::Write>, base: &Field, field: &Field) -> fmt::Result {
    let pairs = base.cells().zip(field.cells());
    let mut changes = (pairs.map(|(old, new)| 8 + value_of(new) - value_of(old))).peekable();
    while let Some(change) = changes.next() {
        let mut more = 0;
        while changes.next_if_eq(&change).is_some() {
            more += 1;
        }
        out.number(change * CELLS + more, 2)?;
    }
    Ok(())
}

fn action(page: &Page, has_comment: bool) -> u32 {
    let block = page.piece.map_or(0, |piece| {
        let turn = TURNS.iter().take_while(|&&state| state != piece.state);
        value_of(Cell::Locked(piece.kind)) + 8 * turn.count() as u32 + 32 * piece.index()
    });
    let bits = u32::from(page.flags.rise)
        + 2 * u32::from(page.flags.mirror)
        + 4 * u32::from(page.flags.guideline_colours)
        + 8 * u32::from(has_comment)
        + 16 * u32::from(!page.flags.lock);
    block + 32 * CELLS * bits
}

fn write_comment(out: &mut DigitWriter<impl fmt::Write>, comment: Comment) -> fmt::Result {
    let mut characters = comment.units().flat_map(escape).take(LONGEST_COMMENT);
    let length = characters.clone().count();
    out.number(length as u32, 2)?;
    for _ in 0..length.div_ceil(4) {
        let (mut group, mut place) = (0, 1);
        for character in characters.by_ref().take(4) {
            group += u32::from(character - b' ') * place;
            place *= BASE;
        }
        out.number(group, 5)?;
    }
    Ok(())
}
