//! The stack, top row first: in text as a picture, and in a binary format at four bits a cell.

use core::fmt;

use arrayvec::ArrayString;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Tile, TileRow, Tiles};
use crate::piece::BlockType;
use crate::save::LoadError;

const WIDTH: usize = 14;

pub(super) struct Stack {
    pub tiles: Tiles,
    /// Only for drawing: the rules have the size.
    pub width: u8,
}

impl Serialize for Stack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = self.tiles.stack().iter().rev();
        if !serializer.is_human_readable() {
            return serializer.collect_seq(rows.map(|row| {
                let [bytes @ .., _] = row.0.to_le_bytes();
                bytes
            }));
        }
        serializer.collect_seq(rows.map(|row| {
            let mut text = ArrayString::<WIDTH>::new();
            (0..self.width).for_each(|x| text.push(Tile::letter(row.get(x))));
            text
        }))
    }
}

impl<'de> Deserialize<'de> for Stack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_text = deserializer.is_human_readable();
        deserializer.deserialize_seq(Rows { is_text })
    }
}

struct Rows {
    is_text: bool,
}

impl<'de> Visitor<'de> for Rows {
    type Value = Stack;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rows of a stack")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Stack, A::Error> {
        let impossible = || de::Error::custom(LoadError::Impossible("stack"));
        let mut tiles = Tiles::EMPTY;
        for _ in 0..=tiles.0.len() {
            let row = match self.is_text {
                true => rows
                    .next_element::<ArrayString<WIDTH>>()?
                    .map(|text| parse(&text)),
                false => rows.next_element()?.map(|[a, b, c, d, e, f, g]: [u8; 7]| {
                    Some(TileRow(u64::from_le_bytes([a, b, c, d, e, f, g, 0])))
                }),
            };
            match row {
                Some(row) => tiles.insert(0, row.ok_or_else(impossible)?),
                None => {
                    return Ok(Stack {
                        tiles,
                        width: WIDTH as u8,
                    });
                }
            }
        }
        Err(impossible())
    }
}

fn parse(text: &str) -> Option<TileRow> {
    let mut row = TileRow(0);
    for (x, letter) in (0..).zip(text.chars()) {
        match letter {
            '.' => {}
            '#' => row.set(x, Some(Tile::Garbage)),
            _ => row.set(x, Some(Tile::Of(BlockType::from_letter(letter)?))),
        }
    }
    Some(row)
}
