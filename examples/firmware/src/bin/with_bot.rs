//! Measures the game with the bot, using hold and the preview, and no text formatting.

#![no_std]
#![no_main]

use core::hint::black_box;

use blockfall::bot::Bot;
use blockfall::{Rules, Tetris};

#[cortex_m_rt::entry]
fn main() -> ! {
    let bot = black_box(Bot::default().with_hold(true).with_preview(true));
    let mut lines = 0;
    for rules in &[Rules::CLASSIC, Rules::GUIDELINE, Rules::NES] {
        let mut game = Tetris::with_rules_and_seed(*black_box(rules), black_box(1));
        for _ in 0..30 {
            bot.play_block(&mut game);
        }
        lines += game.lines();
    }
    blockfall_firmware::print_hex(c"lines=", lines);
    blockfall_firmware::finish()
}
