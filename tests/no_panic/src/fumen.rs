use core::fmt;
use core::iter::Copied;
use core::slice::Iter;

use blockfall::fumen::{Comment, Fumen, Page, Quiz, ReadError, read, write};

use crate::*;

impl fmt::Write for Sink {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        sink(text);
        black_box(Ok(()))
    }
}

pub fn keep() {
    sink(read as *const ());
    sink(write as fn(&mut Sink, Copied<Iter<'static, Page<'static>>>) -> fmt::Result);
    keep! {
        Fumen: first page_count;
        Page: new default eq garbage_row block flags comment quiz next_page;
        Quiz: held current;
        Page: with_garbage_row with_block with_flags with_comment from_board board;
        Comment: is_empty is_quiz eq;
        ReadError: cause position;
    }
    keep_calls! {
        (fumen: &Fumen) => drain(Fumen::pages(fumen));
        (page: &Page) => drain_both_ends(Page::rows_from_floor(page));
        (page: Page, rows: &[[Cell; 10]]) => Page::with_rows(page, rows.iter().copied());
        (game: &Game) => Page::from_game(game);
        (page: &Page, game: &mut Game) => Page::load_into(page, game);
        (page: Page, size: Size, blocks: &[Block]) =>
            Page::followed_by(page, size, blocks.iter().copied()).map(drain);
        (quiz: &Quiz) => drain(Quiz::queue(quiz));
        (comment: &Comment) => drain(Comment::chars(comment));
    }
}
