//! A search through the previews and hold, for a bot that attacks.
//!
//! [`Lookahead`] is a beam search. It places the first block in every way, keeps the best
//! positions, places the next block on each of those, and so on to the last preview. Two ways to
//! one position count as one. An [`Evaluate`] says which positions are best.
//!
//! To have it play a game, see [`Opponent`](crate::bot::Opponent).
//!
//! ```
//! use blockfall::search::lookahead::{Lookahead, Situation, Slot};
//! use blockfall::{BlockType::*, Board, Rules, Spin, position::Position};
//!
//! let rules = Rules::GUIDELINE;
//! let mut board = Board::with_size(rules.size());
//! board.load_stack(
//!     "XX........
//!      X...XXXXXX
//!      XX.XXXXXXX",
//! )?;
//! let situation = Situation::new(Position::new(board), rules.spawn(T), rules)
//!     .with_previews([S, O, T].map(|kind| rules.spawn(kind)));
//!
//! let mut search = Lookahead::new([Slot::EMPTY; 64]);
//! search.start(situation, 5_000);
//! while !search.think(500) {
//!     // Draw a frame.
//! }
//! assert_eq!(search.best().map(|choice| choice.spin()), Some(Spin::Full));
//! # Ok::<(), blockfall::PictureError>(())
//! ```

mod beam;
mod clock;
mod evaluate;
mod expand;
mod heuristic;
mod node;
mod ranking;
mod schedule;
mod situation;

pub use beam::Slot;
pub use evaluate::{Evaluate, Step, Style};
pub use heuristic::{Heuristic, Term};
pub use node::Choice;
pub use ranking::Candidate;
pub use schedule::Lookahead;
pub use situation::Situation;
