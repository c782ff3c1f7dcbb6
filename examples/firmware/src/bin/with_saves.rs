//! Measures saving and loading with postcard: two games and the buffer, all on the stack.

#![no_std]
#![no_main]

use core::hint::black_box;

use blockfall::save::MAX_POSTCARD_BYTES;
use blockfall::{Rules, Tetris};

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut game = Tetris::with_rules_and_seed(*black_box(&Rules::GUIDELINE), black_box(1));
    let mut buffer = [0; MAX_POSTCARD_BYTES];
    while !game.is_over() {
        game.hard_drop();
        let bytes = save(&game, &mut buffer).expect("any game fits");
        assert!(loads_as(black_box(bytes), &game));
    }
    blockfall_firmware::finish()
}

#[inline(never)]
fn save<'a>(game: &Tetris, buffer: &'a mut [u8]) -> postcard::Result<&'a mut [u8]> {
    postcard::to_slice(game, buffer)
}

#[inline(never)]
fn loads_as(bytes: &[u8], game: &Tetris) -> bool {
    postcard::from_bytes::<Tetris>(bytes).as_ref() == Ok(game)
}
