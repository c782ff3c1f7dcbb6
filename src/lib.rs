//! A falling-block puzzle engine.

#![no_std]
#![deny(missing_docs, missing_debug_implementations, rustdoc::broken_intra_doc_links)]

mod board;
mod piece;

pub use board::{BlockError, Board, PictureError, RowSet, Size, SizeError};
pub use piece::{Block, BlockState, BlockType, SHAPES, Turn, Variant};
