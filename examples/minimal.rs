//! The smallest honest front end: a seeded game that plays itself, drawn as text.
//!
//!     cargo run --example minimal

use std::time::Duration;

use blockfall::Action::{self, HardDrop, MoveLeft, MoveRight, Rotate};
use blockfall::{Cell, Tetris};

const FRAME: Duration = Duration::from_millis(250);

/// What the player presses for each block. A real game reads a keyboard instead.
const KEYS: [&[Action]; 4] = [
    &[MoveLeft, MoveLeft, MoveLeft, MoveLeft],
    &[MoveRight, MoveRight, MoveRight, MoveRight],
    &[Rotate, MoveLeft],
    &[MoveRight],
];

fn main() {
    let mut game = Tetris::from_seed(7);
    for keys in KEYS.iter().cycle() {
        for &action in keys.iter().chain(&[HardDrop]) {
            game.apply(action);
            game.update(FRAME);
        }
        draw(&game);
        if let Some(cause) = game.game_over() {
            println!("Game over: {cause}");
            break;
        }
    }
}

fn draw(game: &Tetris) {
    for y in 0..game.height() {
        let row: String = (0..game.width())
            .map(|x| match game.cell(x, y) {
                Some(Cell::Locked(_) | Cell::Garbage) => "[]",
                Some(Cell::Falling(_)) => "()",
                Some(Cell::Ghost(_)) => "::",
                _ => " .",
            })
            .collect();
        println!("|{row}|");
    }
    let next: String = game.previews().map(|block| block.kind.letter()).collect();
    let (score, lines) = (game.score(), game.lines());
    println!("score {score}  lines {lines}  next {next}\n");
}
