//! Any text is a picture that draws back the same, or an error that changes nothing.

#![no_main]

use blockfall::{Board, Tetris};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(board) = text.parse::<Board>() {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    let mut game = Tetris::from_seed(0);
    match game.load_stack(text) {
        Ok(()) => {
            let filled = text
                .chars()
                .filter(|cell| cell.is_alphabetic() || *cell == '#')
                .count();
            assert_eq!(game.board().to_string().matches('#').count(), filled);
            assert!(game.block().is_none_or(|block| !game.hit_test(block)));
        }
        Err(_) => assert_eq!(game, Tetris::from_seed(0)),
    }
});
