//! A game worth playing, in a terminal of 80×24.
//!
//!     cargo run --example play -- --help

mod app;
#[path = "../support/cli.rs"]
mod cli;
#[path = "../support/display.rs"]
mod display;
mod files;
mod keys;
mod mode;
mod options;
mod practice;
#[path = "../support/rival.rs"]
mod rival;
mod screen;
#[path = "../support/stats.rs"]
mod stats;
#[path = "../support/table.rs"]
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod watching;

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use app::App;
use files::Destination;
use mode::Mode;
use options::{Options, USAGE};
use terminal::Terminal;
use watching::Recording;

fn main() -> ExitCode {
    cli::finish("play", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let Some(options) = Options::parse(lexopt::Parser::from_env())? else {
        return Ok(writeln!(io::stdout(), "{USAGE}")?);
    };
    if let Some(path) = &options.replay {
        return watch(path, &options);
    }
    if !has_terminal() {
        return Err("this game needs a terminal for both its input and its output".into());
    }

    let destination = options
        .record
        .as_deref()
        .map(Destination::check)
        .transpose()?;
    let mut terminal = Terminal::open()?;
    let mode = Mode::new(&options, terminal.offers_releases)?;
    let mut app = App::new(mode, &options, terminal.reports_releases);
    let played = app.run(&mut terminal);
    drop(terminal);
    let game = app.mode.game();
    let rates = display::rates(game, &app.stats).join(", ");
    let mut result = format!("{}, seed {}\n{rates}", display::summary(game), options.seed);
    // What was played is worth keeping even if the terminal has failed.
    if let (Some(destination), Some(text)) = (destination, app.mode.recording()) {
        if app.has_locked || !destination.is_taken() {
            destination
                .save(&text)
                .map_err(|error| format!("{error}\nThe game: {result}"))?;
        } else {
            result += "\nNo block was locked, so the earlier replay is kept.";
        }
    }
    played?;
    Ok(writeln!(io::stdout(), "{result}")?)
}

fn watch(path: &Path, options: &Options) -> Result<(), Box<dyn Error>> {
    let named = |error: &dyn Error| format!("{}: {error}", path.display());
    let text = files::read(path).map_err(|error| named(&*error))?;
    let replay = Recording::parse(&text).map_err(|error| named(&error))?;
    if has_terminal() {
        App::new(Mode::Watching(replay.play()), options, false).run(&mut Terminal::open()?)?;
    }
    let end = replay.verify().map_err(|error| named(&error))?;
    Ok(writeln!(
        io::stdout(),
        "The replay ends as recorded: {end}."
    )?)
}

fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}
