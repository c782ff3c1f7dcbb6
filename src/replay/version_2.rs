//! What only version 2 has: settings as the numbers that saves have. It is frozen.

use super::reader::Reader;
use super::{ReplayError, Setup};
use crate::input::Handling;
use crate::rules::Rules;
use crate::stored::fields::{NamedFields, Numbers};

pub(super) fn setup(reader: &mut Reader, own_tables: &Rules) -> Result<Setup, ReplayError> {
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
