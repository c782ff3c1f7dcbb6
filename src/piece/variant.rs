use super::{BlockState, BlockType, SHAPES, shape_cells};

/// One of the 19 distinct shapes in [`SHAPES`], with the numbers and descriptions of textbooks.
///
/// | Numbers | 1 | 2, 3 | 4, 5 | 6, 7 | 8–11 | 12–15 | 16–19 |
/// |---|---|---|---|---|---|---|---|
/// | Type | O | I (upright, flat) | S | Z | L | J | T |
///
/// ```
/// use blockfall::{BlockState, BlockType, Variant};
///
/// let upright_bar = Variant::new(BlockType::I, BlockState::Right);
/// assert_eq!(upright_bar.number(), 2);
/// assert_eq!(upright_bar.linear_offsets(), [-4, 0, 4, 8]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Parts", into = "Parts"))]
pub struct Variant {
    kind: BlockType,
    state: BlockState,
}

impl Variant {
    /// Every variant, in the order of their numbers.
    pub const ALL: [Self; 19] = {
        let mut all = [Self::new(BlockType::O, BlockState::Top); 19];
        let mut index = 0;
        while index < 28 {
            let variant = Self::new(BlockType::ALL[index / 4], BlockState::ALL[index % 4]);
            all[variant.number() as usize - 1] = variant;
            index += 1;
        }
        all
    };

    /// The variant that has the shape of `kind` in `state`.
    pub const fn new(kind: BlockType, state: BlockState) -> Self {
        let state = BlockState::from_bits(state as u32 % kind.distinct_states().len() as u32);
        Self { kind, state }
    }

    /// The variant with this number, from 1 to 19.
    pub const fn from_number(number: u8) -> Option<Self> {
        match number {
            1..=19 => Some(Self::ALL[number as usize - 1]),
            _ => None,
        }
    }

    /// The variant's number, from 1 to 19.
    pub const fn number(self) -> u8 {
        let state = self.state as u8;
        match self.kind {
            BlockType::O => 1,
            BlockType::I => 3 - state,
            BlockType::S => 4 + state,
            BlockType::Z => 6 + state,
            BlockType::L => 8 + state,
            BlockType::J => 12 + state,
            BlockType::T => 16 + state,
        }
    }

    /// The variant's type.
    pub const fn kind(self) -> BlockType {
        self.kind
    }

    /// The first state of the type that has this shape.
    pub const fn state(self) -> BlockState {
        self.state
    }

    /// The variant after `turn`. Turning cycles within a type.
    #[must_use]
    pub const fn turned(self, turn: super::Turn) -> Self {
        Self::new(self.kind, self.state.turned(turn))
    }

    /// The `(dx, dy)` of the four cells from the pivot, which is box row 1, column 1. +y is down.
    pub fn offsets(self) -> [(i8, i8); 4] {
        shape_cells(self.shape()).map(|(row, col)| (col as i8 - 1, row as i8 - 1))
    }

    /// The four cells as `4 * dy + dx`.
    ///
    /// `dx` runs from −1 to 2, so 3 means (−1, +1), and plain `%` and `/` decode it wrongly. Use
    /// `dy = (offset + 1).div_euclid(4)` and `dx = offset - 4 * dy`.
    pub fn linear_offsets(self) -> [i8; 4] {
        self.offsets().map(|(dx, dy)| 4 * dy + dx)
    }

    /// The 4×4 box with its top left cell in the *high* bit: [`SHAPES`]'s entry, reversed.
    pub const fn mask(self) -> u16 {
        self.shape().reverse_bits()
    }

    const fn shape(self) -> u16 {
        SHAPES[self.kind as usize][self.state as usize]
    }
}

type Parts = (BlockType, BlockState);

impl From<Parts> for Variant {
    fn from((kind, state): Parts) -> Self {
        Self::new(kind, state)
    }
}

impl From<Variant> for Parts {
    fn from(variant: Variant) -> Self {
        (variant.kind, variant.state)
    }
}
