//! What each key means.

use blockfall::Action;
use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::session::Input;

#[derive(Debug, PartialEq)]
pub enum Command {
    Play(Input),
    Pause,
    Quit,
}

pub fn command(key: KeyEvent, reports_releases: bool) -> Option<Command> {
    let is_press = key.kind == KeyEventKind::Press;
    let action = match key.code {
        KeyCode::Left => Action::MoveLeft,
        KeyCode::Right => Action::MoveRight,
        KeyCode::Down => Action::MoveDown,
        KeyCode::Up => Action::Rotate,
        KeyCode::Esc if is_press => return Some(Command::Pause),
        KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
            'c' if is_press && key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Command::Quit);
            }
            ' ' => Action::HardDrop,
            'x' => Action::Rotate,
            'z' => Action::RotateBack,
            'c' => Action::Hold,
            'p' if is_press => return Some(Command::Pause),
            'r' if is_press => return Some(Command::Play(Input::Restart)),
            'q' if is_press => return Some(Command::Quit),
            _ => return None,
        },
        _ => return None,
    };
    match key.kind {
        KeyEventKind::Press if reports_releases => Some(Command::Play(Input::Press(action))),
        KeyEventKind::Press => Some(Command::Play(Input::Tap(action))),
        KeyEventKind::Release => Some(Command::Play(Input::Release(action))),
        // The driver does the repeating.
        KeyEventKind::Repeat => None,
    }
}
