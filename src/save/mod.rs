//! Saving and loading, with the `serde` feature. It needs no allocator.
//!
//! [`Tetris`](crate::Tetris), [`Rules`](crate::Rules), [`Board`](crate::Board), the
//! [input driver](crate::input), a [match](crate::versus) and the small value types have serde's traits, so most programs
//! need nothing from this module. A game that is saved at any instant and loaded goes on exactly as
//! the original does.
//!
//! ```
//! use blockfall::Tetris;
//!
//! let mut game = Tetris::from_seed(1);
//! game.hard_drop();
//!
//! let mut buffer = [0; blockfall::save::MAX_POSTCARD_BYTES];
//! let bytes = postcard::to_slice(&game, &mut buffer)?;
//! let loaded: Tetris = postcard::from_bytes(bytes)?;
//! assert_eq!(loaded, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game, its rules, a board, a position, a driver, its handling and an evaluator's weights are each
//! stored with a format version and a checksum, and are checked on the way in. Later releases read every
//! earlier version. The checksum finds damage and careless edits; it is no defence against
//! cheating.

mod checksum;
mod drivers;
mod error;
mod game;
mod position;
mod rng;
mod sealed;
mod v1;
mod v2;
mod versus;

pub use drivers::SavedSession;
pub use error::LoadError;
pub use game::SavedGame;
pub use rng::{SaveRng, SerdeRng};
pub use versus::SavedMatch;

/// A buffer of this size holds any game on a `Pcg32` in the postcard format.
pub const MAX_POSTCARD_BYTES: usize = 1024;
