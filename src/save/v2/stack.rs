//! The stack, top row first: in text as a picture, and in a binary format at four bits a cell.
//!
//! A cell that is joined to the one on its left or above it has that one's type, so it stores the
//! join instead, which costs no room:
//!
//! ```text
//! ..T..O<     `<` is joined to the left, `^` upward, and `+` both ways
//! .T+<.^+
//! ```

use core::fmt;

use arrayvec::ArrayString;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{JoinRow, Size, Tile, TileRow, Tiles};
use crate::piece::BlockType;
use crate::save::LoadError;

const WIDTH: u8 = 14;

/// In a binary format, a cell is its place in this list.
const SYMBOLS: [char; 12] = ['.', 'Z', 'S', 'L', 'J', 'I', 'T', 'O', '#', '<', '^', '+'];

pub(super) struct Stack {
    pub tiles: Tiles,
    /// Only for drawing: the rules have the size.
    pub width: u8,
}

impl Stack {
    fn row(&self, height: u8) -> Row {
        let joins = self.tiles.joins(height);
        let mut row = Row::EMPTY;
        for (x, symbol) in (0..WIDTH).zip(&mut row.0) {
            *symbol = match (x > 0 && joins.joins_right(x - 1), joins.joins_up(x)) {
                (false, false) => Tile::letter(self.tiles.get(x, height)),
                (true, false) => '<',
                (false, true) => '^',
                (true, true) => '+',
            };
        }
        row
    }

    /// Puts a row under those that have been read. `None` if a symbol or a join is impossible.
    fn add_below(&mut self, row: &Row) -> Option<()> {
        let mut tiles = TileRow::default();
        let mut joins = JoinRow::default();
        let mut left = None;
        for (x, symbol) in (0..WIDTH).zip(row.0) {
            let tile = match symbol {
                '.' => None,
                '#' => Some(Tile::Garbage),
                '<' | '+' => Some(left?),
                '^' => self.tiles.get(x, 0),
                letter => Some(Tile::Of(BlockType::from_letter(letter)?)),
            };
            // Each cell has a bit for its join to the right, and then one for its join upward.
            joins.0 |= u32::from(matches!(symbol, '<' | '+')) << (2 * x) >> 2;
            joins.0 |= u32::from(matches!(symbol, '^' | '+')) << (2 * x + 1);
            tiles.set(x, tile);
            left = tile;
        }
        self.tiles.insert(0, tiles);
        self.tiles.set_joins(0, joins).then_some(())
    }
}

impl Serialize for Stack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let heights = (0..Size::MAX_ROWS).take(self.tiles.stack().len());
        let rows = heights.rev().map(|height| self.row(height));
        if serializer.is_human_readable() {
            serializer.collect_seq(rows.map(|row| row.text(self.width)))
        } else {
            serializer.collect_seq(rows.map(|row| row.bytes()))
        }
    }
}

impl<'de> Deserialize<'de> for Stack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(StackVisitor)
    }
}

struct StackVisitor;

impl<'de> Visitor<'de> for StackVisitor {
    type Value = Stack;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rows of a stack")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Stack, A::Error> {
        let mut stack = Stack {
            tiles: Tiles::EMPTY,
            width: WIDTH,
        };
        for _ in 0..=Size::MAX_ROWS {
            match rows.next_element()? {
                Some(row) => stack.add_below(&row).ok_or_else(impossible)?,
                None => return Ok(stack),
            }
        }
        Err(impossible())
    }
}

fn impossible<E: de::Error>() -> E {
    E::custom(LoadError::Impossible("stack"))
}

/// The symbols of one row, from the left.
struct Row([char; WIDTH as usize]);

impl Row {
    const EMPTY: Self = Self(['.'; WIDTH as usize]);

    fn text(&self, width: u8) -> ArrayString<{ WIDTH as usize }> {
        let mut text = ArrayString::new();
        for &symbol in self.0.iter().take(width.into()) {
            text.push(symbol);
        }
        text
    }

    /// Two cells a byte, the left one in the low bits.
    fn bytes(&self) -> [u8; 7] {
        let code = |symbol| (0..).zip(SYMBOLS).find(|known| known.1 == symbol);
        let codes = (self.0).map(|symbol| code(symbol).map_or(0, |known| known.0));
        core::array::from_fn(|index| codes[2 * index] | codes[2 * index + 1] << 4)
    }
}

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Either form can be behind a deserializer that says that it is text: see `Numbered`.
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Self::EMPTY)
        } else {
            deserializer.deserialize_tuple(7, Self::EMPTY)
        }
    }
}

impl<'de> Visitor<'de> for Row {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row of a stack")
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Self, E> {
        for (x, symbol) in text.chars().enumerate() {
            *self.0.get_mut(x).ok_or_else(impossible)? = symbol;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut bytes: A) -> Result<Self, A::Error> {
        for pair in self.0.chunks_exact_mut(2) {
            let byte: u8 = bytes.next_element()?.ok_or_else(impossible)?;
            for (symbol, code) in pair.iter_mut().zip([byte & 0xF, byte >> 4]) {
                *symbol = *SYMBOLS.get(usize::from(code)).ok_or_else(impossible)?;
            }
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cells_of_one_type_can_be_joined() {
        let reads = |rows| serde_json::from_str::<Stack>(rows).is_ok();
        assert!(reads(r#"["O<", "^+"]"#));
        let impossible = [r#"["^"]"#, r#"[".<"]"#, r#"[".T", "O+"]"#];
        assert_eq!(impossible.map(reads), [false; 3]);
    }
}
