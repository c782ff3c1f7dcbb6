//! A game on a BBC micro:bit (v1), drawn on its serial port at 115,200 baud. It needs no debugger.
//!
//! For another board, rewrite `board.rs` and `memory.x`.

#![no_std]
#![no_main]

mod board;
mod chords;

use core::fmt::{self, Write};
use core::time::Duration;

use blockfall::bot::Bot;
use blockfall::{Action, Rules, Tetris};
use board::Board;
use chords::Chords;
use panic_halt as _;

/// Long enough for a button to stop bouncing.
const FRAME: Duration = Duration::from_millis(20);
const BOT_MOVE: Duration = Duration::from_millis(100);

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut board = Board::take();
    let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, board.random_seed());
    let mut chords = Chords::default();
    // The bot plays until somebody presses something.
    let mut until_bot_moves = Some(BOT_MOVE);
    loop {
        let elapsed = board.wait_for_next_frame(FRAME);
        let mut has_changed = false;
        game.update_with(elapsed, |_| has_changed = true);

        let pressed = (chords.read(board.buttons(), elapsed)).or_else(|| typed(board.key()?));
        until_bot_moves = until_bot_moves.map(|wait| wait.saturating_sub(elapsed));
        match (pressed, until_bot_moves) {
            (Some(action), None) if !game.is_over() => _ = game.apply(action),
            (Some(_), _) => {
                game.restart();
                until_bot_moves = None;
            }
            (None, Some(Duration::ZERO)) => {
                match Bot::default().next_action(&game) {
                    Some(action) => _ = game.apply(action),
                    None => game.restart(),
                }
                until_bot_moves = Some(BOT_MOVE);
            }
            (None, _) if !has_changed => continue,
            (None, _) => {}
        }
        _ = draw(&game, until_bot_moves.is_some(), &mut board);
    }
}

/// The serial port has keys too, which QEMU needs: it has no buttons to click.
fn typed(key: u8) -> Option<Action> {
    match key {
        b'a' => Some(Action::MoveLeft),
        b'd' => Some(Action::MoveRight),
        b's' => Some(Action::MoveDown),
        b'w' => Some(Action::Rotate),
        b' ' => Some(Action::HardDrop),
        _ => None,
    }
}

fn draw(game: &Tetris, is_demo: bool, screen: &mut impl Write) -> fmt::Result {
    const GO_HOME: &str = "\x1b[H";
    const WIPE_THE_REST: &str = "\x1b[J";
    let hint = match (is_demo, game.is_over()) {
        (true, _) => "Press a button to play.",
        (_, true) => "Game over. Press a button.",
        _ => "A: left. B: right. Both: turn. Hold both: drop.",
    };
    let (score, lines) = (game.score(), game.lines());
    write!(
        screen,
        "{GO_HOME}{game}score {score}, lines {lines}\n{hint}\n{WIPE_THE_REST}"
    )
}
