//! The lines of a replay that come before its inputs.

use core::fmt::{self, Write};

use super::reader::{Line, LineReader};
use super::{Fault, ReplayError, Setup, Word};
use crate::input::Handling;
use crate::rules::Rules;
use crate::rules::text::{Settings, Tables, Words, read_changes};
use crate::stored::Edition;
use crate::stored::fields::NamedFields;

/// What the first line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Game1,
    Game2,
    Game3,
    Game4,
    Match1,
    Match2,
}

impl Format {
    pub const fn edition(self) -> Edition {
        match self {
            Self::Game1 | Self::Game2 => Edition::V0_2,
            Self::Game3 | Self::Match1 => Edition::V0_3,
            Self::Game4 | Self::Match2 => Edition::Current,
        }
    }
}

pub(super) const GAME: &str = "blockfall-replay 4";
pub(super) const MATCH: &str = "blockfall-match 2";

pub(super) fn read_format(reader: &mut LineReader) -> Result<Format, ReplayError> {
    let mut first = reader.line().or(Err(ReplayError::NotAReplay))?;
    match (first.word(), first.word()) {
        ("blockfall-replay", "1") => Ok(Format::Game1),
        ("blockfall-replay", "2") => Ok(Format::Game2),
        ("blockfall-replay", "3") => Ok(Format::Game3),
        ("blockfall-replay", "4") => Ok(Format::Game4),
        ("blockfall-match", "1") => Ok(Format::Match1),
        ("blockfall-match", "2") => Ok(Format::Match2),
        ("blockfall-replay" | "blockfall-match", version) if !version.is_empty() => {
            Err(ReplayError::UnknownVersion(Word::new(version)))
        }
        _ => Err(ReplayError::NotAReplay),
    }
}

/// A preset can be corrected, so settings are written as changes to the blank ones, which can't.
/// These are the names that the blank ones have here.
const BLANK_RULES: &str = "classic";
const BLANK_HANDLING: &str = "modern";

pub(super) fn write_setup(setup: &Setup, out: &mut impl Write) -> fmt::Result {
    let rules = Words::new(&setup.rules, (BLANK_RULES, &Rules::BLANK));
    let handling = Words::new(&setup.handling, (BLANK_HANDLING, &Handling::BLANK));
    writeln!(
        out,
        "rules {rules}\nhandling {handling}\nseed {}",
        setup.seed
    )
}

pub(super) fn read_setup(
    reader: &mut LineReader,
    own_tables: &Rules,
) -> Result<Setup, ReplayError> {
    let tables = own_tables.tables().map(|table| ("", table));
    Ok(Setup::new(
        reader.value_of("rules", |line| read_settings(line, BLANK_RULES, &tables))?,
        reader.value_of("handling", |line| read_settings(line, BLANK_HANDLING, &[]))?,
        reader.value_of("seed", Line::number)?,
    ))
}

fn read_settings<T: Settings>(
    line: &mut Line,
    blank: &'static str,
    tables: Tables,
) -> Result<T, ReplayError> {
    line.one_of(blank, &[(blank, ())])?;
    read_changes(T::BLANK, line.rest(), tables).map_err(|error| match error.missing_table() {
        Some(table) => ReplayError::MissingTable(table),
        None => line.fault(Fault::Settings(error)),
    })
}
