//! The lines of a replay that come before its inputs.

use core::fmt::{self, Write};

use super::reader::Reader;
use super::{ReplayError, Setup, Word};
use crate::drivers::input::Handling;
use crate::record::{Numbers, Record};
use crate::rules::Rules;

/// What the first line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Game1,
    Game2,
    Match1,
}

pub(super) const GAME: &str = "blockfall-replay 2";
pub(super) const MATCH: &str = "blockfall-match 1";

pub(super) fn read_format(reader: &mut Reader) -> Result<Format, ReplayError> {
    let mut first = reader.line().or(Err(ReplayError::NotAReplay))?;
    match (first.word(), first.word()) {
        ("blockfall-replay", "1") => Ok(Format::Game1),
        ("blockfall-replay", "2") => Ok(Format::Game2),
        ("blockfall-match", "1") => Ok(Format::Match1),
        ("blockfall-replay" | "blockfall-match", version) if !version.is_empty() => {
            Err(ReplayError::UnknownVersion(Word::new(version)))
        }
        _ => Err(ReplayError::NotAReplay),
    }
}

pub(super) fn write_setup(setup: &Setup, out: &mut impl Write) -> fmt::Result {
    write_settings("rule", &setup.rules, out)?;
    write_settings("handling", &setup.handling, out)?;
    writeln!(out, "seed {}", setup.seed)
}

fn write_settings<T: Record>(key: &str, settings: &T, out: &mut impl Write) -> fmt::Result {
    (Numbers::of(settings).changes::<T>())
        .try_for_each(|(_, name, number)| writeln!(out, "{key} {name} {number}"))
}

pub(super) fn read_setup(reader: &mut Reader, own_tables: &Rules) -> Result<Setup, ReplayError> {
    const KNOWN: &str = "a setting that this release knows";
    let (mut rules, mut handling) = (Numbers::of(&Rules::BLANK), Numbers::of(&Handling::BLANK));
    let mut seed = 0;
    loop {
        let mut line = reader.line()?;
        let key = line.word();
        let slot = match key {
            "rule" => line.read(KNOWN, |name| rules.named::<Rules>(name))?,
            "handling" => line.read(KNOWN, |name| handling.named::<Handling>(name))?,
            "seed" => &mut seed,
            _ => return Err(line.expected("a rule, a handling or the seed", key)),
        };
        *slot = line.number()?;
        line.end()?;
        if key == "seed" {
            break;
        }
    }
    let refusal = |name| {
        Rules::table_named(name).map_or(ReplayError::BadValue(name), ReplayError::MissingTable)
    };
    let rules = own_tables
        .with_numbers(&rules)
        .map_err(refusal)?
        .checked()
        .map_err(ReplayError::Setting)?;
    Ok(Setup::new(
        rules,
        Handling::BLANK.with_numbers(&handling).map_err(refusal)?,
        seed,
    ))
}
