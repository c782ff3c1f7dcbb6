//! Plays TETR.IO's replays from their keys. `docs/ttrm.md` is its manual.
//!
//! The library has the board, kicks, spins, hold, locks, attack and the garbage queue. What is
//! particular to that client is here: its `file` with its `options` and `events`, its `generator`,
//! its `levels`, its `timing` and its `network`.

#[path = "../support/cli.rs"]
mod cli;
mod events;
mod file;
mod generator;
mod known;
mod levels;
mod network;
mod options;
mod pages;
mod player;
mod report;
#[path = "../support/stats.rs"]
mod stats;
#[cfg(test)]
mod tests;
mod timing;
mod watch;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use blockfall::fumen;
use file::Recording;
use lexopt::prelude::*;
use pages::Pages;
use player::Player;

const USAGE: &str = "\
Plays a TETR.IO match (.ttrm) or game (.ttr) from its keys, and fails if a round does not end as
recorded.

Usage: ttrm [--table] FILE
       ttrm --fumen [--round N] [--player N] FILE
       ttrm --watch [--round N] FILE

  --table     One line of figures for each player of each round
  --fumen     One player's round as a fumen, with a page for each lock
  --watch     A round in the terminal
  --round N   Counted from 0, which is the default
  --player N  0 or 1, in that round's order; 0 is the default";

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Summary,
    Table,
    Fumen,
    Watch,
}

fn main() -> ExitCode {
    cli::finish("ttrm", run(lexopt::Parser::from_env(), &mut io::stdout()))
}

fn run(mut parser: lexopt::Parser, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let mut task = Task::Summary;
    let mut path = None;
    let mut round = None;
    let mut player = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("table" | "fumen" | "watch") if task != Task::Summary => {
                return Err("give only one of --table, --fumen and --watch".into());
            }
            Long("table") => task = Task::Table,
            Long("fumen") => task = Task::Fumen,
            Long("watch") => task = Task::Watch,
            Long("round") => round = Some(cli::number(&mut parser, "--round is a whole number")?),
            Long("player") => player = Some(cli::number(&mut parser, "--player is 0 or 1")?),
            Short('h') | Long("help") => return Ok(writeln!(out, "{USAGE}")?),
            Value(value) if path.is_none() => path = Some(PathBuf::from(value)),
            _ => return Err(argument.unexpected().into()),
        }
    }
    if round.is_some() && matches!(task, Task::Summary | Task::Table) {
        return Err("--round goes with --fumen or --watch".into());
    }
    if player.is_some() && task != Task::Fumen {
        return Err("--player goes with --fumen".into());
    }
    let path = path.ok_or("name a .ttrm or .ttr file, or see --help")?;
    let rounds = file::read(&path).map_err(|error| {
        // The message may quote any length of the file.
        format!("{}: {:.400}", path.display(), printable(&error))
    })?;
    let chosen = || pick(&rounds, round, "round");
    let wrong = match task {
        Task::Summary => report::summary(&rounds, out)?,
        Task::Table => report::table(&rounds, out)?,
        Task::Fumen => return write_fumen(pick(chosen()?, player, "player")?, out),
        Task::Watch => return watch::watch(chosen()?),
    };
    match wrong {
        0 => Ok(()),
        _ => {
            let count = rounds.iter().flatten().count();
            Err(format!("{wrong} of {count} player-rounds did not end as recorded").into())
        }
    }
}

fn pick<'a, T>(all: &'a [T], index: Option<usize>, name: &str) -> Result<&'a T, String> {
    let index = index.unwrap_or(0);
    let last = all.len() - 1;
    (all.get(index)).ok_or_else(|| format!("there is no {name} {index}: the last is {last}"))
}

fn write_fumen(recording: &Recording, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let played = Player::after(recording, Pages::default())?;
    let Pages { pages, cut } = played.observer;
    let mut text = String::new();
    fumen::write(&mut text, pages.iter().copied())?;
    writeln!(out, "{text}")?;
    if cut > 0 {
        let count = pages.len();
        eprintln!("ttrm: {cut} of {count} pages lack what is above a fumen's 23 rows");
    }
    match recording.recorded {
        Some(recorded) if recorded != played.figures => {
            Err("the round did not end as recorded".into())
        }
        _ => Ok(()),
    }
}

fn in_round(round: usize, player: usize) -> impl Fn(Box<dyn Error>) -> String {
    move |error| format!("round {round}, player {player}: {error}")
}

/// Text from a file, with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    let is_obeyed = |character: char| {
        character.is_control()
            || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_obeyed, "\u{FFFD}")
}
