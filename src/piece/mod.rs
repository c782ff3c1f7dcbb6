//! The blocks, with no knowledge of any board.

mod block;
mod block_state;
mod block_type;
mod shapes;
mod variant;

pub use block::Block;
pub use block_state::{BlockState, Turn};
pub use block_type::{BlockType, BlockTypeError};
pub use shapes::SHAPES;
pub(crate) use shapes::{Bounds, shape_cells};
pub use variant::Variant;
