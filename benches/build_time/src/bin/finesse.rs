use std::hint::black_box;

use blockfall::search::Placements;
use blockfall::{Rules, Tetris};

fn main() {
    let game = Tetris::with_rules_and_seed(black_box(Rules::GUIDELINE), 1);
    let block = game.block().expect("a new game has a block");
    let placements = Placements::new(game.board(), block, game.rules());
    for placement in placements.iter() {
        println!("{:?}", placements.finesse(placement));
    }
}
