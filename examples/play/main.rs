//! A game worth playing, in a terminal of 80×24.
//!
//!     cargo run --example play -- --help

mod app;
mod keys;
mod options;
mod replay;
mod screen;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod view;

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use app::App;
use options::{Options, USAGE};
use replay::{Recorder, Replay};
use terminal::Terminal;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // The terminal may be gone, and `eprintln!` would panic.
            _ = writeln!(io::stderr(), "play: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let Some(options) = Options::parse(lexopt::Parser::from_env())? else {
        return Ok(writeln!(io::stdout(), "{USAGE}")?);
    };
    let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if let Some(path) = &options.replay {
        let named = |error: String| format!("{}: {error}", path.display());
        let replay = Replay::load(path).map_err(named)?;
        if has_terminal {
            App::watching(&replay).run(&Terminal::open()?)?;
        }
        let end = replay.verify().map_err(named)?;
        return Ok(writeln!(
            io::stdout(),
            "The replay ends as recorded: {}.",
            end.summary()
        )?);
    }
    if !has_terminal {
        return Err("this game needs a terminal for both its input and its output".into());
    }

    let recorder = options
        .record
        .as_deref()
        .map(Recorder::create)
        .transpose()?;
    let mut app = App::playing(options.setup, options.bot);
    let played = Terminal::open().and_then(|terminal| app.run(&terminal));
    // What was played is worth keeping even if the terminal has failed.
    if let Some(recorder) = recorder {
        recorder.save(&Replay::of(&app.session))?;
    }
    played?;
    Ok(writeln!(
        io::stdout(),
        "{}, seed {}",
        app.session.summary(),
        options.setup.seed
    )?)
}
