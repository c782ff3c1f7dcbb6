//! The coordinates of the Tetris Bot Protocol, which names a block by its centre cell. It needs the
//! `bot` feature.
//!
//! ```
//! use blockfall::tbp::{Location, Orientation};
//! use blockfall::{BlockType, Rules};
//!
//! let (block, size) = (Rules::GUIDELINE.spawn(BlockType::T), Rules::GUIDELINE.size());
//! let location = Location::of(block, size);
//! assert_eq!((location.orientation, location.x, location.y), (Orientation::North, 4, 20));
//! assert_eq!(location.block(size), block);
//! ```

use crate::{Block, BlockState, BlockType, Size};

/// The protocol's name for a [`BlockState`]: the way that a T points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// SRS's state 0, [`BlockState::Bottom`].
    North,
    /// SRS's state R, [`BlockState::Left`].
    East,
    /// SRS's state 2, [`BlockState::Top`].
    South,
    /// SRS's state L, [`BlockState::Right`].
    West,
}

impl From<BlockState> for Orientation {
    fn from(state: BlockState) -> Self {
        [Self::South, Self::West, Self::North, Self::East][state.index()]
    }
}

impl From<Orientation> for BlockState {
    fn from(orientation: Orientation) -> Self {
        [Self::Bottom, Self::Left, Self::Top, Self::Right][orientation as usize]
    }
}

/// A [`Block`] as the protocol writes it.
///
/// Its centre is the same cell of the block in every orientation. Facing north, that is the middle
/// of the bottom row; for I it is the second cell from the left, and for O the bottom left one.
///
/// Both conversions are exact, and wrap at the ends of `i32` like [`Block::moved`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// Which tetromino it is.
    pub kind: BlockType,
    /// Which way it is turned.
    pub orientation: Orientation,
    /// The centre's column, from 0 at the left.
    pub x: i32,
    /// The centre's row, from 0 at the floor.
    pub y: i32,
}

impl Location {
    /// Where `block` is on a board of this size.
    pub fn of(block: Block, size: Size) -> Self {
        let orientation = block.state.into();
        let origin = centred_on_origin(block.kind, orientation, size);
        Self {
            kind: block.kind,
            orientation,
            x: block.col.wrapping_sub(origin.col),
            y: origin.row.wrapping_sub(block.row),
        }
    }

    /// The block at this location on a board of this size. It need not be inside the board.
    pub fn block(self, size: Size) -> Block {
        centred_on_origin(self.kind, self.orientation, size).moved(self.y.wrapping_neg(), self.x)
    }
}

/// The block whose centre is the bottom left cell of the board.
fn centred_on_origin(kind: BlockType, orientation: Orientation, size: Size) -> Block {
    use BlockType::{I, O, S, Z};
    use Orientation::{East, North, South, West};

    // The centre's place in the box of `SHAPES`.
    let (down, right) = match (kind, orientation) {
        (S | Z | O, North) | (I, West) => (2, 1),
        (S | Z, East) => (1, 0),
        (I | O, South) => (1, 2),
        (O, West) => (2, 2),
        _ => (1, 1),
    };
    let bottom_row = i32::from(size.total_rows()) - 1;
    Block::new(kind, orientation.into(), bottom_row - down, 1 - right)
}
