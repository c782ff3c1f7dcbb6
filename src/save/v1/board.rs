//! Version 1 of [`Size`], [`Board`] and a game's stack.

use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::board::{Board, Size};
use crate::save::LoadError;
use crate::save::sealed::{open_v1, seal};

const WIDTH: usize = 14;
const ROWS: usize = 40;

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
        let size = SizeV1::deserialize(deserializer)?;
        Self::new(size.width, size.visible_rows, size.hidden_rows).map_err(de::Error::custom)
    }
}

/// The rows of a picture, top first.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct PictureV1(ArrayVec<ArrayString<WIDTH>, ROWS>);

impl PictureV1 {
    fn draw(board: &Board) -> Self {
        let draw_row = |cells: u32| {
            let mut text = ArrayString::new();
            (0..board.width()).for_each(|x| text.push(if cells >> x & 1 == 1 { '#' } else { '.' }));
            text
        };
        Self(board.rows_from_floor().rev().map(draw_row).collect())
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
        seal(1, &PictureV1::draw(self), serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open_v1(deserializer, |saved: PictureV1| {
            saved.text().parse().or(Err(LoadError::Impossible("board")))
        })
    }
}
