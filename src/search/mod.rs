//! Finding and judging placements, for bots and solvers.
//!
//! Everything here works on a [`Board`](crate::Board) and the game's own [`Rules`](crate::Rules),
//! and allocates nothing. A program that never searches carries none of this code.

// Each module imports only from those in the groups above its own, but for one thing: the
// general and the tuned search return `Placements` themselves.

mod block_set;
mod gaps;
mod popcount;

mod evaluation;
mod general;
mod path;
mod tuned;

mod placements;

pub mod lookahead;
mod perft;

pub use evaluation::{Evaluator, Features, Weights};
pub(crate) use path::Timing;
pub use path::{Finesse, Key, Next, Path, Reachable};
pub use perft::{perft, perft_with_spins};
pub use placements::{LegalPlacements, PlacementIter, Placements, SpinIter};
