//! A referee for two bots, or a trial of one.
//!
//!     cargo run --release --example arena -- ours "path/to/another-bot" --games 200

#[path = "../support/cli.rs"]
mod cli;
mod options;
mod outside;
#[path = "../support/parallel.rs"]
mod parallel;
mod player;
mod process;
#[path = "../support/protocol.rs"]
mod protocol;
mod referee;
mod report;
mod system;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use options::{Options, USAGE};

fn main() -> ExitCode {
    cli::finish("arena", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let Some(options) = Options::parse(lexopt::Parser::from_env())? else {
        return Ok(writeln!(io::stdout(), "{USAGE}")?);
    };
    system::watch_over_bots()?;
    let mut done = 0;
    // The first bot that can't be started ends the run.
    let failure = OnceLock::new();
    let play = |number| match failure.get() {
        Some(_) => None,
        None => referee::play(&options, number)
            .map_err(|cause| failure.set(cause))
            .ok(),
    };
    let results = parallel::map(options.games.get(), options.jobs, play, |_| {
        done += 1;
        cli::progress(&format!("{done} of {} games", options.games));
    });
    cli::progress("");
    if let Some(cause) = failure.into_inner() {
        return Err(cause.into());
    }
    let results: Vec<_> = results.into_iter().flatten().collect();
    Ok(report::write(&options, &results, &mut io::stdout())?)
}
