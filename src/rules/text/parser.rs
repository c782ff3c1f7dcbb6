//! Splits a text into a preset's name, settings and values.

use super::error::Mistake;
use super::tables::fingerprint_in;
use super::{Name, ParseError, Setting, Settings, Tables};
use crate::lines::Lines;
use crate::rules::Rules;

/// With no preset's name in the text, it starts from the blank settings.
pub(crate) fn read<T: Settings>(text: &str, tables: Tables) -> Result<T, ParseError> {
    let no_words = || ParseError::unknown("a preset", "", T::BUILT_IN_NAMES);
    read_lines(T::BLANK, text, tables)?.ok_or_else(no_words)
}

/// `None` if the text has no words.
pub(crate) fn read_lines<T: Settings>(
    base: T,
    text: &str,
    tables: Tables,
) -> Result<Option<T>, ParseError> {
    let mut parser: SettingsParser<T> = SettingsParser {
        base,
        settings: None,
        tables,
    };
    for (number, line) in Lines::new(text) {
        let (line, _comment) = line.split_once(['#']).unwrap_or((line, ""));
        parser.line(line).map_err(|error| error.on_line(number))?;
    }
    Ok(parser.settings)
}

/// Reads one line that has no preset's name.
pub(crate) fn read_changes<T: Settings>(
    base: T,
    line: &str,
    tables: Tables,
) -> Result<T, ParseError> {
    let mut parser: SettingsParser<T> = SettingsParser {
        base,
        settings: Some(base),
        tables,
    };
    parser.line(line)?;
    Ok(parser.settings.unwrap_or(base))
}

struct SettingsParser<'a, T> {
    /// What is changed, if the first word is no preset.
    base: T,
    /// `None` before the first word.
    settings: Option<T>,
    tables: Tables<'a>,
}

impl<T: Settings> SettingsParser<'_, T> {
    /// The last word before each `=` is a name, and all from there to the next name is its value. So
    /// a value can have spaces in it, as in `250 ms`.
    fn line(&mut self, line: &str) -> Result<(), ParseError> {
        let mut setting: Option<&Setting<T>> = None;
        let mut rest: &str = line;
        while let Some((before, after)) = rest.split_once(['=']) {
            let before: &str = before.trim_end();
            let (words, name) = before.rsplit_once(is_gap).unwrap_or(("", before));
            self.words(setting, words)?;
            setting = Some(setting_named(name)?);
            rest = after;
        }
        self.words(setting, rest)
    }

    fn words(&mut self, after: Option<&Setting<T>>, words: &str) -> Result<(), ParseError> {
        match after {
            Some(setting) => self.value(
                setting,
                words.trim_matches(is_gap).trim_matches(['"', '\'']),
            ),
            None => (words.split(is_gap).filter(|word| !word.is_empty()))
                .try_for_each(|word| self.preset(word)),
        }
    }

    fn value(&mut self, setting: &Setting<T>, text: &str) -> Result<(), ParseError> {
        self.settings = setting.changed(self.settings.unwrap_or(self.base), text, self.tables);
        let is_a_table: bool = Rules::table_named(setting.name).is_some();
        let mistake: Mistake = match self.settings {
            Some(_) => return Ok(()),
            None if is_a_table && fingerprint_in(text).is_some() => {
                Mistake::MissingTable(setting.name)
            }
            None => Mistake::Value(setting.name),
        };
        let accepted = T::range_of(setting.name).unwrap_or(setting.accepted);
        Err(ParseError::new(mistake, text, accepted))
    }

    fn preset(&mut self, word: &str) -> Result<(), ParseError> {
        let is_first: bool = self.settings.is_none();
        let mistake: Mistake = match (T::preset(word), setting_named(word.trim_end_matches([':'])))
        {
            (Some(preset), _) if is_first => {
                self.settings = Some(*preset);
                return Ok(());
            }
            (Some(_), _) => Mistake::LatePreset,
            (None, Err(_)) if is_first => Mistake::Unknown("a preset"),
            (None, Err(error)) => return Err(error),
            (None, Ok(setting)) => return self.value(setting, ""),
        };
        Err(ParseError::new(mistake, word, T::BUILT_IN_NAMES))
    }
}

fn setting_named<T: Settings>(name: &str) -> Result<&'static Setting<T>, ParseError> {
    let setting = T::ALL.iter().find(|setting| Name(setting.name).is(name));
    setting.ok_or_else(|| ParseError::new(Mistake::Unknown("a setting"), name, T::NAMES))
}

/// People put commas between settings too.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == ','
}
