//! Fumen, the text form in which players, wikis and solvers share positions. It needs the `fumen`
//! feature.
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
mod field;
mod game;
mod page;
mod reader;
mod units;
mod writer;

pub use comment::{Comment, Quiz};
pub use page::{Flags, Page};
pub use reader::{Fumen, read};
pub use writer::write;

/// Why a text is not a fumen, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReadError {
    cause: Cause,
    position: usize,
}

impl ReadError {
    getters! {
        /// What is wrong.
        cause: Cause;
        /// The byte offset in the whole text, from 0, of the character or the number that is wrong.
        position: usize;
    }
}

/// What is wrong with a text that is not a fumen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// There is nothing like `v115@` in it, so it may be something else altogether.
    NoPrefix,
    /// It has this version, which is not 115 or 110.
    Version(u16),
    /// Nothing follows the prefix.
    NoPages,
    /// The data ends inside a page.
    CutShort,
    /// This character is none of the 64 digits.
    NotADigit(char),
    /// A run of cells goes past the end of the field.
    RunTooLong,
    /// A run gives a cell a value that is no colour.
    BadCell,
    /// A page has a flag that does not exist.
    BadFlags,
    /// A page's block is partly outside the field.
    BlockOutside,
    /// A comment has a code that is no character.
    BadComment,
}

impl Cause {
    const fn at(self, position: usize) -> ReadError {
        ReadError {
            cause: self,
            position,
        }
    }
}

error! { Cause:
    Self::NoPrefix => "there is no \"v115@\" or \"v110@\"";
    Self::Version(version) => "the version is {version}, not 115 or 110";
    Self::NoPages => "there are no pages";
    Self::CutShort => "the data ends inside a page";
    Self::NotADigit(character) => "{character:?} is not a fumen digit";
    Self::RunTooLong => "a run of cells goes past the end of the field";
    Self::BadCell => "a cell has no known colour";
    Self::BadFlags => "a page has an unknown flag";
    Self::BlockOutside => "a block is partly outside the field";
    Self::BadComment => "a comment has an unknown character";
}

error! { ReadError:
    Self { cause: cause @ Cause::NoPrefix, .. } => "not a fumen: {cause}";
    Self { cause, position } => "bad fumen at byte {position}: {cause}";
}

/// Why a position can't go from a page to a game, or from a game to a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FitError {
    /// The board has this width, and a fumen's is ten.
    Width(u8),
    /// The stack is higher than the rows that there are for it.
    #[non_exhaustive]
    TooHigh {
        /// The height of the stack.
        height: u8,
        /// The rows of the board, or the 23 of a page.
        room: u8,
    },
    /// A block is partly outside the ten columns and 23 rows of a page.
    BlockOutside,
    /// The game is over, so it takes no new position.
    GameOver,
}

error! { FitError:
    Self::Width(width) => "a fumen is 10 columns wide, and the board {width}";
    Self::TooHigh { height, room } => "the stack is {height} rows high, and only {room} fit";
    Self::BlockOutside => "a block is partly outside a fumen's field";
    Self::GameOver => "the game is over";
}
