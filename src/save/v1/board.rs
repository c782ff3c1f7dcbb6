//! Version 1 of [`Size`], [`Board`], [`Position`] and a game's stack.

use arrayvec::{ArrayString, ArrayVec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::board::Size;
use crate::position::Position;
use crate::save::LoadError;
use crate::save::sealed::{open_v1, seal};
use crate::{BlockType, Board};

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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PositionV1 {
    board: Board,
    /// The container rows that count as garbage when they are cleared.
    garbage_rows: ArrayVec<i32, 40>,
    clears_in_a_row: u16,
    back_to_back: u16,
    held: Option<BlockType>,
}

impl PositionV1 {
    fn load(self) -> Result<Position, LoadError> {
        let stack = i32::from(self.board.stack_top())..self.board.total_rows().into();
        if !self.garbage_rows.iter().all(|row| stack.contains(row)) {
            return Err(LoadError::Impossible("garbage row"));
        }
        let mut position = Position::new(self.board).with_back_to_back(self.back_to_back);
        position.clears_in_a_row = self.clears_in_a_row;
        position.garbage_rows.0 = (self.garbage_rows.iter()).fold(0, |bits, row| bits | 1 << row);
        Ok(position.with_held(self.held))
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = PositionV1 {
            board: *self.board(),
            garbage_rows: self.garbage_rows.iter().collect(),
            clears_in_a_row: self.clears_in_a_row,
            back_to_back: self.back_to_back(),
            held: self.held(),
        };
        seal(1, &saved, serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open_v1(deserializer, PositionV1::load)
    }
}
