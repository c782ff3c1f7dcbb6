//! Which type filled each cell of a stack.

use core::fmt::{self, Write};

use super::{Board, RowSet, Size};
use crate::piece::{Block, BlockType};

const ROWS: usize = Size::MAX_ROWS as usize;

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Garbage,
    Of(BlockType),
}

impl Tile {
    /// The tile's character in a picture.
    pub const fn letter(tile: Option<Self>) -> char {
        match tile {
            None => '.',
            Some(Self::Garbage) => '#',
            Some(Self::Of(kind)) => kind.letter(),
        }
    }
}

/// One row, four bits a cell from the left: 0 is empty, 1 to 7 are the types and 8 is garbage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileRow(pub u64);

impl TileRow {
    /// Garbage in each visible column whose bit is set.
    pub fn garbage(cells: u32) -> Self {
        let mut row = Self(0);
        for x in (0..Size::MAX_WIDTH).filter(|x| cells >> x & 1 == 1) {
            row.set(x, Some(Tile::Garbage));
        }
        row
    }

    pub const fn get(self, x: u8) -> Option<Tile> {
        match (self.0 >> (4 * x)) as u32 & 0xF {
            0 => None,
            code @ 1..8 => Some(Tile::Of(BlockType::from_bits(code - 1))),
            _ => Some(Tile::Garbage),
        }
    }

    pub const fn set(&mut self, x: u8, tile: Option<Tile>) {
        let code = match tile {
            None => 0,
            Some(Tile::Of(kind)) => kind as u64 + 1,
            Some(Tile::Garbage) => 8,
        };
        self.0 = self.0 & !(0xF << (4 * x)) | code << (4 * x);
    }

    /// Bit `x` is set if visible column `x` is filled.
    pub fn cells(self) -> u16 {
        let (mut cells, mut rest, mut bit) = (0, self.0, 1);
        while rest != 0 {
            cells |= if rest & 0xF == 0 { 0 } else { bit };
            (rest, bit) = (rest >> 4, bit << 1);
        }
        cells
    }

    const fn has_garbage(self) -> bool {
        self.0 & 0x8888_8888_8888_8888 != 0
    }

    /// Whether play could have made this row on a board so wide.
    pub fn is_possible(self, width: u8) -> bool {
        let mut redrawn = Self(0);
        (0..width).for_each(|x| redrawn.set(x, self.get(x)));
        redrawn == self
    }
}

/// The tiles of a stack, from the floor up. A [`Board`] can be built from them at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tiles(pub [TileRow; ROWS]);

impl Tiles {
    pub const EMPTY: Self = Self([TileRow(0); ROWS]);

    /// The rows up to the highest that has a cell.
    pub fn stack(&self) -> &[TileRow] {
        let mut rows = self.0.as_slice();
        while let [lower @ .., TileRow(0)] = rows {
            rows = lower;
        }
        rows
    }

    /// Adds a block that fits a board of `total_rows`.
    #[inline]
    pub fn fill(&mut self, block: Block, total_rows: u8) {
        let box_top = i32::from(total_rows) - 1 - block.row;
        for down in 0..4 {
            // Four bits become four nibbles: abcd, ......ab......cd, ...a...b...c...d.
            let bits = u32::from(block.shape() >> (4 * down) & 0xF);
            let pairs = (bits | bits << 6) & 0x0303;
            let tiles = ((pairs | pairs << 3) & 0x1111) * (block.kind as u32 + 1);
            if let Some(row) = self.0.get_mut((box_top - down) as usize) {
                row.0 |= u64::from(tiles) << (4 * block.col) >> 4;
            }
        }
    }

    /// Removes these container rows of a board of `total_rows`.
    #[inline]
    pub fn erase(&mut self, RowSet(mut rows): RowSet, total_rows: u8) {
        while rows != 0 {
            self.remove(total_rows - 1 - rows.trailing_zeros() as u8);
            rows &= rows - 1;
        }
    }

    /// Removes the row at this height. Those above it move down.
    pub fn remove(&mut self, height: u8) {
        let rows = self.0.iter_mut().skip(height.into()).rev();
        rows.fold(TileRow(0), |above, row| core::mem::replace(row, above));
    }

    /// Puts in a row at this height. The top row of the board must be empty.
    pub fn insert(&mut self, height: u8, new: TileRow) {
        let rows = self.0.iter_mut().skip(height.into());
        rows.fold(new, |below, row| core::mem::replace(row, below));
    }

    /// Makes `board` hold these tiles, and returns its rows that have garbage.
    pub fn draw_on(&self, board: &mut Board) -> RowSet {
        let mut garbage = RowSet(0);
        for (row, tiles) in (0..board.height.into()).rev().zip(&self.0) {
            board.set_row(row, tiles.cells() << 1 | board.walls);
            garbage.0 = garbage.0 << 1 | u64::from(tiles.has_garbage());
        }
        garbage
    }

    /// Writes the stack as a picture.
    pub fn write(&self, width: u8, out: &mut impl Write) -> fmt::Result {
        for row in self.stack().iter().rev() {
            (0..width).try_for_each(|x| out.write_char(Tile::letter(row.get(x))))?;
            out.write_char('\n')?;
        }
        Ok(())
    }
}
