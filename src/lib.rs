//! A falling-block puzzle engine.

#![no_std]
#![deny(
    missing_docs,
    missing_debug_implementations,
    rustdoc::broken_intra_doc_links
)]

mod board;
mod game;
mod piece;
pub mod rules;
pub mod search;

pub use board::{BlockError, Board, PictureError, RowSet, Size, SizeError};
pub use game::{
    AfterScript, Cell, ClearedRows, Event, FnRng, GarbageError, Lock, Movement, Phase, Progress,
    ScriptError, Tetris,
};
pub use piece::{Block, BlockState, BlockType, SHAPES, Turn, Variant};
pub use rand_core;
pub use rand_pcg::Pcg32;
pub use rules::basics::{Action, GameOver, Rules, SettingError, Spin};
