//! Replay files. Version 1 is text, one item a line, with times in nanoseconds:
//!
//! ```text
//! blockfall-replay 1
//! rules guideline
//! level 1
//! seed 7
//! 512000000 press left
//! 700000000 release left
//! 900000000 tap drop
//! end 1500000000 38 0 5f0c8e1a
//! ```
//!
//! The last line has the length, the score, the lines and a hash of the final field and queue.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use blockfall::Action;
use tempfile::NamedTempFile;

use crate::session::{Input, Session, Setup};

/// Over a day of fast play.
const LARGEST_FILE: u64 = 64 << 20;

const BUTTONS: [(Action, &str); 7] = [
    (Action::MoveLeft, "left"),
    (Action::MoveRight, "right"),
    (Action::MoveDown, "down"),
    (Action::Rotate, "turn"),
    (Action::RotateBack, "back"),
    (Action::HardDrop, "drop"),
    (Action::Hold, "hold"),
];

#[derive(Debug, PartialEq)]
pub struct Replay {
    pub setup: Setup,
    pub inputs: Vec<(Duration, Input)>,
    pub length: Duration,
    ending: Ending,
}

#[derive(Debug, PartialEq)]
struct Ending {
    score: u64,
    lines: u32,
    hash: u32,
}

impl Ending {
    fn of(Session { game, .. }: &Session) -> Self {
        let queue = game.previews().map(|block| block.kind).chain(game.held());
        let text = game.to_string() + &queue.map(|kind| kind.letter()).collect::<String>();
        let hash = text.bytes().fold(0x811C_9DC5, |hash: u32, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
        Self {
            score: game.score(),
            lines: game.lines(),
            hash,
        }
    }
}

impl Replay {
    pub fn of(session: &Session) -> Self {
        Self {
            setup: session.setup,
            inputs: session.log.clone(),
            length: session.clock,
            ending: Ending::of(session),
        }
    }

    pub fn load(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
        if read.map_err(|error| error.to_string())? as u64 > LARGEST_FILE {
            return Err("the file is over 64 MiB, too large for a replay".into());
        }
        String::from_utf8(bytes)
            .map_err(|_| "not a replay: the file is not UTF-8 text")?
            .parse()
    }

    /// Plays the whole replay at once, and checks how it ends.
    pub fn verify(&self) -> Result<Session, String> {
        let mut session = Session::new(self.setup);
        for &(time, input) in &self.inputs {
            session.advance_to(time);
            session.input(input);
            session.events.clear();
        }
        session.advance_to(self.length);
        let (found, recorded) = (Ending::of(&session), &self.ending);
        if found != *recorded {
            return Err(format!(
                "the replay does not end as recorded: it has {found}, not {recorded}"
            ));
        }
        Ok(session)
    }
}

impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "score {}, lines {} and field {:08x}",
            self.score, self.lines, self.hash
        )
    }
}

impl Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup {
            preset,
            level,
            seed,
        } = self.setup;
        writeln!(
            f,
            "blockfall-replay 1\nrules {}\nlevel {level}\nseed {seed}",
            preset.name()
        )?;
        let name = |action| {
            BUTTONS
                .iter()
                .find(|button| button.0 == action)
                .expect("the game has no other")
                .1
        };
        for &(time, input) in &self.inputs {
            write!(f, "{} ", time.as_nanos())?;
            match input {
                Input::Press(button) => writeln!(f, "press {}", name(button)),
                Input::Release(button) => writeln!(f, "release {}", name(button)),
                Input::Tap(action) => writeln!(f, "tap {}", name(action)),
                Input::Restart => writeln!(f, "restart"),
            }?;
        }
        let Ending { score, lines, hash } = self.ending;
        writeln!(
            f,
            "end {} {score} {lines} {hash:08x}",
            self.length.as_nanos()
        )
    }
}

impl FromStr for Replay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text
            .trim_start_matches('\u{FEFF}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let mut reader = Reader {
            lines: text.lines(),
            number: 0,
        };
        match reader.value_of("blockfall-replay") {
            Ok("1") => reader
                .replay()
                .map_err(|error| format!("line {}: {error}", reader.number)),
            Ok(version) => Err(format!(
                "the replay has version {}, and this program reads version 1",
                quoted(version)
            )),
            Err(_) => {
                Err("not a replay: the file does not start with \"blockfall-replay 1\"".into())
            }
        }
    }
}

struct Reader<'a> {
    lines: std::str::Lines<'a>,
    number: usize,
}

impl<'a> Reader<'a> {
    fn replay(&mut self) -> Result<Replay, String> {
        let preset = self.value_of("rules")?.parse()?;
        let level = number(self.value_of("level")?)?;
        let setup = Setup::new(preset, Some(level), number(self.value_of("seed")?)?)?;
        let (mut inputs, mut now) = (Vec::new(), Duration::ZERO);
        let mut advance = |nanos: &str| match Duration::from_nanos(number(nanos)?) {
            time if time < now => Err(String::from("the time goes backward")),
            time => {
                now = time;
                Ok(time)
            }
        };
        loop {
            match self.words()?[..] {
                ["end", length, score, lines, hash] => {
                    let hash = u32::from_str_radix(hash, 16)
                        .map_err(|_| "the hash is not 8 hex digits")?;
                    let (length, ending) = (
                        advance(length)?,
                        Ending {
                            score: number(score)?,
                            lines: number(lines)?,
                            hash,
                        },
                    );
                    return match self.words() {
                        Ok(_) => Err("there is more after the end".into()),
                        Err(_) => Ok(Replay {
                            setup,
                            inputs,
                            length,
                            ending,
                        }),
                    };
                }
                [time, "restart"] => inputs.push((advance(time)?, Input::Restart)),
                [time, "press", name] => inputs.push((advance(time)?, Input::Press(button(name)?))),
                [time, "release", name] => {
                    inputs.push((advance(time)?, Input::Release(button(name)?)))
                }
                [time, "tap", name] => inputs.push((advance(time)?, Input::Tap(button(name)?))),
                _ => return Err("expected a time and an input, or the \"end\" line".into()),
            }
        }
    }

    /// The words of the next line that has any.
    fn words(&mut self) -> Result<Vec<&'a str>, String> {
        for line in self.lines.by_ref() {
            self.number += 1;
            if !line.trim().is_empty() {
                return Ok(line.split_whitespace().take(6).collect());
            }
        }
        Err("the file is cut short: it has no \"end\" line".into())
    }

    fn value_of(&mut self, key: &str) -> Result<&'a str, String> {
        match self.words()?[..] {
            [found, value] if found == key => Ok(value),
            _ => Err(format!("expected \"{key}\" and its value")),
        }
    }
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse()
        .map_err(|_| format!("{} is not a whole number in range", quoted(word)))
}

fn button(name: &str) -> Result<Action, String> {
    let found = BUTTONS.iter().find(|button| button.1 == name);
    found
        .map(|button| button.0)
        .ok_or_else(|| format!("{} is not a button", quoted(name)))
}

/// A word from a file, safe to show: short, and with no control characters.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(30).collect::<String>())
}

/// Writes a replay beside its destination and then renames it, so that a failure destroys nothing.
pub struct Recorder {
    draft: NamedTempFile,
    path: PathBuf,
}

impl Recorder {
    /// Fails now, not after the game, if the file could not be written.
    pub fn create(given: &Path) -> Result<Self, String> {
        let failed = |error: &dyn Display| format!("can't record to {}: {error}", given.display());
        // Through a link, it is the file behind it that is replaced.
        let path = given
            .canonicalize()
            .or_else(|_| std::path::absolute(given))
            .map_err(|error| failed(&error))?;
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|file| !file.is_file())
            || path.as_os_str().as_encoded_bytes().ends_with(b"/")
        {
            return Err(failed(&"it is not a regular file"));
        }
        // Not the private permissions of a temporary file: those of a new file, or of the old one.
        let draft = tempfile::Builder::new()
            .prefix(".replay")
            .make_in(path.parent().unwrap_or(&path), |draft| {
                File::create_new(draft)
            });
        let draft = draft.map_err(|error| failed(&error.kind()))?;
        if let Some(permissions) = existing.map(|file| file.permissions()) {
            if permissions.readonly() {
                return Err(failed(&"it is read-only"));
            }
            draft
                .as_file()
                .set_permissions(permissions)
                .map_err(|error| failed(&error))?;
        }
        Ok(Self { draft, path })
    }

    pub fn save(mut self, replay: &Replay) -> Result<(), String> {
        let failed =
            |error: &dyn Display| format!("can't record to {}: {error}", self.path.display());
        let text = replay.to_string();
        if text.len() as u64 > LARGEST_FILE {
            return Err(failed(&"the replay is over 64 MiB"));
        }
        let written = self
            .draft
            .write_all(text.as_bytes())
            .and_then(|()| self.draft.as_file().sync_all());
        written.map_err(|error| failed(&error))?;
        self.draft
            .persist(&self.path)
            .map(drop)
            .map_err(|error| failed(&error.error))
    }
}
