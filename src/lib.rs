//! A falling-block puzzle engine that needs no `std`, no allocator and no `unsafe`.
//!
//! It owns no clock, screen, keyboard or entropy: you pass in time, moves and a random number
//! generator, and read cells and events.
//!
//! - [`Tetris`] is the game.
//! - A [`Block`] is a [`BlockType`] in a [`BlockState`] at a position. Its shape is one of the 28
//!   entries of [`SHAPES`].
//! - [`Board`] is the bit container under the game, with [`hit_test`](Board::hit_test),
//!   [`merge`](Board::merge) and [`erase_lines`](Board::erase_lines).
//!
//! # Play the classic game
//!
//! ```
//! use blockfall::{Cell, Tetris};
//! use core::time::Duration;
//!
//! let mut game = Tetris::from_seed(42);
//! game.move_left(); // when a key is pressed
//! game.rotate();
//! game.update(Duration::from_millis(16)); // on every frame
//! game.hard_drop();
//!
//! for (x, y, cell) in game.cells() {
//!     if let Cell::Locked(kind) = cell {
//!         println!("draw a {kind} cell at {x}, {y}");
//!     }
//! }
//! ```
//!
//! # Work on the bits
//!
//! ```
//! use blockfall::{Block, BlockState, BlockType, Board};
//!
//! let mut board = Board::new();
//! board.load_stack("####..####\n####..####")?;
//! let square = Block::new(BlockType::O, BlockState::Top, 21, 4);
//! assert!(board.hit_test(square.moved(0, 1)));
//! board.merge(square)?;
//! assert_eq!(board.erase_lines().count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Change the rules
//!
//! ```
//! use blockfall::{Rules, Tetris};
//!
//! let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 42); // or Rules::NES
//! assert!(game.hold());
//! assert_eq!(game.previews().count(), 5);
//! ```
//!
//! That is all that a simple game needs. [`rules`] has goals and your own tables, and [`input`] held
//! buttons and frames.
//!
//! # Features
//!
//! With `default-features = false` there is only the game. The first six are on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `search` | The modules `search` and `mode`, `Tetris::place` and `placements`, and `input::Session` |
//! | `fast-search` | Searches that are many times as fast on 64-bit processors, and slow to compile |
//! | `bot` | The modules `bot`, `search::lookahead` and `tbp` |
//! | `versus`, `replay`, `fumen` | The module of that name: matches, recordings and shared positions |
//! | `serde` | Saving and loading, and the module `save` |
//! | `proptest` | The module `testing`. It needs `std`. |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![deny(
    missing_docs,
    missing_debug_implementations,
    rustdoc::broken_intra_doc_links
)]
#![warn(clippy::missing_errors_doc, clippy::float_arithmetic)]
// What only a feature that is off would call is never compiled to machine code.
#![cfg_attr(
    not(all(feature = "bot", feature = "replay", feature = "fumen")),
    allow(dead_code, unused_imports)
)]

#[cfg(feature = "proptest")]
#[macro_use]
extern crate std;

#[macro_use]
mod macros;

mod board;
#[cfg(feature = "bot")]
pub mod bot;
mod fall;
#[cfg(feature = "fumen")]
pub mod fumen;
mod game;
pub mod input;
mod lines;
mod list;
#[cfg(feature = "search")]
pub mod mode;
mod piece;
pub mod position;
#[cfg(feature = "replay")]
pub mod replay;
pub mod rules;
#[cfg(feature = "serde")]
pub mod save;
#[cfg(feature = "search")]
pub mod search;
mod stored;
#[cfg(feature = "bot")]
pub mod tbp;
#[cfg(feature = "proptest")]
pub mod testing;
#[cfg(feature = "versus")]
pub mod versus;

pub use board::{BlockError, Board, EditError, PictureError, RowIter, RowSet, Size, SizeError};
#[cfg(feature = "search")]
pub use game::PlaceError;
pub use game::{
    AfterScript, Cell, ClearedRows, Edit, Event, FnRng, GarbageError, InvariantError, Joins, Lock,
    PendingAttack, Phase, ScriptError, Tetris,
};
pub use piece::{Block, BlockState, BlockType, BlockTypeError, SHAPES, Turn, Variant};
#[doc(no_inline)]
pub use rand_core;
#[doc(no_inline)]
pub use rand_pcg::Pcg32;
pub use rules::action::{Action, Movement};
pub use rules::settings::{Rules, SettingError};
pub use rules::{ending::GameOver, nanos::Progress, rotation::Spin};

/// The manual's snippets are tests. Each page has an item of its own, so that a failure names the page.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;

    macro_rules! pages {
        ($($page:ident)*) => {$(
            #[doc = include_str!(concat!("../docs/", stringify!($page), ".md"))]
            mod $page {}
        )*};
    }
    pages!(buttons embedding fumen microcontrollers modes replays rules search versus);
    #[cfg(feature = "proptest")]
    pages!(saving testing);
}
