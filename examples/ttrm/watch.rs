//! A round in the terminal, at the speed at which it was played.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use blockfall::rules::FRAME;
use blockfall::{BlockType, Cell};
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::style::{Color, Print, Stylize};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::file::Recording;
use crate::player::Player;
use crate::printable;

/// Of each player's part of the screen.
const COLUMNS: u16 = 39;
const ROWS: u16 = 24;
const SKIP_FRAMES: u32 = 300;

pub fn watch(recordings: &[Recording]) -> Result<(), Box<dyn Error>> {
    if !io::stdout().is_terminal() {
        return Err("--watch needs a terminal".into());
    }
    let start = || -> Result<Vec<_>, _> {
        let players = recordings.iter().map(|it| Player::new(it.options, ()));
        players.collect()
    };
    let length = recordings.iter().map(|it| it.frames).max().unwrap_or(0);
    let mut players = start()?;
    let mut frame = 0;
    let mut is_paused = false;
    let mut shown = Vec::new();
    let mut next_frame = Instant::now() + FRAME;
    let _screen = Screen::enter()?;
    loop {
        for (player, recording) in players.iter_mut().zip(recordings) {
            player.play_until(frame, recording)?;
        }
        let picture = draw(&players, recordings, frame, length)?;
        if picture != shown {
            io::stdout().write_all(&picture)?;
            io::stdout().flush()?;
            shown = picture;
        }
        if !event::poll(next_frame.saturating_duration_since(Instant::now()))? {
            next_frame += FRAME;
            frame = length.min(frame + u32::from(!is_paused));
            continue;
        }
        match event::read()? {
            Event::Key(key) if key.is_press() => match key.code {
                KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
                KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char(' ') => is_paused = !is_paused,
                KeyCode::Right => frame = length.min(frame + SKIP_FRAMES),
                KeyCode::Left => {
                    frame = frame.saturating_sub(SKIP_FRAMES);
                    players = start()?;
                }
                _ => {}
            },
            Event::Resize(..) => {
                execute!(io::stdout(), Clear(ClearType::All))?;
                shown.clear();
            }
            _ => {}
        }
    }
}

fn draw(
    players: &[Player<()>],
    recordings: &[Recording],
    frame: u32,
    length: u32,
) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    let (columns, rows) = terminal::size()?;
    if columns < 2 * COLUMNS || rows < ROWS {
        let request = format!("Needs {} by {ROWS}", 2 * COLUMNS);
        queue!(out, cursor::MoveTo(0, 0), Print(request))?;
        return Ok(out);
    }
    for (left, (player, recording)) in [0, COLUMNS].into_iter().zip(players.iter().zip(recordings))
    {
        for (top, line) in (0..).zip(lines(player, &recording.name)) {
            queue!(out, cursor::MoveTo(left, top), Print(line))?;
        }
    }
    let [now, end] =
        [frame, length].map(|frame| format!("{}:{:02}", frame / 3600, frame / 60 % 60));
    let help = format!("{now:>5} of {end}   Space pauses, ← and → skip, Q quits");
    queue!(out, cursor::MoveTo(0, ROWS - 1), Print(help))?;
    Ok(out)
}

/// The field with the two rows above it, a bar of the garbage that is to come, and the figures.
fn lines(player: &Player<()>, name: &str) -> Vec<String> {
    let (game, figures) = (&player.game, player.figures);
    let previews = String::from_iter(game.previews().map(|block| block.kind.letter()));
    let beside = [
        printable(name),
        String::new(),
        format!("Next   {previews}"),
        format!("Hold   {}", game.held().map_or('-', BlockType::letter)),
        format!("Pieces {}", figures.pieces),
        format!("Lines  {}", figures.lines),
        format!("Attack {}", figures.attack),
        player.ending().unwrap_or_default().to_owned(),
    ];
    let mut lines = Vec::new();
    for (from_floor, index) in (0..22_u8).rev().zip(0..) {
        let cells = (0..10).map(|x| match from_floor.checked_sub(20) {
            Some(above) => game.hidden_cell(x, above).map(|cell| paint(cell, "  ")),
            None => game.cell(x, 19 - from_floor).map(|cell| paint(cell, " .")),
        });
        let wall = if from_floor < 20 { "│" } else { " " };
        let bar = match u64::from(from_floor) < game.pending_garbage() {
            true => "┃".red(),
            false => wall.stylize(),
        };
        let text = beside.get(index).map_or("", String::as_str);
        let cells = String::from_iter(cells.flatten());
        lines.push(format!("{bar}{cells}{wall} {text:<15.15}"));
    }
    lines.push(format!("└{}┘", "─".repeat(20)));
    lines
}

fn paint(cell: Cell, empty: &str) -> String {
    let colour = |kind| match kind {
        BlockType::Z => Color::Red,
        BlockType::S => Color::Green,
        BlockType::L => Color::AnsiValue(208),
        BlockType::J => Color::Blue,
        BlockType::I => Color::Cyan,
        BlockType::T => Color::Magenta,
        BlockType::O => Color::Yellow,
    };
    let styled = match cell {
        Cell::Locked(kind) | Cell::Falling(kind) => "██".with(colour(kind)),
        Cell::Ghost(kind) => "░░".with(colour(kind)),
        Cell::Garbage => "▓▓".grey(),
        _ => empty.dark_grey(),
    };
    styled.to_string()
}

/// Gives the terminal back as it was, however the watching ends.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}
