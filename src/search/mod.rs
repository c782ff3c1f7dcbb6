//! Finding and judging placements, for bots and solvers. It needs the `search` feature.
//!
//! Everything here works on a [`Board`](crate::Board) and the game's own [`Rules`](crate::Rules),
//! and allocates nothing. A program that never searches carries none of this code.

// Each module imports only from those in the groups above its own.
mod block_set;
mod counting;

mod packed;

mod found;

mod evaluation;
mod general;
mod path;
mod tuned;

mod placements;

#[cfg(feature = "bot")]
pub mod lookahead;
mod perft;

pub use evaluation::{Evaluator, Features, Weights};
pub use found::Placements;
pub(crate) use path::Timing;
pub use path::{Finesse, Key, Next, Path, Reachable};
pub use perft::perft_with_spins;
pub use placements::{LegalPlacements, PlacementIter, SpinIter};
