//! A starting point for a real board: a frame loop with buttons, a clock and a display.
//!
//! Under QEMU there are no buttons, so the bot presses them, and the display is text over
//! semihosting. For your board, replace `read_button`, `wait_for_next_frame` and `draw`, and seed
//! the game from a hardware generator.

#![no_std]
#![no_main]

use core::time::Duration;

use blockfall::bot::Bot;
use blockfall::input::{Handling, InputDriver};
use blockfall::{Action, Event, Rules, Tetris};
use cortex_m_semihosting::hprintln;

const FRAME: Duration = Duration::from_millis(20);
/// A real game would go on until it is over.
const BLOCKS_PER_GAME: u32 = 30;

#[cortex_m_rt::entry]
fn main() -> ! {
    let games = [
        ("Classic", Rules::CLASSIC, Handling::MODERN),
        ("Guideline", Rules::GUIDELINE, Handling::MODERN),
        (
            "NES",
            Rules::NES,
            Handling::NES.with_strict_soft_drop(false),
        ),
    ];
    for (name, rules, handling) in games {
        hprintln!("{}", name);
        play(
            &mut Tetris::with_rules_and_seed(rules, 2026),
            InputDriver::new(handling),
        );
    }
    blockfall_firmware::finish()
}

fn play(game: &mut Tetris, mut input: InputDriver) {
    let mut pressed = None;
    while !game.is_over() && game.blocks_locked() < BLOCKS_PER_GAME {
        match pressed.take() {
            Some(button) => input.release_with(game, button, sound),
            None => {
                pressed = read_button(game).inspect(|&button| input.press_with(game, button, sound))
            }
        }
        input.update_with(game, wait_for_next_frame(), sound);
    }
    draw(game);
}

fn read_button(game: &Tetris) -> Option<Action> {
    Bot::default().next_action(game)
}

/// Returns the time since the last frame. A board sleeps on a timer here.
fn wait_for_next_frame() -> Duration {
    FRAME
}

fn sound(event: Event) {
    if let Event::Erased(rows) = event {
        hprintln!("beep x{}", rows.count());
    }
}

/// A board draws every frame, from `game.cells()`.
fn draw(game: &Tetris) {
    hprintln!("{}score {}, lines {}\n", game, game.score(), game.lines());
}
