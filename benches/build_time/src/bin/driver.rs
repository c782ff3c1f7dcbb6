use std::hint::black_box;

use blockfall::input::{Handling, InputDriver};
use blockfall::{Action, Rules, Tetris, rules::FRAME};

fn main() {
    let mut game = Tetris::with_rules_and_seed(black_box(Rules::GUIDELINE), 1);
    let mut driver = InputDriver::new(black_box(Handling::MODERN));
    driver.press(&mut game, black_box(Action::HardDrop));
    driver.update(&mut game, FRAME);
    println!("{game}");
}
