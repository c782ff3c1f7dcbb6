//! Plays each released crate and the current one on the same random settings and inputs.
//!
//! The arguments are a release, `0.1` or `0.2`, and then a seed to play alone. Without them it plays
//! all. `BLOCKFALL_EFFORT` multiplies the number of games.

#![allow(clippy::duplicate_mod, reason = "one player is built on each crate")]

mod dice;
mod v0_1;
mod v0_2;

use std::env;

fn main() {
    let (release, seed) = (env::args().nth(1), env::args().nth(2));
    let number = |text: String| text.parse::<u64>().expect("a whole number");
    let effort = env::var("BLOCKFALL_EFFORT").map_or(1, number);
    match (release.as_deref(), seed.map(number)) {
        (Some("0.1"), Some(seed)) => _ = v0_1::compare_game(seed),
        (Some("0.2"), Some(seed)) => _ = v0_2::compare_game(seed),
        (Some("0.1"), None) => v0_1::compare(effort),
        (Some("0.2"), None) => v0_2::compare(effort),
        (Some(other), _) => panic!("{other} is not a release"),
        (None, _) => std::thread::scope(|scope| {
            scope.spawn(|| v0_1::compare(effort));
            v0_2::compare(effort);
        }),
    }
}
