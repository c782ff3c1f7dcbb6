use super::{BlockState, BlockType};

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
    #[inline]
    pub const fn of(kind: BlockType, state: BlockState) -> Self {
        BOUNDS[kind.index()][state.index()]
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
