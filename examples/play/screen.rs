//! A grid of characters that is sent to the terminal as its differences from the last, so that
//! nothing flickers.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Color, ContentStyle, PrintStyledContent, StyledContent};
use crossterm::terminal::{Clear, ClearType};

#[derive(Clone, PartialEq)]
pub struct Screen {
    width: u16,
    cells: Vec<(char, ContentStyle)>,
}

pub fn ink(color: Color) -> ContentStyle {
    ContentStyle {
        foreground_color: Some(color),
        ..ContentStyle::default()
    }
}

impl Screen {
    pub fn new(width: u16, height: u16) -> Self {
        Self {
            width,
            cells: vec![(' ', ContentStyle::default()); usize::from(width) * usize::from(height)],
        }
    }

    /// Whatever falls outside the screen is cut off.
    pub fn write(&mut self, x: u16, y: u16, text: &str, style: ContentStyle) {
        let row = self
            .cells
            .chunks_mut(self.width.max(1).into())
            .nth(y.into())
            .unwrap_or_default();
        for (cell, character) in row.iter_mut().skip(x.into()).zip(text.chars()) {
            *cell = (character, style);
        }
    }

    /// Updates a terminal that shows `before`, or anything at all if that is `None`.
    pub fn send(&self, before: Option<&Self>, out: &mut impl Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        let before = before
            .filter(|before| (before.width, before.cells.len()) == (self.width, self.cells.len()));
        if before.is_none() {
            queue!(bytes, Clear(ClearType::All))?;
        }
        for (index, &(character, style)) in self.cells.iter().enumerate() {
            if (character, style)
                != before.map_or((' ', ContentStyle::default()), |before| before.cells[index])
            {
                let (x, y) = (
                    index % usize::from(self.width),
                    index / usize::from(self.width),
                );
                queue!(
                    bytes,
                    MoveTo(x as u16, y as u16),
                    PrintStyledContent(StyledContent::new(style, character))
                )?;
            }
        }
        out.write_all(&bytes)?;
        out.flush()
    }

    #[cfg(test)]
    pub fn text(&self) -> String {
        self.cells
            .chunks(self.width.into())
            .flat_map(|row| row.iter().map(|cell| cell.0).chain(['\n']))
            .collect()
    }
}
