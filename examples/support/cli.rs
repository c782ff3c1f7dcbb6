//! What the command lines of the examples share.

#![allow(dead_code, reason = "each example uses a part")]

use std::error::Error;
use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::str::FromStr;

use lexopt::ValueExt;

const LARGEST_SETTINGS_KIB: u64 = 64;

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

/// The value of an option that is `Rules` or `Handling` in words, or the path of a file of them.
pub fn settings<T: FromStr<Err: Display>>(
    parser: &mut lexopt::Parser,
    option: &str,
) -> Result<T, Box<dyn Error>> {
    Ok(read_settings(&parser.value()?).map_err(|error| format!("{option}: {error}"))?)
}

/// Words come first, so that a file which happens to have a preset's name changes nothing.
fn read_settings<T: FromStr<Err: Display>>(value: &OsStr) -> Result<T, String> {
    let words = value.to_string_lossy();
    let mistake = match words.parse() {
        Ok(settings) => return Ok(settings),
        Err(mistake) => mistake,
    };
    let path = Path::new(value);
    let looks_like_a_path = !words.contains(['=', '#']) && words.contains(['/', '\\', '.']);
    if !looks_like_a_path && !path.is_file() {
        return Err(mistake.to_string());
    }
    let parsed = read_text(path)
        .map_err(|error| error.to_string())
        .and_then(|text| text.parse().map_err(|error: T::Err| error.to_string()));
    parsed.map_err(|error| format!("{}: {error}", path.display()))
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut file = File::open(path)?.take(1024 * LARGEST_SETTINGS_KIB + 1);
    file.read_to_end(&mut bytes)?;
    if file.limit() == 0 {
        return Err(io::Error::other(format!(
            "the file is over {LARGEST_SETTINGS_KIB} KiB"
        )));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("the file is not UTF-8 text"))
}

/// Rewrites a line of progress, if someone is watching. An empty one clears it.
pub fn progress(text: &str) {
    if io::stderr().is_terminal() {
        _ = write!(io::stderr(), "\r{text}\x1B[K");
    }
}
