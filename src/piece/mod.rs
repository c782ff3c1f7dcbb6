//! The shape table, and a shape at a position, with no knowledge of any board.

mod block_type;
mod variant;

pub use block_type::{BlockState, BlockType, BlockTypeError, Turn};
pub use variant::Variant;

/// The 28 shapes, as `SHAPES[kind as usize][state as usize]`.
///
/// A shape is a 4×4 box. Bits 0–3 are its top row, and the low bit of a row is its **left** cell:
///
/// ```text
/// 0x0630    ....   0x0
///           ##..   0x3
///           .##.   0x6
///           ....   0x0
/// ```
///
/// If you are porting C code that has this table: such code labels the first four rows S, Z, J, L,
/// which is how they read as binary literals, mirrored. The numbers and their order are the same
/// here, but the letters name what appears on the screen: Z, S, L, J.
pub const SHAPES: [[u16; 4]; 7] = [
    [0x0630, 0x0132, 0x0630, 0x0132], // Z
    [0x0360, 0x0231, 0x0360, 0x0231], // S
    [0x0170, 0x0223, 0x0074, 0x0622], // L
    [0x0470, 0x0322, 0x0071, 0x0226], // J
    [0x00F0, 0x2222, 0x00F0, 0x2222], // I
    [0x0270, 0x0232, 0x0072, 0x0262], // T
    [0x0660, 0x0660, 0x0660, 0x0660], // O
];

/// The box `(row, column)` of a shape's four cells, in reading order.
#[inline]
pub(crate) const fn shape_cells(mut shape: u16) -> [(u8, u8); 4] {
    let mut cells = [(0, 0); 4];
    let mut index = 0;
    while index < cells.len() {
        let bit = shape.trailing_zeros() as u8;
        cells[index] = (bit / 4, bit % 4);
        shape &= shape - 1;
        index += 1;
    }
    cells
}

/// The first and last box row and column that a shape fills.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub top: u8,
    pub bottom: u8,
    pub left: u8,
    pub right: u8,
}

static BOUNDS: [[Bounds; 4]; 7] = {
    let mut table = [[Bounds::around(1); 4]; 7];
    let mut index = 0;
    while index < 28 {
        table[index / 4][index % 4] = Bounds::around(SHAPES[index / 4][index % 4]);
        index += 1;
    }
    table
};

impl Bounds {
    pub const fn of(kind: BlockType, state: BlockState) -> Self {
        BOUNDS[kind.index()][state.index()]
    }

    pub const fn width(self) -> u8 {
        self.right - self.left + 1
    }

    pub const fn height(self) -> u8 {
        self.bottom - self.top + 1
    }

    /// The bounds of any 4×4 box. An empty one, which a user may draw, ends before it begins.
    pub const fn around(shape: u16) -> Self {
        let halves = shape | shape >> 8;
        let columns = (halves | halves >> 4) & 0xF;
        Self {
            top: shape.trailing_zeros() as u8 / 4,
            bottom: 3u8.saturating_sub(shape.leading_zeros() as u8 / 4),
            left: columns.trailing_zeros() as u8,
            right: 15u8.saturating_sub(columns.leading_zeros() as u8),
        }
    }
}

/// A tetromino at a position: the same four cells under every rule set.
///
/// `row` and `col` locate the top left corner of the shape's 4×4 box in the *container*, where row
/// 0 is the top hidden row and column 0 is the left wall. Either may be negative. To draw a block
/// or to place one by screen position, use [`Size::visible_cells`](crate::Size::visible_cells)
/// and [`Size::block_at`](crate::Size::block_at).
///
/// ```
/// use blockfall::{Block, BlockState, BlockType};
///
/// let bar = Block::new(BlockType::I, BlockState::Top, 2, 4);
/// assert_eq!(bar.moved(1, 0).container_cells(), [(4, 4), (4, 5), (4, 6), (4, 7)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Block {
    /// The container row of the box's top edge. Rows count downward.
    pub row: i32,
    /// The container column of the box's left edge.
    pub col: i32,
    /// Which tetromino it is.
    pub kind: BlockType,
    /// Which way it is turned.
    pub state: BlockState,
}

impl Block {
    /// A block whose box has its top left corner at `row`, `col`.
    #[inline]
    pub const fn new(kind: BlockType, state: BlockState, row: i32, col: i32) -> Self {
        Self {
            row,
            col,
            kind,
            state,
        }
    }

    /// The block's entry in [`SHAPES`].
    pub const fn shape(self) -> u16 {
        SHAPES[self.kind as usize][self.state as usize]
    }

    /// The block moved `down` rows and `right` columns. Coordinates wrap at the ends of `i32`.
    #[inline]
    #[must_use]
    pub const fn moved(self, down: i32, right: i32) -> Self {
        Self {
            row: self.row.wrapping_add(down),
            col: self.col.wrapping_add(right),
            ..self
        }
    }

    /// The block turned within its box, with no kick.
    #[inline]
    #[must_use]
    pub const fn turned(self, turn: Turn) -> Self {
        Self {
            state: self.state.turned(turn),
            ..self
        }
    }

    /// The container `(row, col)` of the four cells, in reading order. They wrap at the ends of `i32`.
    pub fn container_cells(self) -> [(i32, i32); 4] {
        shape_cells(self.shape()).map(|(down, right)| {
            let cell = self.moved(down.into(), right.into());
            (cell.row, cell.col)
        })
    }

    /// The `(x, y)` of the four cells from the shape's own top left corner, wherever the block
    /// is: what a preview or hold box draws.
    pub fn preview_cells(self) -> [(u8, u8); 4] {
        let Bounds { top, left, .. } = self.bounds();
        shape_cells(self.shape()).map(|(row, col)| (col - left, row - top))
    }

    /// The `(width, height)` that [`preview_cells`](Self::preview_cells) covers.
    pub const fn preview_size(self) -> (u8, u8) {
        let bounds = self.bounds();
        (bounds.width(), bounds.height())
    }

    /// Whether both blocks fill the same cells. Opposite states of I, S and Z do.
    pub const fn same_cells(self, other: Self) -> bool {
        self.row == other.row && self.col == other.col && self.shape() == other.shape()
    }

    /// The same cells in the first of its type's states that has them.
    #[inline]
    pub(crate) const fn in_first_state(self) -> Self {
        let shapes = self.kind.distinct_states().len() as u32;
        Self {
            state: BlockState::from_bits(self.state as u32 % shapes),
            ..self
        }
    }

    /// Whether the block fills this container cell.
    #[inline]
    pub(crate) const fn covers(self, row: i32, col: i32) -> bool {
        match (row.wrapping_sub(self.row), col.wrapping_sub(self.col)) {
            (down @ 0..4, right @ 0..4) => self.shape() >> (4 * down + right) & 1 == 1,
            _ => false,
        }
    }

    pub(crate) const fn bounds(self) -> Bounds {
        Bounds::of(self.kind, self.state)
    }

    /// The container row of the highest cell.
    pub(crate) const fn top_row(self) -> i32 {
        self.moved(self.bounds().top as i32, 0).row
    }

    /// The container row of the lowest cell.
    pub(crate) const fn bottom_row(self) -> i32 {
        self.moved(self.bounds().bottom as i32, 0).row
    }
}
