//! Splits a text into a preset's name, settings and values.

use super::error::Mistake;
use super::tables::fingerprint_in;
use super::{Name, ParseError, Setting, Settings, Tables};
use crate::rules::Rules;

/// With no preset's name in the text, it starts from the blank settings.
pub(crate) fn read<T: Settings>(text: &str, tables: Tables) -> Result<T, ParseError> {
    let lines = text.trim_start_matches(['\u{FEFF}']).split(['\n']);
    let lines = lines.flat_map(|line| line.strip_suffix(['\r']).unwrap_or(line).split(['\r']));
    let mut reader: Reader<T> = Reader {
        settings: None,
        tables,
    };
    for (index, line) in lines.enumerate() {
        let (line, _comment) = line.split_once(['#']).unwrap_or((line, ""));
        reader
            .line(line)
            .map_err(|error| error.on_line(index + 1))?;
    }
    (reader.settings).ok_or(ParseError::new(
        Mistake::Unknown("a preset"),
        "",
        T::BUILT_IN_NAMES,
    ))
}

/// Reads one line that has no preset's name.
pub(crate) fn read_changes<T: Settings>(
    settings: T,
    line: &str,
    tables: Tables,
) -> Result<T, ParseError> {
    let mut reader: Reader<T> = Reader {
        settings: Some(settings),
        tables,
    };
    reader.line(line)?;
    Ok(reader.settings.unwrap_or(settings))
}

struct Reader<'a, T> {
    /// `None` before the first word.
    settings: Option<T>,
    tables: Tables<'a>,
}

impl<T: Settings> Reader<'_, T> {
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
        let settings: T = self.settings.unwrap_or(T::BLANK);
        self.settings = setting.changed(settings, text, self.tables);
        let mistake: Mistake = match self.settings {
            Some(_) => return Ok(()),
            None if Rules::table_named(setting.name)
                .and(fingerprint_in(text))
                .is_some() =>
            {
                Mistake::MissingTable(setting.name)
            }
            None => Mistake::Value(setting.name),
        };
        Err(ParseError::new(mistake, text, setting.accepted))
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
