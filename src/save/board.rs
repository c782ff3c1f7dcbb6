//! Version 1 of [`Size`], [`Board`] and a game's stack.

use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::LoadError;
use super::sealed::{open, seal};
use crate::board::{Board, Size};

const WIDTH: usize = Size::MAX_WIDTH as usize;
const ROWS: usize = Size::MAX_ROWS as usize;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SizeV1 {
    width: u8,
    visible_rows: u8,
    hidden_rows: u8,
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SizeV1 {
            width: self.width(),
            visible_rows: self.visible_rows(),
            hidden_rows: self.hidden_rows(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SizeV1 {
            width,
            visible_rows,
            hidden_rows,
        } = SizeV1::deserialize(deserializer)?;
        Self::new(width, visible_rows, hidden_rows).map_err(de::Error::custom)
    }
}

/// The rows of a picture, top first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct PictureV1(ArrayVec<ArrayString<WIDTH>, ROWS>);

impl PictureV1 {
    /// Draws the board from `first_row` down.
    pub fn draw(board: &Board, first_row: u8, letter_at: impl Fn(i32, u8) -> char) -> Self {
        let draw_row = |row: u8| {
            let mut text = ArrayString::new();
            (1..=board.width()).for_each(|col| text.push(letter_at(row.into(), col)));
            text
        };
        Self((first_row..board.total_rows()).map(draw_row).collect())
    }

    pub fn text(&self) -> ArrayString<{ (WIDTH + 1) * ROWS }> {
        let mut text = ArrayString::new();
        for row in &self.0 {
            text.push_str(row);
            text.push('\n');
        }
        text
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let letter_at = |row, col: u8| {
            if self.is_filled(row, col.into()) {
                '#'
            } else {
                '.'
            }
        };
        seal(&PictureV1::draw(self, 0, letter_at), serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved: PictureV1| {
            saved.text().parse().or(Err(LoadError::Impossible("board")))
        })
    }
}
