//! Every test of the library, in one program so that it is linked once. A module with slow,
//! ignored tests is also named in `optimised.rs`.

mod support;

mod board;
mod bot;
mod calls;
mod cases;
mod classic;
mod clock;
mod corpus;
mod dealing;
mod editing;
mod evaluator;
mod fumen;
mod garbage;
mod golden;
mod heuristic;
mod input;
mod league;
mod locking;
mod lookahead;
mod modes;
mod nes;
mod one_fall;
mod paths;
mod perft;
mod pieces;
mod placements;
mod position;
mod properties;
mod replays;
mod rotation;
mod saves_v2;
mod saving;
mod scoring;
mod settings;
mod strategies;
mod tgm;
mod vectors;
mod versus;
mod view;
