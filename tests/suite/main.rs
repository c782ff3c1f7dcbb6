//! Every test of the library, in one program so that it is linked once.

mod support;

mod board;
mod bot;
mod cases;
mod classic;
mod dealing;
mod editing;
mod evaluator;
mod fumen;
mod garbage;
mod golden;
mod input;
mod locking;
mod lookahead;
mod nes;
mod perft;
mod pictures;
mod pieces;
mod placements;
mod properties;
mod rotation;
#[cfg(feature = "serde")]
mod saving;
mod scoring;
mod settings;
mod vectors;
mod view;
