//! The part of the suite that CI also runs with `--release`: the counts and games that are pinned, and
//! the modules with slow tests, which are `#[ignore]`d. Optimising all of the suite takes minutes.

#[allow(dead_code, reason = "the rest is for the other modules")]
mod support;

mod bot;
mod evaluator;
mod golden;
mod lookahead;
mod perft;
