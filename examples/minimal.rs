//! A seeded game that plays itself, drawn as text. It needs no other crate.
//!
//!     cargo run --example minimal

use std::io::{self, Write};
use std::time::Duration;

use blockfall::Action::{self, HardDrop, MoveLeft, MoveRight, Rotate};
use blockfall::{Cell, Tetris};

const FRAME: Duration = Duration::from_millis(250);

/// What the player presses for each block. `first_game` reads a keyboard instead.
const KEYS: [&[Action]; 4] = [
    &[MoveLeft, MoveLeft, MoveLeft, MoveLeft],
    &[MoveRight, MoveRight, MoveRight, MoveRight],
    &[Rotate, MoveLeft],
    &[MoveRight],
];

fn main() {
    // Writing fails only if nobody is reading any more.
    _ = play(&mut io::stdout());
}

fn play(out: &mut impl Write) -> io::Result<()> {
    let mut game = Tetris::from_seed(7);
    for keys in KEYS.iter().cycle() {
        for &action in keys.iter().chain(&[HardDrop]) {
            game.apply(action);
            game.update(FRAME);
        }
        draw(&game, out)?;
        if let Some(cause) = game.game_over() {
            return writeln!(out, "Game over: {cause}");
        }
    }
    Ok(())
}

fn draw(game: &Tetris, out: &mut impl Write) -> io::Result<()> {
    for y in 0..game.height() {
        let look = |x| match game.cell(x, y) {
            Some(Cell::Locked(_) | Cell::Garbage) => "[]",
            Some(Cell::Falling(_)) => "()",
            Some(Cell::Ghost(_)) => "::",
            _ => " .",
        };
        writeln!(out, "|{}|", (0..game.width()).map(look).collect::<String>())?;
    }
    let next: String = game.previews().map(|block| block.kind.letter()).collect();
    let (score, lines) = (game.score(), game.lines());
    writeln!(out, "score {score}  lines {lines}  next {next}\n")
}
