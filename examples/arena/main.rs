//! A referee for two bots, or a trial of one.
//!
//!     cargo run --release --example arena -- ours "path/to/another-bot" --games 200

#[path = "../support/cli.rs"]
mod cli;
mod options;
#[path = "../support/parallel.rs"]
mod parallel;
mod player;
mod process;
#[path = "../support/protocol.rs"]
mod protocol;
mod referee;
mod report;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use options::{Options, USAGE};

fn main() -> ExitCode {
    cli::finish("arena", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let Some(options) = Options::parse(lexopt::Parser::from_env())? else {
        return Ok(writeln!(io::stdout(), "{USAGE}")?);
    };
    process::end_all_on_a_signal()?;
    let mut done = 0;
    let results = parallel::map(
        options.games.get(),
        options.jobs,
        |number| referee::play(&options, number),
        |_| {
            done += 1;
            cli::progress(&format!("{done} of {} games", options.games));
        },
    );
    cli::progress("");
    Ok(report::write(&options, &results, &mut io::stdout())?)
}
