//! The block of a page, which is stored as a type, a turn and the index of one of its cells.

use super::field::{Field, HEIGHT, WIDTH};
use crate::{Block, BlockState, BlockType, Cell, Size};

/// SRS's states 2, R, 0 and L, in the order of their stored values.
pub(super) const TURNS: [BlockState; 4] = [
    BlockState::Top,
    BlockState::Left,
    BlockState::Bottom,
    BlockState::Right,
];

/// A block that is wholly inside the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub kind: BlockType,
    pub state: BlockState,
    /// The leftmost column.
    left: u8,
    /// The highest row, counted from the top of the field.
    top: u8,
}

impl Piece {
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
        let (x, y) = (
            i64::from(index % WIDTH as u32),
            i64::from(index / WIDTH as u32),
        );
        Self::new(kind, state, x - i64::from(right), y - i64::from(down))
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
