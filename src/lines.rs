//! The one splitter of lines, for pictures, settings and replays.

/// The lines of a text, each after its number from 1, whichever of LF, CR LF and CR ends them.
#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    pub rest: &'a str,
    /// Of the line that was last taken.
    pub number: usize,
}

impl<'a> Lines<'a> {
    /// It passes over a byte order mark.
    pub fn new(text: &'a str) -> Self {
        let rest = text.trim_start_matches(['\u{FEFF}']);
        Self { rest, number: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let text = Some(self.rest).filter(|text| !text.is_empty())?;
        let length = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, ending) = text.split_at_checked(length.unwrap_or(text.len()))?;
        self.rest = (ending.strip_prefix("\r\n").or(ending.get(1..))).unwrap_or_default();
        self.number += 1;
        Some((self.number, line))
    }
}
