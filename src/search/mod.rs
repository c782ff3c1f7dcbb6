//! Finding and judging placements, for bots and solvers.
//!
//! Everything here works on a [`Board`](crate::Board) and the game's own [`Rules`](crate::Rules),
//! and allocates nothing. A program that never searches carries none of this code.

mod drops;
mod evaluator;
mod features;
mod flood;
mod geometry;
mod kernel;
pub mod lookahead;
mod packed;
mod path;
mod perft;
mod placements;
mod popcount;
mod surface;
mod tuned;
mod weights;

pub use evaluator::Evaluator;
pub use features::Features;
pub use path::Path;
pub use perft::perft;
pub use placements::{PlacementIter, Placements};
pub use weights::Weights;
