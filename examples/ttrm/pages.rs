//! A round as a fumen.

use blockfall::fumen::Page;
use blockfall::{Edit, Tetris};

use crate::player::Observer;

/// A page for each lock: the stack, the piece where it locks, and the hold and previews as a quiz.
#[derive(Default)]
pub struct Pages {
    pub pages: Vec<Page<'static>>,
    /// How many lack cells that are above a fumen's 23 rows.
    pub cut: usize,
}

impl Observer for Pages {
    fn before_lock(&mut self, game: &Tetris) {
        let size = game.rules().size();
        let whole = Page::from_game(game).and_then(|page| page.with_block(size, game.ghost()));
        self.cut += usize::from(whole.is_err());
        let mut page = whole.unwrap_or_else(|_| {
            let mut lower = game.clone();
            for _ in 23..size.total_rows() {
                lower
                    .edit(Edit::RemoveRow { y: -4 })
                    .expect("it is the 24th row");
            }
            let page = Page::from_game(&lower).and_then(|page| page.with_block(size, None));
            let page = page.expect("23 rows are left");
            page.with_block(size, game.ghost()).unwrap_or(page)
        });
        if let Some(before) = self.pages.last() {
            page = page.with_flags(before.next_page().flags());
        }
        self.pages.push(page);
    }
}
