//! Serde's traits for a [`Position`], whose form is at its first version.

use arrayvec::ArrayVec;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::LoadError;
use super::sealed::{open_v1, seal};
use crate::position::Position;
use crate::{BlockType, Board};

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
        let mut position = Position::new(self.board)
            .with_clears_in_a_row(self.clears_in_a_row)
            .with_back_to_back(self.back_to_back);
        position.garbage_rows.0 = (self.garbage_rows.iter()).fold(0, |bits, row| bits | 1 << row);
        Ok(position.with_held(self.held))
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = PositionV1 {
            board: *self.board(),
            garbage_rows: self.garbage_rows.iter().collect(),
            clears_in_a_row: self.clears_in_a_row(),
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
