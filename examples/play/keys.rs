//! What each key means.

use blockfall::Action;
use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Button(Action),
    Undo,
    Hint,
    Pause,
    Restart,
    Quit,
    Suspend,
}

/// Each command's name in `--key`, what the screen calls it, and its keys.
const DEFAULTS: [(&str, &str, Command, &[KeyCode]); 13] = [
    (
        "left",
        "left",
        Command::Button(Action::MoveLeft),
        &[KeyCode::Left],
    ),
    (
        "right",
        "right",
        Command::Button(Action::MoveRight),
        &[KeyCode::Right],
    ),
    (
        "down",
        "soft drop",
        Command::Button(Action::MoveDown),
        &[KeyCode::Down],
    ),
    (
        "drop",
        "drop",
        Command::Button(Action::HardDrop),
        &[KeyCode::Char(' ')],
    ),
    (
        "turn",
        "turn",
        Command::Button(Action::Rotate),
        &[KeyCode::Up, KeyCode::Char('x')],
    ),
    (
        "back",
        "turn back",
        Command::Button(Action::RotateBack),
        &[KeyCode::Char('z')],
    ),
    (
        "half",
        "half turn",
        Command::Button(Action::RotateHalf),
        &[KeyCode::Char('a')],
    ),
    (
        "hold",
        "hold",
        Command::Button(Action::Hold),
        &[KeyCode::Char('c')],
    ),
    ("undo", "undo", Command::Undo, &[KeyCode::Char('u')]),
    ("hint", "hint", Command::Hint, &[KeyCode::Char('h')]),
    (
        "pause",
        "pause",
        Command::Pause,
        &[KeyCode::Char('p'), KeyCode::Esc],
    ),
    (
        "restart",
        "restart",
        Command::Restart,
        &[KeyCode::Char('r')],
    ),
    (
        "quit",
        "quit",
        Command::Quit,
        &[KeyCode::Char('q'), KeyCode::F(10)],
    ),
];

/// Each key's name in `--key`, and on the screen.
const NAMED: [(&str, &str, KeyCode); 8] = [
    ("left", "←", KeyCode::Left),
    ("right", "→", KeyCode::Right),
    ("up", "↑", KeyCode::Up),
    ("down", "↓", KeyCode::Down),
    ("space", "Space", KeyCode::Char(' ')),
    ("enter", "Enter", KeyCode::Enter),
    ("tab", "Tab", KeyCode::Tab),
    ("esc", "Esc", KeyCode::Esc),
];

#[derive(Clone, Debug)]
pub struct Keys(Vec<(KeyCode, Command)>);

impl Default for Keys {
    fn default() -> Self {
        Self(
            DEFAULTS
                .iter()
                .flat_map(|&(.., command, keys)| keys.iter().map(move |&key| (key, command)))
                .collect(),
        )
    }
}

impl Keys {
    /// Takes `back=y`. The key loses any other meaning, and comes first among the command's keys.
    pub fn bind(&mut self, binding: &str) -> Result<(), String> {
        let (name, key) = binding.split_once('=').ok_or(format!(
            "--key takes COMMAND=KEY, such as back=y, not {binding:?}"
        ))?;
        let Some(&(_, _, command, _)) = DEFAULTS
            .iter()
            .find(|default| default.0.eq_ignore_ascii_case(name))
        else {
            return Err(format!(
                "--key: {name:?} is not one of {}",
                DEFAULTS.map(|default| default.0).join(", ")
            ));
        };
        let key = match (
            NAMED.iter().find(|named| named.0.eq_ignore_ascii_case(key)),
            key.parse(),
        ) {
            (Some(named), _) => named.2,
            (None, Ok(letter)) => small(KeyCode::Char(letter)),
            _ => {
                return Err(format!(
                    "--key: {key:?} is neither one character nor one of {}",
                    NAMED.map(|named| named.0).join(", ")
                ));
            }
        };
        self.0.retain(|bound| bound.0 != key);
        self.0.insert(0, (key, command));
        Ok(())
    }

    pub fn command(&self, key: KeyEvent) -> Option<Command> {
        let code = small(key.code);
        // A button must be let go even if Control has gone down since.
        if key.kind == KeyEventKind::Release || !key.modifiers.contains(KeyModifiers::CONTROL) {
            return self
                .0
                .iter()
                .find(|bound| bound.0 == code)
                .map(|bound| bound.1);
        }
        match code {
            // The second is on the same key of a Cyrillic keyboard.
            KeyCode::Char('z' | 'я') => Some(Command::Suspend),
            // Under a layout with no Latin letters, any of its own may be on the key of C.
            KeyCode::Char(letter) if matches!(letter, 'c' | '\\' | '4') || !letter.is_ascii() => {
                Some(Command::Quit)
            }
            _ => None,
        }
    }

    /// The command's first key, as the screen shows it.
    pub fn name(&self, command: Command) -> String {
        let key = self
            .0
            .iter()
            .find(|bound| bound.1 == command)
            .map(|bound| bound.0);
        let named = NAMED
            .iter()
            .find(|named| Some(named.2) == key)
            .map(|named| named.1.into());
        named
            .or(key.map(|key| key.to_string()))
            .unwrap_or("none".into())
    }

    /// A line for each command that `is_useful` accepts.
    pub fn help(&self, is_useful: impl Fn(Command) -> bool) -> Vec<String> {
        let useful = DEFAULTS.iter().filter(|default| is_useful(default.2));
        useful
            .map(|&(_, label, command, _)| format!("{:7}{label}", self.name(command)))
            .collect()
    }
}

/// Whether a button goes on acting while it is held.
pub fn repeats(button: Action) -> bool {
    matches!(
        button,
        Action::MoveLeft | Action::MoveRight | Action::MoveDown
    )
}

pub fn small(code: KeyCode) -> KeyCode {
    code.as_char()
        .and_then(|letter| letter.to_lowercase().next())
        .map_or(code, KeyCode::Char)
}
