//! A whole game for a terminal, to copy: keys, a clock and text. It needs `crossterm`, and none of the
//! library's features.
//!
//!     cargo run --example first_game

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::time::{Duration, Instant};

use blockfall::{Action, Cell, Rules, Tetris};
use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

fn main() -> io::Result<()> {
    let seed: u64 = RandomState::new().hash_one(());
    let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, seed);

    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    let result = play(&mut game);
    execute!(io::stdout(), LeaveAlternateScreen, cursor::Show)?;
    terminal::disable_raw_mode()?;

    println!("Score {}, lines {}", game.score(), game.lines());
    result
}

fn play(game: &mut Tetris) -> io::Result<()> {
    let mut last_update = Instant::now();
    while !game.is_over() {
        draw(game)?;
        // Sleep until a key is pressed, or the game has something to do.
        let key = read_key(game.time_until_next().unwrap_or(Duration::from_secs(1)))?;

        // The time passed before the key was pressed, so it comes first.
        let now = Instant::now();
        game.update(now - last_update);
        last_update = now;

        let Some(key) = key else { continue };
        let action = match key.code {
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => break,
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => break,
            KeyCode::Left => Action::MoveLeft,
            KeyCode::Right => Action::MoveRight,
            KeyCode::Down => Action::MoveDown,
            KeyCode::Up => Action::Rotate,
            KeyCode::Char('z' | 'Z') => Action::RotateBack,
            KeyCode::Char('c' | 'C') => Action::Hold,
            KeyCode::Char(' ') => Action::HardDrop,
            _ => continue,
        };
        game.apply(action);
    }
    Ok(())
}

fn read_key(timeout: Duration) -> io::Result<Option<KeyEvent>> {
    if !event::poll(timeout)? {
        return Ok(None);
    }
    let key = event::read()?.as_key_event();
    Ok(key.filter(|key| key.kind != KeyEventKind::Release))
}

fn draw(game: &Tetris) -> io::Result<()> {
    let mut screen = String::new();
    for y in 0..game.height() {
        let look = |x| match game.cell(x, y) {
            Some(Cell::Locked(_) | Cell::Garbage) => "[]",
            Some(Cell::Falling(_)) => "##",
            Some(Cell::Ghost(_)) => "::",
            _ => " .",
        };
        let row: String = (0..game.width()).map(look).collect();
        screen += &format!("|{row}|\r\n");
    }
    let next: String = game.previews().map(|block| block.kind.letter()).collect();
    let held: char = game.held().map_or('-', |kind| kind.letter());
    screen += &format!("score {}  next {next}  hold {held}\r\n", game.score());
    screen += "Arrows and Z move, Space drops, C holds, Q quits.";

    let mut out = io::stdout();
    let (home, clear_the_rest) = (cursor::MoveTo(0, 0), Clear(ClearType::FromCursorDown));
    write!(out, "{home}{screen}{clear_the_rest}")?;
    out.flush()
}
