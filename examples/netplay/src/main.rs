//! Two terminals play a match over UDP, with rollback by the ggrs crate. Start with `peer.rs`.
//!
//!     cargo run --manifest-path examples/netplay/Cargo.toml -- host
//!     cargo run --manifest-path examples/netplay/Cargo.toml -- join

mod app;
#[path = "../../support/cli.rs"]
mod cli;
#[path = "../../support/display.rs"]
mod display;
mod duel;
#[allow(dead_code, reason = "the other field stands where the help would")]
#[path = "../../play/keys.rs"]
mod keys;
mod link;
mod options;
mod pad;
mod peer;
#[cfg_attr(test, allow(dead_code, reason = "no test here reads the screen"))]
#[path = "../../play/screen.rs"]
mod screen;
#[path = "../../support/stats.rs"]
mod stats;
#[allow(dead_code, reason = "a match can't be suspended")]
#[path = "../../play/terminal.rs"]
mod terminal;
#[cfg(test)]
mod tests;
#[allow(dead_code, reason = "a match does not pause for a small window")]
#[path = "../../play/view.rs"]
mod view;

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use blockfall::versus::Side;
use duel::Duel;
use link::Link;
use options::{Options, USAGE};
use peer::Peer;
use stats::Presses;
use terminal::Terminal;

const BETWEEN_GREETINGS: Duration = Duration::from_millis(50);

fn main() -> ExitCode {
    cli::finish("netplay", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let Some(options) = Options::parse(lexopt::Parser::from_env())? else {
        return Ok(writeln!(out, "{USAGE}")?);
    };
    if !(io::stdin().is_terminal() && out.is_terminal()) {
        return Err("this game needs a terminal for both its input and its output".into());
    }
    let link = Link::open(options.side, options.address, options.setup)?;
    match options.side {
        Side::Left => writeln!(out, "Waiting at {} for a guest.", link.address()?)?,
        Side::Right => writeln!(out, "Looking for a host at {}.", options.address)?,
    }
    let setups = loop {
        match link.greet() {
            Ok(Some(setups)) => break setups,
            Ok(None) => thread::sleep(BETWEEN_GREETINGS),
            Err(cause) if options.side == Side::Left => {
                writeln!(out, "Turned a guest away: {cause}")?
            }
            Err(cause) => return Err(cause.into()),
        }
    };

    let mut terminal = Terminal::open()?;
    let duel = Duel::new(setups, Presses::Repeating);
    let mut peer = Peer::new(duel, options.side, link.clone(), options.input_delay)?;
    let played = app::run(&mut peer, &link, &mut terminal, &options.keys);
    link.leave();
    drop(terminal);
    let [won, lost] = [peer.side, peer.side.other()].map(|side| peer.wins(side));
    writeln!(out, "Won {won}, lost {lost}.")?;
    Ok(writeln!(out, "{}", played?)?)
}
