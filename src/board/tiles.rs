//! Which type filled each cell of a stack.

use core::fmt::{self, Write};

use super::{Board, RowSet, Size};
use crate::piece::{Block, BlockState, BlockType, shape_cells};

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
        let mut cells: u16 = 0;
        let mut rest: u64 = self.0;
        let mut bit: u16 = 1;
        while rest != 0 {
            cells |= if rest & 0xF == 0 { 0 } else { bit };
            rest >>= 4;
            bit <<= 1;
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

/// Which cells of one row are joined to a neighbour from the same block: two bits a cell from the
/// left, the lower for the cell on its right and the higher for the cell above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct JoinRow(pub u32);

impl JoinRow {
    const RIGHT: u32 = 0b01;
    const UP: u32 = 0b10;
    const ALL_UP: u32 = 0xAAAA_AAAA;

    pub const fn joins_right(self, x: u8) -> bool {
        self.0.wrapping_shr(2 * x as u32) & Self::RIGHT != 0
    }

    pub const fn joins_up(self, x: u8) -> bool {
        self.0.wrapping_shr(2 * x as u32) & Self::UP != 0
    }
}

/// The tiles of a stack, from the floor up. A [`Board`] can be built from them at any time.
///
/// The joins only decide how the stack is drawn, so they play no part in equality.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Tiles(pub [TileRow; ROWS], [JoinRow; ROWS]);

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Tiles {
    pub const EMPTY: Self = Self([TileRow(0); ROWS], [JoinRow(0); ROWS]);

    /// The tile in visible column `x` of the row at this height.
    pub fn get(&self, x: u8, height: u8) -> Option<Tile> {
        let row = self.0.get(usize::from(height))?;
        row.get(Some(x).filter(|&x| x < Size::MAX_WIDTH)?)
    }

    /// Replaces one tile inside the board, and cuts its joins.
    pub fn set(&mut self, x: u8, height: u8, tile: Option<Tile>) {
        debug_assert!(x < Size::MAX_WIDTH && usize::from(height) < ROWS);
        if let Some(row) = self.0.get_mut(usize::from(height)) {
            row.set(x, tile);
        }
        let from_the_left = JoinRow::RIGHT << (2 * x) >> 2;
        self.cut(height, 0b11 << (2 * x) | from_the_left);
        self.cut(height.wrapping_sub(1), JoinRow::UP << (2 * x));
    }

    /// The joins of the row at this height. There are none outside the board.
    pub fn joins(&self, height: u8) -> JoinRow {
        self.1.get(usize::from(height)).copied().unwrap_or_default()
    }

    /// Gives a row its joins, once all tiles are in place. Refuses, and returns `false`, unless each
    /// is between two cells of one type.
    #[cfg(feature = "serde")]
    #[must_use]
    pub fn set_joins(&mut self, height: u8, joins: JoinRow) -> bool {
        let mut possible = 0;
        for x in 0..Size::MAX_WIDTH {
            if let tile @ Some(Tile::Of(_)) = self.get(x, height) {
                let right = u32::from(self.get(x + 1, height) == tile) * JoinRow::RIGHT;
                let up = u32::from(self.get(x, height + 1) == tile) * JoinRow::UP;
                possible |= (right | up) << (2 * x);
            }
        }
        match self.1.get_mut(usize::from(height)) {
            Some(row) if joins.0 & !possible == 0 => *row = joins,
            _ => return false,
        }
        true
    }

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
        let stamp = &STAMPS[block.kind.index()][block.state.index()];
        let bottom = (i32::from(total_rows) - 1 - block.bottom_row()) as usize;
        debug_assert!(bottom < ROWS);
        let x = (block.col - 1 + i32::from(block.bounds().left)) as u32;
        // At the top of the tallest board, the four rows start under the block.
        let first = bottom.min(ROWS - 4);
        let skipped = bottom.wrapping_sub(first) % 4;
        let tiles: u64 = stamp.tiles << (16 * skipped);
        let joins: u32 = stamp.joins << (8 * skipped);
        for up in 0..4 {
            self.0[first + up].0 |= u64::from((tiles >> (16 * up)) as u16) << (4 * x);
            self.1[first + up].0 |= u32::from((joins >> (8 * up)) as u8) << (2 * x);
        }
    }

    /// Removes the container rows that `board` has just erased.
    pub fn erase(&mut self, rows: RowSet, board: &Board) {
        let highest_left = board.stack_height() + rows.count() as u8;
        for row in rows {
            let height = board.total_rows() - 1 - row as u8;
            self.remove_under(height, highest_left.max(height + 1).into());
        }
    }

    /// Removes the row at this height. Those above it move down.
    pub fn remove(&mut self, height: u8) {
        self.remove_under(height, ROWS);
    }

    /// No row from height `end` up has a cell.
    #[inline]
    fn remove_under(&mut self, height: u8, end: usize) {
        let mut carried = (TileRow(0), JoinRow(0));
        for index in (height.into()..end.min(ROWS)).rev() {
            core::mem::swap(&mut self.0[index], &mut carried.0);
            core::mem::swap(&mut self.1[index], &mut carried.1);
        }
        self.cut(height.wrapping_sub(1), JoinRow::ALL_UP);
    }

    /// Puts in a row at this height, joined to nothing. The top row of the board must be empty.
    pub fn insert(&mut self, height: u8, new: TileRow) {
        shift_in(self.0.iter_mut().skip(height.into()), new);
        shift_in(self.1.iter_mut().skip(height.into()), JoinRow(0));
        self.cut(height.wrapping_sub(1), JoinRow::ALL_UP);
    }

    /// Takes these bits out of a row's joins, if there is such a row.
    fn cut(&mut self, height: u8, bits: u32) {
        if let Some(row) = self.1.get_mut(usize::from(height)) {
            row.0 &= !bits;
        }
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

/// Puts `new` in the first of `rows`, and moves each row on to the next. The last is dropped.
fn shift_in<'a, Row: 'a>(rows: impl Iterator<Item = &'a mut Row>, new: Row) {
    rows.fold(new, |carried, row| core::mem::replace(row, carried));
}

/// What a block in the first columns adds to four rows. The lowest is in the low bits.
#[derive(Clone, Copy)]
#[repr(C, packed(4))] // Or a quarter of the table would be padding.
struct Stamp {
    tiles: u64,
    joins: u32,
}

/// For each type and state.
static STAMPS: [[Stamp; 4]; 7] = {
    let mut stamps = [[Stamp { tiles: 0, joins: 0 }; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 * 4 {
        let (kind, state) = (index / 16, index / 4 % 4);
        let block = Block::new(BlockType::ALL[kind], BlockState::ALL[state], 0, 0);
        let (row, col) = shape_cells(block.shape())[index % 4];
        let up = block.bounds().bottom - row;
        let x = col - block.bounds().left;
        let stamp = &mut stamps[kind][state];
        stamp.tiles |= (kind as u64 + 1) << (16 * up + 4 * x);
        if block.covers(row as i32, col as i32 + 1) {
            stamp.joins |= JoinRow::RIGHT << (8 * up + 2 * x);
        }
        if block.covers(row as i32 - 1, col as i32) {
            stamp.joins |= JoinRow::UP << (8 * up + 2 * x);
        }
        index += 1;
    }
    stamps
};
