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
    Game(u8),
    Match(u8),
}

impl Format {
    pub const fn edition(self) -> Edition {
        match self {
            Self::Game(..=2) => Edition::V0_2,
            Self::Game(3) | Self::Match(1) => Edition::V0_3,
            _ => Edition::Current,
        }
    }
}

pub(super) const GAME: &str = "blockfall-replay 4";
pub(super) const MATCH: &str = "blockfall-match 2";

pub(super) fn read_format(reader: &mut LineReader) -> Result<Format, ReplayError> {
    let mut first = reader.line().or(Err(ReplayError::NotAReplay))?;
    let (kind, version) = (first.word(), first.word());
    match (kind, version.as_bytes()) {
        ("blockfall-replay", [digit @ b'1'..=b'4']) => Ok(Format::Game(digit - b'0')),
        ("blockfall-match", [digit @ b'1'..=b'2']) => Ok(Format::Match(digit - b'0')),
        ("blockfall-replay" | "blockfall-match", [_, ..]) => {
            Err(ReplayError::UnknownVersion(Word::new(version)))
        }
        _ => Err(ReplayError::NotAReplay),
    }
}

/// A game with no mode has an empty name, and no such line.
pub(super) fn write_mode(name: &str, out: &mut impl Write) -> fmt::Result {
    if name.trim().is_empty() {
        return Ok(());
    }
    out.write_str("mode")?;
    (name.split_whitespace()).try_for_each(|word| write!(out, " {word}"))?;
    out.write_char('\n')
}

pub(super) fn check_mode(reader: &mut LineReader, expected: &str) -> Result<(), ReplayError> {
    let recorded: &str = match reader.clone().line()?.takes("mode") {
        true => reader.value_of("mode", |line| Ok(line.rest()))?,
        false => "",
    };
    if recorded.split_whitespace().eq(expected.split_whitespace()) {
        return Ok(());
    }
    let (recorded, expected) = (Word::new(recorded), Word::new(expected));
    Err(ReplayError::OtherMode { recorded, expected })
}

/// A preset can be corrected, so settings are written as changes to the blank ones, which can't.
/// These are the names that the blank ones have here.
const BLANK_RULES: &str = "classic";
const BLANK_HANDLING: &str = "modern";

pub(super) fn write_setup(setup: &Setup, out: &mut impl Write) -> fmt::Result {
    let rules = Words::new(&setup.rules, (BLANK_RULES, &Rules::BLANK));
    let handling = Words::new(&setup.handling, (BLANK_HANDLING, &Handling::BLANK));
    writeln!(out, "rules {rules}\nhandling {handling}")?;
    writeln!(out, "seed {}", setup.seed)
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
