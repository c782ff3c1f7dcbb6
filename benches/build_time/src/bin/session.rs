use std::hint::black_box;

use blockfall::input::{Handling, Input, Session};
use blockfall::{Action, Rules, Tetris, rules::FRAME};

fn main() {
    let game = Tetris::with_rules_and_seed(black_box(Rules::GUIDELINE), 1);
    let mut session = Session::new(game, black_box(Handling::MODERN));
    session.apply(black_box(Input::Press(Action::HardDrop)));
    session.update(FRAME);
    println!("{}", session.game);
}
