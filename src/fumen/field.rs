//! The cells of a page, and its block, which is stored as a type, a turn and the index of one cell.

use core::fmt;
use core::iter;

use crate::{Block, BlockState, BlockType, Cell, Size};

pub(super) const WIDTH: usize = 10;
/// Without the garbage row.
pub(super) const HEIGHT: usize = 23;
/// With the garbage row.
pub(super) const CELLS: u32 = (WIDTH * (HEIGHT + 1)) as u32;

/// What each stored value stands for. A block's type has the value of its cells.
const COLOURS: [Cell; 9] = [
    Cell::Empty,
    Cell::Locked(BlockType::I),
    Cell::Locked(BlockType::L),
    Cell::Locked(BlockType::O),
    Cell::Locked(BlockType::Z),
    Cell::Locked(BlockType::T),
    Cell::Locked(BlockType::J),
    Cell::Locked(BlockType::S),
    Cell::Garbage,
];

/// A falling block and its ghost are no part of a field, so they are empty.
pub(super) fn value_of(cell: Cell) -> u32 {
    let found = COLOURS.iter().position(|&colour| colour == cell);
    found.unwrap_or(0) as u32
}

pub(super) fn cell_of(value: u32) -> Option<Cell> {
    COLOURS.get(value as usize).copied()
}

pub(super) type Row = [Cell; WIDTH];

pub(super) const EMPTY_ROW: Row = [Cell::Empty; WIDTH];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Field {
    /// From the top down.
    pub rows: [Row; HEIGHT],
    pub garbage: Row,
}

impl Field {
    pub const EMPTY: Self = Self {
        rows: [EMPTY_ROW; HEIGHT],
        garbage: EMPTY_ROW,
    };

    /// In the order in which they are stored.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let stack = self.rows.as_flattened();
        stack.iter().chain(&self.garbage).copied()
    }

    pub fn cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        let stack = self.rows.as_flattened_mut();
        stack.iter_mut().chain(&mut self.garbage)
    }

    pub fn height(&self) -> u8 {
        let from_top = self.rows.iter().skip_while(|&row| *row == EMPTY_ROW);
        from_top.count() as u8
    }

    /// Rows that are not given are empty, and those that have no room are dropped.
    pub fn set_rows_from_floor(&mut self, rows: impl Iterator<Item = Row>) {
        let padded = rows.chain(iter::repeat(EMPTY_ROW));
        for (slot, row) in self.rows.iter_mut().rev().zip(padded) {
            *slot = row;
        }
    }

    pub fn erase_lines(&mut self) {
        let from_floor = self.rows.into_iter().rev();
        self.set_rows_from_floor(from_floor.filter(|row| row.contains(&Cell::Empty)));
    }

    pub fn rise(&mut self) {
        let garbage = core::mem::replace(&mut self.garbage, EMPTY_ROW);
        self.set_rows_from_floor(iter::once(garbage).chain(self.rows.into_iter().rev()));
    }

    pub fn mirror(&mut self) {
        self.rows.iter_mut().for_each(|row| row.reverse());
    }
}

/// The stack from its top down, and then the garbage row.
impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stack = self.rows.iter().skip_while(|&row| *row == EMPTY_ROW);
        stack.chain([&self.garbage]).try_for_each(|row| {
            f.write_str("\n")?;
            row.iter().try_for_each(|cell| write!(f, "{cell}"))
        })
    }
}

/// SRS's states 2, R, 0 and L, in the order of their stored values.
pub(super) const TURNS: [BlockState; 4] = [
    BlockState::Top,
    BlockState::Left,
    BlockState::Bottom,
    BlockState::Right,
];

/// A block that is wholly inside the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PageBlock {
    pub kind: BlockType,
    pub state: BlockState,
    /// The leftmost column.
    left: u8,
    /// The highest row, counted from the top of the field.
    top: u8,
}

impl PageBlock {
    fn new(kind: BlockType, state: BlockState, left: i64, top: i64) -> Option<Self> {
        let (left, top) = (u8::try_from(left).ok()?, u8::try_from(top).ok()?);
        let (width, height) = Block::new(kind, state, 0, 0).preview_size();
        let is_inside = usize::from(left) + usize::from(width) <= WIDTH
            && usize::from(top) + usize::from(height) <= HEIGHT;
        is_inside.then_some(Self {
            kind,
            state,
            left,
            top,
        })
    }

    /// The block whose stored cell has this index in the field.
    pub fn at_index(kind: BlockType, state: BlockState, index: u32) -> Option<Self> {
        let (right, down) = stored_cell(kind, state);
        let left = i64::from(index % WIDTH as u32) - i64::from(right);
        let top = i64::from(index / WIDTH as u32) - i64::from(down);
        Self::new(kind, state, left, top)
    }

    pub fn index(self) -> u32 {
        let (right, down) = stored_cell(self.kind, self.state);
        u32::from(self.top + down) * WIDTH as u32 + u32::from(self.left + right)
    }

    /// The block that is as far from the floor and the left wall as `block` is on a board of `size`.
    pub fn of(size: Size, block: Block) -> Option<Self> {
        let Block { kind, state, .. } = block;
        let corner = size.block_at(kind, state, 0, top_of_field(size));
        let left = i64::from(block.col) - i64::from(corner.col);
        let top = i64::from(block.row) - i64::from(corner.row);
        Self::new(kind, state, left, top)
    }

    pub fn block(self, size: Size) -> Block {
        let y = top_of_field(size) + i32::from(self.top);
        size.block_at(self.kind, self.state, self.left.into(), y)
    }

    /// Writes its cells over whatever is there.
    pub fn stamp(self, field: &mut Field) {
        for (right, down) in Block::new(self.kind, self.state, 0, 0).preview_cells() {
            let row = field.rows.get_mut(usize::from(self.top + down));
            let cell = row.and_then(|row| row.get_mut(usize::from(self.left + right)));
            debug_assert!(cell.is_some(), "a piece is inside the field");
            if let Some(cell) = cell {
                *cell = Cell::Locked(self.kind);
            }
        }
    }
}

/// The visible `y` of a field's top row on a board of `size`, with their floors level.
fn top_of_field(size: Size) -> i32 {
    i32::from(size.visible_rows()) - HEIGHT as i32
}

/// The `(x, y)`, from the shape's top left corner, of the cell whose index is stored.
const fn stored_cell(kind: BlockType, state: BlockState) -> (u8, u8) {
    use BlockState::{Bottom, Left, Right, Top};
    use BlockType::{I, J, L, O, S, T, Z};
    match (kind, state) {
        (O, _) => (0, 0),
        (_, Top) | (I | S | Z, Bottom) => (1, 0),
        (I | Z, Left | Right) | (T | L | J, Left) => (0, 1),
        (S, Left | Right) | (T | L | J, Bottom | Right) => (1, 1),
    }
}
