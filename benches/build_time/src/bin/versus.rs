use std::hint::black_box;

use blockfall::input::{Handling, Input, Session};
use blockfall::versus::{Match, Side};
use blockfall::{Action, Rules, Tetris, rules::FRAME};

fn main() {
    let game = Tetris::with_rules_and_seed(black_box(Rules::GUIDELINE), 1);
    let player = Session::new(game, black_box(Handling::MODERN));
    let mut versus = Match::new([player.clone(), player], 2);
    versus.apply(Side::Left, black_box(Input::Press(Action::HardDrop)));
    versus.update(FRAME);
    versus.frame(black_box([Some(Action::Hold), None]));
    println!("{}{}", versus.player(Side::Left).game, versus.checksum());
}
