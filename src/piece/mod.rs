//! The blocks, with no knowledge of any board.

mod block;
mod block_type;
mod variant;

pub use block::{Block, SHAPES};
pub(crate) use block::{Bounds, shape_cells};
pub use block_type::{BlockState, BlockType, BlockTypeError, Turn};
pub use variant::Variant;
