//! Every test of the library, in one program so that it is linked once. A module with slow,
//! ignored tests is also named in `optimised.rs`.

mod support;

mod board;
mod bot;
mod calls;
mod cases;
mod changes;
mod classic;
mod corpus;
mod dealing;
mod editing;
mod engine;
mod evaluator;
mod frames;
mod fumen;
mod garbage;
mod goals;
mod golden;
mod handling;
mod heuristic;
mod input;
mod league;
mod league_buttons;
mod locking;
mod lookahead;
mod nes;
mod paths;
mod perft;
mod pictures;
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
mod words;
