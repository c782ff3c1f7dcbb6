//! Measures the game alone: all three presets, every move and `update`, and no text formatting.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::time::Duration;

use blockfall::{Action, Pcg32, Rules, Tetris};

#[cortex_m_rt::entry]
fn main() -> ! {
    for rules in &[Rules::CLASSIC, Rules::GUIDELINE, Rules::NES] {
        // Hidden from the optimiser, so that it can leave out no rule and no move.
        let mut game = Tetris::with_rules(*black_box(rules), black_box(Pcg32::new(1, 1)));
        while !game.is_over() {
            for &action in black_box(Action::ALL) {
                game.apply(action);
                game.update(black_box(Duration::from_millis(300)));
            }
        }
        black_box(&game);
    }

    blockfall_firmware::finish()
}
