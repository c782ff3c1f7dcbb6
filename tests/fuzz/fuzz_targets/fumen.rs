//! Any text is an error that points into it, or pages that can be written, read again and loaded.

#![no_main]

use blockfall::fumen::{self, Page};
use blockfall::{Rules, Tetris};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Few inputs would find a prefix by themselves, and fewer a sound field.
    for start in ["", "v115@", "v110@", "v115@vh/"] {
        check(&format!("{start}{text}"));
    }
});

fn check(text: &str) {
    let pages: Vec<Page> = match fumen::read(text) {
        Ok(fumen) => fumen.pages().collect(),
        Err(error) => return assert!(text.is_char_boundary(error.position())),
    };
    let mut written = String::new();
    fumen::write(&mut written, pages.iter().copied()).unwrap();
    let again = fumen::read(&written).unwrap();
    assert_eq!(again.page_count(), pages.len());

    // A longer comment may be cut, since a character that came unescaped can take three.
    let is_short = |page: &Page| page.comment().chars().count() <= 4095 / 12;
    let keeps_comments = pages.iter().all(is_short);
    for (page, again) in pages.iter().zip(again.pages()) {
        assert_eq!(page.with_comment(""), again.with_comment(""));
        assert!(!keeps_comments || *page == again);
    }

    for rules in [Rules::GUIDELINE, Rules::NES] {
        let (page, fresh) = (
            pages[pages.len() - 1],
            Tetris::with_rules_and_seed(rules, 0),
        );
        let mut game = fresh.clone();
        if page.load_into(&mut game).is_ok() {
            let back = Page::from_game(&game).unwrap();
            assert!(back.rows_from_floor().eq(page.rows_from_floor()));
            assert!(game.block().is_none_or(|block| !game.hit_test(block)));
        } else {
            assert_eq!(game, fresh);
        }
    }
}
