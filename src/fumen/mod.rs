//! Fumen, the text form in which players, wikis and solvers share positions.
//!
//! [`read`] takes version 115 or 110, bare or inside a URL, and [`write()`] gives version 115. A fumen
//! is a series of [`Page`]s. Nothing is allocated: a page borrows its comment from the text.
//!
//! ```
//! use blockfall::fumen::{self, Page};
//! use blockfall::{Rules, Tetris};
//!
//! let link = "https://fumen.zui.jp/?v115@KhA8FeC8CeH8AeE8JeFLJvhAAAA";
//! let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
//! fumen::read(link)?.first().load_into(&mut game)?;
//! game.hard_drop();
//! assert_eq!(game.lines(), 2);
//!
//! let shared = Page::from_game(&game)?.to_string();
//! assert!(shared.starts_with("v115@"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comment;
mod digits;
mod error;
mod field;
mod game;
mod page;
mod reader;
mod units;
mod writer;

pub use comment::{Comment, Quiz};
pub use error::{Cause, FitError, ReadError};
pub use page::{Flags, Page};
pub use reader::{Fumen, read};
pub use writer::write;
