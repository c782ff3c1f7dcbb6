//! What the command lines of the examples share.

#![allow(dead_code, reason = "each example uses a part")]

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::str::FromStr;

use lexopt::ValueExt;

/// Turns what a program came to into its exit code, with a message for an error.
pub fn finish(program: &str, result: Result<(), Box<dyn Error>>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            // The terminal may be gone, and `eprintln!` would panic.
            _ = writeln!(io::stderr(), "{program}: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The value of an option. `rule` says what it must be.
pub fn number<T: FromStr>(parser: &mut lexopt::Parser, rule: &str) -> Result<T, Box<dyn Error>> {
    let text = parser.value()?.string()?;
    Ok(text.parse().map_err(|_| format!("{rule}, not {text:?}"))?)
}

/// The value of an option that is one of some names.
pub fn choice<T: Copy>(
    parser: &mut lexopt::Parser,
    option: &str,
    choices: &[(&str, T)],
) -> Result<T, Box<dyn Error>> {
    let name = parser.value()?.string()?;
    let found = choices
        .iter()
        .find(|choice| choice.0.eq_ignore_ascii_case(&name));
    let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
    Ok(found
        .ok_or_else(|| format!("{option} is one of {}, not {name:?}", names.join(", ")))?
        .1)
}

/// Rewrites a line of progress, if someone is watching. An empty one clears it.
pub fn progress(text: &str) {
    if io::stderr().is_terminal() {
        _ = write!(io::stderr(), "\r{text}\x1B[K");
    }
}
